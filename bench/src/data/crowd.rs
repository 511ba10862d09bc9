use std::collections::HashMap;
use std::ops::Range;

use super::{Area, BODY, Map, Point, Random, TILE, TOP_SPEED, distance, snap};

/// Bodies that walk on a map.
pub struct Crowd {
    pub map: Map,
    pub form: Form,
    pub options: Options,
    /// The top left of each body's box.
    pub starts: Vec<Point>,
    pub steering: Steering,
    /// The ticks that are timed. Those before them let the crowd settle.
    pub timed: Range<u32>,
}

/// What the bodies are. All of them slide along tiles.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Boxes that pass through each other.
    Ghosts,
    /// Boxes that block each other.
    Boxes,
    /// Circles that block each other.
    Circles,
    /// Boxes that block each other, among fast shots and large sensors.
    BoxesUnderFire,
}

/// How jostle is to treat the bodies.
#[derive(Clone, Copy)]
pub struct Options {
    /// Whether each body has a `move_body` of its own. Ghosts always do.
    pub one_by_one: bool,
    /// Each of these three is 0 where it does not apply.
    pub mass: u32,
    pub nudge: i32,
    pub soft: i32,
}

impl Options {
    pub const PLAIN: Self = Self { one_by_one: false, mass: 0, nudge: 0, soft: 0 };
}

impl Crowd {
    /// Bodies that roam among scattered tiles, on a map of `side` tiles.
    pub fn roaming(form: Form, count: usize, side: usize) -> Self {
        let map = Map::scattered(side);
        let starts = map.starts(count);
        Self::roaming_from(map, form, starts)
    }

    pub(super) fn roaming_from(map: Map, form: Form, starts: Vec<Point>) -> Self {
        let (options, steering) = (Options::PLAIN, Steering::Roam(Random(3)));
        Self { map, form, options, starts, steering, timed: 60..120 }
    }

    /// The same bodies, in a level that is made from their map.
    pub fn furnished(mut self) -> Self {
        self.map.furnish(self.starts.len());
        self
    }

    /// Soft circles that chase a point near the middle of a map with few solid tiles.
    pub fn horde() -> Self {
        let mut random = Random(1);
        let map = Map::walled(128, |_| random.unit() < 0.02);
        let starts = map.starts(3_000);
        let (centre, speeds) = (f64::from(64 * TILE), vec![1.5; starts.len()]);
        let steering = Steering::Chase { centre, radius: 40.0, turn: 1_f64.to_radians(), speeds };
        let options = Options { soft: 2, ..Options::PLAIN };
        Self { map, form: Form::Circles, options, starts, steering, timed: 640..700 }
    }

    /// A hundred by a hundred boxes that all chase one point.
    pub fn jam() -> Self {
        let (map, centre) = (Map::walled(256, |_| false), f64::from(128 * TILE));
        let starts = lattice(10_000, centre);
        let mut random = Random(3);
        let speeds = starts.iter().map(|_| random.between(0.5, TOP_SPEED.into())).collect();
        let steering = Steering::Chase { centre, radius: 1000.0, turn: 1.0 / 200.0, speeds };
        Self { map, form: Form::Boxes, options: Options::PLAIN, starts, steering, timed: 240..300 }
    }

    /// Bodies on an empty floor that chase the origin at 1 px a tick. Every tick is timed.
    pub fn gathering(form: Form, count: usize, options: Options) -> Self {
        let (starts, speeds) = (lattice(count, 0.0), vec![1.0; count]);
        let steering = Steering::Chase { centre: 0.0, radius: 0.0, turn: 0.0, speeds };
        Self { map: Map::default(), form, options, starts, steering, timed: 0..240 }
    }

    /// Gathering circles, and a ram that reaches them when they have gathered.
    pub fn rammed() -> Self {
        let mut crowd = Self::gathering(Form::Circles, 500, Options::PLAIN);
        crowd.map.props.ram = Some(Area::square([-300.0, -18.0], 48));
        Self { timed: 0..480, ..crowd }
    }

    /// Where the bodies start.
    pub fn areas(&self) -> impl Iterator<Item = Area> {
        self.starts.iter().map(|&start| Area::square(start, BODY))
    }
}

/// Places in a square round the point whose x and y are `centre`, 16 px apart, give or take 2.
fn lattice(count: usize, centre: f64) -> Vec<Point> {
    let (columns, mut random) = ((count as f64).sqrt().ceil() as i32, Random(2));
    let places = (0..count as i32).map(|index| [index % columns, index / columns]);
    let mut jitter =
        |line| snap(centre + f64::from((line - columns / 2) * 16) + random.between(-2.0, 2.0));
    places.map(|place| place.map(&mut jitter)).collect()
}

impl Form {
    /// The depth of the deepest overlap between two bodies. `None` if they may overlap.
    pub fn overlap(self, positions: &[Point]) -> Option<f64> {
        let apart = |a: Point, b: Point| match self {
            Self::Circles => distance(a, b),
            _ => (a[0] - b[0]).abs().max((a[1] - b[1]).abs()).into(),
        };
        (self != Self::Ghosts).then(|| {
            let (mut seen, mut least) = (HashMap::<[i32; 2], Vec<Point>>::new(), f64::from(BODY));
            for &position in positions {
                let [column, row] = position.map(|part| part as i32 / BODY);
                let near = (0..9).filter_map(|n| seen.get(&[column + n % 3 - 1, row + n / 3 - 1]));
                least = near.flatten().map(|&other| apart(position, other)).fold(least, f64::min);
                seen.entry([column, row]).or_default().push(position);
            }
            f64::from(BODY) - least
        })
    }
}

/// Where the bodies want to go.
#[derive(Clone)]
pub enum Steering {
    /// Anywhere, and elsewhere every 60 ticks.
    Roam(Random),
    /// Each at its own speed, toward a point that circles the centre by `turn` radians a tick.
    Chase { centre: f64, radius: f64, turn: f64, speeds: Vec<f64> },
}

impl Steering {
    /// The velocities from this tick on, if they change.
    pub fn velocities(&mut self, tick: u32, positions: &[Point]) -> Option<Vec<Point>> {
        match self {
            Self::Roam(random) => tick
                .is_multiple_of(60)
                .then(|| positions.iter().map(|_| random.vector(0.0, TOP_SPEED.into())).collect()),
            Self::Chase { centre, radius, turn, speeds } => {
                let angle = f64::from(tick) * *turn;
                let goal = [angle.cos(), angle.sin()].map(|part| snap(*centre + *radius * part));
                let chase = |(&from, speed): (&Point, &f64)| {
                    let share = speed / distance(from, goal).max(*speed);
                    [0, 1].map(|axis| snap(f64::from(goal[axis] - from[axis]) * share))
                };
                Some(positions.iter().zip(speeds.iter()).map(chase).collect())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn touching_is_not_overlapping() {
        let positions = [[20.0, 20.0], [32.0, 20.0], [43.0, 31.0]];
        assert_eq!(Form::Boxes.overlap(&positions), Some(1.0));
        assert_eq!(Form::Circles.overlap(&positions), Some(0.0));
    }

    #[test]
    fn crowds_start_apart() {
        for crowd in [Crowd::jam(), Crowd::roaming(Form::Boxes, 1000, 81)] {
            assert_eq!(crowd.form.overlap(&crowd.starts), Some(0.0));
        }
    }
}
