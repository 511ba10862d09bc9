//! How a layer's colours mix with what lies under them.

use jostle_draw::Color;

/// The blend modes of Pyxel Edit, Tiled and Aseprite. The formulas are those of the W3C's
/// "Compositing and Blending", where it has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Blend {
    #[default]
    Normal,
    /// Normal, rounded as Tiled rounds it, so that a map's picture equals the editor's.
    Premultiplied,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    Dodge,
    Burn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Add,
    Subtract,
    Divide,
    Invert,
}

type Rgb = [f32; 3];

impl Blend {
    /// The mode of that name in any of the editors. An unknown one is normal.
    pub(crate) fn named(name: &str) -> Self {
        match name.to_ascii_lowercase().replace(['-', '_', ' '], "").as_str() {
            "multiply" => Self::Multiply,
            "screen" => Self::Screen,
            "overlay" => Self::Overlay,
            "darken" => Self::Darken,
            "lighten" => Self::Lighten,
            "colordodge" => Self::Dodge,
            "colorburn" => Self::Burn,
            "hardlight" => Self::HardLight,
            "softlight" => Self::SoftLight,
            "difference" => Self::Difference,
            "exclusion" => Self::Exclusion,
            "hue" => Self::Hue,
            "saturation" => Self::Saturation,
            "color" => Self::Color,
            "luminosity" => Self::Luminosity,
            "add" | "addition" => Self::Add,
            "subtract" => Self::Subtract,
            "divide" => Self::Divide,
            "invert" => Self::Invert,
            _ => Self::Normal,
        }
    }

    /// `top`, multiplied by `tint`, painted on `below`.
    #[inline]
    pub(crate) fn paint(self, top: Color, tint: Color, below: Color) -> Color {
        match self {
            _ if top.a == 0 => below,
            Self::Normal | Self::Premultiplied if top.a == 255 && tint == Color::WHITE => top,
            Self::Normal => top.multiply(tint).over(below),
            Self::Premultiplied => premultiplied(top, tint, below),
            // The mode counts only as far as there is something below.
            _ => self.mixed(top.multiply(tint), below, below.a).over(below),
        }
    }

    /// Like [`paint`](Self::paint), as Aseprite does it. Over a translucent pixel, its modes count
    /// for more than the W3C's.
    #[cfg(feature = "aseprite")]
    pub(crate) fn paint_as_aseprite(self, top: Color, tint: Color, below: Color) -> Color {
        if self == Self::Normal || top.a == 0 || below.a == 0 {
            return Self::Normal.paint(top, tint, below);
        }
        let top = top.multiply(tint);
        let (normal, blended) = (top.over(below), self.mixed(top, below, 255).over(below));
        let both = top.multiply(below).a;
        blended.alpha(both).over(blended.alpha(below.a).over(normal.alpha(255))).alpha(normal.a)
    }

    /// The colour that `top` takes on, where the mode counts for `share` of 255.
    fn mixed(self, top: Color, below: Color, share: u8) -> Color {
        let unit = |color: Color| [color.r, color.g, color.b].map(|c| f32::from(c) / 255.0);
        let (t, b) = (unit(top), unit(below));
        let mixed = match self {
            Self::Hue => with_light(with_spread(t, spread(b)), light(b)),
            Self::Saturation => with_light(with_spread(b, spread(t)), light(b)),
            Self::Color => with_light(t, light(b)),
            Self::Luminosity => with_light(b, light(t)),
            _ => [0, 1, 2].map(|channel| self.channel(t[channel], b[channel])),
        };
        let [r, g, b] = mixed.map(|channel| (channel * 255.0 + 0.5) as u8);
        Color::rgba(r, g, b, share).over(top.alpha(255)).alpha(top.a)
    }

    fn channel(self, top: f32, below: f32) -> f32 {
        let ratio = |a: f32, b: f32| if a <= 0.0 { 0.0 } else { (a / b).min(1.0) };
        match self {
            Self::Multiply => top * below,
            Self::Screen => top + below - top * below,
            Self::Overlay => Self::HardLight.channel(below, top),
            Self::Darken => top.min(below),
            Self::Lighten => top.max(below),
            Self::Dodge => ratio(below, 1.0 - top),
            Self::Burn => 1.0 - ratio(1.0 - below, top),
            Self::HardLight if top <= 0.5 => Self::Multiply.channel(2.0 * top, below),
            Self::HardLight => Self::Screen.channel(2.0 * top - 1.0, below),
            Self::SoftLight if top <= 0.5 => below - (1.0 - 2.0 * top) * below * (1.0 - below),
            Self::SoftLight if below <= 0.25 => {
                below + (2.0 * top - 1.0) * ((16.0 * below - 12.0) * below + 3.0) * below
            }
            Self::SoftLight => below + (2.0 * top - 1.0) * (below.sqrt() - below),
            Self::Difference => (top - below).abs(),
            Self::Exclusion => top + below - 2.0 * top * below,
            Self::Add => top + below,
            Self::Subtract => below - top,
            Self::Divide => ratio(below, top),
            Self::Invert => 1.0 - below,
            _ => top,
        }
    }
}

/// Paints with colours that are kept multiplied by their alpha, which coarsens the faint ones.
fn premultiplied(top: Color, tint: Color, below: Color) -> Color {
    let fade = |color: Color, by: u8| color.multiply(Color::rgba(by, by, by, by));
    // Tiled tints a translucent pixel as if it lay on white.
    let is_tinted = tint.alpha(255) != Color::WHITE;
    let color = if is_tinted { top.over(Color::WHITE).multiply(tint) } else { top };
    let top = fade(fade(color.alpha(255), top.a), tint.a);
    let below = fade(fade(below.alpha(255), below.a), 255 - top.a);
    let alpha = u32::from(top.a + below.a);
    let sum =
        |a: u8, b: u8| ((u32::from(a + b) * 255 + alpha / 2).checked_div(alpha).unwrap_or(0)) as u8;
    Color::rgba(sum(top.r, below.r), sum(top.g, below.g), sum(top.b, below.b), alpha as u8)
}

fn light([r, g, b]: Rgb) -> f32 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn range([r, g, b]: Rgb) -> (f32, f32) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn spread(color: Rgb) -> f32 {
    range(color).1 - range(color).0
}

fn with_spread(color: Rgb, wanted: f32) -> Rgb {
    color.map(|channel| (channel - range(color).0) * wanted / spread(color).max(f32::EPSILON))
}

fn with_light(color: Rgb, wanted: f32) -> Rgb {
    let offsets = color.map(|channel| channel - light(color));
    let (low, high) = range(offsets);
    // Greyed just enough to stay between black and white.
    let room = |free: f32, needed: f32| if needed > free { free / needed } else { 1.0 };
    let keep = room(wanted, -low).min(room(1.0 - wanted, high));
    offsets.map(|offset| wanted + offset * keep)
}
