//! A map's props as plain shapes, for the physics engines.

use crate::data::{Area, HERO_SENSOR, Point, Props, SLOPE, SMALL_TILE, TILE};

/// A shape that stands still.
pub enum Solid {
    Box(Area),
    /// The centre of a pillar.
    Pillar(Point),
    Triangle([Point; 3]),
}

/// The props that block. The peers' walkers have no mass, so the crates and the hero never move.
pub fn of(props: &Props) -> impl Iterator<Item = Solid> {
    let corner = |tile: &[i32; 2]| tile.map(|line| (line * TILE) as f32);
    let small_tiles = props.small_tiles.iter().map(move |tile| shifted(SMALL_TILE, corner(tile)));
    let boxes = props.walls.iter().chain(&props.crates).chain(&props.hero).copied();
    let slope = move |tile| Solid::Triangle(SLOPE.map(|point| sum(point, corner(tile))));
    (small_tiles.chain(boxes).map(Solid::Box))
        .chain(props.slopes.iter().map(slope))
        .chain(props.pillars.iter().copied().map(Solid::Pillar))
}

/// Every sensor, with the one that the hero carries.
pub fn sensors(props: &Props) -> impl Iterator<Item = Area> {
    props.sensors.iter().copied().chain(props.hero.map(|hero| shifted(HERO_SENSOR, hero.at)))
}

fn shifted(area: Area, by: Point) -> Area {
    Area { at: sum(area.at, by), ..area }
}

fn sum(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}
