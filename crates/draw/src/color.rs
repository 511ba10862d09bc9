use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// An sRGB colour with straight (not premultiplied) alpha. In memory it is the bytes R, G, B, A.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable, Serialize, Deserialize,
)]
#[repr(C, align(4))]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is clear, 255 is opaque.
    pub a: u8,
}

impl Color {
    /// No colour at all.
    pub const CLEAR: Self = Self::rgba(0, 0, 0, 0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with an opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// The same colour with another opacity.
    pub const fn alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The product, channel by channel, alpha included. White changes nothing.
    #[inline(always)]
    pub fn multiply(self, other: Self) -> Self {
        let Self { r, g, b, a } = other;
        Self {
            r: mix(0, self.r, r),
            g: mix(0, self.g, g),
            b: mix(0, self.b, b),
            a: mix(0, self.a, a),
        }
    }

    /// This colour painted over `below`, which may itself be translucent.
    #[inline]
    pub fn over(self, below: Self) -> Self {
        match (self.a, below.a) {
            (0, _) => below,
            (255, _) | (_, 0) => self,
            (_, 255) => below.toward(self),
            _ => {
                let top = u32::from(self.a) * 255;
                let bottom = u32::from(below.a) * u32::from(255 - self.a);
                let total = top + bottom;
                let mean = |a: u8, b: u8| {
                    ((u32::from(a) * top + u32::from(b) * bottom + total / 2) / total) as u8
                };
                let a = mix(below.a, 255, self.a);
                Self::rgba(mean(self.r, below.r), mean(self.g, below.g), mean(self.b, below.b), a)
            }
        }
    }

    /// Moves toward `other` by `other`'s alpha, and keeps its own.
    #[inline(always)]
    pub(crate) fn toward(self, other: Self) -> Self {
        let (from, to, amount) = (self.bits(), other.bits(), other.a as u32);
        let (red_blue, green) = (mix_two(from, to, amount), mix_two(from >> 8, to >> 8, amount));
        Self::from_bits(red_blue | (green & 255) << 8 | from & 0xff00_0000)
    }

    /// The channels as one number, with red in its lowest byte.
    #[inline(always)]
    pub(crate) fn bits(self) -> u32 {
        u32::from_le(bytemuck::must_cast(self))
    }

    #[inline(always)]
    pub(crate) fn from_bits(bits: u32) -> Self {
        bytemuck::must_cast(bits.to_le())
    }
}

/// `amount` / 255 of the way between two channel values, rounded to the nearest.
#[inline(always)]
fn mix(from: u8, to: u8, amount: u8) -> u8 {
    let sum = from as u16 * (255 - amount) as u16 + to as u16 * amount as u16 + 128;
    ((sum + (sum >> 8)) >> 8) as u8
}

/// [`mix`], on the first and the third byte at once: each has 16 bits of a word to itself.
#[inline(always)]
fn mix_two(from: u32, to: u32, amount: u32) -> u32 {
    const PAIR: u32 = 0x00ff_00ff;
    let sum = (from & PAIR) * (255 - amount) + (to & PAIR) * amount + 0x0080_0080;
    (sum + (sum >> 8 & PAIR)) >> 8 & PAIR
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mixing_two_channels_at_a_time_rounds_like_one_at_a_time() {
        for n in 0..1 << 24 {
            let Color { r: a, g: b, b: amount, .. } = Color::hex(n);
            let [there, back] = [mix(a, b, amount), mix(b, a, amount)];
            let exact = u32::from(a) * u32::from(255 - amount) + u32::from(b) * u32::from(amount);
            assert_eq!(u32::from(there), (exact + 127) / 255);
            let mixed = Color::rgba(a, b, a, b).toward(Color::rgba(b, a, b, amount));
            assert_eq!(mixed, Color::rgba(there, back, there, b));
        }
    }
}
