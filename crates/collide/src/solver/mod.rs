//! Moves bodies through one tick, contact by contact.
//!
//! Each body that may meet something is a [`Node`], and each two that may meet each other a
//! [`Pair`]. Future contacts wait in a queue. Those of the earliest moment and rank are taken in one
//! *round*: decide from the old speeds, apply together, and predict again for whatever changed.
//! Taking them one at a time would make the result depend on the order of the bodies.

mod course;
mod glide;
mod island;
mod land;
mod link;
mod mover;
mod node;
mod nudge;
mod order;
mod path;
mod pool;
mod predict;
mod push;
mod queue;
mod report;
mod respond;
mod sense;
mod settle;
mod soft;
mod tick;

use alloc::vec::Vec;
use core::mem;

pub(crate) use glide::Glide;
pub(crate) use land::lattice_near;
pub(crate) use sense::Inside;

use crate::geometry::Moment;
use crate::model::Log;
use crate::space::Space;
use course::Plan;
use link::Pair;
use mover::Mover;
use node::Node;
use path::Leg;
use predict::Bump;
use queue::{Due, Queue, Source};

/// No node, pair or other place in a list.
const NONE: u32 = u32::MAX;

/// The working memory of moves and steps. What outlasts one changes no result.
#[derive(Default)]
pub(crate) struct Solver {
    pub(crate) log: Log,
    /// The body that a single move is for. In a step there is none.
    single: Option<u32>,
    /// In a step, each slot, and those that do more among solids than lean on tiles.
    movers: Vec<Mover>,
    gliders: Vec<u32>,
    meetings: Vec<settle::Meeting>,
    /// The generation of each slot, in a list that is small enough to look them up at random.
    generations: Vec<u32>,
    /// The sum of the soft pushes on each slot.
    pushes: Vec<[i64; 2]>,

    nodes: Vec<Node>,
    node_of: Vec<u32>,
    pairs: Vec<Pair>,
    /// How far any node's reach has grown past its box in the index, leaving out the `strays`.
    growth: i32,
    strays: Vec<u32>,
    /// Makes marks on nodes and pairs that differ from all earlier ones.
    marks: u32,

    islands: island::Islands,
    queue: Queue,
    bumps: Vec<Bump>,
    round: Vec<Due>,
    /// The nodes that this round has plans for, or has changed.
    changed: Vec<(u32, Plan)>,
    legs: Vec<Leg>,
    /// For each hit on a solid, its record and the node's hit before it.
    told: Vec<[u32; 2]>,

    sorter: order::Sorter,
    settle: settle::Buffers,
    push: push::Buffers,
    nudge: nudge::Buffers,
    land: land::Buffers,
    sense: sense::Buffers,
}

/// A clone starts with no memory of its own.
impl Clone for Solver {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Solver {
    fn reset(&mut self, space: &Space, single: Option<u32>) {
        self.nodes.drain(..).for_each(|node| self.node_of[node.slot as usize] = NONE);
        self.node_of.resize(space.bodies.slots.len(), NONE);
        (self.single, self.growth, self.marks) = (single, 0, 0);
        if single.is_some() {
            self.movers.clear();
            self.islands.reset(0);
        }
        self.gliders.clear();
        self.meetings.clear();
        self.sorter.clear();
        self.pairs.clear();
        self.strays.clear();
        self.bumps.clear();
        self.legs.clear();
        self.told.clear();
    }

    fn node(&mut self, node: u32) -> &mut Node {
        &mut self.nodes[node as usize]
    }

    fn next_mark(&mut self) -> u32 {
        self.marks += 1;
        self.marks
    }

    /// Takes the nodes, from number `first` on, from the start of the tick to where they end.
    fn solve(&mut self, space: &Space, first: usize) {
        while let Some(now) = self.next_round() {
            self.play_round(space, now);
        }
        self.land(space, first);
    }

    fn play_round(&mut self, space: &Space, now: Moment) {
        let round = mem::take(&mut self.round);
        for due in &round {
            match due.source {
                Source::Detour(node) => self.plan_for(node, now).1.rejoin = true,
                Source::Solids(node) => self.meet_solids(space, node, now),
                Source::Pair(pair) => self.meet_pair(space, pair, now),
            }
        }
        for (node, plan) in &self.changed {
            self.nodes[*node as usize].carry_out(plan, now);
        }
        self.push_groups(space, now);
        self.nudge_blocked(space, now);

        let mut changed = mem::take(&mut self.changed);
        for &(node, _) in &changed {
            self.start_leg(node, now);
        }
        for &(node, _) in &changed {
            self.cover(space, node);
        }
        let mark = self.next_mark();
        for &(node, _) in &changed {
            self.predict_node(space, node, mark);
        }
        for due in &round {
            if let Source::Pair(pair) = due.source {
                self.predict_pair(pair, mark);
            }
        }
        changed.clear();
        (self.round, self.changed) = (round, changed);
    }

    /// Lists a node as one that this round changes, and gives it with its plan.
    fn plan_for(&mut self, number: u32, now: Moment) -> (&mut Node, &mut Plan) {
        let node = &mut self.nodes[number as usize];
        node.reach_moment(now);
        if node.listed == NONE {
            node.listed = self.changed.len() as u32;
            self.changed.push((number, Plan::default()));
        }
        let (_, plan) = &mut self.changed[node.listed as usize];
        (node, plan)
    }
}
