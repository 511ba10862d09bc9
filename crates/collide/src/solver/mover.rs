//! One body's state within a tick.

use core::ops::Range;

use super::nudge::Detour;
use super::{NONE, Start};
use crate::BodyId;
use crate::geometry::{Bounds, FINE, Hull, Moment, Motion};
use crate::limits::MAX_LENGTH;
use crate::math::dot;
use crate::store::Space;

/// A slide along a slant can make one part of a speed longer than any move's, but not twice as long.
pub(super) const MAX_SPEED: i64 = 2 * MAX_LENGTH.wide() * FINE;
pub(super) const NO_LIMITS: [i64; 2] = [-MAX_SPEED, MAX_SPEED];

/// Momentum is swapped across slants pair by pair, which only nears the answer. After this many
/// swaps, a body acts as if it had no mass for the rest of the tick.
const MAX_EXCHANGES: u8 = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum State {
    Moving,
    /// The body has stopped, and only a shove moves it again.
    Stopped,
    /// The body cannot yield, and nothing moves it again.
    Caught,
    /// The body has vanished.
    Gone,
}

/// How an unstoppable body drives a mover, by itself or through others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shove {
    /// The shove has come over a curve or a slope.
    pub(super) is_slanted: bool,
    /// The speed of the unstoppable body.
    pub(super) ram: [i64; 2],
    pub(super) direction: [i64; 2],
}

pub(super) struct Mover {
    pub(super) slot: u32,
    pub(super) id: BodyId,
    pub(super) hull: Hull,
    pub(super) mass: u32,
    pub(super) nudge: i32,
    pub(super) unstoppable: bool,
    pub(super) has_events: bool,
    pub(super) is_bystander: bool,
    /// The move that the body asked for.
    pub(super) delta: [i32; 2],
    /// On each axis, the least of `delta` that the body had left while flush faces stopped it.
    pub(super) kept: [i32; 2],
    /// The move to ask for next time: the body's own, turned round by bounces.
    pub(super) velocity: [i32; 2],

    /// Where the body is from `since` on.
    pub(super) motion: Motion,
    pub(super) since: Moment,
    pub(super) state: State,
    /// Where the body ends, once that has been rounded.
    pub(super) end: [i32; 2],
    /// The box round every place off its path that a nudge or the rounding has looked at.
    pub(super) probed: Option<Bounds>,

    /// The speed that the body set out with, or was last given. It never slides against this.
    pub(super) aim: [i64; 2],
    pub(super) shove: Option<Shove>,
    /// The body found no way to slide out of a shove, and took the speed of the unstoppable body.
    pub(super) is_swept_along: bool,
    pub(super) detour: Option<Detour>,
    /// The axis that goes on where corner meets corner, after a turn into a gap.
    pub(super) favours: Option<usize>,
    /// The body is round or its path is not exact, so plain rounding could make it overlap something.
    pub(super) is_inexact: bool,
    /// The body has slid along a slant.
    pub(super) is_deflected: bool,
    /// The body has been part of a push, even if that did not move it.
    pub(super) is_pooled: bool,
    pub(super) bounces: u8,
    pub(super) exchanges: u8,
    pub(super) shoves: u16,
    /// How often the body was pushed, shoved, nudged or turned by a slant.
    pub(super) turns: u16,
    pub(super) instant: Instant,

    /// `solids` holds every solid that touches `fetched`.
    pub(super) fetched: Bounds,
    pub(super) solids: Range<u32>,
    pub(super) contacts: Range<u32>,
    /// No solid is in the box of `delta`.
    pub(super) is_in_the_open: bool,
    pub(super) is_near_curve: bool,
    pub(super) is_near_sensor: bool,

    /// These are places in the lists of the island, the round and the reporter, or `NONE`.
    pub(super) first_pair: u32,
    pub(super) last_leg: u32,
    pub(super) last_touch: u32,
    pub(super) plan: u32,
    pub(super) last_hit: u32,
    /// This tells the mover's current entries in the queue from outdated ones.
    pub(super) stamp: u32,
    /// A search sets this on the movers that it has visited.
    pub(super) mark: u32,
}

/// What has happened to a mover in the latest moment at which it was met.
pub(super) struct Instant {
    time: Moment,
    /// The motion whose momentum the body brings to a push.
    pub(super) before: Motion,
    /// On each axis, the lowest and the highest speed that is allowed by what the body cannot push.
    pub(super) limits: [[i64; 2]; 2],
    pub(super) is_deflected: bool,
    pub(super) bounced: [bool; 2],
    pub(super) is_pooled: [bool; 2],
    /// How often the body has bounced off a slant, slid along one, and been shoved.
    pub(super) rebounds: u8,
    pub(super) slides: u8,
    pub(super) shoves: u8,
}

impl Instant {
    #[inline]
    fn new(time: Moment, before: Motion) -> Self {
        let (limits, bounced) = ([NO_LIMITS; 2], [false; 2]);
        Self {
            time,
            before,
            limits,
            is_deflected: false,
            bounced,
            is_pooled: [false; 2],
            rebounds: 0,
            slides: 0,
            shoves: 0,
        }
    }
}

impl Mover {
    #[inline]
    pub(super) fn new(
        space: &Space,
        slot: u32,
        Start { delta, kept, velocity, is_bystander, is_in_the_open }: Start,
    ) -> Self {
        let (state, config, motion) =
            (space.state(slot), space.config(slot), Motion::straight(delta));
        Self {
            slot,
            id: state.id(slot),
            hull: state.hull,
            mass: config.mass,
            nudge: config.nudge.raw(),
            unstoppable: config.unstoppable,
            has_events: config.has_events,
            is_bystander,
            delta,
            kept,
            velocity,
            motion,
            since: Moment::START,
            state: State::Moving,
            end: delta,
            probed: None,
            aim: motion.speed(),
            shove: None,
            is_swept_along: false,
            detour: None,
            favours: None,
            is_inexact: state.hull.radius > 0,
            is_deflected: false,
            is_pooled: false,
            bounces: 0,
            exchanges: 0,
            shoves: 0,
            turns: 0,
            instant: Instant::new(Moment::START, motion),
            fetched: Bounds::ORIGIN,
            solids: 0..0,
            contacts: 0..0,
            is_in_the_open,
            is_near_curve: false,
            is_near_sensor: false,
            first_pair: NONE,
            last_leg: NONE,
            last_touch: NONE,
            plan: NONE,
            last_hit: NONE,
            stamp: 0,
            mark: 0,
        }
    }

    /// Brings [`Self::instant`] up to date.
    #[inline]
    pub(super) fn advance_to(&mut self, now: Moment) {
        if self.instant.time != now {
            self.instant = Instant::new(now, self.motion);
        }
    }

    /// Notes that what happens to the body depends on what touches `area`.
    #[inline]
    pub(super) fn probe(&mut self, area: Bounds) {
        self.probed = Some(self.probed.map_or(area, |probed| probed.union(area)));
    }

    /// Whether the body is sure to meet no solid, as it is in the open and has not left the box of its move.
    #[inline]
    pub(super) fn is_clear(&self) -> bool {
        self.is_in_the_open
            && self.turns == 0
            && self.bounces == 0
            && (!self.is_inexact || self.last_leg == NONE)
    }

    /// Whether the body has not moved, and was not asked to.
    #[inline]
    pub(super) fn stands(&self) -> bool {
        self.delta == [0; 2] && self.turns == 0
    }

    /// Whether the move is another body's, and nothing has set this one in motion.
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.is_bystander && self.motion.speed() == [0; 2]
    }

    #[inline]
    pub(super) fn is_pushable(&self) -> bool {
        let is_free = self.state == State::Moving && !self.unstoppable && self.shove.is_none();
        self.mass > 0 && is_free && self.exchanges < MAX_EXCHANGES
    }

    /// Whether the body gets out of the way when `other` drives into it.
    #[inline]
    pub(super) fn yields_to(&self, other: &Self) -> bool {
        let outranks = self.is_swept_along && !other.is_swept_along && !other.unstoppable;
        !self.unstoppable && self.state < State::Caught && !outranks
    }

    /// The shove that the body passes on to one that lies along `way`, if it drives that way.
    #[inline]
    pub(super) fn drives(&self, way: [i64; 2]) -> Option<Shove> {
        let speed = self.motion.speed();
        let own = Shove { is_slanted: false, ram: speed, direction: way };
        let shove = if self.unstoppable { own } else { self.shove? };
        (dot(shove.direction, way) > 0 && dot(speed, way) > 0)
            .then_some(Shove { direction: way, ..shove })
    }
}
