//! What a scene says should come of it, and whether it did.

use std::collections::BTreeSet;

use jostle_collide::{BodyId, EventKind, Impact, Normal, Vec2};

use super::SceneRun;
use super::read::{Bodies, body, choice, only, point};
use super::run::{self, Happening, KINDS};
use crate::error::{AssetError, Result, quote};
use crate::source::{Field, Record};

/// How far a time or a part of a normal may be off.
const CLOSE: f64 = 0.001;

#[derive(Clone, Debug, Default)]
pub(super) struct Expect {
    bodies: Option<Vec<(BodyId, Vec2)>>,
    events: Option<Vec<Pattern>>,
    /// `None` in the list is a miss.
    rays: Option<Vec<Option<Pattern>>>,
    within: f64,
}

/// The keys that are given of an event or a ray.
#[derive(Clone, Debug)]
struct Pattern {
    json: String,
    tick: Option<u32>,
    time: Option<f64>,
    kind: Option<EventKind>,
    body: Option<String>,
    with: Option<String>,
    normal: Option<[f64; 2]>,
    cells: Option<Vec<[i64; 2]>>,
    at: Option<Vec2>,
}

impl Expect {
    pub(super) fn read(record: &Record, bodies: &Bodies) -> Result<Self> {
        only(record, &["bodies", "events", "rays", "within"])?;
        let end = |field: Field| Ok((body(bodies, &field.name(), field)?, point(field)?));
        let event = |field: Field| {
            Pattern::read(field, &["tick", "time", "kind", "body", "with", "normal", "cells"])
        };
        let ray = |field: Field| {
            (field.raw != "null")
                .then(|| Pattern::read(field, &["at", "normal", "with"]))
                .transpose()
        };
        let distance = |field: Field| {
            field.as_number().filter(|px| *px >= 0.0).ok_or_else(|| field.expected("0 or more"))
        };
        Ok(Self {
            bodies: given(record, "bodies", |field| field.entries()?.map(end).collect())?,
            events: given(record, "events", |field| field.items()?.map(event).collect())?,
            rays: given(record, "rays", |field| field.items()?.map(ray).collect())?,
            within: record.or("within", distance, 0.0)?,
        })
    }

    fn is_at(&self, expected: Vec2, got: Vec2) -> bool {
        (expected.x - got.x).abs().max((expected.y - got.y).abs()).to_f64() <= self.within
    }
}

fn given<'t, T>(
    record: &Record<'t>,
    key: &str,
    read: impl FnOnce(Field<'t>) -> Result<T>,
) -> Result<Option<T>> {
    record.get(key).map(read).transpose()
}

impl Pattern {
    fn read(field: Field, keys: &[&str]) -> Result<Self> {
        let record = &field.record()?;
        only(record, keys)?;
        let text = |field: Field| Ok(field.text()?.into_owned());
        let cell = |cell: Field| cell.pair(|line| line.int(i32::MIN.into()..=i32::MAX.into()));
        Ok(Self {
            json: field.raw.split_whitespace().collect::<Vec<_>>().join(" "),
            tick: given(record, "tick", Field::count)?,
            time: given(record, "time", Field::number)?,
            kind: given(record, "kind", |field| choice(field, &KINDS))?,
            body: given(record, "body", text)?,
            with: given(record, "with", text)?,
            normal: given(record, "normal", |field| field.pair(Field::number))?,
            cells: given(record, "cells", |field| field.items()?.map(cell).collect())?,
            at: given(record, "at", point)?,
        })
    }

    fn fits_side(&self, with: &str, normal: Normal) -> bool {
        let is_close = |expected: [f64; 2]| {
            expected.iter().zip(normal.to_f64()).all(|(a, b)| (a - b).abs() <= CLOSE)
        };
        self.with.as_ref().is_none_or(|name| name == with) && self.normal.is_none_or(is_close)
    }

    fn fits(&self, event: &Happening) -> bool {
        let cells = event.cells.iter().map(|cell| cell.map(i64::from));
        self.tick.is_none_or(|tick| tick == event.tick)
            && self.time.is_none_or(|time| (time - event.time.to_f64()).abs() <= CLOSE)
            && self.kind.is_none_or(|kind| kind == event.kind)
            && self.body.as_ref().is_none_or(|name| name == event.body)
            && self.cells.as_ref().is_none_or(|expected| expected.iter().copied().eq(cells))
            && self.fits_side(event.with, event.normal)
    }
}

impl SceneRun<'_> {
    /// Each way in which the result is not what the scene's `expect` says.
    pub fn failures(&self) -> Vec<AssetError> {
        let expect = &self.scene.expect;
        let bodies = expect.bodies.iter().flatten().filter_map(|&(body, expected)| {
            let got = self.world.position(body).filter(|&got| !expect.is_at(expected, got))?;
            Some(format!(
                "{} ends at {}, not at {}",
                quote(self.name(body)),
                run::point(got),
                run::point(expected)
            ))
        });
        let events = expect.events.as_ref().and_then(|expected| self.wrong_event(expected));
        let rays = expect.rays.as_ref().and_then(|expected| self.wrong_ray(expected));
        bodies.chain(events).chain(rays).map(|cause| self.scene.error(cause)).collect()
    }

    fn wrong_event(&self, expected: &[Pattern]) -> Option<String> {
        let named = self
            .scene
            .expect
            .bodies
            .as_ref()
            .map(|bodies| bodies.iter().map(|&(body, _)| self.name(body)));
        let named: Option<BTreeSet<_>> = named.map(Iterator::collect);
        let is_named =
            |event: &&Happening| named.as_ref().is_none_or(|named| named.contains(event.body));
        let mut events: Vec<_> = self.events.iter().filter(is_named).collect();
        for (number, pattern) in expected.iter().enumerate() {
            let Some(&next) = events.get(number) else {
                return Some(format!("event {number} is missing: {}", pattern.json));
            };
            // Two sides of one thing, hit at one time, have no order.
            let key = |event: &Happening<'_>| {
                (event.tick, event.time, event.body.as_ptr(), event.with.as_ptr())
            };
            let mut tied = events[number..]
                .iter()
                .take_while(|event| key(event) == key(next) && event.kind == next.kind);
            match tied.position(|event| pattern.fits(event)) {
                Some(found) => events.swap(number, number + found),
                None => return Some(format!("event {number} is {next}, not {}", pattern.json)),
            }
        }
        events
            .get(expected.len())
            .map(|extra| format!("event {} is not expected: {extra}", expected.len()))
    }

    fn wrong_ray(&self, expected: &[Option<Pattern>]) -> Option<String> {
        if expected.len() != self.rays.len() {
            return Some(format!("there are {} rays, not {}", self.rays.len(), expected.len()));
        }
        let fits = |pattern: &Pattern, hit: &Impact<usize>| {
            pattern.at.is_none_or(|at| self.scene.expect.is_at(at, hit.position))
                && pattern.fits_side(&self.scene.names[hit.found.tag], hit.normal)
        };
        expected.iter().zip(&self.rays).enumerate().find_map(|(number, pair)| match pair {
            (None, None) => None,
            (Some(pattern), Some(hit)) if fits(pattern, hit) => None,
            (pattern, ray) => {
                let expected = pattern.as_ref().map_or("null", |pattern| &pattern.json);
                Some(format!("ray {number} gives {}, not {expected}", self.ray(ray)))
            }
        })
    }
}
