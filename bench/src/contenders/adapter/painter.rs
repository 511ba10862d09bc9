use super::collide::Vec2;
use super::draw::{Canvas, Color, Image, Sprite};
use crate::contenders::Painter;
use crate::data::Sprites;

struct Screen<F> {
    canvas: Canvas,
    paint: F,
}

pub fn upright(sprites: &Sprites) -> Box<dyn Painter> {
    let sprite = sprite(sprites);
    let places: Vec<Vec2> = sprites.places.iter().map(|&place| place.into()).collect();
    screen(move |canvas| places.iter().for_each(|&place| canvas.sprite(&sprite, place)))
}

pub fn sprite(sprites: &Sprites) -> Sprite {
    let pixel = |x, y| sprites.pixels[y as usize * Sprites::SIDE + x as usize];
    let side = Sprites::SIDE as u32;
    Sprite::new(Image::from_fn(side, side, |x, y| pixel(x, y).map_or(Color::CLEAR, Color::hex)))
}

/// A black screen, on which `paint` draws a frame.
pub fn screen(paint: impl FnMut(&mut Canvas) + 'static) -> Box<dyn Painter> {
    let [width, height] = Sprites::SCREEN.map(|length| length as u32);
    let mut canvas = Canvas::new(width, height);
    canvas.clear(Color::BLACK);
    Box::new(Screen { canvas, paint })
}

impl<F: FnMut(&mut Canvas)> Painter for Screen<F> {
    fn paint(&mut self) {
        (self.paint)(&mut self.canvas);
    }

    fn screen(&self) -> Vec<u32> {
        let pixels = self.canvas.image().pixels().iter();
        pixels.map(|color| u32::from_be_bytes([0, color.r, color.g, color.b])).collect()
    }
}
