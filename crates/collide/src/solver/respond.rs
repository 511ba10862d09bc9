//! The rules: what a contact asks of each body in it.

use core::cmp::Reverse;

use super::Solver;
use super::course::{Cause, Change, Plan, Veer};
use super::node::{Node, State};
use crate::Response;
use crate::geometry::{Moment, Motion, Side};
use crate::math::{Both, div_down, dot, xy};
use crate::space::Space;

/// Momentum is swapped across slants pair by pair, which only nears the answer. After this many
/// swaps in one moment, a body acts as if it had no mass.
const MAX_EXCHANGES: u8 = 12;
/// After this many bounces off slants in one moment there is no room to bounce, and a body slides.
const MAX_REBOUNDS: u8 = 4;
/// A shoved body gets out of a wedge only if that takes at most this many times its speed.
const MAX_SQUEEZE: i128 = 4;

/// What a body has met.
#[derive(Clone, Copy)]
struct Other {
    motion: Motion,
    /// It shoves the body.
    drives: bool,
    /// The body could shove it.
    yields: bool,
    /// Its mass, if the two push each other.
    mass: Option<u32>,
    stands: bool,
}

const SOLID: Other =
    Other { motion: Motion::STILL, drives: false, yields: false, mass: None, stands: true };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    End(State),
    Bounce,
    Shoved,
    Push(u32),
    Slide,
}

impl Node {
    pub(super) fn is_pushable(&self) -> bool {
        self.mass > 0
            && self.state == State::Moving
            && !self.unstoppable
            && self.driven.is_none()
            && self.instant.exchanges < MAX_EXCHANGES
    }

    /// Whether it is moving along `way`, and cannot be held back by a body.
    fn drives(&self, way: [i64; 2]) -> bool {
        (self.unstoppable || self.driven.is_some_and(|shove| dot(shove, way) > 0))
            && dot(self.motion.speed(), way) > 0
    }

    fn ending(&self, response: Response) -> Option<Answer> {
        match response {
            _ if self.unstoppable => None,
            Response::Vanish => Some(Answer::End(State::Gone)),
            Response::Stop if self.state == State::Moving => Some(Answer::End(State::Stopped)),
            _ => None,
        }
    }

    /// Each body answers for itself, and loses only its own move into the other.
    fn answer(&self, response: Response, side: Side, other: &Other) -> Option<Answer> {
        if self.unstoppable || response == Response::Ignore {
            return None;
        }
        let normal = side.normal();
        let moves_in = dot(self.motion.speed(), normal) < 0;
        let drives = self.drives(normal.both(|part| -part));
        let can_bounce =
            self.state == State::Moving && !drives && self.instant.rebounds < MAX_REBOUNDS;
        self.ending(response).or(match other.mass {
            _ if response == Response::Bounce && moves_in && can_bounce => Some(Answer::Bounce),
            _ if other.drives && self.state < State::Caught => Some(Answer::Shoved),
            _ if drives && other.yields => None,
            Some(mass) => Some(Answer::Push(mass)),
            None => moves_in.then_some(Answer::Slide),
        })
    }

    fn plan(&self, plan: &mut Plan, answer: Answer, side: Side, other: &Other) {
        let normal = side.normal();
        let [own, theirs] = [self.motion, other.motion].both(|motion| dot(motion.speed(), normal));
        if answer == Answer::Slide
            && let Some(veer) = self.dodge(side, theirs.min(0) - own)
        {
            plan.veer = plan.veer.max(Some(veer));
            return;
        }
        match (answer, side) {
            (Answer::End(state), _) => plan.end = plan.end.max(Some(state)),
            (_, Side::Level { axis, place, .. }) => {
                let line = other.motion.0[axis].shift(place);
                let change = match answer {
                    Answer::Bounce => Change::Bounce,
                    Answer::Shoved => Change::Shove { pace: line.speed.abs(), line },
                    _ if theirs > 0 => Change::Halt,
                    _ => Change::Follow { pace: Reverse(line.speed.abs()), line },
                };
                plan.axes[axis] = plan.axes[axis].max(Some(change));
                plan.barred[axis] |= answer == Answer::Slide && other.stands;
            }
            (_, Side::Slanted(_)) => {
                let (cause, target) = match answer {
                    Answer::Bounce => (Cause::Bounce, -own),
                    Answer::Shoved => (Cause::Shove, theirs),
                    Answer::Push(mass) => {
                        let [a, b] = [self.mass, mass].map(i128::from);
                        (Cause::Push, (a * own + b * theirs).div_euclid(a + b) + 1)
                    }
                    _ => (Cause::Slide, theirs.min(0)),
                };
                plan.veer = plan.veer.max(self.veer_along(normal, normal, target - own, cause));
            }
        }
    }

    /// A slide across the direction of a shove, which therefore keeps up with the shove.
    fn dodge(&self, side: Side, gain: i128) -> Option<Veer> {
        let shove = self.driven?;
        if shove.contains(&0) && matches!(side, Side::Level { .. }) {
            return None;
        }
        let veer = self.veer_along([shove[1], -shove[0]], side.normal(), gain, Cause::Dodge)?;
        let speed = self.motion.speed();
        (veer.size <= MAX_SQUEEZE.pow(2) * dot(speed, speed)).then_some(veer)
    }

    /// The change of speed along `way` that raises `speed · normal` by at least `gain`.
    fn veer_along(
        &self,
        way: [i64; 2],
        normal: [i64; 2],
        gain: i128,
        cause: Cause,
    ) -> Option<Veer> {
        let rate = Some(dot(way, normal)).filter(|&rate| rate != 0)?;
        let change = xy(|k| {
            let (n, d) = (gain * i128::from(way[k]) * rate.signum(), rate.abs());
            // Rounded the way that the normal points.
            let part = div_down(n + i128::from(normal[k] > 0) * (d - 1), d);
            i64::try_from(part).ok().filter(|part| part.abs() < 1 << 48)
        });
        let change = [change[0]?, change[1]?];
        let speed = xy(|k| self.motion.0[k].speed + change[k]);
        Some(Veer { cause, size: dot(change, change), speed, normal })
    }
}

impl Solver {
    pub(super) fn meet_solids(&mut self, space: &Space, number: u32, now: Moment) {
        self.plan_for(number, now);
        self.report_solids(space, number, now);
        let node = &self.nodes[number as usize];
        let (_, plan) = &mut self.changed[node.listed as usize];
        for bump in &self.bumps[node.bumps.clone()] {
            if let Some(answer) = node.answer(bump.response, bump.side, &SOLID) {
                node.plan(plan, answer, bump.side, &SOLID);
            }
        }
    }

    pub(super) fn meet_pair(&mut self, space: &Space, number: u32, now: Moment) {
        let pair = &self.pairs[number as usize];
        let (Some(contact), nodes, responses) = (pair.contact, pair.nodes, pair.responses) else {
            return;
        };
        let (sides, point_blank) = ([contact.side, contact.side.flip()], pair.point_blank);
        nodes.iter().for_each(|&node| self.node(node).reach_moment(now));

        let both = nodes.both(|node| &self.nodes[node as usize]);
        let mutual = !responses.contains(&Response::Ignore);
        let pushes = self.pushes_across(number);
        let others = xy(|own| {
            let other = both[1 - own];
            Other {
                motion: other.motion,
                drives: mutual && other.drives(sides[own].normal()),
                yields: mutual && !other.unstoppable && other.state < State::Caught,
                mass: pushes.then_some(other.mass),
                stands: other.stands(),
            }
        });
        let answers = xy(|own| match point_blank {
            true => both[own].ending(responses[own]),
            false => both[own].answer(responses[own], sides[own], &others[own]),
        });
        let rough = both[0].rough || both[1].rough;
        self.report_pair(space, number, contact.side, now, answers.contains(&Some(Answer::Bounce)));

        if point_blank {
            let pair = &mut self.pairs[number as usize];
            (pair.point_blank, pair.told) = (false, u8::MAX);
        } else if answers == [None; 2] {
            return self.drop_pair(space, number, contact.side, now);
        } else if pushes && let Side::Level { axis, .. } = contact.side {
            self.pairs[number as usize].pressed = Some((now, contact.side));
            return self.push.pressed.push((nodes[0], axis));
        }
        for own in 0..2 {
            if let Some(answer) = answers[own] {
                let (node, plan) = self.plan_for(nodes[own], now);
                node.rough |= rough;
                node.plan(plan, answer, sides[own], &others[own]);
            }
        }
    }

    /// Whether the two bodies of a pair push each other by their masses.
    pub(super) fn pushes_across(&self, pair: u32) -> bool {
        let pair = &self.pairs[pair as usize];
        pair.responses == [Response::Slide; 2]
            && pair.nodes.iter().all(|&node| self.nodes[node as usize].is_pushable())
    }
}
