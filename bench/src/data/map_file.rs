//! Walkers on a map from an editor.

use std::collections::HashSet;
use std::path::Path;

use jostle_assets::{Level, Movement};
use jostle_collide::{Rect, Vec2};

use super::{BODY, Crowd, Form, Map, Point, Prop, Random, TILE};

const MOST_WALKERS: usize = 2_000;
/// The most places that are tried, so that a huge map with little room does not take for ever.
const MOST_TRIES: usize = 100_000;

impl Crowd {
    /// Walkers that roam the map in `file`, with a hero and its sensor.
    pub fn on_map_file(file: &Path, form: Form) -> Result<Self, String> {
        let level = Level::new(&jostle_assets::Map::load(file).map_err(|error| error.to_string())?);
        let mut places = free_places(&level);
        let (Some(hero), starts) = (places.next(), Vec::from_iter(places.take(MOST_WALKERS)))
        else {
            return Err(format!("{}: there is no room for a hero", file.display()));
        };
        if starts.is_empty() {
            return Err(format!("{}: there is no room for a walker", file.display()));
        }
        let mut map = Map { file: Some(file.into()), ..Map::default() };
        map.props.add(Prop::Hero, hero);
        Ok(Self::roaming_from(map, form, starts))
    }
}

/// Tries a random quarter of the map's squares of 16 px, and gives those with room for a walker.
fn free_places(level: &Level) -> impl Iterator<Item = Point> {
    let bounds = level.map().bounds();
    let squares = bounds.size().floor().map(|length| (length / TILE) as usize);
    let (mut random, mut seen) = (Random(2), HashSet::new());
    std::iter::repeat_with(move || squares.map(|count| random.below(count) as i32))
        .filter(move |&square| seen.insert(square))
        .take((squares[0] * squares[1] / 4).min(MOST_TRIES))
        .map(move |square| bounds.position() + Vec2::from(square.map(|line| line * TILE + 2)))
        .filter(|&at| level.is_free(Rect::at(at, Vec2::px(BODY, BODY)), Movement::Walk))
        .map(Vec2::to_f32)
}
