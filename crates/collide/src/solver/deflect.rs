//! The new speed of a body that slides along a slant, or is shoved across one.
//!
//! Each thing that the body touches allows only the speeds on one side of a line. The body takes the
//! allowed speed that is nearest to its own, which lies on one of those lines or where two cross.
//! Taking the touches one by one would bounce it between two neighbours without end.

use alloc::vec::Vec;

use super::island::{Island, Touch, walk_back};
use super::mover::{MAX_SPEED, Mover, Shove};
use super::plan::{Cause, Deflection, Round};
use crate::geometry::{FINE, Moment};
use crate::math::{Both, cross, div_down, dot, xy};

/// A shoved body gets out of a wedge only if that takes at most this many times the speed of the shove.
const MAX_SQUEEZE: i128 = 4;

/// The speeds `v` with `v · normal >= least`.
#[derive(Clone, Copy)]
struct Limit {
    normal: [i64; 2],
    least: i128,
}

#[derive(Default)]
pub(super) struct Scratch {
    limits: Vec<Limit>,
}

/// Works out the deflection of each mover that this round makes slide, from the old speeds.
#[inline]
pub(super) fn plan_slides(island: &Island, round: &mut Round, scratch: &mut Scratch, now: Moment) {
    for (number, plan) in round.plans.iter_mut().filter(|(_, plan)| plan.slides) {
        let shove = find_limits(island, *number, now, &mut scratch.limits);
        let mover = &island[*number];
        let fastest =
            shove.map_or(i128::MAX, |shove| MAX_SQUEEZE.pow(2) * dot(shove.ram, shove.ram));
        let found = nearest_allowed(mover, &scratch.limits).filter(|found| {
            let is_possible = found.speed.iter().all(|part| part.abs() <= MAX_SPEED);
            is_possible && dot(found.speed, found.speed) <= fastest.max(dot(mover.aim, mover.aim))
        });
        plan.shove = plan.shove.max(shove);
        let rest = Deflection { cause: Cause::Slide, size: 0, speed: [0; 2], bias: [0; 2] };
        plan.deflect(Some(match (found, shove) {
            (found, None) => found.unwrap_or(rest),
            (Some(found), Some(_)) => Deflection { cause: Cause::Shove, ..found },
            (None, Some(_)) => Deflection { cause: Cause::Squeeze, ..rest },
        }));
    }
}

/// Lists what a mover's touches allow, and gives the strongest shove among them.
fn find_limits(
    island: &Island,
    number: u32,
    now: Moment,
    limits: &mut Vec<Limit>,
) -> Option<Shove> {
    let (mover, mut strongest) = (&island[number], None);
    let here = mover.motion.place(now);
    let holds = |touch: Touch, offset: [i64; 2]| {
        (0..2).all(|k| (offset[k] - touch.offset[k]).abs() <= FINE)
    };
    limits.clear();
    let solids =
        walk_back(&island.touches, mover.last_touch).take_while(|&touch| holds(touch, here));
    limits.extend(solids.map(|touch| Limit { normal: touch.normal, least: 0 }));
    for (pair, other) in island.blockers(number) {
        let (pair, other) = (&island.pairs[pair as usize], &island[other]);
        let Some(&(touch, _)) = island.touches.get(pair.touch as usize) else { continue };
        let [first, second] = pair.movers.both(|mover| &island[mover].motion);
        let normal = touch.normal.both(|part| if pair.end_of(number) == 0 { part } else { -part });
        if !holds(touch, first.minus(second).place(now)) || island.pushes(pair) {
            continue;
        }
        let theirs = dot(other.motion.speed(), normal);
        let can_shove = |a: &Mover, b: &Mover| pair.is_mutual() && b.yields_to(a);
        if let Some(shove) = other.drives(normal).filter(|_| can_shove(other, mover)) {
            strongest = strongest.max(Some(Shove { is_slanted: true, ..shove }));
            limits.push(Limit { normal, least: theirs });
        } else if mover.drives(normal.both(|part| -part)).is_none() || !can_shove(mover, other) {
            limits.push(Limit { normal, least: theirs.min(0) });
        }
    }
    strongest
}

/// The allowed speed that is nearest to the mover's own, if there is any.
fn nearest_allowed(mover: &Mover, limits: &[Limit]) -> Option<Deflection> {
    let is_allowed = |found: &Deflection| {
        limits.iter().all(|limit| dot(found.speed, limit.normal) >= limit.least)
    };
    let on_a_line = limits.iter().filter_map(|limit| {
        let lack = limit.least - dot(mover.motion.speed(), limit.normal);
        Deflection::along(mover, limit.normal, lack.max(0), Cause::Slide)
    });
    on_a_line.filter(is_allowed).min().or_else(|| {
        let pairs =
            limits.iter().enumerate().flat_map(|(n, a)| limits[..n].iter().map(move |b| [*a, *b]));
        pairs.filter_map(|both| corner(mover, both)).filter(is_allowed).min()
    })
}

/// The speed at which two limits cross, rounded to where both allow it.
fn corner(mover: &Mover, limits: [Limit; 2]) -> Option<Deflection> {
    // A slanted limit is raised by as much as rounding can take. A level one is met exactly.
    let [(a, least_a), (b, least_b)] = limits.both(|Limit { normal, least }| {
        let margin = if normal.contains(&0) { 0 } else { normal[0].abs() + normal[1].abs() };
        (normal, least + i128::from(margin))
    });
    let area = Some(cross(a, b)).filter(|&area| area != 0)?;
    let x = least_a * i128::from(b[1]) - least_b * i128::from(a[1]);
    let y = least_b * i128::from(a[0]) - least_a * i128::from(b[0]);
    let [x, y] = [x, y].both(|part| i64::try_from(div_down(part * area.signum(), area.abs())).ok());
    let speed = [x?, y?];
    // A level side comes first in the direction of rounding, since it has no allowance for a graze.
    let weight = |normal: [i64; 2]| if normal.contains(&0) { 2 } else { 1 };
    let bias = xy(|k| a[k].signum() * weight(a) + b[k].signum() * weight(b));
    Deflection::to(mover, speed, bias, Cause::Slide)
}
