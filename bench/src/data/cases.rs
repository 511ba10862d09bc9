//! Small situations that have one right answer, and that collision code is known to get wrong.

use std::ops::RangeInclusive;

use super::{Area, BODY, Map, Point, Props, Random, SHOT, TILE, snap};

/// The side of a case's map, in tiles.
const SIDE: i32 = 16;
/// How far a body may end from the right place, in pixels, where only its way is in question.
const SLACK: f64 = 1.0;

/// A kind of case, and how to make one.
pub struct Trap {
    pub name: &'static str,
    make: fn(&mut Random) -> Case,
}

pub const TRAPS: &[Trap] = &[
    Trap { name: "thin_wall", make: thin_wall },
    Trap { name: "crossing_shots", make: crossing_shots },
    Trap { name: "tile_seams", make: tile_seams },
    Trap { name: "flush_stop", make: flush_stop },
    Trap { name: "exact_gap", make: exact_gap },
    Trap { name: "far_from_origin", make: far_from_origin },
];

impl Trap {
    pub const CASES: usize = 1000;

    /// The cases, which head right, down, left and up in turn.
    pub fn cases(&self) -> impl Iterator<Item = Case> {
        let mut random = Random(7);
        (0..Self::CASES).map(move |number| {
            (0..number % 4).fold((self.make)(&mut random), |case, _| case.turned())
        })
    }
}

/// Boxes that slide along everything, and keep their velocities for some ticks.
pub struct Case {
    tiles: Vec<[i32; 2]>,
    pub walls: Vec<Area>,
    pub bodies: Vec<Slider>,
    pub ticks: u32,
    /// How far the bodies should get along their headings, together.
    right: RangeInclusive<f64>,
}

pub struct Slider {
    pub area: Area,
    pub velocity: Point,
    heading: Point,
}

impl Case {
    fn new(body: Slider, ticks: u32, right: RangeInclusive<f64>) -> Self {
        Self { tiles: Vec::new(), walls: Vec::new(), bodies: vec![body], ticks, right }
    }

    pub fn map(&self) -> Map {
        let tiles = (0..SIDE * SIDE).map(|index| [index % SIDE, index / SIDE]);
        let solid = tiles.map(|tile| self.tiles.contains(&tile)).collect();
        let props = Props { walls: self.walls.clone(), ..Props::default() };
        Map { side: SIDE as usize, solid, props, file: None }
    }

    /// Where the bodies start.
    pub fn areas(&self) -> impl Iterator<Item = Area> {
        self.bodies.iter().map(|body| body.area)
    }

    /// Judges the top left corners at which the bodies ended.
    pub fn is_right(&self, ends: &[Point]) -> bool {
        let along = |(body, end): (&Slider, &Point)| {
            let part = |axis: usize| f64::from(end[axis]) - f64::from(body.area.at[axis]);
            part(0) * f64::from(body.heading[0]) + part(1) * f64::from(body.heading[1])
        };
        self.right.contains(&self.bodies.iter().zip(ends).map(along).sum())
    }

    /// After a quarter turn about the middle of the map.
    fn turned(mut self) -> Self {
        let turn = |Area { at: [x, y], size: [width, height] }: Area| Area {
            at: [(SIDE * TILE - height) as f32 - y, x],
            size: [height, width],
        };
        self.tiles.iter_mut().for_each(|tile| *tile = [SIDE - 1 - tile[1], tile[0]]);
        self.walls.iter_mut().for_each(|wall| *wall = turn(*wall));
        for body in &mut self.bodies {
            let [velocity, heading] = [body.velocity, body.heading].map(|[x, y]| [-y, x]);
            *body = Slider { area: turn(body.area), velocity, heading };
        }
        self
    }
}

/// A square that heads right. It starts on a whole pixel, which every contender can hold.
fn slider(at: [f64; 2], side: i32, velocity: [f64; 2]) -> Slider {
    let area = Area::square(at.map(|part| part.round() as f32), side);
    Slider { area, velocity: velocity.map(snap), heading: [1.0, 0.0] }
}

/// A case in which nothing should slow the body along its heading.
fn unhindered(body: Slider, ticks: u32) -> Case {
    let way = f64::from(body.velocity[0]) * f64::from(ticks);
    Case::new(body, ticks, way - SLACK..=way + SLACK)
}

/// A shot of 20 to 200 px meets a wall that is 1 px thick. It must stop there.
fn thin_wall(random: &mut Random) -> Case {
    let speed = random.between(20.0, 200.0);
    let gap = random.between(2.0, speed - 8.0).round();
    let shot = slider([0.0, 128.0], SHOT, [speed, random.between(-0.5, 0.5) * speed]);
    let wall = Area { at: [SHOT as f32 + gap as f32, 0.0], size: [1, SIDE * TILE] };
    Case { walls: vec![wall], ..Case::new(shot, 1, gap - SLACK..=gap + SLACK) }
}

/// Two shots at right angles would be in one place at one time. One at least must be held up.
fn crossing_shots(random: &mut Random) -> Case {
    let [across, down] = [(); 2].map(|()| random.between(20.0, 200.0));
    let time = random.between(0.3, 0.7);
    let first = slider([128.0 - across * time, 128.0], SHOT, [across, 0.0]);
    let second = slider([128.0, 128.0 - down * time], SHOT, [0.0, down]);
    let mut case = Case::new(first, 1, 0.0..=across + down - SLACK);
    case.bodies.push(Slider { heading: [0.0, 1.0], ..second });
    case
}

/// A body presses against a row of tiles as it walks along them. It must not catch.
fn tile_seams(random: &mut Random) -> Case {
    let start = [random.between(0.0, 32.0), f64::from(8 * TILE - BODY - 2)];
    let body = slider(start, BODY, [(); 2].map(|()| random.between(0.5, 3.0)));
    Case { tiles: (0..SIDE).map(|column| [column, 8]).collect(), ..unhindered(body, 60) }
}

/// A body walks into a wall of tiles. It must end touching it, to within half of 1/256 px.
fn flush_stop(random: &mut Random) -> Case {
    let gap = random.between(2.0, 25.0).round();
    let start = [f64::from(8 * TILE - BODY) - gap, random.between(64.0, 192.0)];
    let body = slider(start, BODY, [random.between(0.5, 3.0), 0.0]);
    let right = gap - 1.0 / 512.0..=gap + 1.0 / 512.0;
    Case { tiles: (0..SIDE).map(|row| [8, row]).collect(), ..Case::new(body, 60, right) }
}

/// A body as wide as a tile walks straight into a corridor one tile wide. It must pass.
fn exact_gap(random: &mut Random) -> Case {
    let row = 1 + random.below(14) as i32;
    let start = [random.between(8.0, 30.0), f64::from(row * TILE)];
    let body = slider(start, TILE, [random.between(0.5, 3.0), 0.0]);
    let tiles = (3..SIDE).flat_map(|column| [[column, row - 1], [column, row + 1]]);
    Case { tiles: tiles.collect(), ..unhindered(body, 60) }
}

/// A body creeps, a million pixels from the origin. It must keep its speed.
fn far_from_origin(random: &mut Random) -> Case {
    let start = [(); 2].map(|()| 1e6 + random.between(0.0, 1000.0));
    unhindered(slider(start, BODY, [random.between(0.01, 0.25), 0.0]), 256)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passing_through_or_standing_still_is_wrong() {
        for trap in TRAPS {
            for case in trap.cases() {
                let is_blocked = ["thin_wall", "crossing_shots", "flush_stop"].contains(&trap.name);
                let ticks = if is_blocked { case.ticks as f32 } else { 0.0 };
                let end =
                    |body: &Slider| [0, 1].map(|i| body.area.at[i] + body.velocity[i] * ticks);
                let ends: Vec<Point> = case.bodies.iter().map(end).collect();
                assert!(!case.is_right(&ends), "{}", trap.name);
            }
        }
    }
}
