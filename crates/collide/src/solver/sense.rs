//! Enter and exit, worked out from the finished paths.

use alloc::vec::Vec;
use core::mem;

use super::{Leg, NONE, Solver};
use crate::geometry::{Bounds, Hull, Moment, Motion, Obstacle, Span};
use crate::math::{Both, xy};
use crate::model::Record;
use crate::sort::sort;
use crate::space::{Part, Relation, Space};
use crate::{BodyId, Cell, EventKind, Groups, Id, Normal, Response, Shape, Time};

/// A body, and something that it has entered and not yet left.
pub(crate) type Inside = (BodyId, Id);

/// A time for which a body overlaps one piece of something.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stay {
    of: Inside,
    from: Time,
    cell: Option<Cell>,
    to: Time,
}

#[derive(Default)]
pub(super) struct Buffers {
    stays: Vec<Stay>,
    paths: [Vec<Leg>; 2],
    spans: Vec<Span>,
    /// What is inside what once the move is made. Sorted.
    pub(super) inside: Vec<Inside>,
}

const TICK: Time = Time(1 << Time::BITS);

/// Each leg with the time that it lasts. The last runs on past the end of the tick, so that a body
/// that is still inside then can be told from one that leaves just then.
fn timed(legs: &[Leg]) -> impl Iterator<Item = (Motion, Span)> {
    let ends = legs.iter().skip(1).map(|leg| leg.from).chain([Moment::AFTER]);
    legs.iter()
        .zip(ends)
        .filter(|(leg, to)| leg.from < *to)
        .map(|(leg, to)| (leg.motion, Span { from: leg.from, to }))
}

/// The stay of a span, unless it begins after the tick, or after one of the two has vanished.
fn stay(of: Inside, cell: Option<Cell>, span: Span, gone: Option<Moment>) -> Option<Stay> {
    let to = if gone.is_some_and(|gone| span.to > gone) { Moment::AFTER } else { span.to };
    let counts = span.from < gone.unwrap_or(Moment::END) || span.from == Moment::START;
    counts.then(|| Stay { of, from: span.from.into(), cell, to: to.into() })
}

impl Solver {
    /// Logs the enters and exits, given what was inside what before.
    pub(super) fn sense(&mut self, space: &Space, before: &[Inside]) {
        let mut sense = mem::take(&mut self.sense);
        let can_enter = space.census.sensors | space.census.crossed != Groups::NONE;
        if can_enter && self.single.is_none() {
            for (key, _) in space.bodies.iter() {
                self.find_stays(space, key.slot, &mut sense);
            }
        } else if can_enter {
            for slot in self.moved(space) {
                self.find_stays(space, slot, &mut sense);
            }
        }
        sense.stays.sort_unstable();
        sense.inside.clear();
        let (mut before, mut stays) = (before, sense.stays.as_slice());
        while let Some(of) =
            before.first().into_iter().chain(stays.first().map(|stay| &stay.of)).min().copied()
        {
            let was_inside = before.first() == Some(&of);
            let own;
            (own, stays) = stays.split_at(stays.iter().take_while(|stay| stay.of == of).count());
            before = &before[usize::from(was_inside)..];
            let is_inside = match self.has_moved(space, of.0)
                || of.1.body().is_some_and(|id| self.has_moved(space, id))
            {
                true => self.report_stays(space, of, was_inside, own, &mut sense.paths[0]),
                false => was_inside,
            };
            if is_inside {
                sense.inside.push(of);
            }
        }
        sense.stays.clear();
        self.sense = sense;
    }

    /// The bodies that a single move may have moved, with what they carry.
    fn moved(&self, space: &Space) -> impl Iterator<Item = u32> {
        let slots = self.nodes.iter().map(|node| node.slot);
        slots.flat_map(|slot| [slot].into_iter().chain(space.cargo(slot)))
    }

    fn has_moved(&self, space: &Space, BodyId(key): BodyId) -> bool {
        self.single.is_none()
            || self.node_of[space.bodies[key.slot].carrier.unwrap_or(key.slot) as usize] != NONE
    }

    #[inline(always)]
    fn find_stays(&self, space: &Space, slot: u32, sense: &mut Buffers) {
        let actor = &space.bodies[slot];
        let (responses, attached) = (&actor.manner.responses, actor.carrier.is_some());
        let crossed = actor.crossed();
        let sensed = crossed | (responses.noticed() & space.census.sensors);
        // In a step, the other body finds what only it crosses. In a single move it does not look.
        let meets_bodies =
            attached || crossed.intersects(space.census.bodies) || self.single.is_some();
        if (sensed != Groups::NONE || meets_bodies) && space.is_active(actor) {
            self.follow_path(space, slot, sensed, meets_bodies, sense);
        }
    }

    /// Finds a body's stays in the solids of the `sensed` groups, and in other bodies.
    #[inline(never)]
    fn follow_path(
        &self,
        space: &Space,
        slot: u32,
        sensed: Groups,
        meets_bodies: bool,
        sense: &mut Buffers,
    ) {
        let actor = &space.bodies[slot];
        let Buffers { stays, paths: [own, theirs], spans, .. } = sense;
        let (id, gone) = (space.body_id(slot), self.gone_at(space, slot));
        self.path(space, slot, own);
        let mut whole = actor.hull.bounds;
        for (motion, Span { mut from, to }) in timed(own) {
            let last = to.min(Moment::END);
            for (area, until) in motion.stretches(actor.hull.bounds, from, last) {
                let within = Span {
                    from: mem::replace(&mut from, until),
                    to: if until == last { to } else { until },
                };
                whole = whole.union(area);
                space.parts(area, sensed, |part| {
                    if part.surface.response(actor) == Response::Cross {
                        part.spans(actor.hull, &motion, area, within, spans);
                        stays.extend(
                            spans
                                .drain(..)
                                .filter_map(|span| stay((id, part.id), part.cell, span, gone)),
                        );
                    }
                });
            }
        }
        if !meets_bodies {
            return;
        }
        let mut meet = |other_slot: u32| {
            let (other, reach) = (&space.bodies[other_slot], self.final_reach(space, other_slot));
            if !reach.touches(whole) || space.relation([slot, other_slot]) != Relation::Crossing {
                return;
            }
            let other_id = space.body_id(other_slot);
            let gone = gone.into_iter().chain(self.gone_at(space, other_slot)).min();
            let mut tell = |span: Span| {
                if actor.response(other.manner.groups) != Response::Ignore {
                    stays.extend(stay((id, other_id.into()), None, span, gone));
                }
                if other.response(actor.manner.groups) != Response::Ignore {
                    stays.extend(stay((other_id, id.into()), None, span, gone));
                }
            };
            if gone.is_none() && always_overlap([(actor.hull, whole), (other.hull, reach)]) {
                return tell(Span { from: Moment::START, to: Moment::AFTER });
            }
            self.path(space, other_slot, theirs);
            let mut sides = [(actor.hull, own.as_slice()), (other.hull, theirs.as_slice())];
            if actor > other {
                sides.swap(0, 1);
            }
            shared_spans(sides).for_each(tell);
        };
        space.bodies_near(whole, |other, _| meet(other));
        if self.single.is_some() {
            self.moved(space).filter(|&other| space.is_active(&space.bodies[other])).for_each(meet);
        }
    }

    /// Logs the events of one body and one thing, and says whether the body ends inside it.
    fn report_stays(
        &mut self,
        space: &Space,
        of: Inside,
        was_inside: bool,
        stays: &[Stay],
        legs: &mut Vec<Leg>,
    ) -> bool {
        let mut report = |kind, time: Time, stays: &[Stay]| {
            let cells = self.log.list(
                stays.iter().take_while(|stay| stay.from == time).filter_map(|stay| stay.cell),
            );
            let now = Moment::new(time.0 as i64, TICK.0 as i64);
            self.path(space, of.0.0.slot, legs);
            let leg = legs.iter().rfind(|leg| leg.from <= now).unwrap_or(&legs[0]);
            let position = space.bodies[of.0.0.slot].hull.shift(leg.motion.steps(now)).position();
            let (normal, response) = (Normal::NONE, Response::Cross);
            self.log.records.push(Record {
                time,
                body: of.0,
                other: of.1,
                kind,
                normal,
                response,
                position,
                cells,
            });
        };
        let mut inside_until = was_inside.then_some(Time::START);
        for (place, stay) in stays.iter().enumerate() {
            if inside_until.is_none_or(|until| until < stay.from) {
                inside_until.inspect(|&until| report(EventKind::Exit, until, &[]));
                report(EventKind::Enter, stay.from, &stays[place..]);
            }
            inside_until = inside_until.max(Some(stay.to));
        }
        inside_until
            .take_if(|until| *until <= TICK)
            .inspect(|&until| report(EventKind::Exit, until, &[]));
        inside_until.is_some()
    }
}

/// Whether two boxes overlap wherever each is within its reach, as most in a large sensor do.
fn always_overlap(both: [(Hull, Bounds); 2]) -> bool {
    // The highest that the low edges get, and the lowest that the high edges get.
    let [a, b] = both.both(|(hull, reach)| Bounds {
        min: xy(|k| reach.max[k] - hull.bounds.size()[k]),
        max: xy(|k| reach.min[k] + hull.bounds.size()[k]),
    });
    both[0].0.radius | both[1].0.radius == 0 && a.overlaps(b)
}

/// When two bodies on these paths overlap.
fn shared_spans([(a, a_legs), (b, b_legs)]: [(Hull, &[Leg]); 2]) -> impl Iterator<Item = Span> {
    let obstacle = Obstacle::new(a, b.into());
    timed(a_legs).flat_map(move |(a, a_time)| {
        timed(b_legs)
            .filter_map(move |(b, b_time)| obstacle.span(&a.minus(&b), a_time.and(b_time)?))
    })
}

impl Part<'_> {
    /// Adds the parts of `within` for which `body` overlaps it. The body stays in `area` meanwhile.
    fn spans(
        &self,
        body: Hull,
        motion: &Motion,
        area: Bounds,
        within: Span,
        spans: &mut Vec<Span>,
    ) {
        self.pieces(area, body, |piece| {
            spans.extend(Obstacle::new(body, piece).span(motion, within))
        });
        if !matches!(self.shape, Shape::Polygon(_)) {
            return;
        }
        // While it meets no edge, the body is either all inside or all outside.
        spans.push(Span { from: within.to, to: within.to });
        sort(spans);
        let mut from = within.from;
        for place in 0..spans.len() {
            let edge = spans[place];
            if from < edge.from && from <= Moment::END {
                let offset = motion.place(from.midway(edge.from.min(Moment::END)));
                if self.shape.surrounds(self.offset, xy(|k| body.middle()[k] + offset[k])) {
                    spans.push(Span { from, to: edge.from });
                }
            }
            from = from.max(edge.to);
        }
        spans.retain(|span| span.from < span.to);
    }
}
