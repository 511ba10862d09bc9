//! Settles the contacts at the very start of a step, among boxes that only slide.
//!
//! In a crowd, most bodies are flush with what blocks them already. Rounds would pass a stop back
//! along a row one body at a time. Here each row is gone through once, leaders first. What is left
//! of the moves then seldom reaches another body.
//!
//! Whether two neighbours are flush is as good as random, so the loops here hardly branch.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;
use core::mem;

use super::mover::{Mover, Role};
use super::{Glide, Solver};
use crate::Response;
use crate::geometry::Side;
use crate::math::{Both, xy};
use crate::model::Actor;
use crate::space::{Relation, Space};

/// Two bodies of which at least one blocks the other.
#[derive(Clone, Copy)]
struct Near {
    /// In a joint, the one with the lower coordinate is first.
    slots: [u32; 2],
    /// Both are boxes that only slide, and along each other.
    plain: bool,
    /// Besides, they are flush on `axis`, and one moves toward the other.
    joint: bool,
    axis: u8,
}

/// Two bodies that may meet in what is left of their moves.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub(super) slots: [u32; 2],
    /// The axis on which their hit at the very start is noted.
    hit_on: Option<u8>,
}

#[derive(Default)]
pub(super) struct Buffers {
    near: Vec<Near>,
    /// For each joint, its place on its axis, above its number in `near`.
    joints: Vec<u64>,
}

impl Solver {
    /// Lists the bodies that may block each other, and pushes soft ones apart.
    #[inline(never)]
    pub(super) fn find_near(&mut self, space: &Space) {
        let has_strangers = !space.strangers.is_empty();
        space.body_index.pairs(|a, b| {
            let slots = [a.slot, b.slot];
            let is_plain =
                a.manners[0].intersects(b.manners[1]) && b.manners[0].intersects(a.manners[1]);
            if is_plain && !(has_strangers && space.are_listed_strangers(slots)) {
                self.settle.near.push(Near { slots, plain: true, joint: false, axis: 0 });
            } else if b.may_block {
                self.relate(space, slots);
            }
        });
    }

    #[inline(never)]
    fn relate(&mut self, space: &Space, slots: [u32; 2]) {
        match space.relation(slots) {
            Relation::Soft => self.push_apart(space, slots),
            Relation::Blocking(responses) => {
                let plain = responses == [Response::Slide; 2]
                    && slots.iter().map(|&slot| &space.bodies[slot]).all(Actor::only_slides);
                self.settle.near.push(Near { slots, plain, joint: false, axis: 0 });
            }
            Relation::Strangers | Relation::Crossing => {}
        }
    }

    /// Shortens the moves that are blocked at once, and lists the bodies that may still meet.
    pub(super) fn settle(&mut self, space: &Space) {
        let mut buffers = mem::take(&mut self.settle);
        if self.islands.are_used() {
            buffers.near.iter().for_each(|near| self.islands.unite(near.slots));
        }
        self.find_joints(space, &mut buffers);
        self.stop_gliders(space);
        self.pass_back(&mut buffers);
        self.report_and_list(space, &buffers.near);
        buffers.near.clear();
        self.settle = buffers;
    }

    #[inline(never)]
    fn find_joints(&mut self, space: &Space, Buffers { near, joints }: &mut Buffers) {
        joints.resize(near.len(), 0);
        let mut count = 0;
        for (near, number) in near.iter_mut().zip(0..) {
            if !near.plain {
                self.entangle(space, near.slots);
                continue;
            }
            let [a, b] = near.slots.both(|slot| &self.movers[slot as usize]);
            let [x, y] =
                xy(|k| (a.bounds.min[k] - b.bounds.max[k]).max(b.bounds.min[k] - a.bounds.max[k]));
            let axis = usize::from(y == 0);
            let is_turned = b.bounds.min[axis] < a.bounds.min[axis];
            let [low, high] = select(is_turned, [b, a], [a, b]);
            let closes = (low.wish[axis] > 0) | (high.wish[axis] < 0);
            near.slots = select(is_turned, [near.slots[1], near.slots[0]], near.slots);
            (near.joint, near.axis) = ((x.max(y) == 0) & (x != y) & closes, axis as u8);
            joints[count] = u64::from(low.bounds.max[axis] as u32 ^ 1 << 31) << 32 | number;
            count += usize::from(near.joint);
            for slot in near.slots {
                let role = &mut self.movers[slot as usize].role;
                *role = (*role).max(select(near.joint, Role::Settled, Role::Apart));
            }
        }
        joints.truncate(count);
    }

    #[inline(never)]
    fn entangle(&mut self, space: &Space, slots: [u32; 2]) {
        let [a, b] = slots
            .both(|slot| super::link::reach(&space.bodies[slot], self.movers[slot as usize].wish));
        if a.touches(b) {
            slots.iter().for_each(|&slot| self.movers[slot as usize].entangle());
        }
    }

    /// Lets tiles stop the flush bodies that do more than lean, as they have stopped those that lean.
    fn stop_gliders(&mut self, space: &Space) {
        for &slot in &self.gliders {
            let mover = &mut self.movers[slot as usize];
            if mover.role != Role::Settled {
                continue;
            }
            match Glide::new(space, &space.bodies[slot], mover.wish).map(Glide::at_start) {
                Some(glide) => {
                    glide.log(space.body_id(slot), &mut self.log);
                    mover.end = glide.end;
                }
                None => mover.entangle(),
            }
        }
    }

    /// Holds each body of a row to the move of the one in front of it.
    #[inline(never)]
    fn pass_back(&mut self, Buffers { near, joints }: &mut Buffers) {
        joints.sort_unstable();
        let mut follow = |joint: &u64, behind: usize, sign: i32| {
            let Near { slots, axis, .. } = near[*joint as u32 as usize];
            let axis = usize::from(axis) % 2;
            let limit = (self.movers[slots[1 - behind] as usize].end[axis] * sign).max(0);
            let Mover { end, role, .. } = &mut self.movers[slots[behind] as usize];
            if *role == Role::Settled {
                end[axis] = (end[axis] * sign).min(limit) * sign;
            }
        };
        joints.iter().rev().for_each(|joint| follow(joint, 0, 1));
        joints.iter().for_each(|joint| follow(joint, 1, -1));
    }

    #[inline(never)]
    fn report_and_list(&mut self, space: &Space, near: &[Near]) {
        for &Near { slots, plain, joint, axis } in near {
            let ([a, b], axis) =
                (slots.both(|slot| &self.movers[slot as usize]), usize::from(axis) % 2);
            let [way_a, way_b] = [a.way(), b.way()];
            let is_hit =
                joint & ((a.wish[axis] > b.end[axis].max(0)) | (b.wish[axis] < a.end[axis].min(0)));
            let may_meet = if plain {
                a.bounds.sweep(way_a).overlaps(b.bounds.sweep(way_b))
            } else {
                self.first_reach(space, slots[0]).touches(self.first_reach(space, slots[1]))
            };
            self.sorter.note_flush(slots, axis as u32, is_hit);
            if may_meet {
                self.meetings.push(Meeting { slots, hit_on: is_hit.then_some(axis as u8) });
            }
        }
    }

    /// Pairs the bodies of a meeting, and predicts their contact.
    pub(super) fn meet(&mut self, space: &Space, Meeting { slots, hit_on }: Meeting) {
        let Some(number) = self.link(space, slots) else { return };
        if let Some(axis) = hit_on {
            self.mark_told(number, axis.into());
        }
        let mark = self.next_mark();
        self.predict_pair(number, mark);
    }

    /// For a pair that a turn has made: its two may have hit at the very start, with no meeting.
    pub(super) fn recall_hit(&mut self, space: &Space, pair: u32) {
        let slots = self.pairs[pair as usize].nodes.both(|node| self.nodes[node as usize].slot);
        let [a, b] = slots.both(|slot| &space.bodies[slot]);
        let may_be_noted =
            a.hull.bounds.touches(b.hull.bounds) && a.only_slides() && b.only_slides();
        if may_be_noted && let Some(axis) = self.sorter.flush_axis(slots) {
            self.mark_told(pair, axis);
        }
    }

    /// Keeps the solver from telling a hit again that is noted already.
    fn mark_told(&mut self, pair: u32, axis: usize) {
        let pair = &mut self.pairs[pair as usize];
        let [a, b] = pair.nodes.both(|node| self.nodes[node as usize].hull.bounds.min[axis]);
        pair.tell(Side::Level { axis, sign: if a < b { -1 } else { 1 }, place: 0 });
    }
}
