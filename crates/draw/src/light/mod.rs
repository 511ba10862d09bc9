//! Lights, which add up in a light map that the picture is then multiplied by.

mod bits;
mod map;
mod shadows;

use jostle_collide::{Filter, Fx, Rect, Vec2, World};
use serde::{Deserialize, Serialize};

use self::map::{Disc, LightMap};
use self::shadows::Shadows;
use crate::{Canvas, Color};

/// The largest radius, in pixels.
const MAX_RADIUS: i32 = 4_096;

/// A round light, which is brightest in its middle and ends at its radius.
///
/// ```
/// # use jostle_collide::{Filter, Vec2, World};
/// # use jostle_draw::{Canvas, Color, Light};
/// # let (mut screen, world, hero) = (Canvas::new(320, 180), World::new(), Vec2::px(160, 90));
/// let lantern = Light::new(hero, 80, Color::hex(0xffd9a0));
/// screen.light_with_shadows(lantern, &world, Filter::ALL.without_bodies());
/// screen.draw_lights(Color::hex(0x181830));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[must_use]
pub struct Light {
    center: Vec2,
    radius: Fx,
    color: Color,
    wall_depth: u8,
}

impl Light {
    /// A light with a radius of up to 4,096 px. The colour's alpha dims it.
    pub fn new(center: Vec2, radius: impl Into<Fx>, color: Color) -> Self {
        Self { center, radius: radius.into(), color, wall_depth: 6 }
    }

    /// How far it shines into a wall that casts a shadow, so that the wall's face shows. The
    /// default is 6 px. It never shines through.
    pub const fn wall_depth(self, pixels: u8) -> Self {
        Self { wall_depth: pixels, ..self }
    }
}

/// What a canvas keeps for its lights, so that they allocate nothing after the first frames.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lights {
    pub(crate) map: LightMap,
    shadows: Shadows,
}

impl Canvas {
    /// Adds a light that shines through everything. It shows at the next
    /// [`draw_lights`](Self::draw_lights).
    pub fn light(&mut self, light: Light) {
        if let Some(disc) = self.disc(light) {
            self.lights.map.add(self.image.size(), &disc, None);
        }
    }

    /// Adds a light behind which the shapes in `world` that pass `filter` cast shadows. A shape that
    /// holds the light casts none.
    ///
    /// For a level's walls, but not its water, pass `Movement::Fly.group()`.
    pub fn light_with_shadows<T: Copy>(
        &mut self,
        light: Light,
        world: &World<T>,
        filter: impl Into<Filter>,
    ) {
        let Some(disc) = self.disc(light) else { return };
        let Lights { map, shadows } = &mut self.lights;
        let center = Vec2::from(disc.center) + Vec2::from(self.view.origin);
        shadows.begin(&disc, light.wall_depth);
        let reach = Rect::at(center, Vec2::ZERO).grow(disc.radius);
        world.visit_shapes(reach, filter, |_, shape, offset| shadows.cast(shape, offset - center));
        map.add(self.image.size(), &disc, Some(shadows.finish()));
    }

    /// Darkens all that the clip holds to `ambient`, but for where the waiting
    /// [lights](Self::light) shine. White light shows the picture as it was drawn.
    ///
    /// What is drawn afterward is not darkened: a flame, or the score.
    pub fn draw_lights(&mut self, ambient: Color) {
        self.lights.map.apply(&mut self.image, self.clip, ambient);
    }

    /// The light in pixels of the canvas, unless none of it shows.
    fn disc(&self, light: Light) -> Option<Disc> {
        let (center, radius) = (self.view.pixel(light.center), light.radius.round());
        Disc::new(center, radius.min(MAX_RADIUS), light.color, self.clip)
    }
}
