//! Chance that depends only on the seed and the place, in integers.

/// One independent stream of chance.
#[derive(Clone, Copy)]
pub(super) struct Noise(pub(super) u64);

impl Noise {
    /// Another stream, for another purpose.
    pub(super) fn fork(self, purpose: &str) -> Self {
        purpose.bytes().fold(self, |noise, byte| noise.mix(byte.into()))
    }

    fn mix(self, value: u64) -> Self {
        let scramble = |x: u64| (x ^ x >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self(scramble(scramble(scramble(self.0).wrapping_add(value + 1))))
    }

    /// A number from 0 to 999, unrelated to those of the neighbours.
    pub(super) fn at(self, [x, y]: [i32; 2]) -> i32 {
        ((self.mix((x as u32).into()).mix((y as u32).into()).0 >> 32) % 1000) as i32
    }

    /// One of `choices`.
    pub(super) fn pick<T: Copy>(self, at: [i32; 2], choices: &[T]) -> T {
        choices[self.at(at) as usize % choices.len()]
    }

    /// A number from 0 to 999 that rolls gently, with hills about `span` apart.
    pub(super) fn hills(self, at: [i32; 2], span: i32) -> i32 {
        let [x, y] = at.map(|at| at.div_euclid(span));
        // Smoothstep, in thousandths.
        let [u, v] = at
            .map(|at| at.rem_euclid(span) * 1000 / span)
            .map(|t| t * t / 1000 * (3000 - 2 * t) / 1000);
        let blend = |a: i32, b: i32, t: i32| a + (b - a) * t / 1000;
        let row = |y| blend(self.at([x, y]), self.at([x + 1, y]), u);
        blend(row(y), row(y + 1), v)
    }
}
