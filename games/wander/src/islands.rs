//! The map of each level, and what can be asked of its ground.

use jostle::{AssetError, Island, Level, Map, Movement, Rect, Rng, Vec2};

/// The PNG of the tiles that all islands are made of.
pub const TILESET: &[u8] = include_bytes!("../assets/tiles.png");
/// The side file that says what those tiles block, and what stands on the drawn island.
pub const SIDE_FILE: &str = include_str!("../assets/island.jostle.toml");
const DRAWN: &[u8] = include_bytes!("../assets/island.json");

/// From this level on, islands grow no larger.
const LARGEST_LEVEL: u32 = 10;

/// The drawn island of level 1.
///
/// # Errors
///
/// Only if the files in `assets` were changed into something that cannot be read.
pub fn island() -> Result<Map, AssetError> {
    let files = [
        ("island.json", DRAWN),
        ("island.jostle.toml", SIDE_FILE.as_bytes()),
        ("tiles.png", TILESET),
    ];
    Map::read("island.json", files)
}

/// The map of a level, counted from 1: the drawn island, and then ever larger generated ones.
pub(crate) fn for_level(drawn: &Map, seed: u64, level: u32) -> Result<Map, AssetError> {
    if level == 1 {
        return Ok(drawn.clone());
    }
    let seed = Rng::new(seed).bits().wrapping_add(level.into());
    let growth = 2 * level.min(LARGEST_LEVEL);
    Island::generate(seed, [44 + growth, 32 + growth]).to_map(TILESET, SIDE_FILE)
}

/// Water is what blocks a walker and not a swimmer.
pub(crate) fn is_water<T: Copy>(level: &Level<T>, at: Vec2) -> bool {
    let spot = Rect::at(at, Vec2::px(1, 1));
    !level.is_free(spot, Movement::Walk) && level.is_free(spot, Movement::Swim)
}
