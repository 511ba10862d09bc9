//! The same way to move as in the scenes, for boxes of any size.

use super::{PX, Steps, steps};
use crate::data::{Area, Case, Point};

pub fn play(case: &Case) -> Vec<Point> {
    let map = case.map();
    let areas = case.areas().chain(map.areas()).chain(case.walls.iter().copied());
    let in_steps = |area: Area| (steps(area.at), area.size.map(|length| length * PX));
    let mut boxes: Vec<(Steps, Steps)> = areas.map(in_steps).collect();
    for _ in 0..case.ticks {
        for (index, body) in case.bodies.iter().enumerate() {
            let (mut at, size) = boxes[index];
            for (axis, by) in steps(body.velocity).into_iter().enumerate() {
                at[axis] += by;
                for &(other, extent) in boxes[..index].iter().chain(&boxes[index + 1..]) {
                    if (0..2).all(|i| at[i] < other[i] + extent[i] && other[i] < at[i] + size[i]) {
                        at[axis] = other[axis] + if by > 0 { -size[axis] } else { extent[axis] };
                    }
                }
            }
            boxes[index].0 = at;
        }
    }
    let moved = boxes[..case.bodies.len()].iter();
    moved.map(|(at, _)| at.map(|part| part as f32 / PX as f32)).collect()
}
