//! One body's state within a tick.

use core::ops::Range;

use super::NONE;
use super::nudge::Detour;
use crate::geometry::{Bounds, FINE, Hull, Moment, Motion};
use crate::limits::MAX_LENGTH;
use crate::model::Actor;

/// A slide along a slant can make one part of a speed longer than any move's, but not twice as long.
pub(super) const MAX_SPEED: i64 = 2 * MAX_LENGTH.wide() * FINE;
pub(super) const NO_LIMITS: [i64; 2] = [-MAX_SPEED, MAX_SPEED];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum State {
    Moving,
    /// Its response has stopped it. Only a shove moves it again.
    Stopped,
    /// Nothing moves it again.
    Caught,
    /// It has vanished.
    Gone,
}

pub(super) struct Node {
    pub(super) slot: u32,
    pub(super) hull: Hull,
    pub(super) mass: u32,
    pub(super) unstoppable: bool,
    pub(super) wish: [i32; 2],
    /// Its velocity for later ticks, which bounces turn round.
    pub(super) velocity: [i32; 2],

    /// Where it is from `since` on.
    pub(super) motion: Motion,
    pub(super) since: Moment,
    pub(super) state: State,
    /// Holds all of its path. It is paired with every body whose reach touches this.
    pub(super) reach: Bounds,
    /// Whether it is known that no solid is in its reach.
    pub(super) in_the_open: bool,
    pub(super) end: [i32; 2],

    /// The speed that it set out with, or was last given. It never slides against this.
    pub(super) aim: [i64; 2],
    /// The direction that an unstoppable body is shoving it in, itself or through others.
    pub(super) driven: Option<[i64; 2]>,
    pub(super) detour: Option<Detour>,
    /// The axis that goes on where corner meets corner, after a turn into a gap.
    pub(super) favours: Option<usize>,
    /// Whether plain rounding could make it overlap something.
    pub(super) rough: bool,
    /// Whether it has slid along a slant.
    pub(super) veered: bool,
    pub(super) bounces: u8,
    pub(super) turns: u16,

    pub(super) instant: Instant,
    /// Its place among those that this round changes, if it is one.
    pub(super) listed: u32,

    pub(super) first_pair: u32,
    pub(super) last_leg: u32,
    pub(super) last_told: u32,
    /// Its next contacts with solids.
    pub(super) bumps: Range<usize>,
    /// Tells its current entries in the queue from outdated ones.
    pub(super) stamp: u32,
    pub(super) mark: u32,
}

/// What has happened to a node in the latest moment at which it changed.
pub(super) struct Instant {
    time: Moment,
    /// The motion whose momentum it brings to a push.
    pub(super) before: Motion,
    /// On each axis, the lowest and the highest speed that what it cannot push allows.
    pub(super) limits: [[i64; 2]; 2],
    /// How often it has swapped momentum where slants are involved.
    pub(super) exchanges: u8,
    pub(super) veered: bool,
    pub(super) rebounds: u8,
    pub(super) bounced: [bool; 2],
    pub(super) veers: u8,
    pub(super) shoves: u8,
}

impl Instant {
    fn new(time: Moment, before: Motion) -> Self {
        Self {
            time,
            before,
            limits: [NO_LIMITS; 2],
            exchanges: 0,
            veered: false,
            rebounds: 0,
            bounced: [false; 2],
            veers: 0,
            shoves: 0,
        }
    }
}

impl Node {
    pub(super) fn new(slot: u32, actor: &Actor, wish: [i32; 2], reach: Bounds) -> Self {
        let motion = Motion::straight(wish);
        Self {
            slot,
            hull: actor.hull,
            mass: actor.manner.mass,
            unstoppable: actor.manner.unstoppable,
            wish,
            velocity: actor.velocity.raw(),
            motion,
            since: Moment::START,
            state: State::Moving,
            reach,
            in_the_open: false,
            end: wish,
            aim: motion.speed(),
            driven: None,
            detour: None,
            favours: None,
            rough: actor.hull.radius > 0,
            veered: false,
            bounces: 0,
            turns: 0,
            instant: Instant::new(Moment::START, motion),
            listed: NONE,
            first_pair: NONE,
            last_leg: NONE,
            last_told: NONE,
            bumps: 0..0,
            stamp: 0,
            mark: 0,
        }
    }

    /// Brings [`Self::instant`] up to date.
    pub(super) fn reach_moment(&mut self, now: Moment) {
        if self.instant.time != now {
            self.instant = Instant::new(now, self.motion);
        }
    }

    /// Whether it has not moved, and was not asked to.
    pub(super) fn stands(&self) -> bool {
        self.wish == [0; 2] && self.turns == 0
    }

    /// Whether its path is sure to lie within the box of the move that it asked for.
    pub(super) fn has_only_slowed(&self) -> bool {
        self.turns == 0 && self.bounces == 0 && !self.rough
    }
}
