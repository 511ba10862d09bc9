//! What a game's level holds besides full tiles and walkers.

use super::{Area, BODY, Map, Point, Random, TILE};

/// The hitbox of a small tile, from the tile's top left.
pub const SMALL_TILE: Area = Area { at: [4.0, 8.0], size: [8, 8] };
/// The corners of a slope, from the tile's top left.
pub const SLOPE: [Point; 3] = [[0.0, 16.0], [16.0, 0.0], [16.0, 16.0]];
pub const PILLAR_RADIUS: i32 = 6;
/// How far a body that nudges may shift sideways.
pub const NUDGE: i32 = 4;
/// The sensor that the hero carries, from the hero's top left.
pub const HERO_SENSOR: Area = Area { at: [-4.0, -4.0], size: [BODY + 8; 2] };
/// In pixels a tick.
pub const RAM_SPEED: i32 = 1;

const SENSOR_SIDE: i32 = 32;
const CRATE_SIDE: i32 = 14;

/// The things on a map. A bare map has none.
#[derive(Clone, Default, PartialEq)]
pub struct Props {
    /// The column and row of each tile whose hitbox is [`SMALL_TILE`].
    pub small_tiles: Vec<[i32; 2]>,
    /// The column and row of each tile whose hitbox is [`SLOPE`].
    pub slopes: Vec<[i32; 2]>,
    pub walls: Vec<Area>,
    /// The centre of each round pillar.
    pub pillars: Vec<Point>,
    pub sensors: Vec<Area>,
    /// Boxes with a mass, which stand until something with a mass pushes them.
    pub crates: Vec<Area>,
    /// A standing box that nudges, has a mass and carries [`HERO_SENSOR`].
    pub hero: Option<Area>,
    /// The bounds of an unstoppable circle, which heads right at [`RAM_SPEED`].
    pub ram: Option<Area>,
}

/// A thing that can be put on a free tile.
#[derive(Clone, Copy)]
pub enum Prop {
    Crate,
    /// The hero comes with a sensor to stand in.
    Hero,
    Sensor,
    Pillar,
    Slope,
}

impl Prop {
    /// Each, with its name.
    pub const ALL: [(&str, Self); 5] = [
        ("crate", Self::Crate),
        ("hero", Self::Hero),
        ("sensor", Self::Sensor),
        ("pillar", Self::Pillar),
        ("slope", Self::Slope),
    ];
}

impl Props {
    /// Puts a prop in the middle of the place where a body could start at `start`.
    pub fn add(&mut self, prop: Prop, start: Point) {
        let centre = start.map(|part| part + BODY as f32 / 2.0);
        let square = |side| Area::square(centre.map(|part| part - side as f32 / 2.0), side);
        match prop {
            Prop::Crate => self.crates.push(square(CRATE_SIDE)),
            Prop::Hero => {
                self.hero = Some(square(BODY));
                self.add(Prop::Sensor, start);
            }
            Prop::Sensor => self.sensors.push(square(SENSOR_SIDE)),
            Prop::Pillar => self.pillars.push(centre),
            Prop::Slope => self.slopes.push(start.map(|part| part as i32 / TILE)),
        }
    }
}

impl Map {
    /// Makes a level of the map, and keeps the first `bodies` of its [starts](Self::starts) clear.
    pub fn furnish(&mut self, bodies: usize) {
        let props = [Prop::Pillar, Prop::Sensor, Prop::Crate].repeat(bodies / 100);
        let places = self.starts(bodies + props.len() + 1).split_off(bodies);
        for (prop, place) in props.into_iter().chain([Prop::Hero]).zip(places) {
            self.props.add(prop, place);
        }
        self.shape_tiles();
        self.props.walls = self.outer_walls().into();
    }

    /// Makes 12% of the solid inner tiles small, and 4% slopes.
    fn shape_tiles(&mut self) {
        let (inner, mut random) = (1..self.side as i32 - 1, Random(8));
        let tiles = self.solids().filter(|tile| tile.iter().all(|line| inner.contains(line)));
        for tile @ [column, row] in tiles.collect::<Vec<_>>() {
            match random.unit() {
                ..0.12 => self.props.small_tiles.push(tile),
                ..0.16 => self.props.slopes.push(tile),
                _ => continue,
            }
            self.solid[row as usize * self.side + column as usize] = false;
        }
    }

    /// The four walls that jostle's `Level` puts round a map.
    fn outer_walls(&self) -> [Area; 4] {
        let length = self.side as i32 * TILE;
        let (across, down) = ([length + 2 * TILE, TILE], [TILE, length]);
        [
            ([-TILE, -TILE], across),
            ([-TILE, length], across),
            ([-TILE, 0], down),
            ([length, 0], down),
        ]
        .map(|(at, size)| Area { at: at.map(|part| part as f32), size })
    }
}

#[cfg(test)]
mod tests {
    use crate::data::{Crowd, Form};

    #[test]
    fn a_level_has_its_share_of_each_prop() {
        let level = Crowd::roaming(Form::Boxes, 10_000, 256).furnished();
        let props = &level.map.props;
        let counts = [props.pillars.len(), props.crates.len(), props.sensors.len()];
        assert_eq!(counts, [100, 100, 101]);
        let (small, slopes) = (props.small_tiles.len(), props.slopes.len());
        let inner = level.map.solids().count() - 4 * 255 + small + slopes;
        let percent = |count| (100.0 * count as f64 / inner as f64).round();
        assert_eq!([percent(small), percent(slopes)], [12.0, 4.0]);
    }

    #[test]
    fn no_walker_starts_in_a_prop() {
        let level = Crowd::roaming(Form::Boxes, 1_000, 81).furnished();
        let props = &level.map.props;
        let mut places = level.starts.clone();
        places.extend(props.crates.iter().chain(&props.hero).map(|area| area.at));
        places.extend(props.pillars.iter().map(|centre| centre.map(|part| part - 6.0)));
        assert_eq!(Form::Boxes.overlap(&places), Some(0.0));
    }
}
