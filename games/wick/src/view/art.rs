//! Every picture in the game, cut into frames.

use jostle::{Facing, Image, Look, Movement, Result, Sheet, Sprite, Vec2, read_png};

use crate::rules::{Species, Upgrade, Weapon};

/// The frames in a row of a creature's picture: four of walking, and then one of being hit. The
/// giant lifts its arms in that one.
const POSES: u32 = 5;
/// The frames in a row of `heroes.png`.
const HERO_COLUMNS: usize = 11;

/// Decodes a PNG of the `assets` folder, which is built into the program.
macro_rules! image {
    ($name:literal) => {
        &read_png($name, include_bytes!(concat!("../../assets/", $name)))?
    };
}

#[derive(Debug, Hash)]
pub(super) struct Art {
    creatures: [Vec<Pose>; 7],
    heroes: Vec<Sprite>,
    icons: Vec<Sprite>,
    pub(super) tiles: Vec<Sprite>,
    pub(super) walls: Vec<Sprite>,
    pub(super) rocks: Vec<Sprite>,
    pub(super) trees: Vec<Sprite>,
    pub(super) shrine: Vec<Sprite>,
    pub(super) flame: Vec<Sprite>,
    pub(super) embers: Vec<Sprite>,
    pub(super) darts: Vec<Sprite>,
    pub(super) shots: Vec<Sprite>,
    pub(super) crates: Vec<Sprite>,
    pub(super) sparks: Vec<Sprite>,
    pub(super) effects: Vec<Sprite>,
    pub(super) blast: Vec<Sprite>,
    pub(super) hearts: Vec<Sprite>,
    pub(super) lantern: Sprite,
    pub(super) shadow: Sprite,
    pub(super) logo: Sprite,
}

/// One frame of a creature.
#[derive(Debug, Hash)]
pub(super) struct Pose {
    pub(super) body: Sprite,
    /// What of it shines in the dark, such as its eyes.
    pub(super) glow: Sprite,
    /// From the creature's centre to the top left of `body`, and of `glow`.
    pub(super) body_offset: Vec2,
    pub(super) glow_offset: Vec2,
}

/// The pictures that follow the upgrades' in `icons.png`.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) enum Icon {
    Star = 11,
    Flame = 14,
    Skull,
    Moon,
    Sun,
    Arrow,
}

/// What a hero is doing. Each is the column of its first frame.
#[derive(Clone, Copy)]
pub(super) enum Action {
    Idle = 0,
    Move = 4,
    Hurt = 8,
    Cheer = 9,
}

impl Art {
    pub(super) fn load() -> Result<Self> {
        Ok(Self {
            // In the order of `Species`, each with the row of its frame that is its centre.
            creatures: [
                poses(image!("mite.png"), 5),
                poses(image!("slime.png"), 10),
                poses(image!("bat.png"), 8),
                poses(image!("crab.png"), 7),
                poses(image!("puffer.png"), 9),
                poses(image!("beetle.png"), 14),
                poses(image!("giant.png"), 46),
            ],
            heroes: cut(image!("heroes.png"), 24, 24)?,
            icons: cut(image!("icons.png"), 16, 16)?,
            tiles: cut(image!("tiles.png"), 16, 16)?,
            walls: cut(image!("walls.png"), 16, 24)?,
            rocks: cut(image!("rocks.png"), 24, 24)?,
            trees: cut(image!("trees.png"), 48, 48)?,
            shrine: cut(image!("shrine.png"), 24, 24)?,
            flame: cut(image!("flame.png"), 16, 24)?,
            embers: cut(image!("embers.png"), 8, 8)?,
            darts: cut(image!("darts.png"), 16, 16)?,
            shots: cut(image!("shots.png"), 32, 32)?,
            crates: cut(image!("crate.png"), 16, 20)?,
            sparks: cut(image!("sparks.png"), 16, 16)?,
            effects: cut(image!("effects.png"), 24, 24)?,
            blast: cut(image!("blast.png"), 48, 48)?,
            hearts: cut(image!("hearts.png"), 9, 8)?,
            lantern: Sprite::new(image!("lantern.png").clone()),
            shadow: Sprite::new(image!("shadow.png").clone()),
            logo: Sprite::new(image!("logo.png").clone()),
        })
    }

    pub(super) fn poses(&self, species: Species) -> &[Pose] {
        &self.creatures[species as usize]
    }

    pub(super) fn icon(&self, icon: Icon) -> &Sprite {
        &self.icons[icon as usize]
    }

    pub(super) fn upgrade(&self, upgrade: Upgrade) -> &Sprite {
        match upgrade {
            Upgrade::Weapon(weapon) => &self.icons[weapon as usize],
            Upgrade::Perk(perk) => &self.icons[Weapon::ALL.len() + perk as usize],
            Upgrade::Kindle => self.icon(Icon::Flame),
        }
    }

    /// A hero, with its pivot on the centre of its hitbox.
    pub(super) fn hero(
        &self,
        costume: Costume,
        facing: Facing,
        action: Action,
        ticks: u32,
    ) -> Look<'_> {
        let step = match action {
            Action::Idle if costume == Costume::Owl => ticks / 8 % 4,
            // The fourth frame is a blink.
            Action::Idle if ticks % 200 < 8 => 3,
            Action::Idle => ticks / 22 % 3,
            Action::Move => ticks / 6 % 4,
            Action::Hurt => 0,
            Action::Cheer => ticks / 14 % 2,
        };
        let side = match facing {
            Facing::Down => 0,
            Facing::Up => 1,
            Facing::Left | Facing::Right => 2,
        };
        let frame = (3 * costume as usize + side) * HERO_COLUMNS + action as usize + step as usize;
        let look = self.heroes[frame].look().pivot(Vec2::px(12, 17));
        if facing == Facing::Left { look.flip_x() } else { look }
    }
}

/// Three rows of `heroes.png`, in its order.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Costume {
    Fox,
    Axolotl,
    Swimming,
    Owl,
}

impl From<Movement> for Costume {
    fn from(hero: Movement) -> Self {
        match hero {
            Movement::Walk => Self::Fox,
            Movement::Swim => Self::Axolotl,
            Movement::Fly => Self::Owl,
        }
    }
}

fn cut(image: &Image, width: u32, height: u32) -> Result<Vec<Sprite>> {
    Ok(Sheet::grid(image, width, height)?.frames().to_vec())
}

/// Cuts a picture whose upper row has a creature's bodies, and whose lower row has what glows.
fn poses(image: &Image, center_y: i32) -> Vec<Pose> {
    let (width, height) = (image.width() / POSES, image.height() / 2);
    let body_offset = Vec2::px(-(width as i32) / 2, -center_y);
    let pose = |column: u32| {
        let glow = image.crop(column * width, height, width, height);
        // Thousands of eyes are drawn in a frame, so the empty rows round them are cut off.
        let shows = |&y: &u32| (0..width).any(|x| glow.get(x, y).is_some_and(|pixel| pixel.a > 0));
        let top = (0..height).find(shows).unwrap_or(0);
        let bottom = (0..height).rfind(shows).unwrap_or(0) + 1;
        Pose {
            body: Sprite::new(image.crop(column * width, 0, width, height)),
            glow: Sprite::new(glow.crop(0, top, width, bottom - top)),
            body_offset,
            glow_offset: body_offset + Vec2::px(0, top as i32),
        }
    };
    (0..POSES).map(pose).collect()
}
