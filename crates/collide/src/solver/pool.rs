//! Finds the new speeds of bodies that push each other along one axis, and never pull.
//!
//! The new speeds are the nearest to the old ones, weighted by mass, such that no body is faster than one
//! that it is behind. This is an isotonic regression. It has one answer, so the order of the bodies cannot
//! matter.
//!
//! A *block* is a set of bodies that is tried at one common speed. A maximum flow sends the momentum that
//! members have above that speed forward, to members that are below it. Those left with momentum that they
//! cannot pass on are faster than the rest, so the block is split at that minimum cut, and each part is tried
//! again.

use alloc::vec::Vec;
use core::ops::Range;

use super::NONE;

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) mass: u32,
    pub(super) speed: i64,
    /// The member's position along the axis.
    pub(super) place: i32,
    /// The lowest speed that the member may take, which is at most 0, and the highest, which is at least 0.
    pub(super) limits: [i64; 2],
}

#[derive(Default)]
pub(super) struct Pool {
    pub(super) members: Vec<Member>,
    /// Each edge is a contact, and holds the index of the member behind and then that of the one ahead.
    pub(super) edges: Vec<[u32; 2]>,
    /// [`Self::solve`] writes each member's new speed here.
    pub(super) speeds: Vec<i64>,
    /// The indices of the members. Each block is one range of this list, sorted by position.
    order: Vec<u32>,
    blocks: Vec<Range<usize>>,
    /// This adjacency list holds the index of each edge twice, once under each of its members.
    ends: Vec<u32>,
    flows: Vec<i128>,
    states: Vec<State>,
    queue: Vec<u32>,
    searches: u32,
}

#[derive(Clone, Copy, Default)]
struct State {
    /// The index in `order` at which the member's block starts, which also identifies the block.
    block: usize,
    /// The index in `ends` at which the member's edges start.
    first_end: usize,
    spare: i128,
    /// `search` is the last search that reached the member, and `via` is the edge that it came over.
    search: u32,
    via: u32,
}

/// This exceeds any sum of momenta, so it stands for the infinite mass of a member that is at a speed limit.
const ENDLESS: i128 = 1 << 100;

impl Pool {
    pub(super) fn clear(&mut self) {
        self.members.clear();
        self.edges.clear();
    }

    pub(super) fn solve(&mut self) {
        let count = self.members.len();
        self.speeds.resize(count, 0);
        self.flows.resize(self.edges.len(), 0);
        self.order.clear();
        self.order.extend(0..count as u32);
        self.order.sort_unstable_by_key(|&member| self.members[member as usize].place);
        self.list_edges();
        self.searches = 0;
        self.blocks.push(0..count);
        while let Some(block) = self.blocks.pop() {
            let speed = self.common_speed(block.clone());
            if block.len() == 1
                || ![speed, speed - 1].into_iter().any(|speed| self.split(block.clone(), speed))
            {
                self.order[block].iter().for_each(|&member| self.speeds[member as usize] = speed);
            }
        }
    }

    /// Builds the adjacency list `ends`, by a counting sort of the edges.
    fn list_edges(&mut self) {
        self.states.clear();
        self.states.resize(self.members.len() + 1, State::default());
        self.edges
            .as_flattened()
            .iter()
            .for_each(|&member| self.states[member as usize].first_end += 1);
        let mut sum = 0;
        for state in &mut self.states {
            sum += state.first_end;
            state.first_end = sum;
        }
        self.ends.resize(sum, 0);
        for (edge, number) in self.edges.iter().zip(0..) {
            for member in *edge {
                self.states[member as usize].first_end -= 1;
                self.ends[self.states[member as usize].first_end] = number;
            }
        }
    }

    /// Makes a greedy first flow: each member passes all its spare momentum to the neighbour ahead that has
    /// the least. That settles a single row, and leaves the searches little to do in any other block.
    fn pass_forward(&mut self, block: Range<usize>) {
        for place in block {
            let member = self.order[place];
            let State { spare, block, .. } = self.states[member as usize];
            if spare <= 0 || spare > ENDLESS / 2 {
                continue;
            }
            let edges = self
                .ends_of(member)
                .map(|end| (self.ends[end], self.across(self.ends[end], member)));
            let ahead = edges.filter(|&(_, (other, forward))| {
                forward && self.states[other as usize].block == block
            });
            if let Some((edge, (other, _))) =
                ahead.min_by_key(|&(_, (other, _))| self.states[other as usize].spare)
            {
                (self.flows[edge as usize], self.states[member as usize].spare) = (spare, 0);
                self.states[other as usize].spare += spare;
            }
        }
    }

    /// Gives the block's mean speed by mass, clamped to its members' limits. A half is rounded down.
    fn common_speed(&self, block: Range<usize>) -> i64 {
        let (mut momentum, mut mass, mut limits) = (0, 0, [i64::MIN, i64::MAX]);
        for member in self.order[block].iter().map(|&member| self.members[member as usize]) {
            momentum += i128::from(member.mass) * i128::from(member.speed);
            mass += i128::from(member.mass);
            limits = [limits[0].max(member.limits[0]), limits[1].min(member.limits[1])];
        }
        ((2 * momentum + mass - 1).div_euclid(2 * mass) as i64).clamp(limits[0], limits[1])
    }

    /// Splits a block into the members that end faster than `speed` and the others, and says whether it had
    /// both.
    fn split(&mut self, block: Range<usize>, speed: i64) -> bool {
        for place in block.clone() {
            let number = self.order[place];
            let member = self.members[number as usize];
            self.states[number as usize].spare = match member.limits {
                [_, highest] if highest <= speed => -ENDLESS,
                [lowest, _] if lowest > speed => ENDLESS,
                _ => i128::from(member.mass) * i128::from(2 * (member.speed - speed) - 1),
            };
            for end in self.ends_of(number) {
                self.flows[self.ends[end] as usize] = 0;
            }
        }
        self.pass_forward(block.clone());
        // If a search finds no member that lacks momentum, all that it reached are on the faster side of the
        // cut, and later searches skip them.
        self.searches += 1;
        let faster = self.searches;
        for place in block.clone() {
            let member = self.order[place];
            while self.states[member as usize].spare > 0
                && self.states[member as usize].search != faster
            {
                if !self.give(member, faster) {
                    self.queue
                        .iter()
                        .for_each(|&member| self.states[member as usize].search = faster);
                }
            }
        }
        let is_faster = |member: &u32| self.states[*member as usize].search == faster;
        self.order[block.clone()].sort_unstable_by_key(|member| {
            (is_faster(member), self.members[*member as usize].place)
        });
        let middle =
            block.start + self.order[block.clone()].partition_point(|member| !is_faster(member));
        if middle == block.start || middle == block.end {
            return false;
        }
        self.order[middle..block.end]
            .iter()
            .for_each(|&member| self.states[member as usize].block = middle);
        self.blocks.extend([block.start..middle, middle..block.end]);
        true
    }

    /// Searches breadth first for an augmenting path from `source` to a member that lacks momentum, and sends
    /// momentum along it. Says whether there was one. Members marked `closed` are skipped.
    fn give(&mut self, source: u32, closed: u32) -> bool {
        self.searches += 1;
        self.queue.clear();
        self.queue.push(source);
        let State { block, .. } = self.states[source as usize];
        (self.states[source as usize].search, self.states[source as usize].via) =
            (self.searches, NONE);
        let mut done = 0;
        while let Some(&member) = self.queue.get(done) {
            done += 1;
            if self.states[member as usize].spare < 0 {
                self.carry(source, member);
                return true;
            }
            for end in self.ends_of(member) {
                let edge = self.ends[end];
                let (other, forward) = self.across(edge, member);
                let state = &mut self.states[other as usize];
                let open = state.block == block && ![closed, self.searches].contains(&state.search);
                if open && (forward || self.flows[edge as usize] > 0) {
                    (state.search, state.via) = (self.searches, edge);
                    self.queue.push(other);
                }
            }
        }
        false
    }

    /// Sends as much momentum as the path of the last search allows. An edge can be followed backward only to
    /// cancel flow that it already carries.
    fn carry(&mut self, source: u32, sink: u32) {
        let mut amount = self.states[source as usize].spare.min(-self.states[sink as usize].spare);
        for apply in [false, true] {
            let mut member = sink;
            while member != source {
                let edge = self.states[member as usize].via;
                let (from, backward) = self.across(edge, member);
                let flow = &mut self.flows[edge as usize];
                if apply {
                    *flow += if backward { -amount } else { amount };
                } else if backward {
                    amount = amount.min(*flow);
                }
                member = from;
            }
        }
        self.states[source as usize].spare -= amount;
        self.states[sink as usize].spare += amount;
    }

    /// The member at the other end of an edge, and whether it is the one ahead.
    fn across(&self, edge: u32, member: u32) -> (u32, bool) {
        let [behind, ahead] = self.edges[edge as usize];
        if behind == member { (ahead, true) } else { (behind, false) }
    }

    fn ends_of(&self, member: u32) -> Range<usize> {
        self.states[member as usize].first_end..self.states[member as usize + 1].first_end
    }
}
