//! The rows of the table.

use crate::contenders::{self, Contender};
use crate::data::{Casts, Clear, Crowd, Form, Map, Options, Sprites};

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

const PLAIN: Options = Options::PLAIN;
const ONE_BY_ONE: Options = Options { one_by_one: true, ..PLAIN };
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
];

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

fn roam(form: Form, count: usize, side: usize) -> Work {
    Work::Move(Crowd::roaming(form, count, side))
}

fn level(form: Form, count: usize, side: usize, options: Options) -> Work {
    Work::Move(Crowd { options, ..Crowd::roaming(form, count, side).furnished() })
}
