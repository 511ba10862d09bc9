//! Growth cases of large solids.

use std::f64::consts::TAU;
use std::hint::black_box;

use super::super::collide::{Events, Shape, Wall};
use super::super::world;
use super::{IN_RANGE, Lattice, step, vec2};
use crate::contenders::Tick;
use crate::data::{Map, Random, snap};

const CLONES: usize = 100;

/// The chain is a ring, whose diameter is four times the side of the lattice in its middle.
pub fn long_chain(n: usize) -> Tick {
    let (Lattice { mut world, mut members, side }, mut events) =
        (Lattice::plain(1_000), Events::new());
    let point = |index| {
        let angle = TAU * index as f64 / (n - 1) as f64;
        vec2([angle.cos(), angle.sin()].map(|part| snap(f64::from(side) * (0.5 + 2.0 * part))))
    };
    world.add_wall(Wall::new(Shape::Chain((0..n).map(point).collect()))).expect(IN_RANGE);
    Box::new(move || {
        for member in &mut members {
            world.set_velocity(member.body, member.turn()).expect(IN_RANGE);
        }
        step(&mut world, &mut events);
    })
}

/// The clone is timed too, so that it does not matter which of the two calls copies the cells.
pub fn set_cell_after_clone(n: usize) -> Tick {
    let (side, mut random) = (n.isqrt(), Random(4));
    let (mut world, _) = world::build(&Map::scattered(side));
    let grid = world.grids().next().expect("a map has a grid");
    Box::new(move || {
        for _ in 0..CLONES {
            let snapshot = world.clone();
            let [column, row] = [(); 2].map(|()| random.below(side) as i32);
            let other_kind = u16::from(world.cell(grid, column, row) == Some(0));
            world.set_cell(grid, column, row, other_kind).expect(IN_RANGE);
            black_box(snapshot);
        }
    })
}
