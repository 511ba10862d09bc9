//! The bodies that are solved together, the pairs among them, and the solids near them.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;
use core::ops::{Index, IndexMut};
use core::{iter, mem};

use super::mover::{Mover, State};
use super::queue::{Due, Source};
use super::{NONE, Start};
use crate::geometry::{Bounds, Contact, Form, Leg, Moment, Motion, Obstacle, Side};
use crate::math::Both;
use crate::store::{Relation, Space};
use crate::{Cell, Id, Response};

/// Solids are fetched this many subpixels beyond a path, which saves a second search after a small turn.
const FETCH_MARGIN: i32 = 64;

#[derive(Default)]
pub(super) struct Island {
    pub(super) movers: Vec<Mover>,
    pub(super) pairs: Vec<Pair>,
    /// Each mover has a range of these, and another of the contacts that it makes next.
    pub(super) solids: Vec<Solid>,
    pub(super) contacts: Vec<(u32, Side)>,
    /// Each leg, and each touch of a solid, comes with the place of the same mover's one before it.
    pub(super) legs: Vec<(Leg, u32)>,
    pub(super) touches: Vec<(Touch, u32)>,
    /// The mover of each slot, or `NONE`.
    mover_of: Vec<u32>,
    marks: u32,
}

/// One piece of a wall or a cell, as an obstacle to one mover.
#[derive(Clone, Copy)]
pub(super) struct Solid {
    pub(super) obstacle: Obstacle,
    pub(super) id: Id,
    pub(super) cell: Option<Cell>,
    pub(super) response: Response,
    pub(super) is_one_way: bool,
    /// The box round the piece.
    pub(super) bounds: Bounds,
}

/// A contact that has been made, which still binds while the two stay where they were to each other.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub(super) normal: [i64; 2],
    /// The displacement of the mover at that moment, less that of what it touched.
    pub(super) offset: [i64; 2],
}

/// Two movers of which at least one blocks the other. Sides are as the first sees them.
pub(super) struct Pair {
    pub(super) movers: [u32; 2],
    pub(super) responses: [Response; 2],
    /// The next pair of each of the two movers.
    next: [u32; 2],
    /// The side on which the two are predicted to meet.
    pub(super) side: Option<Side>,
    /// The two overlap from the start, and one of them stops at that.
    pub(super) point_blank: bool,
    /// One has gone into the other, as a response or a crush allows.
    pub(super) dropped: bool,
    /// The place in [`Island::touches`] of the pair's latest contact, where curves are involved.
    pub(super) touch: u32,
    /// When one last pushed the other, and on which side, is at this place in the list of presses.
    pub(super) press: u32,
    /// A search for the bodies that push each other sets its mark here, so that it takes the pair once.
    pub(super) joined: u32,
    /// There is a bit for each side on which a hit has been reported.
    pub(super) reported: u8,
    /// This tells the pair's current entry in the queue from outdated ones.
    pub(super) mark: u32,
}

impl Pair {
    /// Which of the two `mover` is.
    #[inline]
    pub(super) fn end_of(&self, mover: u32) -> usize {
        usize::from(self.movers[1] == mover)
    }

    #[inline]
    pub(super) fn is_mutual(&self) -> bool {
        !self.responses.contains(&Response::Ignore)
    }
}

/// Walks the pairs of a mover without holding on to the island.
pub(super) struct Neighbours {
    mover: u32,
    pair: u32,
}

impl Neighbours {
    /// The next pair, and the other mover in it.
    #[inline]
    pub(super) fn next(&mut self, island: &Island) -> Option<(u32, u32)> {
        let (number, pair) = (self.pair, island.pairs.get(self.pair as usize)?);
        let end = pair.end_of(self.mover);
        self.pair = pair.next[end];
        Some((number, pair.movers[1 - end]))
    }
}

impl Index<u32> for Island {
    type Output = Mover;

    #[inline]
    fn index(&self, mover: u32) -> &Mover {
        &self.movers[mover as usize]
    }
}

impl IndexMut<u32> for Island {
    #[inline]
    fn index_mut(&mut self, mover: u32) -> &mut Mover {
        &mut self.movers[mover as usize]
    }
}

impl Island {
    /// Replaces the island with the bodies in these pairs of slots.
    pub(super) fn build(
        &mut self,
        space: &Space,
        pairs: impl Iterator<Item = [u32; 2]>,
        start: &impl Fn(u32) -> Start,
    ) {
        self.movers.clear();
        self.pairs.clear();
        self.solids.clear();
        self.contacts.clear();
        self.legs.clear();
        self.touches.clear();
        self.marks = 0;
        self.mover_of.resize(space.states.len(), NONE);
        for [a, b] in pairs {
            let slots = select(a == b || space.are_in_order([a, b]), [a, b], [b, a]);
            let movers = slots.both(|slot| {
                if self.mover_of[slot as usize] == NONE {
                    self.mover_of[slot as usize] = self.movers.len() as u32;
                    self.movers.push(Mover::new(space, slot, start(slot)));
                }
                self.mover_of[slot as usize]
            });
            if let Relation::Blocking(responses) = space.relation(slots) {
                self.add_pair(movers, responses);
            }
        }
        self.movers.iter().for_each(|mover| self.mover_of[mover.slot as usize] = NONE);
    }

    #[inline]
    fn add_pair(&mut self, movers: [u32; 2], responses: [Response; 2]) {
        let number = self.pairs.len() as u32;
        let next = movers.both(|mover| mem::replace(&mut self[mover].first_pair, number));
        let [a, b] = movers.both(|mover| &self[mover]);
        let stops = |mover: &Mover, response| response >= Response::Stop && !mover.unstoppable;
        let point_blank =
            (stops(a, responses[0]) || stops(b, responses[1])) && a.hull.overlaps(b.hull);
        let (side, dropped, touch, press, reported, mark) = (None, false, NONE, NONE, 0, 0);
        self.pairs.push(Pair {
            movers,
            responses,
            next,
            side,
            point_blank,
            dropped,
            touch,
            press,
            joined: 0,
            reported,
            mark,
        });
    }

    /// A mark that differs from all that movers and pairs have.
    #[inline]
    pub(super) fn next_mark(&mut self) -> u32 {
        self.marks += 1;
        self.marks
    }

    #[inline]
    pub(super) fn is_current(&self, due: &Due) -> bool {
        match due.source {
            Source::Detour(mover) | Source::Solids(mover) => due.stamp == self[mover].stamp,
            Source::Pair(pair) => due.stamp == self.pairs[pair as usize].mark,
        }
    }

    #[inline]
    pub(super) fn neighbours(&self, mover: u32) -> Neighbours {
        Neighbours { mover, pair: self[mover].first_pair }
    }

    /// The pairs in which something still blocks a mover, each with the other mover.
    #[inline]
    pub(super) fn blockers(&self, mover: u32) -> impl Iterator<Item = (u32, u32)> {
        let mut neighbours = self.neighbours(mover);
        iter::from_fn(move || neighbours.next(self)).filter(move |&(pair, other)| {
            let pair = &self.pairs[pair as usize];
            let is_gone = self[mover].state.max(self[other].state) == State::Gone;
            pair.responses[pair.end_of(mover)] != Response::Ignore && !pair.dropped && !is_gone
        })
    }

    /// The second mover of a pair as an obstacle to the first.
    #[inline]
    pub(super) fn obstacle(&self, pair: &Pair) -> Obstacle {
        Obstacle::for_move(self[pair.movers[0]].hull, self[pair.movers[1]].hull.into())
    }

    /// Whether the two bodies of a pair push each other by their masses.
    #[inline]
    pub(super) fn pushes(&self, pair: &Pair) -> bool {
        pair.responses == [Response::Slide; 2]
            && pair.movers.iter().all(|&mover| self[mover].is_pushable())
    }

    /// Makes sure that a mover's list of solids has all that touch `area`.
    #[inline]
    pub(super) fn fetch(&mut self, space: &Space, number: u32, area: Bounds) {
        if !self[number].fetched.holds(area) {
            self.fetch_anew(space, number, area);
        }
    }

    fn fetch_anew(&mut self, space: &Space, number: u32, area: Bounds) {
        let (mover, first) = (&mut self.movers[number as usize], self.solids.len() as u32);
        let (config, area) = (space.config(mover.slot), area.grow([FETCH_MARGIN; 2]));
        space.parts(area, config.responses.noticed(), |part| match part.surface.response(config) {
            Response::Ignore => {}
            Response::Cross => mover.is_near_sensor = true,
            response => part.pieces(area, mover.hull, |piece| {
                let (obstacle, bounds) = (part.obstacle(mover.hull, piece), piece.hull.bounds);
                mover.is_near_curve |= !matches!(obstacle.form, Form::Sharp);
                let (id, cell, is_one_way) = (part.id, part.cell, part.is_one_way());
                self.solids.push(Solid { obstacle, id, cell, response, is_one_way, bounds });
            }),
        });
        (mover.fetched, mover.solids) = (area, first..self.solids.len() as u32);
    }

    /// The solids that were last fetched for a mover.
    #[inline]
    pub(super) fn solids_of(&self, mover: u32) -> &[Solid] {
        &self.solids[self[mover].solids.start as usize..self[mover].solids.end as usize]
    }

    /// Begins a new leg of a mover's path, with its present motion.
    #[inline]
    pub(super) fn begin_leg(&mut self, number: u32, now: Moment) {
        let mover = &mut self.movers[number as usize];
        mover.since = now;
        match self.legs.get_mut(mover.last_leg as usize) {
            Some((leg, _)) if leg.from == now => leg.motion = mover.motion,
            _ => {
                let previous = mem::replace(&mut mover.last_leg, self.legs.len() as u32);
                self.legs.push((Leg { from: now, motion: mover.motion }, previous));
            }
        }
    }

    /// A mover's legs, from the last to the first.
    pub(super) fn legs_back(&self, mover: u32) -> impl Iterator<Item = Leg> {
        let first = Leg { from: Moment::START, motion: Motion::straight(self[mover].delta) };
        walk_back(&self.legs, self[mover].last_leg).chain([first])
    }
}

/// The entries of one mover in a list that all share, from `last` back to its first.
pub(super) fn walk_back<V: Copy>(list: &[(V, u32)], last: u32) -> impl Iterator<Item = V> {
    let entries =
        iter::successors(list.get(last as usize), |(_, previous)| list.get(*previous as usize));
    entries.map(|&(value, _)| value)
}

impl Solid {
    /// Whether a contact with this solid blocks a mover.
    #[inline]
    pub(super) fn blocks(&self, space: &Space, mover: &Mover, contact: Contact) -> bool {
        let mut blocks = !self.is_one_way;
        if self.is_one_way {
            // One-way solids are rare, so their parts are looked up again and not kept.
            space.parts(self.bounds, crate::Groups::ALL, |part| {
                let mut is_own = false;
                if (part.id, part.cell) == (self.id, self.cell) {
                    part.pieces(self.bounds, mover.hull, |piece| {
                        is_own |= piece.hull.bounds == self.bounds
                    });
                }
                blocks |= is_own
                    && part.blocks(&self.obstacle, contact, mover.hull, &mover.motion, mover.since);
            });
        }
        blocks
    }
}
