//! The next contact of each node and pair.

use super::Solver;
use super::node::State;
use super::queue::{Due, Source};
use crate::geometry::{Contact, GRAZE, Hull, Moment, Motion, Obstacle, Piece, Rank, Side};
use crate::math::{dot, xy};
use crate::space::{Part, Space};
use crate::{Cell, Groups, Id, Normal, Response, Vec2};

/// A contact of a node with one piece of a wall or a cell.
#[derive(Clone, Copy)]
pub(super) struct Bump {
    pub(super) id: Id,
    pub(super) cell: Option<Cell>,
    pub(super) response: Response,
    pub(super) side: Side,
}

/// The hit of a body that starts inside something.
fn point_blank(path: &Motion) -> Contact {
    let normal = Normal::against(path.speed()).0;
    let axis = usize::from(normal[0] == 0);
    let side = Side::Level { axis, sign: normal[axis].signum().into(), place: 0 };
    Contact { time: Moment::START, rank: Rank::Face, side }
}

impl Part<'_> {
    /// Where `body` first runs into one of its pieces, on `path` from `now` on.
    #[inline]
    pub(crate) fn contact(
        &self,
        piece: Piece,
        body: Hull,
        path: &Motion,
        now: Moment,
    ) -> Option<Contact> {
        if self.surface.one_way == Vec2::ZERO {
            return Obstacle::for_move(body, piece).contact(path, now);
        }
        let obstacle = Obstacle::new(body, piece);
        let contact = obstacle.contact(path, now)?;
        let blocks = dot(contact.side.normal(), self.surface.one_way.wide()) > 0
            && obstacle.depth(path.place(now)) <= 2 * GRAZE
            && !(self.overlaps(body) && self.overlaps(body.shift(path.steps(now))));
        blocks.then_some(contact)
    }
}

impl Solver {
    /// Gathers what is due next into `round`, and gives its time.
    pub(super) fn next_round(&mut self) -> Option<Moment> {
        self.round.clear();
        self.queue.next_round(&mut self.round, |due| match due.source {
            Source::Detour(node) | Source::Solids(node) => {
                due.stamp == self.nodes[node as usize].stamp
            }
            Source::Pair(pair) => due.stamp == self.pairs[pair as usize].mark,
        });
        self.round.first().map(|due| due.time)
    }

    /// Predicts a node's first contact with solids.
    pub(super) fn start(&mut self, space: &Space, number: u32) {
        let node = &self.nodes[number as usize];
        let (actor, first) = (&space.bodies[node.slot], self.bumps.len());
        let contact = point_blank(&node.motion);
        let stopping = actor.manner.responses.at_least(Response::Stop);
        if stopping != Groups::NONE {
            space.parts(node.hull.bounds, stopping, |part| {
                let response = part.surface.response(actor);
                if response >= Response::Stop
                    && part.surface.one_way == Vec2::ZERO
                    && part.overlaps(node.hull)
                {
                    self.bumps.push(Bump {
                        id: part.id,
                        cell: part.cell,
                        response,
                        side: contact.side,
                    });
                }
            });
        }
        let inside = (self.bumps.len() > first).then_some((contact.time, contact.rank));
        self.predict_solids(space, number, first, inside);
    }

    /// Predicts all that lies ahead of a node whose course has changed.
    pub(super) fn predict_node(&mut self, space: &Space, node: u32, mark: u32) {
        self.node(node).stamp = mark;
        self.predict_solids(space, node, self.bumps.len(), None);
        if let Some(time) = self.node(node).detour_ends() {
            self.queue.push(Due { time, rank: None, source: Source::Detour(node), stamp: mark });
        }
        let mut links = self.links(node);
        while let Some((pair, _)) = links.next(&self.pairs) {
            self.predict_pair(pair, mark);
        }
    }

    /// Keeps the earliest bumps, from `first` on. `earliest` is that of any that are there already.
    fn predict_solids(
        &mut self,
        space: &Space,
        number: u32,
        first: usize,
        mut earliest: Option<(Moment, Rank)>,
    ) {
        let node = &mut self.nodes[number as usize];
        let (actor, motion) = (&space.bodies[node.slot], node.motion);
        let moves = motion.speed() != [0; 2] && !node.unstoppable && !node.in_the_open;
        let stretches = moves.then(|| motion.stretches(node.hull.bounds, node.since, Moment::END));
        for (area, until) in stretches.into_iter().flatten() {
            let area = area.grow([1; 2]);
            space.parts(area, actor.manner.responses.blocking(), |part| {
                let response = part.surface.response(actor);
                if response < Response::Slide {
                    return;
                }
                part.pieces(area, node.hull, |piece| {
                    node.rough |= piece.slope.is_some() || piece.hull.radius > 0;
                    let Some(contact) = part.contact(piece, node.hull, &motion, node.since) else {
                        return;
                    };
                    let key = (contact.time, contact.rank);
                    if contact.time > until || earliest.is_some_and(|earliest| key > earliest) {
                        return;
                    }
                    if earliest.replace(key) != Some(key) {
                        self.bumps.truncate(first);
                    }
                    let side = Obstacle::for_move(node.hull, piece).favouring(
                        node.favours,
                        contact,
                        &motion,
                    );
                    self.bumps.push(Bump { id: part.id, cell: part.cell, response, side });
                });
            });
            if earliest.is_some() {
                break;
            }
        }
        node.bumps = first..self.bumps.len();
        if let Some((time, rank)) = earliest {
            self.queue.push(Due {
                time,
                rank: Some(rank),
                source: Source::Solids(number),
                stamp: node.stamp,
            });
        }
    }

    /// Predicts a pair's next contact, unless it has this mark already.
    pub(super) fn predict_pair(&mut self, number: u32, mark: u32) {
        let pair = &mut self.pairs[number as usize];
        let [a, b] = xy(|side| &self.nodes[pair.nodes[side] as usize]);
        if core::mem::replace(&mut pair.mark, mark) == mark
            || pair.dropped
            || a.state.max(b.state) == State::Gone
        {
            return;
        }
        let path = a.motion.minus(&b.motion);
        pair.contact = if pair.point_blank {
            Some(point_blank(&path))
        } else {
            let obstacle = pair.obstacle(&self.nodes);
            obstacle.contact(&path, a.since.max(b.since)).map(|contact| Contact {
                side: obstacle.favouring(a.favours.or(b.favours), contact, &path),
                ..contact
            })
        };
        if let Some(Contact { time, rank, .. }) = pair.contact {
            self.queue.push(Due {
                time,
                rank: Some(rank),
                source: Source::Pair(number),
                stamp: mark,
            });
        }
    }
}
