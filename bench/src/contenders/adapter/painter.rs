use super::collide::Vec2;
use super::draw::{Canvas, Color, Image, Sprite};
use crate::contenders::Painter;
use crate::data::Sprites;

pub struct Screen {
    canvas: Canvas,
    sprite: Sprite,
    places: Vec<Vec2>,
}

impl Screen {
    pub fn new(sprites: &Sprites) -> Self {
        let pixel = |x, y| sprites.pixels[y as usize * Sprites::SIDE + x as usize];
        let side = Sprites::SIDE as u32;
        let image = Image::from_fn(side, side, |x, y| pixel(x, y).map_or(Color::CLEAR, Color::hex));
        let [width, height] = Sprites::SCREEN.map(|length| length as u32);
        let mut canvas = Canvas::new(width, height);
        canvas.clear(Color::BLACK);
        let places = sprites.places.iter().map(|&place| place.into()).collect();
        Self { canvas, sprite: Sprite::new(image), places }
    }
}

impl Painter for Screen {
    fn paint(&mut self) {
        for &place in &self.places {
            self.canvas.sprite(&self.sprite, place);
        }
    }

    fn screen(&self) -> Vec<u32> {
        let pixels = self.canvas.image().pixels().iter();
        pixels.map(|color| u32::from_be_bytes([0, color.r, color.g, color.b])).collect()
    }
}
