//! Adds to the move of each body on a floor what that floor gives it, before all other passes.
//!
//! Only walls and tiles stop a floor, so its real move can be worked out first. For the length of the
//! step, a rider's velocity then holds the sum, and no other pass needs to know of floors.

use alloc::vec::Vec;
use core::mem;

use crate::Vec2;
use crate::geometry::Bounds;
use crate::solver::{Solution, Solver};
use crate::store::{Ground, Space, plus};

#[derive(Default)]
pub(super) struct Riders {
    /// The slot of each body on a floor, and the velocity that its state does not hold meanwhile.
    list: Vec<(u32, Vec2)>,
    /// Each rider's place in that list, by slot. The entries of other slots are left over from earlier steps.
    places: Vec<usize>,
    solver: Solver,
    solution: Solution,
}

impl Riders {
    /// Finds the riders, and adds to their velocities. [`Self::swap`] has to undo that.
    #[inline(never)]
    pub(super) fn board(&mut self, space: &mut Space) {
        let Self { list, places, solver, solution } = self;
        list.clear();
        let carried = |slot: u32, by: [i32; 2]| plus(space.state(slot).velocity.raw(), by);
        space.floors_near(Bounds::WORLD, |floor| {
            let mut by = None;
            space.riders(floor, |slot| {
                let by = *by.get_or_insert_with(|| {
                    let delta = space.with_drift(floor, space.state(floor).velocity.raw());
                    let end = solver.end_alone(space, floor, delta, solution);
                    plus(end, space.drift(Ground::Body(floor)))
                });
                list.push((slot, Vec2::from_raw(carried(slot, by))));
            });
        });
        space.cell_riders(|slot, cell| {
            list.push((slot, Vec2::from_raw(carried(slot, space.drift(cell)))));
        });
        for (place, &(slot, _)) in list.iter().enumerate() {
            places.resize(space.states.len(), 0);
            places[slot as usize] = place;
        }
        self.swap(space);
    }

    /// Swaps each rider's own velocity and the one with its floor's share.
    pub(super) fn swap(&mut self, space: &mut Space) {
        for (slot, velocity) in &mut self.list {
            mem::swap(velocity, &mut space.states[*slot as usize].velocity);
        }
    }

    /// A body's own velocity, which is what a bounce turns round.
    #[inline]
    pub(super) fn own_velocity(&self, space: &Space, slot: u32) -> Vec2 {
        let rider = self.places.get(slot as usize).and_then(|&place| self.list.get(place));
        rider.filter(|rider| rider.0 == slot).map_or(space.state(slot).velocity, |rider| rider.1)
    }
}
