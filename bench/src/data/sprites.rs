use super::Random;

/// One picture, and the places on a screen to draw it.
pub struct Sprites {
    /// Row by row, as `0xRRGGBB`. `None` is clear.
    pub pixels: Vec<Option<u32>>,
    /// The top left of each. All of the picture is on the screen.
    pub places: Vec<[i32; 2]>,
    /// How far each is turned about its middle, in degrees. With none, all are upright.
    pub angles: Vec<i32>,
}

/// Which third of a sprite's pixels is clear.
#[derive(Clone, Copy)]
pub enum Clear {
    /// Any, at random.
    Scattered,
    /// Those round a disc.
    Outside,
}

impl Sprites {
    pub const SIDE: usize = 16;
    pub const SCREEN: [usize; 2] = [320, 180];

    pub fn new(clear: Clear) -> Self {
        let mut random = Random(6);
        let pixel = |index: usize| {
            let [x, y] = [index % Self::SIDE, index / Self::SIDE].map(|part| part as f64 - 7.5);
            let is_clear = match clear {
                Clear::Scattered => random.unit() < 1.0 / 3.0,
                Clear::Outside => x.hypot(y) > 7.4,
            };
            // Never black, which is free to be a colour key.
            (!is_clear).then(|| random.below(1 << 24) as u32 | 1)
        };
        let pixels = (0..Self::SIDE * Self::SIDE).map(pixel).collect();
        let place = |_| Self::SCREEN.map(|length| random.below(length - Self::SIDE + 1) as i32);
        Self { pixels, places: (0..10_000).map(place).collect(), angles: Vec::new() }
    }

    /// The same sprites, each at a random angle.
    pub fn turned(self) -> Self {
        let mut random = Random(8);
        Self { angles: self.places.iter().map(|_| random.below(360) as i32).collect(), ..self }
    }
}
