use crate::contenders::Painter;
use crate::data::Sprites;

/// Tests each pixel against a colour key, and clips nothing.
pub struct Screen {
    screen: Vec<u32>,
    sprite: Vec<u32>,
    places: Vec<[i32; 2]>,
}

impl Screen {
    pub fn new(sprites: &Sprites) -> Self {
        Self {
            screen: vec![0; Sprites::SCREEN[0] * Sprites::SCREEN[1]],
            sprite: sprites.pixels.iter().map(|pixel| pixel.unwrap_or(0)).collect(),
            places: sprites.places.clone(),
        }
    }
}

impl Painter for Screen {
    fn paint(&mut self) {
        for &[x, y] in &self.places {
            for (row, y) in self.sprite.as_chunks::<{ Sprites::SIDE }>().0.iter().zip(y..) {
                let start = y as usize * Sprites::SCREEN[0] + x as usize;
                let line = &mut self.screen[start..][..Sprites::SIDE];
                // A mask and no branch, so that the compiler does a row in vectors.
                let keep = |pixel: u32| u32::from(pixel == 0).wrapping_neg();
                let mixed: [u32; Sprites::SIDE] =
                    std::array::from_fn(|x| line[x] & keep(row[x]) | row[x]);
                line.copy_from_slice(&mixed);
            }
        }
    }

    fn screen(&self) -> Vec<u32> {
        self.screen.clone()
    }
}
