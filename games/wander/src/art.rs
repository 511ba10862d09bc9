//! Every picture in the game, cut into clips.

use jostle::{Result, Sheet, Sprite, Vec2, read_png};

use crate::costumes::Costumes;

/// The side of a frame in the sheets of actors and effects, in pixels.
const FRAME: u32 = 24;
/// Where in its frame an actor stands.
const FEET: Vec2 = Vec2::px(12, 22);

/// Decodes a PNG of the `assets` folder, which is built into the program.
macro_rules! image {
    ($name:literal) => {
        read_png($name, include_bytes!(concat!("../assets/", $name)))?
    };
}

#[derive(Debug, Hash)]
pub(crate) struct Art {
    pub(crate) heroes: Costumes,
    pub(crate) slime: Sheet,
    pub(crate) bat: Sheet,
    pub(crate) wooden_crate: Sheet,
    pub(crate) gem: Sheet,
    pub(crate) effects: Sheet,
    pub(crate) logo: Sprite,
    pub(crate) heart: Sprite,
    pub(crate) lost_heart: Sprite,
    pub(crate) gem_icon: Sprite,
    pub(crate) shadow: Sprite,
    pub(crate) small_shadow: Sprite,
}

impl Art {
    pub(crate) fn load() -> Result<Self> {
        let actor = |image| Sheet::grid(&image, FRAME, FRAME).map(|sheet| sheet.feet(FEET));
        let icons = image!("icons.png");
        let icon = |index: u32| Sprite::new(icons.crop(16 * index, 0, 16, 16));
        Ok(Self {
            heroes: Costumes::full_size()?,
            slime: actor(image!("slime.png"))?
                .clip("idle", 0..4, 170)?
                .clip("crouch", [1, 4, 4], 100)?
                .clip("hop", 5..8, 135)?
                .clip("land", [8, 2], 70)?,
            bat: actor(image!("bat.png"))?.clip("idle", 0..4, 110)?.clip("swoop", 4..8, 60)?,
            wooden_crate: actor(image!("crate.png"))?.clip("idle", [0], 1)?.clip(
                "slide",
                0..4,
                70,
            )?,
            gem: actor(image!("gem.png"))?.clip("idle", 0..8, 110)?,
            effects: Sheet::grid(&image!("effects.png"), FRAME, FRAME)?
                .clip("poof", 0..5, 70)?
                .clip("sparkle", 5..10, 70)?
                .clip("splash", 10..15, 80)?
                .clip("dust", 15..20, 60)?
                .clip("star", 20..25, 40)?,
            logo: Sprite::new(image!("logo.png")),
            heart: icon(0),
            lost_heart: icon(1),
            gem_icon: icon(2),
            shadow: icon(3),
            small_shadow: icon(4),
        })
    }
}
