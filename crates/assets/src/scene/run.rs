//! Running a scene, and its result as JSON.

use std::fmt::{self, Display, Formatter};

use jostle_collide::{EventKind, Events, Impact, Normal, Time, Vec2, World};

use super::Scene;
use crate::error::{AssetErrorKind, Result, quote};

/// The positions and the events of a run are all kept, so their number is limited.
const MOST_RECORDS: usize = 30_000_000;
/// An event takes as much memory as this many positions.
const EVENT_RECORDS: usize = 10;

pub(super) const KINDS: [(&str, EventKind); 4] = [
    ("hit", EventKind::Hit),
    ("enter", EventKind::Enter),
    ("exit", EventKind::Exit),
    ("crush", EventKind::Crush),
];

/// What came of a [`Scene`].
#[derive(Clone, Debug)]
pub struct SceneRun<'s> {
    pub(super) scene: &'s Scene,
    /// The world after the last tick.
    pub(super) world: World<usize>,
    pub(super) events: Vec<Happening<'s>>,
    pub(super) rays: Vec<Option<Impact<usize>>>,
    /// The position of each body in turn, after each tick in turn.
    pub(super) trace: Vec<Vec2>,
    ticks: u32,
}

/// An event, by names. The fields stand in the order that events are sorted by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Happening<'s> {
    pub(super) tick: u32,
    pub(super) time: Time,
    pub(super) body: &'s str,
    pub(super) with: &'s str,
    pub(super) kind: EventKind,
    pub(super) normal: Normal,
    pub(super) cells: Vec<[i32; 2]>,
    pub(super) position: Vec2,
}

impl Scene {
    /// Runs every tick, and then casts the rays. It is an error if a body leaves the world.
    pub fn run(&self) -> Result<SceneRun<'_>> {
        let (events, rays, trace) = Default::default();
        let mut run =
            SceneRun { scene: self, world: self.world.clone(), events, rays, trace, ticks: 0 };
        let mut events = Events::new();
        for ticks in self.ticks.iter().flat_map(|ticks| (0..ticks.repeat).map(move |_| ticks)) {
            run.tick(ticks, &mut events).map_err(|error| run.failure(error))?;
            if run.trace.len() + EVENT_RECORDS * run.events.len() > MOST_RECORDS {
                let cause = "the run is past the limit of 30 million positions, with an event counted as 10";
                return Err(self
                    .error(format!("at tick {}, {cause}", run.ticks))
                    .of_kind(AssetErrorKind::TooLarge));
            }
        }
        run.events.sort();
        let rays = self.rays.iter().map(|&[from, to]| run.world.ray(from, to, self.ray_filter));
        run.rays =
            rays.collect::<std::result::Result<_, _>>().map_err(|error| run.failure(error))?;
        Ok(run)
    }
}

impl SceneRun<'_> {
    /// The result as one line of JSON: `bodies`, `events` and `rays`, and if asked for, `trace`.
    pub fn json(&self, trace: bool) -> impl Display {
        fmt::from_fn(move |f| {
            let ends: Vec<_> = self.positions().collect();
            write!(f, r#"{{"bodies": {}, "events": {}"#, self.bodies(&ends), list(&self.events))?;
            write!(f, r#", "rays": {}"#, list(self.rays.iter().map(|ray| self.ray(ray))))?;
            if trace {
                let ticks = (0..self.ticks as usize)
                    .map(|tick| self.bodies(&self.trace[tick * ends.len()..]));
                write!(f, r#", "trace": {}"#, list(ticks))?;
            }
            f.write_str("}")
        })
    }

    fn tick(
        &mut self,
        ticks: &super::Ticks,
        events: &mut Events<usize>,
    ) -> std::result::Result<(), jostle_collide::Error> {
        let (scene, world) = (self.scene, &mut self.world);
        ticks.unstick.iter().try_for_each(|&body| world.unstick(body).map(drop))?;
        if let Some(moves) = &ticks.moves {
            let stands = scene.bodies.iter().map(|&body| (body, Vec2::ZERO));
            stands
                .chain(moves.iter().copied())
                .try_for_each(|(body, delta)| world.set_velocity(body, delta))?;
            world.step(events)?;
            self.events.extend(events.iter().map(|event| Happening {
                tick: self.ticks,
                time: event.time,
                body: &scene.names[event.tag],
                with: &scene.names[event.other_tag],
                kind: event.kind,
                normal: event.normal,
                cells: event.cells.iter().map(|cell| [cell.column, cell.row]).collect(),
                position: event.position,
            }));
        }
        self.trace.extend(scene.bodies.iter().filter_map(|&body| world.position(body)));
        self.ticks += 1;
        Ok(())
    }

    fn failure(&self, error: jostle_collide::Error) -> crate::AssetError {
        use jostle_collide::Error::{LeftTheWorld, NoRoom};
        let cause = match error {
            LeftTheWorld(body) => {
                format!("{} would move past the limit of ±2,000,000 px", quote(self.name(body)))
            }
            NoRoom(body) => format!("{} fits nowhere within 32,768 px", quote(self.name(body))),
            error => error.to_string(),
        };
        self.scene.error(format!("at tick {}, {cause}", self.ticks))
    }

    pub(super) fn name(&self, body: jostle_collide::BodyId) -> &str {
        self.world.tag(body).map_or("", |tag| &self.scene.names[tag])
    }

    fn positions(&self) -> impl Iterator<Item = Vec2> {
        self.scene.bodies.iter().filter_map(|&body| self.world.position(body))
    }

    fn bodies(&self, positions: &[Vec2]) -> impl Display {
        let entries = self.scene.bodies.iter().zip(positions).map(move |(&body, &position)| {
            fmt::from_fn(move |f| write!(f, "{}: {}", string(self.name(body)), point(position)))
        });
        joined(["{", "}"], entries)
    }

    pub(super) fn ray(&self, ray: &Option<Impact<usize>>) -> impl Display {
        fmt::from_fn(move |f| {
            let Some(Impact { position, normal, found, .. }) = *ray else {
                return f.write_str("null");
            };
            let (at, with) = (point(position), string(&self.scene.names[found.tag]));
            write!(
                f,
                r#"{{"at": {at}, "normal": {}, "with": {with}}}"#,
                list(normal.to_f64().map(short))
            )
        })
    }
}

impl Display for Happening<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let kind = KINDS.iter().find(|(_, kind)| *kind == self.kind).map_or("", |(name, _)| name);
        write!(
            f,
            r#"{{"tick": {}, "time": {}, "kind": "{kind}""#,
            self.tick,
            short(self.time.to_f64())
        )?;
        write!(f, r#", "body": {}, "with": {}"#, string(self.body), string(self.with))?;
        if self.normal != Normal::NONE {
            write!(f, r#", "normal": {}"#, list(self.normal.to_f64().map(short)))?;
        }
        if !self.cells.is_empty() {
            write!(f, r#", "cells": {}"#, list(self.cells.iter().map(list)))?;
        }
        f.write_str("}")
    }
}

/// To eight decimals, and never a negative zero.
fn short(number: f64) -> f64 {
    (number * 1e8).round() / 1e8 + 0.0
}

pub(super) fn point(point: Vec2) -> impl Display {
    list([point.x, point.y])
}

fn string(text: &str) -> impl Display {
    serde_json::Value::from(text)
}

fn list(items: impl IntoIterator<Item: Display> + Clone) -> impl Display {
    joined(["[", "]"], items)
}

fn joined(
    [open, close]: [&str; 2],
    items: impl IntoIterator<Item: Display> + Clone,
) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_str(open)?;
        for (number, item) in items.clone().into_iter().enumerate() {
            write!(f, "{}{item}", if number == 0 { "" } else { ", " })?;
        }
        f.write_str(close)
    })
}
