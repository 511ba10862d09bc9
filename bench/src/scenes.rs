//! The rows of the table.

use crate::contenders::{self, Contender};
use crate::data::{Casts, Clear, Crowd, Form, Lights, Map, NUDGE, Options, Prop, Sprites, Task};

pub struct Scene {
    pub name: &'static str,
    pub unit: Unit,
    pub work: fn() -> Work,
    /// Those that are asked to play it.
    pub contenders: &'static [&'static dyn Contender],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    /// For each of what is named.
    Nanoseconds(&'static str),
    /// For a whole tick. The value is in nanoseconds, like the others.
    Milliseconds,
    Ratio,
    Bytes,
    /// Of a trap, that came out wrong.
    Cases,
}

/// What the contenders are given to do.
pub enum Work {
    Move(Crowd),
    /// Like `Move`, but the longest tick counts.
    Worst(Crowd),
    /// A growth case, and its size.
    Grow(Task, usize),
    Cast(Casts),
    Paint(Sprites),
    Light(Lights),
    Load(Map),
}

impl Work {
    /// The same work, with one prop on a free tile in a corner of its map.
    pub fn with_far(mut self, prop: Prop) -> Self {
        let (map, starts) = match &mut self {
            Self::Move(crowd) => (&mut crowd.map, crowd.starts.clone()),
            Self::Cast(casts) => (&mut casts.map, casts.paths.iter().map(|path| path[0]).collect()),
            _ => unreachable!("the scenes of `FAR` move or cast on a map"),
        };
        map.props.add(prop, map.corner_start(&starts));
        self
    }
}

const PER_BODY: &str = "body and tick";

const PLAIN: Options = Options::PLAIN;
const ONE_BY_ONE: Options = Options { one_by_one: true, ..PLAIN };
const WITH_NUDGE: Options = Options { nudge: NUDGE, ..PLAIN };
const WITH_MASS: Options = Options { mass: 1, ..PLAIN };

pub const ALL: &[Scene] = &[
    timed("walk", "move", || roam(Form::Ghosts, 10_000, 256)),
    timed("crowd_1k", PER_BODY, || roam(Form::Boxes, 1_000, 81)),
    timed("crowd_10k", PER_BODY, || roam(Form::Boxes, 10_000, 256)),
    timed("crowd_100k", PER_BODY, || roam(Form::Boxes, 100_000, 810)),
    timed("jam", PER_BODY, || Work::Move(Crowd::jam())),
    timed("mixed", PER_BODY, || roam(Form::BoxesUnderFire, 10_000, 256)).without_peers(),
    timed("circles_10k", PER_BODY, || roam(Form::Circles, 10_000, 256)),
    timed("level_walk", "move", || level(Form::Ghosts, 10_000, 256, PLAIN)),
    timed("level_moves", "move", || level(Form::Boxes, 10_000, 256, ONE_BY_ONE)),
    timed("level_crowd", PER_BODY, || level(Form::Boxes, 10_000, 256, PLAIN)),
    timed("level_100k", PER_BODY, || level(Form::Boxes, 100_000, 810, PLAIN)).without_peers(),
    timed("level_circles", PER_BODY, || level(Form::Circles, 10_000, 256, PLAIN)).without_peers(),
    timed("level_masses", PER_BODY, || level(Form::Boxes, 10_000, 256, WITH_MASS)).without_peers(),
    timed("horde", PER_BODY, || Work::Move(Crowd::horde())).without_peers(),
    timed("shots", "cast", || Work::Cast(Casts::shots())),
    timed("rays", "ray", || Work::Cast(Casts::rays())),
    Scene::new("load", Unit::Bytes, || Work::Load(Map::scattered(1024))),
    timed("sprites", "sprite", || Work::Paint(Sprites::new(Clear::Scattered))),
    timed("sprites_round", "sprite", || Work::Paint(Sprites::new(Clear::Outside))),
    timed("sprites_turned", "sprite", || Work::Paint(Sprites::new(Clear::Outside).turned())),
    timed("lights", "frame", || Work::Light(Lights::new(0.2, 64))).without_peers(),
    timed("lights_open", "frame", || Work::Light(Lights::new(0.02, 96))).without_peers(),
];

/// The scenes whose longest tick is measured.
pub const WORST: &[Scene] = &[
    worst("boxes", || Work::Worst(Crowd::gathering(Form::Boxes, 500, PLAIN))),
    worst("nudges", || Work::Worst(Crowd::gathering(Form::Boxes, 500, WITH_NUDGE))),
    worst("masses", || Work::Worst(Crowd::gathering(Form::Boxes, 500, WITH_MASS))),
    worst("circle_masses", || Work::Worst(Crowd::gathering(Form::Circles, 50, WITH_MASS))),
    worst("ram", || Work::Worst(Crowd::rammed())),
];

/// The scenes that are also played with one prop, far from most bodies.
pub const FAR: &[&str] = &["walk", "crowd_10k", "jam", "mixed", "circles_10k", "shots", "rays"];

/// The two scenes on a map from an editor, with their names.
#[cfg(feature = "maps")]
pub fn on_map_file(file: &std::path::Path) -> Result<[(String, Work); 2], String> {
    let stem = file.file_stem().unwrap_or_default().display();
    let scene = |suffix, form| -> Result<_, String> {
        let crowd = Crowd { options: ONE_BY_ONE, ..Crowd::on_map_file(file, form)? };
        eprintln!("{stem}/{suffix} has {} walkers", crowd.starts.len());
        Ok((format!("{stem}/{suffix}"), Work::Move(crowd)))
    };
    Ok([scene("walk", Form::Ghosts)?, scene("moves", Form::Boxes)?])
}

impl Scene {
    const fn new(name: &'static str, unit: Unit, work: fn() -> Work) -> Self {
        Self { name, unit, work, contenders: contenders::ALL }
    }

    const fn without_peers(self) -> Self {
        Self { contenders: contenders::OURS, ..self }
    }
}

const fn timed(name: &'static str, each: &'static str, work: fn() -> Work) -> Scene {
    Scene::new(name, Unit::Nanoseconds(each), work)
}

const fn worst(name: &'static str, work: fn() -> Work) -> Scene {
    Scene::new(name, Unit::Milliseconds, work).without_peers()
}

fn roam(form: Form, count: usize, side: usize) -> Work {
    Work::Move(Crowd::roaming(form, count, side))
}

fn level(form: Form, count: usize, side: usize, options: Options) -> Work {
    Work::Move(Crowd { options, ..Crowd::roaming(form, count, side).furnished() })
}
