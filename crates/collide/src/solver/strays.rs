//! Finds the pairs that an island lacked, because a path left the bounds that it was paired by.
//!
//! A push, a bounce or a slope can take a body anywhere. The solver does not notice, since it sees
//! only its own island. So each such path is looked up afterwards. If it comes near a body that it
//! was not paired with, the pair is added and the island is solved again, until none is missing.

use alloc::vec::Vec;

use super::{Outcome, Solution};
use crate::geometry::{Bounds, Leg, Moment, Motion, Span};
use crate::math::xy;
use crate::store::{Index, Interest, Links, Relation, Space};
use crate::tiles::Survey;

/// A box that a body's path may go through.
#[derive(Clone, Copy)]
struct Area {
    slot: u32,
    bounds: Bounds,
    /// How far the body went. A body that it meets may be pushed as far.
    way: [i32; 2],
    /// How many more bodies in a row such a push is followed through.
    depth: u32,
}

#[derive(Default)]
pub(crate) struct Strays {
    /// The areas of real paths, and an index of those that have been looked up.
    areas: Vec<Area>,
    index: Index,
    filed: usize,
    /// The areas that a body may be pushed into.
    guesses: Vec<Area>,
    known: Links,
    /// The pairs that were missing, by slot.
    pub(crate) pairs: Vec<[u32; 2]>,
    /// The pairs that may cross each other. Some come more than once.
    pub(crate) crossings: Vec<[u32; 2]>,
    /// The depth of the areas that are added next.
    depth: u32,
}

impl Strays {
    pub(crate) fn clear(&mut self) {
        (0..self.filed as u32).for_each(|area| self.index.remove(area));
        (self.filed, self.depth) = (0, 0);
        self.areas.clear();
        self.known.clear();
        self.pairs.clear();
        self.crossings.clear();
    }

    /// Adds the path of a body that the solver has moved.
    pub(crate) fn add_path(&mut self, space: &Space, solution: &Solution, outcome: &Outcome) {
        let (slot, bounds) = (outcome.slot, space.state(outcome.slot).hull.bounds);
        let area = outcome.area.unwrap_or(bounds.sweep(outcome.end));
        if !Survey::is_long(xy(|k| area.size()[k] - bounds.size()[k])) {
            return self.add(space, slot, area, outcome.end);
        }
        for (motion, span) in Leg::timed(solution.path(outcome).legs(&mut [Leg::STILL; 3])) {
            self.add_leg(space, slot, motion, span, 2);
        }
        outcome.probed.into_iter().for_each(|area| self.add(space, slot, area, [0; 2]));
    }

    /// Adds the path that a body asks for.
    pub(crate) fn add_move(&mut self, space: &Space, slot: u32, delta: [i32; 2], margin: i32) {
        let tick = Span { from: Moment::START, to: Moment::END };
        self.add_leg(space, slot, Motion::straight(delta), tick, margin);
    }

    fn add_leg(&mut self, space: &Space, slot: u32, motion: Motion, span: Span, margin: i32) {
        let bounds = space.state(slot).hull.bounds.grow([margin; 2]);
        let whole = motion.sweep(bounds, span.from, span.to);
        if Survey::is_long(xy(|k| whole.size()[k] - bounds.size()[k])) {
            motion
                .stretches(bounds, span.from, span.to)
                .for_each(|(area, _)| self.add(space, slot, area, [0; 2]));
        } else {
            self.add(space, slot, whole, [0; 2]);
        }
    }

    /// Adds an area for a body, and the like one for each body that it carries.
    fn add(&mut self, space: &Space, slot: u32, bounds: Bounds, way: [i32; 2]) {
        let own = space.state(slot).hull.bounds;
        let ways = Bounds {
            min: xy(|k| bounds.min[k] - own.min[k]),
            max: xy(|k| bounds.max[k] - own.max[k]),
        };
        let way = if Survey::is_long(way) { [0; 2] } else { way };
        for slot in [slot].into_iter().chain(space.cargo(slot)) {
            let bounds = space.state(slot).hull.bounds.spread(ways);
            self.areas.push(Area { slot, bounds, way, depth: self.depth });
        }
    }

    /// Looks up the areas that were added since the last search, and says whether a pair was missing.
    ///
    /// `near` visits the bodies that may touch a box without straying, and `is_paired` says whether
    /// the caller has paired two of its own accord.
    pub(crate) fn search(
        &mut self,
        space: &Space,
        near: impl Fn(Bounds, Interest, &mut dyn FnMut(u32)),
        is_paired: impl Fn([u32; 2]) -> bool,
    ) -> bool {
        let Self { areas, index, guesses, known, pairs, crossings, .. } = self;
        let count = pairs.len();
        while let Some(area) = areas.get(self.filed).copied().or_else(|| guesses.pop()) {
            let interest = Interest::of(space.config(area.slot));
            let mut meet = |other: u32| match space.relation([area.slot, other]) {
                Relation::Crossing => crossings.push([area.slot, other]),
                Relation::Blocking(_)
                    if !is_paired([area.slot, other])
                        && known.insert(space.pair_key([area.slot, other])) =>
                {
                    pairs.push([area.slot, other]);
                    if let Some(depth) = area.depth.checked_sub(1) {
                        let bounds = space.state(other).hull.bounds.sweep(area.way);
                        guesses.push(Area { slot: other, bounds, way: area.way, depth });
                    }
                }
                _ => {}
            };
            near(area.bounds, interest, &mut meet);
            index.near(
                area.bounds,
                |class| space.classes.interest(class).meets(interest),
                |other| {
                    let other = areas[other as usize];
                    other.bounds.touches(area.bounds).then(|| meet(other.slot));
                },
            );
            if self.filed < areas.len() {
                index.insert(self.filed as u32, space.state(area.slot).class, area.bounds);
                self.filed += 1;
            }
        }
        // Looking four times as deep each time keeps the number of attempts small for the longest row.
        self.depth = self.depth.saturating_mul(4).max(1);
        pairs.len() > count
    }
}
