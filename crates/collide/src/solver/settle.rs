//! Settles the contacts at the very start of a step, among boxes that only slide.
//!
//! In a crowd, most bodies are flush with what blocks them already. Rounds would pass a stop back
//! along a row one body at a time. Here each row is gone through once, leaders first. What is left
//! of the moves then seldom reaches another body.

use alloc::vec::Vec;

use super::link::reach;
use super::{Glide, Solver};
use crate::geometry::Side;
use crate::math::Both;
use crate::model::{Actor, Record};
use crate::space::Space;
use crate::{EventKind, Groups, Normal, Response, Time};

/// Two bodies of which at least one blocks the other.
#[derive(Clone, Copy)]
pub(super) struct Near {
    slots: [u32; 2],
    /// Both are boxes that only slide, and along each other.
    plain: bool,
    /// The axis on which the first has hit the second at the start.
    told: Option<u8>,
}

/// Two bodies that are flush, the one with the lower coordinate first.
#[derive(Clone, Copy)]
struct Joint {
    place: i32,
    near: u32,
    slots: [u32; 2],
    /// What the two asked for on the joint's axis.
    wishes: [i32; 2],
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Apart,
    Flush,
    Settled,
    /// It is near something that may do more than slide, so all its contacts are the solver's.
    Entangled,
}

#[derive(Default)]
pub(super) struct Buffers {
    pub(super) near: Vec<Near>,
    joints: [Vec<Joint>; 2],
    roles: Vec<Role>,
}

impl Actor {
    #[inline]
    fn only_slides(&self) -> bool {
        let manner = &self.manner;
        let is_plain =
            self.hull.radius | manner.nudge.raw() == 0 && manner.mass == 0 && !manner.unstoppable;
        is_plain && manner.responses.at_least(Response::Bounce) == Groups::NONE
    }
}

impl Near {
    #[inline]
    pub(super) fn new(space: &Space, slots: [u32; 2], responses: [Response; 2]) -> Self {
        let plain = responses == [Response::Slide; 2]
            && slots.iter().all(|&slot| space.bodies[slot].only_slides());
        Self { slots, plain, told: None }
    }
}

impl Solver {
    /// Shortens the moves that are blocked at once, and pairs the bodies that may still meet.
    pub(super) fn settle(&mut self, space: &Space) {
        let mut buffers = core::mem::take(&mut self.settle);
        self.find_joints(space, &mut buffers);
        let Buffers { near, joints, roles } = &mut buffers;
        for slot in joints.iter().flatten().flat_map(|joint| joint.slots) {
            let (role, wish) = (&mut roles[slot as usize], &mut self.wishes[slot as usize]);
            if *role == Role::Flush {
                let glide = Glide::new(space, &space.bodies[slot], *wish).map(Glide::at_start);
                *role = glide.map_or(Role::Entangled, |glide| {
                    glide.log(space.body_id(slot), &mut self.log);
                    *wish = glide.end;
                    Role::Settled
                });
            }
        }
        for (axis, joints) in joints.iter_mut().enumerate() {
            joints.sort_unstable_by_key(|joint| joint.place);
            let mut follow = |follower: u32, leader: u32, sign: i32| {
                let limit = (self.wishes[leader as usize][axis] * sign).max(0);
                let wish = &mut self.wishes[follower as usize][axis];
                if roles[follower as usize] == Role::Settled {
                    *wish = (*wish * sign).min(limit) * sign;
                }
            };
            joints.iter().rev().for_each(|joint| follow(joint.slots[0], joint.slots[1], 1));
            joints.iter().for_each(|joint| follow(joint.slots[1], joint.slots[0], -1));
            for Joint { near: number, slots, wishes, .. } in joints.drain(..) {
                let left = slots.both(|slot| self.wishes[slot as usize][axis]);
                if wishes[0] > left[1].max(0) || wishes[1] < left[0].min(0) {
                    near[number as usize] = Near { slots, plain: true, told: Some(axis as u8) };
                    self.report_flush(space, slots, axis);
                }
            }
        }
        for Near { slots, plain, told } in near.drain(..) {
            let [a, b] = slots.both(|slot| reach(&space.bodies[slot], self.wishes[slot as usize]));
            if (if plain { a.overlaps(b) } else { a.touches(b) })
                && let Some(pair) = self.link(space, slots)
                && let Some(axis) = told
            {
                let pair = &mut self.pairs[pair as usize];
                let sign = if self.nodes[pair.nodes[0] as usize].slot == slots[0] { -1 } else { 1 };
                pair.tell(Side::Level { axis: axis.into(), sign, place: 0 });
            }
        }
        self.settle = buffers;
    }

    fn find_joints(&self, space: &Space, Buffers { near, joints, roles }: &mut Buffers) {
        roles.clear();
        roles.resize(self.wishes.len(), Role::Apart);
        for (&Near { slots, plain, .. }, number) in near.iter().zip(0..) {
            let boxes = slots.both(|slot| space.bodies[slot].hull.bounds);
            let gaps = [0, 1].both(|k| {
                boxes[0].min[k].max(boxes[1].min[k]) - boxes[0].max[k].min(boxes[1].max[k])
            });
            if !plain {
                let [a, b] =
                    slots.both(|slot| reach(&space.bodies[slot], self.wishes[slot as usize]));
                slots
                    .into_iter()
                    .filter(|_| a.touches(b))
                    .for_each(|slot| roles[slot as usize] = Role::Entangled);
            } else if gaps[0].max(gaps[1]) == 0 && gaps[0] != gaps[1] {
                let axis = usize::from(gaps[1] == 0);
                let low = usize::from(boxes[1].min[axis] < boxes[0].min[axis]);
                let slots = [slots[low], slots[1 - low]];
                let wishes = slots.both(|slot| self.wishes[slot as usize][axis]);
                if wishes[0] > 0 || wishes[1] < 0 {
                    joints[axis].push(Joint {
                        place: boxes[low].max[axis],
                        near: number,
                        slots,
                        wishes,
                    });
                    for slot in slots {
                        let role = &mut roles[slot as usize];
                        *role = if *role == Role::Entangled { *role } else { Role::Flush };
                    }
                }
            }
        }
    }

    #[inline]
    fn report_flush(&mut self, space: &Space, slots: [u32; 2], axis: usize) {
        self.log.records.extend([(0, -1), (1, 1)].both(|(own, sign)| Record {
            time: Time::START,
            body: space.body_id(slots[own]),
            other: space.body_id(slots[1 - own]).into(),
            kind: EventKind::Hit,
            normal: Normal::along(axis, sign),
            response: Response::Slide,
            position: space.bodies[slots[own]].hull.position(),
            cells: [0; 2],
        }));
    }
}
