//! The rows of the table.

use crate::data::{Casts, Clear, Crowd, Form, Map, Sprites};

pub struct Scene {
    pub name: &'static str,
    pub unit: Unit,
    pub work: fn() -> Work,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    /// For each of what is named.
    Nanoseconds(&'static str),
    Bytes,
    /// Of a trap, that came out wrong.
    Cases,
}

/// What the contenders are given to do.
pub enum Work {
    Move(Crowd),
    Cast(Casts),
    Paint(Sprites),
    Load(Map),
}

const PER_BODY: &str = "body and tick";

pub const ALL: &[Scene] = &[
    timed("walk", "move", || roam(Form::Ghosts, 10_000, 256)),
    timed("crowd_1k", PER_BODY, || roam(Form::Boxes, 1_000, 81)),
    timed("crowd_10k", PER_BODY, || roam(Form::Boxes, 10_000, 256)),
    timed("crowd_100k", PER_BODY, || roam(Form::Boxes, 100_000, 810)),
    timed("jam", PER_BODY, || Work::Move(Crowd::jam())),
    timed("mixed", PER_BODY, || roam(Form::BoxesUnderFire, 10_000, 256)),
    timed("circles_10k", PER_BODY, || roam(Form::Circles, 10_000, 256)),
    timed("shots", "cast", || Work::Cast(Casts::shots())),
    timed("rays", "ray", || Work::Cast(Casts::rays())),
    Scene { name: "load", unit: Unit::Bytes, work: || Work::Load(Map::scattered(1024)) },
    timed("sprites", "sprite", || Work::Paint(Sprites::new(Clear::Scattered))),
    timed("sprites_round", "sprite", || Work::Paint(Sprites::new(Clear::Outside))),
];

const fn timed(name: &'static str, each: &'static str, work: fn() -> Work) -> Scene {
    Scene { name, unit: Unit::Nanoseconds(each), work }
}

fn roam(form: Form, count: usize, side: usize) -> Work {
    Work::Move(Crowd::roaming(form, count, side))
}
