//! How a body changes course, once a round has decided what it is to do.

use core::cmp::Reverse;

use super::NONE;
use super::node::{MAX_SPEED, Node, State};
use crate::geometry::{Line, Moment};
use crate::limits::MAX_LENGTH;
use crate::math::{div_nearest, dot, xy};

const MAX_BOUNCES: u8 = 64;
/// A body that is pushed, shoved, nudged or turned by slants more often in one tick stays where it is.
const MAX_TURNS: u16 = 256;
/// More slides along slants in one moment mean a wedge.
const MAX_VEERS: u8 = 3;
/// More shoves in one moment mean that there is nowhere to go.
const MAX_SHOVES: u8 = 8;

/// What a round's contacts ask of a node. Of several demands the greatest wins, whatever their order.
#[derive(Default)]
pub(super) struct Plan {
    pub(super) end: Option<State>,
    pub(super) axes: [Option<Change>; 2],
    pub(super) veer: Option<Veer>,
    /// Its detour has come to an end.
    pub(super) rejoin: bool,
    /// The axes on which something that stands still has blocked it.
    pub(super) barred: [bool; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Change {
    Follow { pace: Reverse<i64>, line: Line },
    Halt,
    Bounce,
    Shove { pace: i64, line: Line },
}

/// A new speed, after a contact that is not along one axis.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Veer {
    pub(super) cause: Cause,
    /// The square of the change in speed.
    pub(super) size: i128,
    pub(super) speed: [i64; 2],
    pub(super) normal: [i64; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cause {
    Slide,
    /// A slide that keeps up with a shove.
    Dodge,
    Push,
    Bounce,
    Shove,
}

impl Node {
    pub(super) fn carry_out(&mut self, plan: &Plan, now: Moment) {
        if let Some(state) = plan.end {
            self.stop(now, state);
        } else if plan.rejoin {
            self.rejoin(now);
        } else if plan.axes != [None; 2] {
            self.change_axes(plan, now);
        } else if let Some(veer) = plan.veer {
            self.veer(now, veer);
        }
    }

    fn change_axes(&mut self, plan: &Plan, now: Moment) {
        let (mut bounced, mut shoved) = (false, false);
        for axis in 0..2 {
            let speed = self.motion.0[axis].speed;
            match plan.axes[axis] {
                None => {}
                Some(Change::Follow { line, .. }) => self.yield_to(axis, line),
                Some(Change::Bounce) if !self.instant.bounced[axis] => {
                    (self.instant.bounced[axis], bounced) = (true, true);
                    self.turn(now, axis, -speed, -speed);
                    self.velocity[axis] = self.velocity[axis].abs() * -speed.signum() as i32;
                }
                Some(change @ (Change::Halt | Change::Bounce)) => {
                    // A second turn on one axis in one moment: there is no room to bounce.
                    if change == Change::Bounce {
                        self.velocity[axis] = 0;
                    }
                    let (line, exact) = self.motion.0[axis].halt(now);
                    self.rough |= !exact;
                    self.yield_to(axis, line);
                }
                Some(Change::Shove { line, .. }) => {
                    (self.motion.0[axis], shoved) = (line, true);
                    self.driven = Some(xy(|k| if k == axis { line.speed.signum() } else { 0 }));
                }
            }
        }
        if shoved {
            self.after_shove(now);
        } else if bounced {
            self.after_bounce(now);
        } else if self.veered {
            self.keep_to_aim(now);
        }
    }

    /// Slows one axis down to the line of something that it cannot push.
    fn yield_to(&mut self, axis: usize, line: Line) {
        let forward = self.motion.0[axis].speed > 0;
        self.instant.limits[axis][usize::from(forward)] = line.speed;
        self.motion.0[axis] = line;
        self.driven = self.driven.filter(|way| way[axis] == 0);
    }

    fn veer(&mut self, now: Moment, Veer { cause, speed, normal, .. }: Veer) {
        if speed.iter().any(|part| part.abs() > MAX_SPEED) {
            return self.stop(now, State::Caught);
        }
        for axis in 0..2 {
            self.turn(now, axis, speed[axis], normal[axis]);
        }
        (self.rough, self.instant.veered, self.detour) = (true, true, None);
        self.instant.before = self.motion;
        match cause {
            Cause::Slide => {
                (self.veered, self.driven) = (true, None);
                self.instant.veers += 1;
                if self.instant.veers > MAX_VEERS {
                    self.rest(now);
                }
                self.keep_to_aim(now);
                self.spend_turn(now);
            }
            Cause::Push => {
                self.instant.exchanges = self.instant.exchanges.saturating_add(1);
                self.after_push(now);
            }
            Cause::Bounce => {
                self.instant.rebounds += 1;
                self.velocity = mirror(self.velocity, normal);
                self.after_bounce(now);
            }
            Cause::Dodge => self.after_shove(now),
            Cause::Shove => {
                self.driven = Some(normal);
                self.after_shove(now);
            }
        }
    }

    /// Sliding out of a valley and back on each tick is what would make a body tremble.
    fn keep_to_aim(&mut self, now: Moment) {
        if dot(self.motion.speed(), self.aim) <= 0 {
            self.rest(now);
        }
    }

    fn after_bounce(&mut self, now: Moment) {
        self.set_out();
        (self.bounces, self.last_told) = (self.bounces + 1, NONE);
        if self.bounces == MAX_BOUNCES {
            self.stop(now, State::Stopped);
        }
    }

    fn after_shove(&mut self, now: Moment) {
        self.set_out();
        self.instant.shoves += 1;
        if self.instant.shoves > MAX_SHOVES {
            self.stop(now, State::Caught);
        }
        self.spend_turn(now);
    }

    pub(super) fn after_push(&mut self, now: Moment) {
        (self.aim, self.instant.veers, self.detour) = (self.motion.speed(), 0, None);
        self.spend_turn(now);
    }

    /// Makes the present motion the one that later contacts are measured against.
    pub(super) fn set_out(&mut self) {
        (self.aim, self.instant.veers, self.detour) = (self.motion.speed(), 0, None);
        self.instant.before = self.motion;
    }

    pub(super) fn spend_turn(&mut self, now: Moment) {
        self.turns += 1;
        if self.turns > MAX_TURNS {
            self.stop(now, State::Caught);
        }
    }

    pub(super) fn turn(&mut self, now: Moment, axis: usize, speed: i64, lean: i64) {
        let (line, exact) = self.motion.0[axis].turn(now, speed, lean);
        self.motion.0[axis] = line;
        self.rough |= !exact;
    }

    fn rest(&mut self, now: Moment) {
        for axis in 0..2 {
            self.turn(now, axis, 0, 0);
        }
        (self.driven, self.detour, self.instant.before) = (None, None, self.motion);
    }

    fn stop(&mut self, now: Moment, state: State) {
        self.rest(now);
        self.state = self.state.max(state);
    }
}

/// `velocity` mirrored in a surface, if it points into it.
fn mirror(velocity: [i32; 2], normal: [i64; 2]) -> [i32; 2] {
    const SCALE: i64 = 1 << 16;
    let into = dot(velocity.map(i64::from), normal).min(0) * i128::from(SCALE);
    xy(|k| {
        let change =
            div_nearest((-2 * into * i128::from(normal[k]) / dot(normal, normal)) as i64, SCALE);
        (velocity[k] + change as i32).clamp(-MAX_LENGTH.raw(), MAX_LENGTH.raw())
    })
}
