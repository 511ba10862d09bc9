//! The way that a body really went.

use alloc::vec::Vec;

use super::node::State;
use super::{NONE, Solver};
use crate::geometry::{FINE, Line, Moment, Motion};
use crate::sort::sort;
use crate::space::Space;

/// A straight part of a path, which lasts until the next one.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) from: Moment,
    pub(super) motion: Motion,
    /// The node's leg before this one.
    previous: u32,
}

impl Solver {
    /// Closes a round's changes to a node.
    pub(super) fn start_leg(&mut self, node: u32, now: Moment) {
        let node = &mut self.nodes[node as usize];
        (node.since, node.listed) = (now, NONE);
        match self.legs.get_mut(node.last_leg as usize) {
            Some(leg) if leg.from == now => leg.motion = node.motion,
            _ => {
                self.legs.push(Leg { from: now, motion: node.motion, previous: node.last_leg });
                node.last_leg = self.legs.len() as u32 - 1;
            }
        }
    }

    /// A node's legs, from the last to the first.
    pub(super) fn legs_back(&self, node: u32) -> impl Iterator<Item = Leg> {
        let node = &self.nodes[node as usize];
        let last = self.legs.get(node.last_leg as usize);
        let first =
            Leg { from: Moment::START, motion: Motion::straight(node.wish), previous: NONE };
        core::iter::successors(last, |leg| self.legs.get(leg.previous as usize))
            .copied()
            .chain([first])
    }

    /// When a body, or the one that carries it, vanished.
    #[inline]
    pub(super) fn gone_at(&self, space: &Space, slot: u32) -> Option<Moment> {
        let slot = space.bodies[slot].carrier.unwrap_or(slot);
        let node = self.nodes.get(self.node_of[slot as usize] as usize)?;
        (node.state == State::Gone).then_some(node.since)
    }

    /// Writes the path of any body, in order.
    pub(super) fn path(&self, space: &Space, slot: u32, legs: &mut Vec<Leg>) {
        let slot = space.bodies[slot].carrier.unwrap_or(slot);
        let number = self.node_of[slot as usize];
        legs.clear();
        if number != NONE {
            legs.extend(self.legs_back(number));
            return legs.reverse();
        }
        // A body with no node has only slid: each axis keeps its speed until it is at its end.
        let (wish, mut motion) = (self.wish(slot), Motion::straight(self.wish(slot)));
        legs.push(Leg { from: Moment::START, motion, previous: NONE });
        if wish != [0; 2] {
            let end = self.movers[slot as usize].end;
            let mut halts = [0, 1].map(|k| {
                (end[k] != wish[k]).then(|| (Moment::new(end[k].into(), wish[k].into()), k))
            });
            sort(&mut halts);
            for (from, axis) in halts.into_iter().flatten() {
                motion.0[axis] = Line::new(i64::from(end[axis]) * FINE, 0);
                legs.push(Leg { from, motion, previous: NONE });
            }
        }
    }
}
