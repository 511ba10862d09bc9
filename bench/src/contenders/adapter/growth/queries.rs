//! Growth cases of overlap queries and rays.

use std::hint::black_box;

use super::super::collide::{Filter, Rect, Response, Vec2};
use super::{IN_RANGE, Lattice, SPACING, WALKERS};
use crate::contenders::Tick;
use crate::data::{Random, TILE};

const RAYS: usize = 100;
/// How far a ray goes on each axis, in pixels. That is past the end of the larger lattice.
const RAY_REACH: i32 = 4_000;

pub fn after_moves(n: usize) -> Tick {
    after(n, Lattice::move_each)
}

/// In each tick, every body takes the home of another, a third of the lattice away.
pub fn after_teleports(n: usize) -> Tick {
    let mut shift = 0;
    after(n, move |Lattice { world, members, .. }| {
        shift += n / 3;
        for (index, member) in members.iter().enumerate() {
            world.teleport(member.body, members[(index + shift) % n].home).expect(IN_RANGE);
        }
    })
}

fn after(n: usize, mut change: impl FnMut(&mut Lattice) + 'static) -> Tick {
    let mut lattice = Lattice::new(n, SPACING, |body| body.against(WALKERS, Response::Ignore));
    let mut random = Random(4);
    Box::new(move || {
        change(&mut lattice);
        for _ in 0..n / 10 {
            let area = Rect::at(lattice.place(&mut random), Vec2::px(TILE, TILE));
            black_box(lattice.world.overlapping(area, Filter::ALL).expect(IN_RANGE));
        }
    })
}

/// Each ray starts just before one of the bodies at the top left, and heads across all the rest.
pub fn long_rays(n: usize) -> Tick {
    let world = Lattice::plain(n).world;
    Box::new(move || {
        for index in 0..RAYS as i32 {
            let from = Vec2::px(index % 10, index / 10) * SPACING - Vec2::px(10, 6);
            let hit = world.ray(from, from + Vec2::px(RAY_REACH, RAY_REACH), Filter::ALL);
            black_box(hit.expect(IN_RANGE).expect("a body lies in the way of each ray"));
        }
    })
}
