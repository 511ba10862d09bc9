//! Pushing along an axis: a whole group of touching bodies takes its new speeds at once.
//!
//! A wall at the far end shows up only once the group moves. The group is then pooled again, from
//! the momenta that it began the moment with, so nothing keeps a push that never got anywhere.

use alloc::vec::Vec;
use core::mem;

use super::NONE;
use super::island::Island;
use super::plan::Round;
use super::pool::{Member, Pool};
use super::report::Reporter;
use crate::geometry::{Form, Moment, Side};
use crate::math::Both;

#[derive(Default)]
pub(super) struct Scratch {
    /// When and on which side each push was. A pair has the place of its latest.
    presses: Vec<(Moment, Side)>,
    group: Vec<u32>,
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
}

/// Gives new speeds to each group in which this round has a push.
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
    for along in 0..2 {
        let mark = island.next_mark();
        for place in 0..round.presses.len() {
            let (pair, side) = round.presses[place];
            let first = island.pairs[pair as usize].movers[0];
            if matches!(side, Side::Level { axis, .. } if axis == along)
                && island[first].mark != mark
            {
                gather(island, scratch, first, along, now, mark);
                apply(island, round, scratch, reporter, along, now);
            }
        }
    }
    round.presses.clear();
}

/// Finds the bodies that push each other along `axis`, starting from one of them.
fn gather(
    island: &mut Island,
    scratch: &mut Scratch,
    first: u32,
    axis: usize,
    now: Moment,
    mark: u32,
) {
    scratch.group.clear();
    scratch.joints.clear();
    scratch.pool.clear();
    scratch.group.push(first);
    (island[first].mark, scratch.places[first as usize]) = (mark, 0);
    let mut done = 0;
    while let Some(&mover) = scratch.group.get(done) {
        done += 1;
        let mut neighbours = island.neighbours(mover);
        while let Some((pair, other)) = neighbours.next(island) {
            let is_member = island[other].mark == mark;
            if is_member && (scratch.places[other as usize] as usize) < done {
                continue;
            }
            island[other].advance_to(now);
            let Some(side @ Side::Level { sign, .. }) =
                joint(island, &scratch.presses, pair, axis, now)
            else {
                continue;
            };
            if mem::replace(&mut island[other].mark, mark) != mark {
                scratch.places[other as usize] = scratch.group.len() as u32;
                scratch.group.push(other);
            }
            let [a, b] =
                island.pairs[pair as usize].movers.both(|mover| scratch.places[mover as usize]);
            scratch.pool.edges.push(if sign < 0 { [a, b] } else { [b, a] });
            scratch.joints.push((pair, side));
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
    // A slant has taken momentum out of the group, so the group has to go on from its present speeds.
    let is_deflected = group.iter().any(|&mover| island[mover].instant.is_deflected);
    for &mover in group.iter() {
        let mover = &mut island[mover];
        if is_deflected {
            mover.instant.before = mover.motion;
            mover.exchanges = mover.exchanges.saturating_add(1);
        }
        mover.is_pooled = true;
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
    for (&number, &speed) in group.iter().zip(speeds.iter()) {
        if island[number].motion.0[axis].speed != speed {
            round.plan_for(island, number, now);
            let mover = &mut island[number];
            mover.motion.0[axis] = mover.instant.before.0[axis];
            mover.turn(now, axis, speed, speed);
            mover.after_push(now);
        }
    }
}
