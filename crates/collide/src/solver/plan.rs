//! What a round has decided that each body is to do, and how the body then changes course.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::NONE;
use super::island::Island;
use super::mover::{MAX_SPEED, Mover, Shove, State};
use super::queue::Due;
use crate::geometry::{FINE, Line, Moment, Side};
use crate::limits::MAX_LENGTH;
use crate::math::{div_down, div_nearest, dot, xy};

const MAX_BOUNCES: u8 = 64;
/// A body that is pushed, shoved, nudged or turned by slants more often in one tick stays where it is.
const MAX_TURNS: u16 = 256;
/// More slides along slants in one moment mean that the body is hemmed in.
const MAX_SLIDES: u8 = 6;
/// More shoves in one moment mean that there is nowhere to go.
const MAX_SHOVES: u8 = 8;
/// After this many shoves across slants in one tick, a body is swept along at the speed of the
/// unstoppable body. A crowd that all moves at that speed has no more contacts to sort out.
const SWEEP_AFTER: u16 = 4;

/// The contacts of one moment and rank, and what they ask of the movers.
#[derive(Default)]
pub(super) struct Round {
    pub(super) due: Vec<Due>,
    pub(super) plans: Vec<(u32, Plan)>,
    /// The pairs in which one body pushes the other along an axis, and the side that it does so on.
    pub(super) presses: Vec<(u32, Side)>,
}

/// What a round's contacts ask of a mover. Of several demands the greatest wins, whatever their order.
#[derive(Default)]
pub(super) struct Plan {
    pub(super) end: Option<State>,
    pub(super) axes: [Option<Change>; 2],
    deflection: Option<Deflection>,
    pub(super) shove: Option<Shove>,
    /// The body is to slide along all that it touches, some of which is slanted.
    pub(super) slides: bool,
    /// The body has met one whose path is not exact, and so its own is exact no longer.
    pub(super) is_inexact: bool,
    /// The body's detour has come to an end.
    pub(super) rejoin: bool,
    /// The axes on which something that stands still has blocked the body.
    pub(super) barred: [bool; 2],
}

/// A new line for one axis, after a contact with a level side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Change {
    Follow { pace: Reverse<i64>, line: Line },
    Halt,
    Bounce,
    Shove { pace: i64, line: Line },
}

/// A new speed, after a contact that is not along one axis.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Deflection {
    pub(super) cause: Cause,
    /// The square of the change in speed.
    pub(super) size: i128,
    pub(super) speed: [i64; 2],
    /// The direction to round in, which is away from what was touched.
    pub(super) bias: [i64; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cause {
    Slide,
    Push,
    Bounce,
    Shove,
    /// The body is shoved, and no speed gets it out of the way.
    Squeeze,
}

impl Deflection {
    /// The change of speed along `normal` that raises `speed · normal` by at least `gain`.
    #[inline]
    pub(super) fn along(mover: &Mover, normal: [i64; 2], gain: i128, cause: Cause) -> Option<Self> {
        let square = dot(normal, normal);
        let [x, y] = xy(|k| {
            let change = div_down(
                gain * i128::from(normal[k]) + i128::from(normal[k] > 0) * (square - 1),
                square,
            );
            i64::try_from(change).ok()?.checked_add(mover.motion.0[k].speed)
        });
        Self::to(mover, [x?, y?], normal, cause)
    }

    #[inline]
    pub(super) fn to(mover: &Mover, speed: [i64; 2], bias: [i64; 2], cause: Cause) -> Option<Self> {
        speed.iter().all(|part| part.unsigned_abs() < 1 << 48).then(|| {
            let change = xy(|k| speed[k] - mover.motion.0[k].speed);
            Self { cause, size: dot(change, change), speed, bias }
        })
    }
}

impl Plan {
    #[inline]
    pub(super) fn deflect(&mut self, deflection: Option<Deflection>) {
        self.deflection = self.deflection.max(deflection);
    }
}

impl Round {
    /// Lists a mover as one that this round changes, and gives its plan.
    #[inline]
    pub(super) fn plan_for(&mut self, island: &mut Island, number: u32, now: Moment) -> &mut Plan {
        let mover = &mut island[number];
        if mover.plan == NONE {
            mover.advance_to(now);
            mover.plan = self.plans.len() as u32;
            self.plans.push((number, Plan::default()));
        }
        &mut self.plans[mover.plan as usize].1
    }

    #[inline]
    pub(super) fn carry_out(&self, island: &mut Island, now: Moment) {
        for (number, plan) in &self.plans {
            let mover = &mut island[*number];
            if let Some(state) = plan.end {
                mover.stop(now, state);
            } else if plan.rejoin {
                mover.rejoin(now);
            } else if plan.axes != [None; 2] {
                mover.change_axes(plan, now);
            } else if let Some(deflection) = plan.deflection {
                mover.deflect(now, deflection, plan.shove);
            }
        }
    }

    /// Begins a new leg for each mover that has changed. A round of flush faces takes from `kept` too.
    #[inline]
    pub(super) fn finish(&self, island: &mut Island, now: Moment, is_at_flush_faces: bool) {
        for &(number, _) in &self.plans {
            island.begin_leg(number, now);
            let mover = &mut island[number];
            mover.plan = NONE;
            if is_at_flush_faces {
                let left = |k: usize| (mover.motion.0[k].speed / FINE) as i32;
                mover.kept = xy(|k| left(k).clamp(mover.kept[k].min(0), mover.kept[k].max(0)));
            }
            debug_assert!(!mover.unstoppable, "an unstoppable body has changed course");
            debug_assert!(mover.state < State::Caught || mover.motion.speed() == [0; 2]);
        }
    }
}

impl Mover {
    fn change_axes(&mut self, plan: &Plan, now: Moment) {
        let (mut bounced, mut shoved) = (false, false);
        for axis in 0..2 {
            let speed = self.motion.0[axis].speed;
            match plan.axes[axis] {
                None => {}
                Some(Change::Follow { line, .. }) => self.slow_to(axis, line),
                Some(Change::Bounce) if !self.instant.bounced[axis] => {
                    (self.instant.bounced[axis], bounced) = (true, true);
                    self.turn(now, axis, -speed, -speed);
                    self.velocity[axis] = self.velocity[axis].abs() * -speed.signum() as i32;
                }
                Some(change @ (Change::Halt | Change::Bounce)) => {
                    // A second bounce on one axis in one moment means that there is no room for it.
                    if change == Change::Bounce {
                        self.velocity[axis] = 0;
                    }
                    let (line, exact) = self.motion.0[axis].halt(now);
                    self.is_inexact |= !exact;
                    self.slow_to(axis, line);
                }
                Some(Change::Shove { line, .. }) => {
                    (self.motion.0[axis], shoved) = (line, true);
                    let direction = xy(|k| if k == axis { line.speed.signum() } else { 0 });
                    self.shove = plan.shove.map(|shove| Shove { direction, ..shove });
                }
            }
        }
        if shoved {
            self.after_shove(now, false);
        } else if bounced {
            self.after_bounce(now);
        } else if self.is_deflected {
            self.keep_to_aim(now);
        }
    }

    /// Slows one axis down to the line of something that the body cannot push.
    fn slow_to(&mut self, axis: usize, line: Line) {
        let forward = self.motion.0[axis].speed > 0;
        self.instant.limits[axis][usize::from(forward)] = line.speed;
        self.motion.0[axis] = line;
        self.shove = self.shove.filter(|shove| shove.direction[axis] == 0);
    }

    fn deflect(
        &mut self,
        now: Moment,
        Deflection { cause, speed, bias, .. }: Deflection,
        shove: Option<Shove>,
    ) {
        if speed.iter().any(|part| part.abs() > MAX_SPEED) {
            return self.stop(now, State::Stopped);
        }
        self.turn_to(now, speed, bias);
        (self.is_inexact, self.instant.is_deflected, self.detour) = (true, true, None);
        match cause {
            Cause::Slide => {
                (self.is_deflected, self.shove) = (true, None);
                self.instant.slides += 1;
                if self.instant.slides > MAX_SLIDES {
                    self.rest(now);
                }
                self.keep_to_aim(now);
                self.spend_turn(now);
            }
            Cause::Push => {
                self.exchanges = self.exchanges.saturating_add(1);
                self.after_push(now);
            }
            Cause::Bounce => {
                self.instant.rebounds += 1;
                self.velocity = mirror(self.velocity, bias);
                self.after_bounce(now);
            }
            Cause::Shove | Cause::Squeeze => {
                self.shove = shove;
                self.after_shove(now, cause == Cause::Squeeze);
            }
        }
    }

    /// A body that slid out of a valley and back on each tick would tremble.
    fn keep_to_aim(&mut self, now: Moment) {
        if dot(self.motion.speed(), self.aim) <= 0 {
            self.rest(now);
        }
    }

    fn after_bounce(&mut self, now: Moment) {
        self.set_out();
        (self.bounces, self.last_hit) = (self.bounces + 1, NONE);
        if self.bounces == MAX_BOUNCES {
            self.stop(now, State::Stopped);
        }
    }

    fn after_shove(&mut self, now: Moment, is_squeezed: bool) {
        (self.shoves, self.instant.shoves) = (self.shoves + 1, self.instant.shoves + 1);
        let is_stuck = is_squeezed || self.instant.shoves > MAX_SHOVES || self.shoves > MAX_TURNS;
        let slanted = self.shove.filter(|shove| shove.is_slanted);
        match slanted {
            Some(shove) if !self.is_swept_along && (is_stuck || self.shoves > SWEEP_AFTER) => {
                self.turn_to(now, shove.ram, shove.direction);
                self.shove = Some(Shove { direction: shove.ram, ..shove });
                (self.is_swept_along, self.is_inexact, self.instant.shoves) = (true, true, 0);
            }
            _ if is_stuck => self.stop(now, State::Caught),
            _ => {}
        }
        self.set_out();
        if slanted.is_some() || self.is_deflected {
            self.turns = self.turns.max(1)
        } else {
            self.spend_turn(now)
        }
    }

    pub(super) fn after_push(&mut self, now: Moment) {
        (self.aim, self.instant.slides, self.detour) = (self.motion.speed(), 0, None);
        self.spend_turn(now);
    }

    /// Makes the present motion the one that later contacts are measured against.
    pub(super) fn set_out(&mut self) {
        (self.aim, self.instant.slides, self.detour) = (self.motion.speed(), 0, None);
        self.instant.before = self.motion;
    }

    pub(super) fn spend_turn(&mut self, now: Moment) {
        self.turns = self.turns.saturating_add(1);
        if self.turns > MAX_TURNS {
            self.stop(now, if self.is_deflected { State::Stopped } else { State::Caught });
        }
    }

    /// Gives one axis another speed. Any rounding is toward the sign of `bias`.
    #[inline]
    pub(super) fn turn(&mut self, now: Moment, axis: usize, speed: i64, bias: i64) {
        let (line, exact) = self.motion.0[axis].turn(now, speed, bias);
        self.motion.0[axis] = line;
        self.is_inexact |= !exact;
    }

    fn turn_to(&mut self, now: Moment, speed: [i64; 2], bias: [i64; 2]) {
        (0..2).for_each(|axis| self.turn(now, axis, speed[axis], bias[axis]));
        self.instant.before = self.motion;
    }

    fn rest(&mut self, now: Moment) {
        self.turn_to(now, [0; 2], [0; 2]);
        (self.shove, self.detour) = (None, None);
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
