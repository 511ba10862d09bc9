//! The three heroes' pictures, for the game and for the map walker.
//!
//! A picture has three rows (down, up, right) for each of the fox, the axolotl, the axolotl in
//! water and the owl. Left is right, mirrored.

use jostle::{Movement, Result, Sheet, Vec2, read_png};

/// A clip's name, its frames within a row, and each one's milliseconds.
type Clip = (&'static str, &'static [(usize, u32)]);

const IDLE: Clip =
    ("idle", &[(0, 450), (1, 200), (2, 450), (0, 450), (1, 200), (2, 330), (3, 120)]);
const HOVER: Clip = ("idle", &[(0, 170), (1, 110), (2, 170), (3, 110)]);
const WALK: Clip = ("walk", &[(4, 110), (5, 90), (6, 110), (7, 90)]);
const SWIM: Clip = ("swim", &[(4, 160), (5, 160), (6, 160), (7, 160)]);
const FLY: Clip = ("fly", &[(4, 100), (5, 60), (6, 100), (7, 60)]);
const ACTIONS: [Clip; 3] = [
    ("dash", &[(8, 33), (9, 133), (10, 50)]),
    ("hurt", &[(11, 250)]),
    ("cheer", &[(12, 200), (13, 280)]),
];

/// A sheet for each hero, and one more for the swimmer in water.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Costumes([Sheet; 4]);

impl Costumes {
    /// The heroes as they look in the game.
    pub(crate) fn full_size() -> Result<Self> {
        Self::cut(include_bytes!("../assets/heroes.png"), 24, Vec2::px(12, 22), &ACTIONS)
    }

    /// Half as large and with loops only, for maps with small tiles.
    pub(crate) fn small() -> Result<Self> {
        Self::cut(include_bytes!("../assets/small-heroes.png"), 12, Vec2::px(6, 11), &[])
    }

    fn cut(png: &[u8], side: u32, feet: Vec2, actions: &[Clip]) -> Result<Self> {
        let image = read_png("the heroes", png)?;
        let columns = (image.width() / side) as usize;
        let costume = |index: u32, loops: [Clip; 2]| -> Result<Sheet> {
            let rows = image.crop(0, index * 3 * side, image.width(), 3 * side);
            let mut sheet = Sheet::grid(&rows, side, side)?.feet(feet);
            for (row, facing) in ["down", "up", "right"].into_iter().enumerate() {
                for (name, frames) in loops.iter().chain(actions) {
                    let frames = frames.iter().map(|&(column, ms)| (row * columns + column, ms));
                    sheet = sheet.timed_clip(&format!("{name}_{facing}"), frames)?;
                }
            }
            Ok(sheet)
        };
        Ok(Self([
            costume(0, [IDLE, WALK])?,
            costume(1, [IDLE, WALK])?,
            costume(2, [IDLE, SWIM])?,
            costume(3, [HOVER, FLY])?,
        ]))
    }

    /// A hero's sheet, and the name of the loop in which it moves.
    pub(crate) fn of(&self, hero: Movement, over_water: bool) -> (&Sheet, &'static str) {
        let [fox, axolotl, swimming, owl] = &self.0;
        match hero {
            Movement::Walk => (fox, "walk"),
            Movement::Swim if over_water => (swimming, "swim"),
            Movement::Swim => (axolotl, "walk"),
            Movement::Fly => (owl, "fly"),
        }
    }
}
