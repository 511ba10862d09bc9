//! Which bodies take part, and which of them are paired.
//!
//! Two bodies are paired if their reaches touch. A bounce, a push or a slope can take a body out of
//! its reach. The reach then grows, and the bodies that it newly touches join in.

use core::mem;

use super::mover::Mover;
use super::{NONE, Node, Solver};
use crate::Response;
use crate::geometry::{Bounds, Contact, Moment, Obstacle, Side};
use crate::math::Both;
use crate::model::{Actor, Sides};
use crate::space::{Relation, Space};

/// A reach that grows further than this, in steps, is looked up in a list and not in the index.
const STRAY: i32 = 16 * 256;

pub(super) struct Pair {
    pub(super) nodes: [u32; 2],
    pub(super) responses: [Response; 2],
    /// The next pair of each of the two nodes.
    next: [u32; 2],
    /// The side of their next contact, as the first node sees it.
    pub(super) contact: Option<Contact>,
    /// They overlap from the start, and one of them stops at that.
    pub(super) point_blank: bool,
    /// One has gone into the other, as a response or a crush allows.
    pub(super) dropped: bool,
    /// When and where one last pushed the other.
    pub(super) pressed: Option<(Moment, Side)>,
    /// A bit for each side on which a hit has been reported.
    pub(super) told: u8,
    pub(super) mark: u32,
}

impl Pair {
    /// Which of the two `node` is.
    pub(super) fn side_of(&self, node: u32) -> usize {
        usize::from(self.nodes[1] == node)
    }

    /// Notes that a hit on this side is reported, and says whether one has been before.
    pub(super) fn tell(&mut self, side: Side) -> bool {
        let bit = match side {
            Side::Level { axis, sign, .. } => 1 << (2 * axis + usize::from(sign > 0)),
            Side::Slanted([x, y]) => 16 << (2 * usize::from(x > 0) + usize::from(y > 0)),
        };
        let told = self.told | bit;
        mem::replace(&mut self.told, told) == told
    }

    /// The second node, as an obstacle to the first.
    pub(super) fn obstacle(&self, nodes: &[Node]) -> Obstacle {
        let [a, b] = self.nodes.both(|node| nodes[node as usize].hull);
        Obstacle::for_move(a, b.into())
    }
}

/// Walks the pairs of a node without holding on to the solver.
pub(super) struct Links {
    node: u32,
    pair: u32,
}

impl Links {
    /// The next pair, and the other node in it.
    pub(super) fn next(&mut self, pairs: &[Pair]) -> Option<(u32, u32)> {
        let (number, pair) = (self.pair, pairs.get(self.pair as usize)?);
        let side = pair.side_of(self.node);
        self.pair = pair.next[side];
        Some((number, pair.nodes[1 - side]))
    }
}

/// The box that a body stays in, unless something turns it.
#[inline]
pub(super) fn reach(actor: &Actor, wish: [i32; 2]) -> Bounds {
    actor.hull.bounds.sweep(wish).grow([actor.manner.nudge.raw(); 2])
}

impl Solver {
    pub(super) fn links(&self, node: u32) -> Links {
        Links { node, pair: self.nodes[node as usize].first_pair }
    }

    pub(super) fn wish(&self, slot: u32) -> [i32; 2] {
        self.movers.get(slot as usize).map_or([0; 2], Mover::way)
    }

    #[inline(always)]
    pub(super) fn reach_of(&self, space: &Space, slot: u32) -> Bounds {
        match self.nodes.get(self.node_of[slot as usize] as usize) {
            Some(node) => node.reach,
            None => self.first_reach(space, slot),
        }
    }

    /// The body's node, which is made if it has none.
    pub(super) fn join(&mut self, space: &Space, slot: u32) -> u32 {
        if self.node_of[slot as usize] == NONE {
            let node = self.add_node(space, slot, self.wish(slot));
            // A berth vouches for the move, and not for the room that a nudge adds to its reach.
            let is_nudged = space.bodies[slot].manner.nudge.raw() != 0;
            match self.movers.get_mut(slot as usize) {
                Some(mover) if mover.is_in_the_open() && !is_nudged => {
                    self.node(node).in_the_open = true
                }
                Some(mover) => {
                    mover.sides = Sides::NONE;
                    self.start(space, node)
                }
                // It is paired with nothing yet, so any move of its own has to grow its reach.
                None => self.node(node).reach = self.node(node).hull.bounds,
            }
        }
        self.node_of[slot as usize]
    }

    pub(super) fn add_node(&mut self, space: &Space, slot: u32, wish: [i32; 2]) -> u32 {
        let actor = &space.bodies[slot];
        self.node_of[slot as usize] = self.nodes.len() as u32;
        self.nodes.push(Node::new(slot, actor, wish, reach(actor, wish)));
        self.node_of[slot as usize]
    }

    /// Pairs two bodies, if either blocks the other, and gives the pair.
    pub(super) fn link(&mut self, space: &Space, mut slots: [u32; 2]) -> Option<u32> {
        // Curves round differently from the two sides, so what the bodies are decides which is first.
        if space.bodies[slots[0]] > space.bodies[slots[1]] {
            slots.swap(0, 1);
        }
        let Relation::Blocking(responses) = space.relation(slots) else { return None };
        let (number, nodes) = (self.pairs.len() as u32, slots.both(|slot| self.join(space, slot)));
        let next = nodes.both(|node| mem::replace(&mut self.node(node).first_pair, number));
        let [a, b] = nodes.both(|node| &self.nodes[node as usize]);
        let stops = |node: &Node, response| response >= Response::Stop && !node.unstoppable;
        let point_blank =
            (stops(a, responses[0]) || stops(b, responses[1])) && a.hull.overlaps(b.hull);
        self.pairs.push(Pair {
            nodes,
            responses,
            next,
            contact: None,
            point_blank,
            dropped: false,
            pressed: None,
            told: 0,
            mark: 0,
        });
        Some(number)
    }

    /// Grows a node's reach to hold the rest of its path.
    pub(super) fn cover(&mut self, space: &Space, number: u32) {
        let node = &mut self.nodes[number as usize];
        if node.has_only_slowed() {
            return;
        }
        let path = node.motion.sweep(node.hull.bounds, node.since, Moment::END);
        if node.reach.holds(path) {
            return;
        }
        // The two steps to spare leave room to round the end of the path.
        let (first, old) = (node.hull.bounds.sweep(node.wish), node.reach);
        (node.reach, node.in_the_open) = (old.union(path.grow([2; 2])), false);
        let growth = |reach: Bounds| {
            let beyond = |k: usize| (first.min[k] - reach.min[k]).max(reach.max[k] - first.max[k]);
            beyond(0).max(beyond(1))
        };
        let (was_stray, growth) = (self.strays.contains(&node.slot), growth(node.reach));
        if growth <= STRAY {
            self.growth = self.growth.max(growth);
        } else if !was_stray {
            self.strays.push(node.slot);
        }
        self.link_around(space, number);
    }

    /// Pairs a node with each body in its reach that it is not yet paired with.
    pub(super) fn link_around(&mut self, space: &Space, node: u32) {
        let (mark, mut links) = (self.next_mark(), self.links(node));
        while let Some((_, other)) = links.next(&self.pairs) {
            self.node(other).mark = mark;
        }
        self.node(node).mark = mark;
        let (slot, reach, strays) =
            (self.node(node).slot, self.node(node).reach, mem::take(&mut self.strays));
        // In islands, the index holds every reach, however it has grown.
        let area = reach.grow([if self.islands.are_used() { 0 } else { self.growth }; 2]);
        let mut consider = |other: u32| {
            let known = self.nodes.get(self.node_of[other as usize] as usize);
            if known.is_none_or(|node| node.mark != mark)
                && self.reach_of(space, other).touches(reach)
                && let Some(pair) = self.link(space, [slot, other])
            {
                self.recall_hit(space, pair);
                self.node(self.node_of[other as usize]).mark = mark;
            }
        };
        space.bodies_near(area, |other, _| consider(other));
        strays.iter().copied().for_each(consider);
        self.strays = strays;
    }
}
