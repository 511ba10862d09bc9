//! jostle as it is in this checkout.

#[path = "adapter/mod.rs"]
mod adapter;

#[cfg(feature = "maps")]
use jostle_assets as assets;
use {jostle_collide as collide, jostle_draw as draw};

pub use self::adapter::Jostle;

const NAME: &str = "jostle";

/// What the last release cannot do.
mod newer {
    use jostle_collide::{Angle, Filter, Vec2};
    use jostle_draw::{Color, Light};

    use super::adapter::{painter, world};
    use crate::contenders::Painter;
    use crate::data::{Lights, Sprites};

    pub fn turning(sprites: &Sprites) -> Option<Box<dyn Painter>> {
        let (sprite, all) = (painter::sprite(sprites), sprites.places.iter().zip(&sprites.angles));
        let all: Vec<_> =
            all.map(|(&at, &angle)| (Vec2::from(at), Angle::degrees(angle))).collect();
        Some(painter::screen(move |canvas| {
            all.iter().for_each(|&(at, angle)| canvas.sprite(sprite.look().rotate(angle), at));
        }))
    }

    pub fn lighting(scene: &Lights) -> Option<Box<dyn Painter>> {
        let light =
            |&(at, color): &([i32; 2], u32)| Light::new(at.into(), scene.radius, Color::hex(color));
        let lights: Vec<_> = scene.lights.iter().map(light).collect();
        let world = world::build(&scene.map).0;
        Some(painter::screen(move |canvas| {
            canvas.clear(Color::hex(0xc0b090));
            lights.iter().for_each(|&light| canvas.light_with_shadows(light, &world, Filter::ALL));
            canvas.draw_lights(Color::hex(0x202040));
        }))
    }
}
