//! The next contact of each mover and pair.

use core::mem;

use super::island::{Island, Solid};
use super::mover::State;
use super::queue::{Due, Queue, Source};
use crate::geometry::{Contact, Moment, Motion, Obstacle, Rank, Side};
use crate::math::Both;
use crate::store::Space;
use crate::{Normal, Response};

/// The time and the rank of a mover's next contacts with solids. [`Island::contacts`] lists them.
type Next = Option<(Moment, Rank)>;

/// The hit of a body that starts inside something.
fn point_blank(path: &Motion) -> Contact {
    let normal = Normal::against(path.speed()).0;
    let axis = usize::from(normal[0] == 0);
    let side = Side::Level { axis, sign: normal[axis].signum().into(), place: 0 };
    Contact { time: Moment::START, rank: Rank::Face, side }
}

/// Predicts all that lies ahead of a mover whose course has changed.
#[inline]
pub(super) fn mover(space: &Space, island: &mut Island, queue: &mut Queue, mover: u32, mark: u32) {
    island[mover].stamp = mark;
    let next = solids(space, island, mover);
    queue.push_solids(island, mover, next);
    if let Some(time) = island[mover].detour_ends() {
        queue.push(time, None, Due { source: Source::Detour(mover), stamp: mark });
    }
    let mut neighbours = island.neighbours(mover);
    while let Some((number, _)) = neighbours.next(island) {
        pair(island, queue, number, mark);
    }
}

/// A mover's first contacts with solids. One that stops also hits what it starts inside.
#[inline]
pub(super) fn first_solids(space: &Space, island: &mut Island, number: u32) -> Next {
    let (mover, first) = (&island.movers[number as usize], island.contacts.len());
    let config = space.config(mover.slot);
    if config.may(Response::Stop) && !mover.is_bystander && !mover.is_in_the_open {
        let (bounds, side) = (mover.hull.bounds, point_blank(&mover.motion).side);
        space.parts(bounds, config.responses.at_least(Response::Stop), |part| {
            let (id, cell, response) = (part.id, part.cell, part.surface.response(config));
            if response >= Response::Stop && !part.is_one_way() && part.overlaps(mover.hull) {
                let obstacle = Obstacle::new(mover.hull, mover.hull.into());
                island.contacts.push((island.solids.len() as u32, side));
                island.solids.push(Solid {
                    obstacle,
                    id,
                    cell,
                    response,
                    is_one_way: false,
                    bounds,
                });
            }
        });
    }
    let inside = (island.contacts.len() > first).then_some((Moment::START, Rank::Face));
    earliest(space, island, number, first, inside)
}

#[inline]
pub(super) fn solids(space: &Space, island: &mut Island, number: u32) -> Next {
    earliest(space, island, number, island.contacts.len(), None)
}

/// Keeps the earliest contacts, from place `first` on. `next` is that of any that are there already.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn earliest(space: &Space, island: &mut Island, number: u32, first: usize, mut next: Next) -> Next {
    if !island[number].is_clear() && island[number].motion.speed() != [0; 2] {
        next = search(space, island, number, first, next);
    }
    island[number].contacts = first as u32..island.contacts.len() as u32;
    next
}

fn search(space: &Space, island: &mut Island, number: u32, first: usize, mut next: Next) -> Next {
    let (bounds, motion, since) =
        (island[number].hull.bounds, island[number].motion, island[number].since);
    for (area, until) in motion.stretches(bounds, since, Moment::END) {
        let area = area.grow([1; 2]);
        island.fetch(space, number, area);
        let mover = &island.movers[number as usize];
        for place in mover.solids.clone() {
            let solid = &island.solids[place as usize];
            let contact =
                solid.bounds.touches(area).then(|| solid.obstacle.contact(&motion, since));
            let Some(contact) = contact.flatten() else { continue };
            let key = (contact.time, contact.rank);
            if contact.time > until
                || next.is_some_and(|next| key > next)
                || !solid.blocks(space, mover, contact)
            {
                continue;
            }
            if next.replace(key) != Some(key) {
                island.contacts.truncate(first);
            }
            island
                .contacts
                .push((place, solid.obstacle.favouring(mover.favours, contact, &motion)));
        }
        if next.is_some() {
            break;
        }
    }
    next
}

/// Predicts a pair's next contact, unless the pair has this mark already.
#[inline]
pub(super) fn pair(island: &mut Island, queue: &mut Queue, number: u32, mark: u32) {
    if mem::replace(&mut island.pairs[number as usize].mark, mark) == mark {
        return;
    }
    let pair = &island.pairs[number as usize];
    let [a, b] = pair.movers.both(|mover| &island[mover]);
    let is_due = pair.point_blank && !(a.is_idle() && b.is_idle());
    let is_parallel = a.motion.speed() == b.motion.speed() && !is_due;
    if is_parallel || pair.dropped || a.state.max(b.state) == State::Gone {
        return;
    }
    let (path, since) = (a.motion.minus(&b.motion), a.since.max(b.since));
    let contact = if pair.point_blank {
        Contact { time: since, ..point_blank(&path) }
    } else {
        let obstacle = island.obstacle(pair);
        let Some(contact) = obstacle.contact(&path, since) else { return };
        Contact { side: obstacle.favouring(a.favours.or(b.favours), contact, &path), ..contact }
    };
    island.pairs[number as usize].side = Some(contact.side);
    queue.push(contact.time, Some(contact.rank), Due { source: Source::Pair(number), stamp: mark });
}
