//! Turns contacts into events.

use super::Solver;
use crate::geometry::{Moment, Side};
use crate::model::Record;
use crate::sort::sort_by_key;
use crate::space::Space;
use crate::{EventKind, Id, Normal, Response};

/// The normal that each of a pair is told of.
fn normals(side: Side) -> [Normal; 2] {
    let normal = Normal::toward(side.normal());
    [normal, -normal]
}

impl Solver {
    /// An event of a node that is about to be told of, with no cells.
    fn record(
        &self,
        space: &Space,
        node: u32,
        now: Moment,
        other: Id,
        normal: Normal,
        response: Response,
    ) -> Record {
        let node = &self.nodes[node as usize];
        Record {
            time: now.into(),
            body: space.body_id(node.slot),
            other,
            kind: EventKind::Hit,
            normal,
            response,
            position: node.hull.shift(node.motion.steps(now)).position(),
            cells: [0; 2],
        }
    }

    /// A single move reports the hits of its own body alone.
    fn is_reported(&self, node: u32) -> bool {
        self.single.is_none_or(|single| single == self.nodes[node as usize].slot)
    }

    /// One hit for each side of each solid that a node has reached, listing its cells.
    pub(super) fn report_solids(&mut self, space: &Space, node: u32, now: Moment) {
        if !self.is_reported(node) {
            return;
        }
        let (range, mut all) = (self.node(node).bumps.clone(), core::mem::take(&mut self.bumps));
        let bumps = &mut all[range];
        let key = |bump: &super::Bump| (bump.id, Normal::toward(bump.side.normal()));
        sort_by_key(bumps, |bump| (key(bump), bump.cell));
        for hit in bumps.chunk_by(|a, b| key(a) == key(b)) {
            let response = hit.iter().map(|bump| bump.response).fold(Response::Slide, Ord::max);
            let cells = self.log.list(hit.iter().filter_map(|bump| bump.cell));
            let record = Record {
                cells,
                ..self.record(space, node, now, hit[0].id, key(&hit[0]).1, response)
            };
            if response == Response::Bounce || !self.was_told(node, &record) {
                let before = core::mem::replace(
                    &mut self.nodes[node as usize].last_told,
                    self.told.len() as u32,
                );
                self.told.push([self.log.records.len() as u32, before]);
                self.log.records.push(record);
            }
        }
        self.bumps = all;
    }

    /// Whether the node has hit this side of this solid already, as it does again and again in a wedge.
    fn was_told(&self, node: u32, new: &Record) -> bool {
        let first = self.told.get(self.nodes[node as usize].last_told as usize);
        let slanted = |record: &Record| !record.normal.0.contains(&0);
        let facing = |record: &Record| record.normal.0.map(i32::signum);
        core::iter::successors(first, |told| self.told.get(told[1] as usize)).any(|told| {
            let old = &self.log.records[told[0] as usize];
            let same_curve = slanted(old) && facing(old) == facing(new) && old.time == new.time;
            (old.other, old.response) == (new.other, new.response)
                && (old.normal == new.normal || same_curve)
                && self.log.cells_of(old) == self.log.cells_of(new)
        })
    }

    /// One hit for each body that does not ignore the other. A side is told once, unless it is `again`.
    pub(super) fn report_pair(
        &mut self,
        space: &Space,
        number: u32,
        side: Side,
        now: Moment,
        again: bool,
    ) {
        let pair = &mut self.pairs[number as usize];
        let (told, nodes, responses) = (pair.tell(side), pair.nodes, pair.responses);
        if told && !again {
            return;
        }
        for (own, normal) in normals(side).into_iter().enumerate() {
            if responses[own] != Response::Ignore && self.is_reported(nodes[own]) {
                let other = space.body_id(self.node(nodes[1 - own]).slot).into();
                self.log.records.push(self.record(
                    space,
                    nodes[own],
                    now,
                    other,
                    normal,
                    responses[own],
                ));
            }
        }
    }

    /// Lets two bodies go into each other. If they block each other, that is a crush.
    pub(super) fn drop_pair(&mut self, space: &Space, number: u32, side: Side, now: Moment) {
        let pair = &mut self.pairs[number as usize];
        pair.dropped = true;
        let (nodes, responses) = (pair.nodes, pair.responses);
        for (own, normal) in normals(side).into_iter().enumerate() {
            let other = &self.nodes[nodes[1 - own] as usize];
            if other.unstoppable && !responses.contains(&Response::Ignore) {
                let record = self.record(
                    space,
                    nodes[own],
                    now,
                    space.body_id(other.slot).into(),
                    normal,
                    responses[own],
                );
                self.log.records.push(Record { kind: EventKind::Crush, ..record });
            }
        }
    }
}
