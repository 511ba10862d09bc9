//! The rules: what a contact asks of each body in it.

use core::cmp::Reverse;
use core::mem;

use super::island::{Island, Touch};
use super::mover::{Mover, Shove, State};
use super::plan::{Cause, Change, Deflection, Plan, Round};
use super::queue::Source;
use super::report::Reporter;
use crate::Response;
use crate::geometry::{Moment, Motion, Side};
use crate::math::{Both, dot, xy};

/// After this many bounces off slants in one moment there is no room to bounce, and a body slides.
const MAX_REBOUNDS: u8 = 4;

/// What a body has met.
#[derive(Clone, Copy)]
struct Other {
    motion: Motion,
    /// The shove that it gives the body.
    shove: Option<Shove>,
    /// The body could shove it.
    yields: bool,
    /// Its mass, if the two push each other.
    mass: Option<u32>,
    stands: bool,
}

const SOLID: Other =
    Other { motion: Motion::STILL, shove: None, yields: false, mass: None, stands: true };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    End(State),
    Bounce,
    Shoved(Shove),
    Push(u32),
    Slide,
}

/// Reports a mover's contacts with solids, and plans its response.
pub(super) fn meet_solids(
    island: &mut Island,
    round: &mut Round,
    reporter: &mut Reporter,
    number: u32,
    now: Moment,
) {
    let plan = round.plan_for(island, number, now);
    reporter.solid_hits(island, number, now);
    let mover = &mut island.movers[number as usize];
    for &(solid, side) in
        &island.contacts[mover.contacts.start as usize..mover.contacts.end as usize]
    {
        if let Some(answer) = answer(mover, island.solids[solid as usize].response, side, &SOLID) {
            demand(plan, mover, answer, side, &SOLID);
        }
    }
}

/// Reports the contact of a pair, and plans the response of each body.
pub(super) fn meet_pair(
    island: &mut Island,
    round: &mut Round,
    reporter: &mut Reporter,
    number: u32,
    now: Moment,
) {
    let movers = island.pairs[number as usize].movers;
    movers.iter().for_each(|&mover| island[mover].advance_to(now));
    let (pair, both) = (&island.pairs[number as usize], movers.both(|mover| &island[mover]));
    let Some(side) = pair.side else { return };
    let (sides, point_blank, pushes) = ([side, side.flip()], pair.point_blank, island.pushes(pair));
    let others = xy(|own| {
        let (body, other) = (both[own], both[1 - own]);
        Other {
            motion: other.motion,
            shove: other
                .drives(sides[own].normal())
                .filter(|_| pair.is_mutual() && body.yields_to(other)),
            yields: pair.is_mutual() && other.yields_to(body),
            mass: pushes.then_some(other.mass),
            stands: other.stands(),
        }
    });
    let answers = xy(|own| match point_blank {
        true => ending(both[own], pair.responses[own]),
        false => answer(both[own], pair.responses[own], sides[own], &others[own]),
    });
    let is_inexact = both[0].is_inexact || both[1].is_inexact;
    reporter.pair_hit(island, number, side, now, answers.contains(&Some(Answer::Bounce)));

    if point_blank {
        let pair = &mut island.pairs[number as usize];
        (pair.point_blank, pair.reported, pair.side) = (false, u8::MAX, None);
    } else if answers == [None; 2] {
        return reporter.drop_pair(island, number, side, now);
    } else if pushes && matches!(side, Side::Level { .. }) {
        return round.presses.push((number, side));
    }
    for own in 0..2 {
        if let Some(answer) = answers[own] {
            let plan = round.plan_for(island, movers[own], now);
            plan.is_inexact |= is_inexact;
            demand(plan, &island[movers[own]], answer, sides[own], &others[own]);
        }
    }
}

/// Keeps the contacts of a round that a slide along a slant may need. Which those are depends on all that
/// the round asks of each body, so this comes after the last response.
#[inline]
pub(super) fn keep_touches(island: &mut Island, round: &Round, now: Moment) {
    round.plans.iter().for_each(|(mover, plan)| island[*mover].is_inexact |= plan.is_inexact);
    for due in &round.due {
        match due.source {
            Source::Solids(number) => keep_solid_touches(island, round, number, now),
            Source::Pair(number) => {
                let pair = &island.pairs[number as usize];
                let [a, b] = pair.movers.both(|mover| &island[mover]);
                if let Some(side) = pair.side.filter(|_| a.is_inexact || b.is_inexact) {
                    let touch = Touch {
                        normal: side.normal(),
                        offset: a.motion.minus(&b.motion).place(now),
                    };
                    island.pairs[number as usize].touch = island.touches.len() as u32;
                    island.touches.push((touch, number));
                }
            }
            Source::Detour(_) => {}
        }
    }
}

#[inline]
pub(super) fn keep_solid_touches(island: &mut Island, round: &Round, number: u32, now: Moment) {
    let mover = &mut island.movers[number as usize];
    if mover.is_inexact || round.plans[mover.plan as usize].1.slides {
        for (_, side) in
            &island.contacts[mover.contacts.start as usize..mover.contacts.end as usize]
        {
            let touch = Touch { normal: side.normal(), offset: mover.motion.place(now) };
            let previous = mem::replace(&mut mover.last_touch, island.touches.len() as u32);
            island.touches.push((touch, previous));
        }
    }
}

#[inline]
fn ending(mover: &Mover, response: Response) -> Option<Answer> {
    match response {
        _ if mover.unstoppable => None,
        Response::Vanish => Some(Answer::End(State::Gone)),
        Response::Stop if mover.state == State::Moving => Some(Answer::End(State::Stopped)),
        _ => None,
    }
}

/// Each body answers for itself, and loses only its own move into the other.
#[inline]
fn answer(mover: &Mover, response: Response, side: Side, other: &Other) -> Option<Answer> {
    if mover.unstoppable || response == Response::Ignore {
        return None;
    }
    let normal = side.normal();
    let moves_in = dot(mover.motion.speed(), normal) < 0;
    let drives = mover.drives(normal.both(|part| -part)).is_some();
    let can_bounce =
        mover.state == State::Moving && !drives && mover.instant.rebounds < MAX_REBOUNDS;
    ending(mover, response).or(match (other.shove, other.mass) {
        _ if response == Response::Bounce && moves_in && can_bounce => Some(Answer::Bounce),
        (Some(shove), _) => Some(Answer::Shoved(shove)),
        _ if drives && other.yields => None,
        (_, Some(mass)) => Some(Answer::Push(mass)),
        _ => moves_in.then_some(Answer::Slide),
    })
}

/// Adds an answer to a mover's plan.
#[inline]
fn demand(plan: &mut Plan, mover: &Mover, answer: Answer, side: Side, other: &Other) {
    let normal = side.normal();
    let [own, theirs] = [mover.motion, other.motion].both(|motion| dot(motion.speed(), normal));
    let is_shoved_aslant = mover.shove.is_some_and(|shove| !shove.direction.contains(&0));
    match (answer, side) {
        (Answer::End(state), _) => plan.end = plan.end.max(Some(state)),
        (Answer::Slide | Answer::Shoved(_), Side::Slanted(_)) => plan.slides = true,
        (Answer::Slide, _) if is_shoved_aslant => plan.slides = true,
        (_, Side::Level { axis, place, .. }) => {
            let line = other.motion.0[axis].shift(place);
            let change = match answer {
                Answer::Bounce => Change::Bounce,
                Answer::Shoved(shove) => {
                    plan.shove = plan.shove.max(Some(shove));
                    Change::Shove { pace: line.speed.abs(), line }
                }
                _ if theirs > 0 => Change::Halt,
                _ => Change::Follow { pace: Reverse(line.speed.abs()), line },
            };
            plan.axes[axis] = plan.axes[axis].max(Some(change));
            plan.barred[axis] |= answer == Answer::Slide && other.stands;
        }
        (Answer::Bounce, _) => {
            plan.deflect(Deflection::along(mover, normal, -2 * own, Cause::Bounce))
        }
        (Answer::Push(mass), _) => {
            let [a, b] = [mover.mass, mass].map(i128::from);
            let common = (a * own + b * theirs).div_euclid(a + b) + 1;
            plan.deflect(Deflection::along(mover, normal, common - own, Cause::Push));
        }
    }
}
