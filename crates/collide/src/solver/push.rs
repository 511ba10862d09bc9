//! Pushing along an axis: a whole group of touching bodies takes its new speeds at once.
//!
//! A wall at the far end shows up only once the group moves. The group is then pooled again, from
//! the momenta that it began the moment with, so nothing keeps a push that never got anywhere.

use alloc::vec::Vec;
use core::mem;

use super::NONE;
use super::island::Island;
use super::mover::NO_LIMITS;
use super::plan::Round;
use super::pool::{Member, Pool};
use super::report::Reporter;
use crate::geometry::{Form, Moment, Side};
use crate::math::Both;

/// The two ways along an axis from a body, as bits.
const BEHIND: u8 = 1;
const AHEAD: u8 = 2;

#[derive(Default)]
pub(super) struct Scratch {
    /// When and on which side each push was. A pair has the place of its latest.
    presses: Vec<(Moment, Side)>,
    /// The movers whose speeds may change, each with the ways that have been searched from it.
    group: Vec<(u32, u8)>,
    pending: Vec<(u32, u8)>,
    /// Each mover's place in `group`, where it has the group's mark.
    places: Vec<u32>,
    /// The pair and the side of each of the pool's edges.
    joints: Vec<(u32, Side)>,
    pool: Pool,
}

impl Scratch {
    pub(super) fn clear(&mut self) {
        self.presses.clear();
    }

    /// Adds a pair and its movers to the group, and gives the mover behind and the one ahead.
    fn join(&mut self, island: &mut Island, number: u32, side: Side, mark: u32) -> [u32; 2] {
        let pair = &mut island.pairs[number as usize];
        let ([a, b], is_new) = (pair.movers, mem::replace(&mut pair.joined, mark) != mark);
        let movers = if matches!(side, Side::Level { sign: ..0, .. }) { [a, b] } else { [b, a] };
        if is_new {
            let edge = movers.both(|mover| {
                if mem::replace(&mut island[mover].mark, mark) != mark {
                    self.places[mover as usize] = self.group.len() as u32;
                    self.group.push((mover, 0));
                }
                self.places[mover as usize]
            });
            self.pool.edges.push(edge);
            self.joints.push((number, side));
        }
        movers
    }
}

/// Gives new speeds to the bodies that this round's pushes can reach.
#[inline]
pub(super) fn share_momentum(
    island: &mut Island,
    round: &mut Round,
    scratch: &mut Scratch,
    reporter: &mut Reporter,
    now: Moment,
) {
    if round.presses.is_empty() {
        return;
    }
    scratch.places.resize(island.movers.len(), NONE);
    for &(pair, side) in &round.presses {
        island.pairs[pair as usize].press = scratch.presses.len() as u32;
        scratch.presses.push((now, side));
    }
    for axis in 0..2 {
        gather(island, &round.presses, scratch, axis, now);
        if !scratch.group.is_empty() {
            spread_deflections(island, scratch);
            apply(island, round, scratch, reporter, axis, now);
        }
    }
    round.presses.clear();
}

/// Finds the bodies whose speeds the pushes along `axis` may change. Those ahead of a push may gain
/// speed and those behind it may lose some. All others keep theirs, though they touch the group.
fn gather(
    island: &mut Island,
    presses: &[(u32, Side)],
    scratch: &mut Scratch,
    axis: usize,
    now: Moment,
) {
    let mark = island.next_mark();
    scratch.group.clear();
    scratch.joints.clear();
    scratch.pool.clear();
    for &(pair, side) in presses {
        // One of the two may have been shoved in this very round, and then it cannot be pushed.
        let pushes = island.pushes(&island.pairs[pair as usize]);
        if pushes && matches!(side, Side::Level { axis: along, .. } if along == axis) {
            let [behind, ahead] = scratch.join(island, pair, side, mark);
            scratch.pending.extend([(behind, BEHIND), (ahead, AHEAD)]);
        }
    }
    while let Some((number, way)) = scratch.pending.pop() {
        // A body that has changed speed in this moment starts again from the old one, so it may go either way.
        let mover = &island[number];
        let has_changed = mover.instant.is_pooled[axis]
            || mover.instant.is_deflected
            || mover.instant.limits[axis] != NO_LIMITS;
        let searched = &mut scratch.group[scratch.places[number as usize] as usize].1;
        let ways = if has_changed { AHEAD | BEHIND } else { way } & !*searched;
        *searched |= ways;
        let mut neighbours = island.neighbours(number);
        while ways != 0
            && let Some((pair, other)) = neighbours.next(island)
        {
            island[other].advance_to(now);
            let Some(side @ Side::Level { sign, .. }) =
                joint(island, &scratch.presses, pair, axis, now)
            else {
                continue;
            };
            let is_ahead = (sign < 0) == (island.pairs[pair as usize].end_of(number) == 0);
            let way = if is_ahead { AHEAD } else { BEHIND };
            if ways & way != 0 {
                scratch.join(island, pair, side, mark);
                scratch.pending.push((other, way));
            }
        }
    }
}

/// A slant has taken momentum out of a body, so all that push or are pushed by it have to go on from
/// their present speeds.
fn spread_deflections(island: &mut Island, Scratch { group, pool, pending, .. }: &mut Scratch) {
    let mark = island.next_mark();
    pending.extend(group.iter().filter(|&&(mover, _)| island[mover].instant.is_deflected));
    while let Some((number, _)) = pending.pop() {
        let mover = &mut island[number];
        if mem::replace(&mut mover.mark, mark) != mark {
            (mover.instant.before, mover.exchanges) =
                (mover.motion, mover.exchanges.saturating_add(1));
            let joined = pool.edges.iter().map(|edge| edge.both(|place| group[place as usize]));
            pending.extend(joined.filter(|[a, b]| a.0 == number || b.0 == number).flatten());
        }
    }
}

/// The side on the axis `along` at which the two bodies of a pair touch, if they push each other.
#[inline]
fn joint(
    island: &Island,
    presses: &[(Moment, Side)],
    pair: u32,
    along: usize,
    now: Moment,
) -> Option<Side> {
    let pair = Some(&island.pairs[pair as usize]).filter(|pair| island.pushes(pair))?;
    if let Some(&(time, side @ Side::Level { axis, .. })) = presses.get(pair.press as usize)
        && (time, axis) == (now, along)
    {
        return Some(side);
    }
    let [a, b] = pair.movers.both(|mover| &island[mover].instant.before);
    let (obstacle, path, across) = (island.obstacle(pair), a.minus(b), 1 - along);
    let place = path.0[along].place(now);
    let sign = i64::from(place == obstacle.high[along]) - i64::from(place == obstacle.low[along]);
    let faces = || {
        let (low, beside, high) =
            (obstacle.low[across], path.0[across].place(now), obstacle.high[across]);
        match obstacle.form {
            Form::Round(radius) => {
                (low + radius..=high - radius).contains(&beside) && path.0[across].speed == 0
            }
            _ => low < beside && beside < high,
        }
    };
    (sign != 0 && faces()).then_some(Side::Level { axis: along, sign, place })
}

/// Pools the momentum of the group that was gathered.
fn apply(
    island: &mut Island,
    round: &mut Round,
    scratch: &mut Scratch,
    reporter: &mut Reporter,
    axis: usize,
    now: Moment,
) {
    let Scratch { group, joints, pool, .. } = scratch;
    for &(mover, _) in group.iter() {
        let mover = &mut island[mover];
        (mover.is_pooled, mover.instant.is_pooled[axis]) = (true, true);
        let (speed, limits) = (mover.instant.before.0[axis].speed, mover.instant.limits[axis]);
        pool.members.push(Member {
            mass: mover.mass,
            speed,
            place: mover.hull.bounds.min[axis],
            limits,
        });
    }
    pool.solve();

    let Pool { members, edges, speeds, .. } = pool;
    for (&(pair, side), edge) in joints.iter().zip(edges) {
        let [behind, ahead] = edge.both(|place| place as usize);
        debug_assert!(
            speeds[behind] <= speeds[ahead],
            "a body goes on into the one that it pushes"
        );
        let is_felt =
            speeds[behind] < members[behind].speed || speeds[ahead] > members[ahead].speed;
        if is_felt && speeds[behind] == speeds[ahead] {
            reporter.pair_hit(island, pair, side, now, false);
        }
    }
    for (&(number, _), &speed) in group.iter().zip(speeds.iter()) {
        if island[number].motion.0[axis].speed != speed {
            round.plan_for(island, number, now);
            let mover = &mut island[number];
            mover.motion.0[axis] = mover.instant.before.0[axis];
            mover.turn(now, axis, speed, speed);
            mover.after_push(now);
        }
    }
}
