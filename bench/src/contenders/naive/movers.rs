use std::hint::black_box;
use std::mem;

use super::tiles::{self, Tiles};
use super::{PX, Steps, steps};
use crate::contenders::Movers;
use crate::data::{BODY, Crowd, Form, Point, TILE, TOP_SPEED};

const SIDE: i32 = BODY * PX;
/// A cell of the bodies' grid is 32 px wide.
const CELL_SHIFT: u32 = (32 * PX).ilog2();
/// Stands for a tile in a hit.
const NOBODY: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Body {
    at: Steps,
    velocity: Steps,
    number: u32,
}

pub struct Bodies {
    tiles: Tiles,
    form: Form,
    /// If they block each other, sorted by cell at the start of each tick.
    bodies: Vec<Body>,
    unsorted: Vec<Body>,
    columns: usize,
    /// Where the bodies of each cell begin, and then their count.
    firsts: Vec<u32>,
    /// The body, what it hit, and the axis.
    hits: Vec<[u32; 3]>,
}

impl Bodies {
    pub fn new(crowd: &Crowd) -> Self {
        let body = |(&start, number)| Body { at: steps(start), velocity: [0; 2], number };
        let bodies: Vec<Body> = crowd.starts.iter().zip(0..).map(body).collect();
        let columns = ((crowd.map.side as i32 * TILE * PX) >> CELL_SHIFT) as usize + 2;
        Self {
            tiles: Tiles::new(&crowd.map),
            form: crowd.form,
            unsorted: bodies.clone(),
            bodies,
            columns,
            firsts: vec![0; columns * columns + 1],
            hits: Vec::new(),
        }
    }

    /// A counting sort of the bodies themselves, so that neighbours are near in memory too.
    fn sort(&mut self) {
        let cell = |body: &Body| {
            let [column, row] = body.at.map(|part| (part >> CELL_SHIFT) as usize);
            row * self.columns + column
        };
        mem::swap(&mut self.bodies, &mut self.unsorted);
        self.firsts.fill(0);
        self.unsorted.iter().for_each(|body| self.firsts[cell(body)] += 1);
        let mut total = 0;
        for first in &mut self.firsts {
            total += *first;
            *first = total;
        }
        for body in self.unsorted.iter().rev() {
            let first = &mut self.firsts[cell(body)];
            *first -= 1;
            self.bodies[*first as usize] = *body;
        }
    }

    /// Writes the other bodies that one could touch to the start of `near`, and counts them.
    #[inline]
    fn neighbours(&self, index: usize, near: &mut [Body]) -> usize {
        let Body { at, velocity, .. } = self.bodies[index];
        let reach = velocity.map(|part| SIDE + part.abs());
        // The others may have moved since they were sorted.
        let [columns, rows] = [0, 1].map(|axis| {
            let reach = reach[axis] + TOP_SPEED * PX;
            [at[axis] - reach, at[axis] + reach].map(|edge| (edge.max(0) >> CELL_SHIFT) as usize)
        });
        let mut count = 0;
        for row in (rows[0]..rows[1] + 1).map(|row| row * self.columns) {
            let ends =
                [columns[0], columns[1] + 1].map(|column| self.firsts[row + column] as usize);
            for other in ends[0]..ends[1] {
                let body = self.bodies[other];
                let is_near = |axis: usize| (body.at[axis] - at[axis]).abs() < reach[axis];
                near[count] = body;
                count += usize::from(is_near(0) & is_near(1) & (other != index));
            }
        }
        count
    }

    /// Moves a box along one axis, and puts it back flush with whatever it lands on.
    #[inline]
    fn slide<const AXIS: usize>(&mut self, body: &mut Body, near: &[Body]) {
        let by = body.velocity[AXIS];
        let mut hit = self.tiles.slide::<AXIS>(&mut body.at, SIDE, by).then_some(NOBODY);
        for other in near {
            let overlaps = |axis: usize| (other.at[axis] - body.at[axis]).abs() < SIDE;
            if overlaps(0) & overlaps(1) {
                body.at[AXIS] = other.at[AXIS] + if by > 0 { -SIDE } else { SIDE };
                hit = Some(other.number);
            }
        }
        if let Some(other) = hit {
            self.hits.push([body.number, other, AXIS as u32]);
        }
    }

    /// Moves a circle, and pushes it out of the bodies and then of the tiles that it lands on.
    #[inline]
    fn roll(&mut self, body: &mut Body, near: &[Body]) {
        const RADIUS: i32 = SIDE / 2;
        let mut centre = [0, 1].map(|axis| body.at[axis] + body.velocity[axis] + RADIUS);
        for other in near {
            if push_out(&mut centre, other.at.map(|part| part + RADIUS), SIDE) {
                self.hits.push([body.number, other.number, 0]);
            }
        }
        let [xs, ys] = centre.map(|part| [part - RADIUS, part + RADIUS - 1]);
        for corner in [[xs[0], ys[0]], [xs[1], ys[0]], [xs[0], ys[1]], [xs[1], ys[1]]] {
            if self.tiles.covers(corner) {
                let tile = corner.map(|part| part & -tiles::SIDE);
                let nearest =
                    [0, 1].map(|axis| centre[axis].clamp(tile[axis], tile[axis] + tiles::SIDE));
                if push_out(&mut centre, nearest, RADIUS) {
                    self.hits.push([body.number, NOBODY, 0]);
                }
            }
        }
        body.at = centre.map(|part| part - RADIUS);
    }

    #[inline]
    fn each_with_neighbours(&mut self, go: impl Fn(&mut Self, &mut Body, &[Body])) {
        self.sort();
        // The buffer of the sort is free until the next tick.
        let mut near = mem::take(&mut self.unsorted);
        for index in 0..self.bodies.len() {
            let (mut body, count) = (self.bodies[index], self.neighbours(index, &mut near));
            go(self, &mut body, &near[..count]);
            self.bodies[index].at = body.at;
        }
        self.unsorted = near;
    }
}

/// Moves `point` straight away from `from` until it is `distance` away, if it is nearer.
#[inline]
fn push_out(point: &mut Steps, from: Steps, distance: i32) -> bool {
    let [dx, dy] = [0, 1].map(|axis| (point[axis] - from[axis]) as f32);
    let square = dx * dx + dy * dy;
    let is_inside = square < (distance * distance) as f32 && square > 0.0;
    if is_inside {
        let scale = distance as f32 / square.sqrt();
        *point = [from[0] + (dx * scale) as i32, from[1] + (dy * scale) as i32];
    }
    is_inside
}

impl Movers for Bodies {
    fn steer(&mut self, velocities: &[Point]) {
        for body in &mut self.bodies {
            body.velocity = steps(velocities[body.number as usize]);
        }
    }

    fn tick(&mut self) {
        self.hits.clear();
        match self.form {
            Form::Ghosts => {
                for Body { at, velocity, .. } in &mut self.bodies {
                    let across = self.tiles.slide::<0>(at, SIDE, velocity[0]);
                    black_box((across, self.tiles.slide::<1>(at, SIDE, velocity[1])));
                }
            }
            Form::Circles => self.each_with_neighbours(Self::roll),
            Form::Boxes | Form::BoxesUnderFire => self.each_with_neighbours(|all, body, near| {
                all.slide::<0>(body, near);
                all.slide::<1>(body, near);
            }),
        }
        for &hit in &self.hits {
            black_box(hit);
        }
    }

    fn positions(&self) -> Vec<Point> {
        let mut positions = vec![[0.0; 2]; self.bodies.len()];
        for body in &self.bodies {
            positions[body.number as usize] = body.at.map(|part| part as f32 / PX as f32);
        }
        positions
    }
}
