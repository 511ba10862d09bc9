//! Rounds where each body ends to whole steps, so that nothing overlaps.
//!
//! Among boxes, plain rounding is enough. Beside a curve or a slope the nearest place may be a hair
//! inside it, so the place is tested exactly. A body that does not fit tries the places round it,
//! and then ever further back along its path. That ends at the latest where it started.

use alloc::vec::Vec;
use core::mem;

use super::Solver;
use super::node::State;
use crate::geometry::{FINE, Moment, Motion, Obstacle, Side};
use crate::math::{Both, dot, xy};
use crate::sort::sort_by_key;
use crate::space::Space;
use crate::{Response, Vec2};

#[derive(Default)]
pub(super) struct Buffers {
    suspects: Vec<u32>,
    /// The nodes that do not fit, each with the place that it tries next.
    moves: Vec<(u32, Option<[i32; 2]>)>,
    /// How often each node has not fitted.
    tries: Vec<u8>,
}

/// The whole steps round a point in fine units, nearest first: the corners of its own square, and
/// with `wide`, those of the squares next to it.
pub(crate) fn lattice_near(point: [i64; 2], wide: bool) -> impl Iterator<Item = [i32; 2]> {
    let (side, floor) =
        (if wide { 4 } else { 2 }, point.both(|fine| fine.div_euclid(FINE) - i64::from(wide)));
    let (mut places, mut count) = ([(0, [0; 2]); 16], 0);
    for (column, row) in (0..side).flat_map(|row| (0..side).map(move |column| (column, row))) {
        let place = [floor[0] + column, floor[1] + row];
        let [x, y] = xy(|k| place[k] * FINE - point[k]);
        // Of two that are as near, the one with the higher coordinates is first.
        places[count] = ((x * x + y * y) * 16 - column * 4 - row, place.both(|steps| steps as i32));
        count += usize::from(wide || x.max(y) < FINE);
    }
    sort_by_key(&mut places[..count], |&(order, _)| order);
    places.into_iter().take(count).map(|(_, place)| place)
}

fn fine(steps: [i32; 2]) -> [i64; 2] {
    steps.both(|steps| i64::from(steps) * FINE)
}

impl Solver {
    /// Lands the nodes from number `first` on.
    pub(super) fn land(&mut self, space: &Space, first: usize) {
        let mut land = mem::take(&mut self.land);
        for (node, number) in self.nodes[first..].iter_mut().zip(first as u32..) {
            node.end = node.motion.steps(Moment::END);
            if node.rough {
                land.moves.push((number, None));
            }
        }
        land.tries.truncate(first);
        land.tries.resize(self.nodes.len(), 0);
        // All that do not fit choose at once, from where the others are, so order does not matter.
        while !land.moves.is_empty() {
            self.list_suspects(&mut land);
            for &node in &land.suspects {
                let end = self.nodes[node as usize].end;
                if land.tries[node as usize] != u8::MAX && !self.fits(space, node, end) {
                    land.moves
                        .push((node, self.next_try(space, node, &mut land.tries[node as usize])));
                }
            }
            for &(node, place) in &land.moves {
                let node_end = self.node(node).end;
                (self.node(node).end, self.node(node).rough) = (place.unwrap_or(node_end), true);
                if land.tries[node as usize] == u8::MAX && self.crush_at_start(space, node) {
                    self.node(node).end = self.node(node).motion.steps(Moment::END);
                    land.tries[node as usize] = 0;
                }
            }
        }
        self.land = land;
    }

    /// The nodes that have moved, and those that they are paired with.
    fn list_suspects(&mut self, land: &mut Buffers) {
        let mark = self.next_mark();
        land.suspects.clear();
        for (node, _) in land.moves.drain(..) {
            let (mut links, mut next) = (self.links(node), Some(node));
            while let Some(suspect) = next {
                if mem::replace(&mut self.node(suspect).mark, mark) != mark {
                    land.suspects.push(suspect);
                }
                next = links.next(&self.pairs).map(|(_, other)| other);
            }
        }
    }

    /// A place from the next, wider set. Back at the start, `tries` becomes `u8::MAX`.
    fn next_try(&self, space: &Space, number: u32, tries: &mut u8) -> Option<[i32; 2]> {
        let node = &self.nodes[number as usize];
        *tries += 1;
        let back = if *tries <= 2 { 0 } else { FINE << (*tries - 2) };
        let Some(point) = self.back_along_path(number, back) else {
            *tries = u8::MAX;
            return Some([0; 2]);
        };
        // Two steps could take a speck of a body to the far side of a line.
        let wide = *tries == 2 && node.hull.bounds.size().iter().all(|&size| size > 4);
        lattice_near(point, wide).find(|&place| {
            node.reach.holds(node.hull.bounds.shift(place)) && self.fits(space, number, place)
        })
    }

    /// The point that lies `distance` before the end of a node's path, if the path is that long.
    fn back_along_path(&self, node: u32, mut distance: i64) -> Option<[i64; 2]> {
        let mut until = Moment::END;
        self.legs_back(node).find_map(|leg| {
            let (start, end) =
                (leg.motion.place(leg.from), leg.motion.place(mem::replace(&mut until, leg.from)));
            let way = xy(|k| start[k] - end[k]);
            let length = way[0].abs().max(way[1].abs());
            let share =
                |k: usize| i128::from(way[k]) * i128::from(distance) / i128::from(length.max(1));
            let point = (distance <= length).then(|| xy(|k| end[k] + share(k) as i64));
            distance -= length;
            point
        })
    }

    fn fits(&self, space: &Space, number: u32, place: [i32; 2]) -> bool {
        let node = &self.nodes[number as usize];
        // Rounding must not take a body that only slides backward, or it could tremble in a wedge.
        let only_slid = node.veered && node.aim == Motion::straight(node.wish).speed();
        let backward = only_slid && place != [0; 2] && dot(fine(place), node.aim) <= 0;
        node.unstoppable
            || (!backward
                && self.clashes(number, place).next().is_none()
                && (!node.rough || place == [0; 2] || self.clears_solids(space, number, place)))
    }

    /// The pairs in which a node, were it at `place`, would be deeper in the other than at the start.
    fn clashes(&self, number: u32, place: [i32; 2]) -> impl Iterator<Item = (u32, u32)> {
        let (node, mut links) = (&self.nodes[number as usize], self.links(number));
        core::iter::from_fn(move || links.next(&self.pairs)).filter(move |&(pair, other)| {
            let (pair, other) = (&self.pairs[pair as usize], &self.nodes[other as usize]);
            let blocked = pair.responses[pair.side_of(number)] != Response::Ignore && !pair.dropped;
            blocked && node.state.max(other.state) != State::Gone && {
                let obstacle = Obstacle::new(node.hull, other.hull.into());
                let depth = obstacle.depth(fine(xy(|k| place[k] - other.end[k])));
                depth > 0 && depth > obstacle.depth([0; 2])
            }
        })
    }

    fn clears_solids(&self, space: &Space, number: u32, place: [i32; 2]) -> bool {
        let node = &self.nodes[number as usize];
        let (actor, area, mut clear) =
            (&space.bodies[node.slot], node.hull.bounds.shift(place), true);
        space.parts(area, actor.manner.responses.blocking(), |part| {
            if part.surface.response(actor) < Response::Slide {
                return;
            }
            part.pieces(area, node.hull, |piece| {
                let obstacle = Obstacle::new(node.hull, piece);
                let depth = obstacle.depth(fine(place));
                if depth > 0 && depth > obstacle.depth([0; 2]) {
                    // A side that blocks only one way may have let the path in.
                    let one_way = part.surface.one_way != Vec2::ZERO || piece.outward != [0; 2];
                    let allowed = obstacle.depth([0; 2]).max(0) + FINE / 2;
                    clear &= one_way && obstacle.depth(node.motion.place(Moment::END)) > allowed;
                }
            });
        });
        clear
    }

    /// A node that is back at its start has found no place clear of an unstoppable body that is there now.
    fn crush_at_start(&mut self, space: &Space, node: u32) -> bool {
        let mut crushed = false;
        let by_unstoppable = |solver: &Self| {
            solver
                .clashes(node, [0; 2])
                .find(|&(_, other)| solver.nodes[other as usize].unstoppable)
        };
        while let Some((pair, other)) = by_unstoppable(self) {
            let side = Side::Slanted(self.nodes[other as usize].wish.map(i64::from));
            let side = if self.pairs[pair as usize].nodes[0] == node { side } else { side.flip() };
            self.drop_pair(space, pair, side, Moment::END);
            crushed = true;
        }
        crushed
    }
}
