//! What the solver gives back.

use alloc::vec::Vec;
use core::ops::Range;

use super::island::Island;
use super::mover::State;
use crate::geometry::{Bounds, Leg, Moment, Motion, Path, fine};
use crate::model::Log;

/// The results of any number of islands.
#[derive(Default)]
pub(crate) struct Solution {
    pub(crate) outcomes: Vec<Outcome>,
    legs: Vec<Leg>,
    pub(crate) log: Log,
}

/// How one body's move went.
#[derive(Clone)]
pub(crate) struct Outcome {
    pub(crate) slot: u32,
    delta: [i32; 2],
    /// On each axis, the least of its move that the body had left while flush faces stopped it.
    pub(crate) kept: [i32; 2],
    pub(crate) end: [i32; 2],
    /// The move that was asked for, turned round by any bounces.
    pub(crate) velocity: [i32; 2],
    /// This is empty for a box that went to its end at one speed.
    legs: Range<u32>,
    /// When the body vanished, if it did.
    pub(crate) gone: Option<Moment>,
    /// The last outcome of each island has the range of the island's events.
    pub(crate) events: Range<u32>,
    /// The box round all that the outcome depends on. It is `None` for a box that only slowed down
    /// along exact lines, which cannot have met anything outside the box of its move.
    pub(super) area: Option<Bounds>,
    /// The part of that box which is off the path.
    pub(super) probed: Option<Bounds>,
    pub(crate) is_near_sensor: bool,
}

impl Outcome {
    /// Whether the outcome depends on nothing outside `reach`, which holds the move that was asked for.
    #[inline]
    pub(crate) fn is_within(&self, reach: Bounds) -> bool {
        self.area.is_none_or(|area| reach.holds(area))
    }

    /// Whether the body is a box that only slowed down along exact lines.
    #[inline]
    pub(crate) fn has_only_slowed(&self) -> bool {
        self.area.is_none()
    }
}

impl Solution {
    pub(crate) fn clear(&mut self) {
        self.outcomes.clear();
        self.legs.clear();
        self.log.clear();
    }

    #[inline]
    pub(crate) fn path(&self, outcome: &Outcome) -> Path<'_> {
        let Outcome { delta, end, gone, .. } = *outcome;
        Path {
            delta: if outcome.legs.is_empty() { end } else { delta },
            end,
            gone,
            legs: &self.legs[outcome.legs.start as usize..outcome.legs.end as usize],
        }
    }

    /// Whether a body stayed on the line of the move that it asked for, and looked at nothing off it.
    pub(crate) fn is_straight(&self, outcome: &Outcome) -> bool {
        let speeds = [fine(outcome.delta), [0; 2]];
        let mut buffer = [Leg::STILL; 3];
        let legs = self.path(outcome).legs(&mut buffer);
        outcome.probed.is_none() && legs.iter().all(|leg| speeds.contains(&leg.motion.speed()))
    }

    /// Moves all results of `other` to the end of this solution.
    pub(crate) fn append(&mut self, other: &mut Self) {
        let (legs, events) = (self.legs.len() as u32, self.log.records.len() as u32);
        let shift = |range: Range<u32>, by: u32| range.start + by..range.end + by;
        self.outcomes.extend(other.outcomes.drain(..).map(|outcome| Outcome {
            legs: shift(outcome.legs.clone(), legs),
            events: shift(outcome.events.clone(), events),
            ..outcome
        }));
        self.legs.append(&mut other.legs);
        self.log.append(&other.log);
        other.clear();
    }

    pub(super) fn add(&mut self, island: &Island, log: &Log) {
        for (mover, number) in island.movers.iter().zip(0..) {
            let first = self.legs.len();
            let is_turned = mover.turns > 0 || mover.bounces > 0 || mover.is_pooled;
            let is_even = mover.since.n == 0 && mover.motion == Motion::straight(mover.end);
            if !is_even || is_turned || mover.is_inexact || mover.probed.is_some() {
                for leg in island.legs_back(number) {
                    self.legs.push(leg);
                    if leg.from.n == 0 {
                        break;
                    }
                }
                self.legs[first..].reverse();
            }
            let area = (is_turned || mover.is_inexact || mover.probed.is_some()).then(|| {
                let sweeps = Leg::timed(&self.legs[first..])
                    .map(|(motion, span)| motion.sweep(mover.hull.bounds, span.from, span.to));
                // An inexact path may touch what is a hair away, and its end may be rounded toward that.
                let margin = [2 * i32::from(mover.is_inexact); 2];
                let path = sweeps.fold(mover.hull.bounds, Bounds::union).grow(margin);
                mover.probed.map_or(path, |probed| path.union(probed))
            });
            self.outcomes.push(Outcome {
                slot: mover.slot,
                delta: mover.delta,
                kept: mover.kept,
                end: mover.end,
                velocity: mover.velocity,
                legs: first as u32..self.legs.len() as u32,
                gone: (mover.state == State::Gone).then_some(mover.since),
                events: 0..0,
                area,
                probed: mover.probed,
                is_near_sensor: mover.is_near_sensor,
            });
        }
        let first = self.log.records.len() as u32;
        self.log.append(log);
        if let Some(last) = self.outcomes.last_mut() {
            last.events = first..self.log.records.len() as u32;
        }
    }
}
