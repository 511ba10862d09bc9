//! Pushing along an axis: a whole group of touching bodies takes its new speeds at once.
//!
//! A wall at the far end shows up only once the group moves. The group is then pooled again, from
//! the momenta that it began the moment with, so nothing keeps a push that never got anywhere.

use alloc::vec::Vec;
use core::mem;

use super::pool::{Member, Pool};
use super::{NONE, Solver};
use crate::geometry::{Form, Moment, Side};
use crate::space::Space;

#[derive(Default)]
pub(super) struct Buffers {
    /// A node and the axis of each push of this round.
    pub(super) pressed: Vec<(u32, usize)>,
    group: Vec<u32>,
    /// Each node's place in `group`, where it has the group's mark.
    places: Vec<u32>,
    /// The pair and the side of each of the pool's edges.
    joints: Vec<(u32, Side)>,
    pool: Pool,
}

impl Solver {
    pub(super) fn push_groups(&mut self, space: &Space, now: Moment) {
        if self.push.pressed.is_empty() {
            return;
        }
        let mut push = mem::take(&mut self.push);
        push.places.resize(self.nodes.len(), NONE);
        for axis in 0..2 {
            let mark = self.next_mark();
            for place in 0..push.pressed.len() {
                let (node, along) = push.pressed[place];
                if along == axis && self.node(node).mark != mark {
                    self.gather(&mut push, node, axis, now, mark);
                    self.share_momentum(space, &mut push, axis, now);
                }
            }
        }
        push.pressed.clear();
        self.push = push;
    }

    /// Finds the bodies that push each other along `axis`, starting from one of them.
    fn gather(&mut self, push: &mut Buffers, first: u32, axis: usize, now: Moment, mark: u32) {
        push.group.clear();
        push.joints.clear();
        push.pool.clear();
        push.group.push(first);
        (self.node(first).mark, push.places[first as usize]) = (mark, 0);
        let mut done = 0;
        while let Some(&node) = push.group.get(done) {
            done += 1;
            let mut links = self.links(node);
            while let Some((pair, other)) = links.next(&self.pairs) {
                self.node(other).reach_moment(now);
                let Some(side @ Side::Level { sign, .. }) = self.joint(pair, axis, now) else {
                    continue;
                };
                if mem::replace(&mut self.node(other).mark, mark) != mark {
                    push.places[other as usize] = push.group.len() as u32;
                    push.group.push(other);
                }
                if self.pairs[pair as usize].nodes[0] == node {
                    let [a, b] = [node, other].map(|node| push.places[node as usize]);
                    push.pool.edges.push(if sign < 0 { [a, b] } else { [b, a] });
                    push.joints.push((pair, side));
                }
            }
        }
    }

    /// The side along `axis` on which a pair that pushes is in touch.
    fn joint(&self, number: u32, along: usize, now: Moment) -> Option<Side> {
        let pair = self.pushes_across(number).then(|| &self.pairs[number as usize])?;
        if let Some((time, side @ Side::Level { axis, .. })) = pair.pressed
            && (time, axis) == (now, along)
        {
            return Some(side);
        }
        let [a, b] = pair.nodes.map(|node| self.nodes[node as usize].instant.before);
        let (obstacle, path) = (pair.obstacle(&self.nodes), a.minus(&b));
        let (point, across) = (path.place(now), 1 - along);
        let faces = match obstacle.form {
            Form::Round(radius) => {
                (obstacle.low[across] + radius..=obstacle.high[across] - radius)
                    .contains(&point[across])
                    && path.0[across].speed == 0
            }
            _ => obstacle.low[across] < point[across] && point[across] < obstacle.high[across],
        };
        let (low, high) = (obstacle.low[along], obstacle.high[along]);
        let sign = i64::from(point[along] == high) - i64::from(point[along] == low);
        (faces && sign != 0).then_some(Side::Level { axis: along, sign, place: point[along] })
    }

    fn share_momentum(&mut self, space: &Space, push: &mut Buffers, axis: usize, now: Moment) {
        // A slant has taken momentum out of the group, so it has to go on from its present speeds.
        let veered = push.group.iter().any(|&node| self.nodes[node as usize].instant.veered);
        for &node in &push.group {
            let node = self.node(node);
            if veered {
                node.instant.before = node.motion;
                node.instant.exchanges += 1;
            }
            let speed = node.instant.before.0[axis].speed;
            push.pool.members.push(Member {
                mass: node.mass,
                speed,
                limits: node.instant.limits[axis],
            });
        }
        push.pool.solve();

        let Pool { members, edges, speeds, .. } = &push.pool;
        for (&(pair, side), edge) in push.joints.iter().zip(edges) {
            let [behind, ahead] = edge.map(|place| place as usize);
            let felt =
                speeds[behind] < members[behind].speed || speeds[ahead] > members[ahead].speed;
            if felt && speeds[behind] == speeds[ahead] {
                self.report_pair(space, pair, side, now, false);
            }
        }
        for (&node, &speed) in push.group.iter().zip(speeds) {
            if self.node(node).motion.0[axis].speed != speed {
                let (node, _) = self.plan_for(node, now);
                node.motion.0[axis] = node.instant.before.0[axis];
                node.turn(now, axis, speed, speed);
                node.after_push(now);
            }
        }
    }
}
