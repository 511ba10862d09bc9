//! Enter and exit, worked out from the finished paths.
//!
//! A *stay* is a time for which a body overlaps one piece of something. The stays of a body in one
//! thing are joined up, and each gap between them is an exit and an enter. Whether the body is inside
//! after the tick is decided where it ends, which rounding may have put beside its path.

use alloc::vec::Vec;
use core::mem;

use crate::geometry::{Bounds, Hull, Leg, Moment, Motion, Obstacle, Path, Span};
use crate::math::{Both, xy};
use crate::model::{Log, Record};
use crate::sort::{sort, sort_by_key};
use crate::store::{Flags, Links, Part, Relation, Space};
use crate::{Cell, EventKind, Id, Response, Shape, Time};

/// The end of a stay that outlasts the tick.
const LATER: Time = Time(u64::MAX);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stay {
    other: Id,
    from: Time,
    cell: Option<Cell>,
    to: Time,
}

#[derive(Default)]
pub(crate) struct Sensors {
    stays: Vec<Stay>,
    spans: Vec<Span>,
    /// The bodies that have entered something or left it, and whether they are now inside.
    changes: Vec<([Id; 2], bool)>,
}

impl Sensors {
    pub(crate) fn clear(&mut self) {
        self.changes.clear();
    }

    /// Logs a body's enters and exits of walls and tiles.
    pub(crate) fn watch_solids(&mut self, space: &Space, slot: u32, path: Path<'_>, log: &mut Log) {
        let (state, config) = (space.state(slot), space.config(slot));
        self.stays.clear();
        if state.flags.has(Flags::ACTIVE) && config.has_events {
            let (hull, noticed, mut buffer) =
                (state.hull, config.responses.noticed(), [Leg::STILL; 3]);
            let is_crossed = |part: &Part<'_>| part.surface.response(config) == Response::Cross;
            let there = hull.shift(path.end);
            for (motion, Span { mut from, to }) in Leg::timed(path.legs(&mut buffer)) {
                for (area, until) in motion.stretches(hull.bounds, from, to) {
                    let within = Span { from: mem::replace(&mut from, until), to: until };
                    let is_last = until == Moment::END;
                    space.parts(
                        if is_last { area.union(there.bounds) } else { area },
                        noticed,
                        |part| {
                            if is_crossed(&part) {
                                spans(&part, hull, &motion, area, within, &mut self.spans);
                                let stays = self
                                    .spans
                                    .drain(..)
                                    .filter_map(|span| stay(part.id, part.cell, span, path.gone));
                                self.stays.extend(stays);
                                if is_last && path.gone.is_none() && part.overlaps(there) {
                                    self.stays.push(last_stay(part.id, part.cell));
                                }
                            }
                        },
                    );
                }
            }
            sort(&mut self.stays);
        }
        let body = state.id(slot).into();
        for stays in self.stays.chunk_by(|a, b| a.other == b.other) {
            report(space, slot, path, stays[0].other, stays, log, &mut self.changes);
        }
        for other in space.inside.targets(body).filter(|other| other.body().is_none()) {
            if self.stays.binary_search_by_key(&other, |stay| stay.other).is_err() {
                report(space, slot, path, other, &[], log, &mut self.changes);
            }
        }
    }

    /// Logs the enters and exits of pairs of bodies. The list holds each two that may cross or that
    /// were inside each other, in any order and any number of times.
    pub(crate) fn watch_pairs<'a>(
        &mut self,
        space: &Space,
        pairs: &mut Vec<[u32; 2]>,
        path_of: impl Fn(u32) -> Path<'a>,
        log: &mut Log,
    ) {
        pairs.iter_mut().for_each(|[a, b]| (*a, *b) = (*a.min(b), *a.max(b)));
        space.prefetch(pairs.iter().flatten().copied());
        sort_by_key(pairs, |&[a, b]| u64::from(a) << 32 | u64::from(b));
        pairs.dedup();
        for slots in pairs.drain(..) {
            let slots = if space.are_in_order(slots) { slots } else { [slots[1], slots[0]] };
            let (states, paths) = (slots.both(|slot| space.state(slot)), slots.both(&path_of));
            self.stays.clear();
            if states.iter().all(|state| state.flags.has(Flags::ACTIVE))
                && space.relation(slots) == Relation::Crossing
            {
                shared_stays(
                    states.both(|state| state.hull),
                    paths,
                    states[0].id(slots[0]).into(),
                    &mut self.stays,
                );
            }
            for own in 0..2 {
                let (config, other) = (space.config(slots[own]), slots[1 - own]);
                let notices = config.has_events
                    && config.responses.noticed().intersects(space.config(other).groups);
                let stays = if notices { self.stays.as_slice() } else { &[] };
                report(
                    space,
                    slots[own],
                    paths[own],
                    space.body_id(other).into(),
                    stays,
                    log,
                    &mut self.changes,
                );
            }
        }
    }

    /// Notes what has been entered and left.
    #[inline]
    pub(crate) fn commit(&mut self, inside: &mut Links) {
        for (ends, is_inside) in self.changes.drain(..) {
            if is_inside { _ = inside.insert(ends) } else { inside.remove(ends) }
        }
    }
}

/// The stay of a span, unless it begins after one of the two has vanished. A body that vanishes at
/// the very start has no time to leave, and so stays inside.
fn stay(other: Id, cell: Option<Cell>, span: Span, gone: Option<Moment>) -> Option<Stay> {
    let to = if gone.is_some_and(|gone| span.to > gone) { LATER } else { span.to.into() };
    let counts = gone.is_none_or(|gone| span.from < gone) || span.from == Moment::START;
    counts.then(|| Stay { other, from: span.from.into(), cell, to })
}

/// The stay of a body that ends inside something.
fn last_stay(other: Id, cell: Option<Cell>) -> Stay {
    Stay { other, from: Time::END, cell, to: LATER }
}

/// Lists in order when two bodies on these paths overlap. `other` is only there to fill its field.
fn shared_stays(hulls: [Hull; 2], paths: [Path<'_>; 2], other: Id, stays: &mut Vec<Stay>) {
    let gone = paths.iter().filter_map(|path| path.gone).min();
    if gone.is_none()
        && hulls[0].radius | hulls[1].radius == 0
        && paths.iter().all(|path| path.legs.is_empty())
    {
        // Two boxes that only slide are mostly inside each other for all of the tick, or for none of it.
        let ways = Bounds::ORIGIN.sweep(paths[0].end).sweep(paths[1].end.both(|way| -way));
        let zone = hulls[0].bounds.zone(hulls[1].bounds);
        if zone.grow([-1; 2]).holds(ways) {
            return stays.push(Stay { from: Time::START, ..last_stay(other, None) });
        } else if !zone.overlaps(ways) {
            return;
        }
    }
    let (obstacle, [mut first, mut second]) =
        (Obstacle::new(hulls[0], hulls[1].into()), [[Leg::STILL; 3]; 2]);
    let theirs = Leg::timed(paths[1].legs(&mut second));
    for (a, a_time) in Leg::timed(paths[0].legs(&mut first)) {
        let spans = theirs
            .clone()
            .filter_map(|(b, b_time)| obstacle.span(&a.minus(&b), a_time.and(b_time)?));
        stays.extend(spans.filter_map(|span| stay(other, None, span, gone)));
    }
    if gone.is_none() && hulls[0].shift(paths[0].end).overlaps(hulls[1].shift(paths[1].end)) {
        stays.push(last_stay(other, None));
    }
}

/// Logs the events of one body and one thing, from its stays in that, which are in order.
#[inline]
fn report(
    space: &Space,
    slot: u32,
    path: Path<'_>,
    other: Id,
    stays: &[Stay],
    log: &mut Log,
    changes: &mut Vec<([Id; 2], bool)>,
) {
    let (hull, body) = (space.state(slot).hull, space.body_id(slot));
    let mut tell = |kind, time: Time, stays: &[Stay]| {
        let (now, mut buffer) = (Moment::new(time.0 as i64, Time::END.0 as i64), [Leg::STILL; 3]);
        let leg =
            path.legs(&mut buffer).iter().rfind(|leg| leg.from <= now).filter(|_| time < Time::END);
        let position = hull.shift(leg.map_or(path.end, |leg| leg.motion.rounded(now))).position();
        let cells = stays.iter().take_while(|stay| stay.from == time).filter_map(|stay| stay.cell);
        log.push(Record::crossing(kind, time, body, position, other), cells);
    };
    let was_inside = space.inside.contains([body.into(), other]);
    let mut inside_until = was_inside.then_some(Time::START);
    for (place, stay) in stays.iter().enumerate() {
        if inside_until.is_none_or(|until| until < stay.from) {
            inside_until.inspect(|&until| tell(EventKind::Exit, until, &[]));
            tell(EventKind::Enter, stay.from, &stays[place..]);
        }
        inside_until = inside_until.max(Some(stay.to));
    }
    inside_until
        .take_if(|until| *until != LATER)
        .inspect(|&until| tell(EventKind::Exit, until, &[]));
    if inside_until.is_some() != was_inside {
        changes.push(([body.into(), other], !was_inside));
    }
}

/// Adds the parts of `within` for which `body` overlaps a part. The body stays in `area` meanwhile.
fn spans(
    part: &Part<'_>,
    body: Hull,
    motion: &Motion,
    area: Bounds,
    within: Span,
    spans: &mut Vec<Span>,
) {
    part.pieces(area, body, |piece| spans.extend(Obstacle::new(body, piece).span(motion, within)));
    if !matches!(part.placed.shape, Shape::Polygon(_)) {
        return;
    }
    // While it meets no edge, the body is either all inside or all outside.
    spans.push(Span { from: within.to, to: within.to });
    sort(spans);
    let mut from = within.from;
    for place in 0..spans.len() {
        let edge = spans[place];
        if from < edge.from {
            let offset = motion.place(from.midway(edge.from));
            if part.placed.surrounds(xy(|k| body.middle()[k] + offset[k])) {
                spans.push(Span { from, to: edge.from });
            }
        }
        from = from.max(edge.to);
    }
    spans.retain(|span| span.from < span.to);
}
