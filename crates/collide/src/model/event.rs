use alloc::vec::Vec;
use core::ops::{Mul, Neg};
use core::{fmt, iter, slice};

use crate::math::{Both, div_nearest, length, rescale};
use crate::{BodyId, Cell, CellList, Fx, Id, Response, Vec2};

/// How far through a move or a step something happened, from 0 to 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Time(pub(crate) u64);

impl Time {
    /// The start of the move.
    pub const START: Self = Self(0);

    pub(crate) const END: Self = Self(1 << Self::BITS);

    /// A time has this many fractional bits, enough to tell apart any two hits of one body on boxes that
    /// stand still.
    pub(crate) const BITS: u32 = 48;

    /// The nearest multiple of 1/256.
    pub const fn to_fx(self) -> Fx {
        Fx::quotient(self.0 as i64, 1 << (Self::BITS - 8))
    }

    /// The time as a float.
    pub const fn to_f64(self) -> f64 {
        self.0 as f64 / (1u64 << Self::BITS) as f64
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

/// The direction that a surface faces, with length 1. `normal * 3` is a [`Vec2`] of length 3.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Normal(pub(crate) [i32; 2]);

impl Normal {
    /// No direction: the normal of an event that has no surface.
    pub const NONE: Self = Self([0, 0]);
    /// The left side of something was hit.
    pub const LEFT: Self = Self::along(0, -1);
    /// The right side of something was hit.
    pub const RIGHT: Self = Self::along(0, 1);
    /// The top of something was hit.
    pub const UP: Self = Self::along(1, -1);
    /// The bottom of something was hit.
    pub const DOWN: Self = Self::along(1, 1);

    pub(crate) const UNIT: i32 = 1 << 30;

    /// The two parts as floats.
    pub fn to_f64(self) -> [f64; 2] {
        self.0.both(|part| f64::from(part) / f64::from(Self::UNIT))
    }

    #[inline]
    pub(crate) const fn along(axis: usize, sign: i32) -> Self {
        Self(if axis == 0 { [sign * Self::UNIT, 0] } else { [0, sign * Self::UNIT] })
    }

    #[inline]
    pub(crate) fn toward(direction: [i64; 2]) -> Self {
        if direction[0] == 0 || direction[1] == 0 {
            return Self(direction.both(|part| part.signum() as i32 * Self::UNIT));
        }
        let direction = rescale(direction, 32);
        let length = length(direction);
        Self(direction.both(|part| div_nearest(part * i64::from(Self::UNIT), length) as i32))
    }

    /// Gives the normal for a hit that has no surface. It points back along the longer axis of the move.
    pub(crate) fn against(movement: [i64; 2]) -> Self {
        let axis = usize::from(movement[0].abs() <= movement[1].abs());
        Self::along(axis, if movement[axis] < 0 { 1 } else { -1 })
    }
}

impl Neg for Normal {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.both(Neg::neg))
    }
}

impl<N: Into<Fx>> Mul<N> for Normal {
    type Output = Vec2;

    fn mul(self, length: N) -> Vec2 {
        let length = length.into().wide();
        Vec2::saturate(self.0.both(|part| div_nearest(i64::from(part) * length, Self::UNIT.into())))
    }
}

impl fmt::Debug for Normal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

/// What happened to a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum EventKind {
    /// The body met something that blocks it.
    Hit,
    /// The body was caught between an unstoppable body and something that cannot yield.
    Crush,
    /// The body began to overlap a sensor, or something that one of the two crosses.
    Enter,
    /// The body no longer overlaps what it entered. Each `Enter` gets exactly one `Exit`.
    Exit,
}

/// Something that happened to one body. Two bodies that meet get an event each.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event<'a, T = ()> {
    /// What happened.
    pub kind: EventKind,
    /// When in the move or the step it happened.
    pub time: Time,
    /// The body that it happened to.
    pub body: BodyId,
    /// That body's tag.
    pub tag: T,
    /// Where that body was then.
    pub position: Vec2,
    /// That body's response.
    pub response: Response,
    /// The body, wall or grid that `body` met.
    pub other: Id,
    /// The tag of `other`.
    pub other_tag: T,
    /// The normal, which points from what was hit to the body. It is [`Normal::NONE`] on entering and
    /// leaving.
    pub normal: Normal,
    /// The cells of a grid that were hit or entered at this moment, sorted by column and then row.
    pub cells: CellList<'a>,
}

/// The events of a move or a step, in order of time, and then of `body` and `other`.
///
/// Keep one and hand it to each [`step`](crate::World::step), and its memory is used again.
/// It is a buffer, not state: it adds nothing to a hash.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Events<T = ()> {
    pub(crate) log: Log,
    /// The tags of each record's `body` and `other`.
    pub(crate) tags: Vec<[T; 2]>,
}

impl<T> Events<T> {
    /// An empty list.
    pub const fn new() -> Self {
        Self { log: Log { records: Vec::new(), cells: Vec::new() }, tags: Vec::new() }
    }

    /// How many events there are.
    pub fn len(&self) -> usize {
        self.tags.len()
    }

    /// Whether nothing happened.
    pub fn is_empty(&self) -> bool {
        self.tags.is_empty()
    }

    /// The events, in order.
    pub fn iter(&self) -> EventIter<'_, T> {
        EventIter { rest: self.log.records.iter().zip(&self.tags), cells: &self.log.cells }
    }

    /// Empties the list, and keeps its memory.
    #[inline]
    pub fn clear(&mut self) {
        self.log.clear();
        self.tags.clear();
    }
}

impl<'a, T> Extend<Event<'a, T>> for Events<T> {
    fn extend<I: IntoIterator<Item = Event<'a, T>>>(&mut self, events: I) {
        for event in events {
            let Event { kind, time, body, position, response, other, normal, cells, .. } = event;
            let cells = cells.store(&mut self.log.cells);
            let record = Record { time, body, other, kind, normal, response, position, cells };
            self.log.records.push(record);
            self.tags.push([event.tag, event.other_tag]);
        }
    }
}

impl<'a, T> FromIterator<Event<'a, T>> for Events<T> {
    fn from_iter<I: IntoIterator<Item = Event<'a, T>>>(events: I) -> Self {
        let mut all = Self::new();
        all.extend(events);
        all
    }
}

impl<T> Default for Events<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> core::hash::Hash for Events<T> {
    fn hash<H: core::hash::Hasher>(&self, _: &mut H) {}
}

impl<T: Copy + fmt::Debug> fmt::Debug for Events<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl<'a, T: Copy> IntoIterator for &'a Events<T> {
    type Item = Event<'a, T>;
    type IntoIter = EventIter<'a, T>;

    fn into_iter(self) -> EventIter<'a, T> {
        self.iter()
    }
}

/// The iterator of [`Events`].
#[derive(Clone)]
pub struct EventIter<'a, T> {
    rest: iter::Zip<slice::Iter<'a, Record>, slice::Iter<'a, [T; 2]>>,
    cells: &'a [Cell],
}

impl<'a, T: Copy> Iterator for EventIter<'a, T> {
    type Item = Event<'a, T>;

    #[inline]
    fn next(&mut self) -> Option<Event<'a, T>> {
        let (record, &[tag, other_tag]) = self.rest.next()?;
        let Record { kind, time, body, position, response, other, normal, cells } = *record;
        let cells = self.cells.get(cells[0] as usize..cells[1] as usize).unwrap_or_default();
        let cells = CellList::borrowed(cells);
        Some(Event { kind, time, body, tag, position, response, other, other_tag, normal, cells })
    }

    /// Takes constant time.
    fn nth(&mut self, skipped: usize) -> Option<Event<'a, T>> {
        if let Some(last) = skipped.checked_sub(1) {
            self.rest.nth(last);
        }
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rest.size_hint()
    }
}

impl<T: Copy> ExactSizeIterator for EventIter<'_, T> {}

/// An [`Event`] without its tags. The fields stand in the order that events are sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Record {
    pub(crate) time: Time,
    pub(crate) body: BodyId,
    pub(crate) other: Id,
    pub(crate) kind: EventKind,
    pub(crate) normal: Normal,
    pub(crate) response: Response,
    pub(crate) position: Vec2,
    /// The event's cells are this range of [`Log::cells`].
    pub(crate) cells: [u32; 2],
}

impl Record {
    /// Makes a hit with the response `Slide` and no cells. Callers change the fields in which their event
    /// differs.
    #[inline(always)]
    pub(crate) fn hit(time: Time, body: BodyId, position: Vec2, other: Id, normal: Normal) -> Self {
        let (kind, response) = (EventKind::Hit, Response::Slide);
        Self { time, body, other, kind, normal, response, position, cells: [0; 2] }
    }

    /// An `Enter` or an `Exit`, with no cells.
    pub(crate) fn crossing(
        kind: EventKind,
        time: Time,
        body: BodyId,
        position: Vec2,
        other: Id,
    ) -> Self {
        Self {
            kind,
            response: Response::Cross,
            ..Self::hit(time, body, position, other, Normal::NONE)
        }
    }
}

/// Events as the passes write them, in any order and with no tags.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Log {
    pub(crate) records: Vec<Record>,
    pub(crate) cells: Vec<Cell>,
}

impl Log {
    pub(crate) fn clear(&mut self) {
        self.records.clear();
        self.cells.clear();
    }

    /// Adds a copy of every event of another log.
    #[inline]
    pub(crate) fn append(&mut self, other: &Self) {
        let offset = self.cells.len() as u32;
        self.cells.extend_from_slice(&other.cells);
        let moved = |record: &Record| Record {
            cells: record.cells.both(|place| place + offset),
            ..*record
        };
        self.records.extend(other.records.iter().map(moved));
    }

    /// Adds a copy of an event of another log.
    #[inline]
    pub(crate) fn copy(&mut self, record: &Record, from: &Self) {
        let cells = CellList::borrowed(from.cells_of(record)).store(&mut self.cells);
        self.records.push(Record { cells, ..*record });
    }

    /// Adds an event with these cells, which may come in any order and more than once.
    #[inline]
    pub(crate) fn push(&mut self, record: Record, cells: impl Iterator<Item = Cell>) {
        self.records.push(Record { cells: [self.cells.len() as u32; 2], ..record });
        cells.for_each(|cell| self.add_cell(cell));
    }

    /// Adds a cell to the last event, in its place, unless the event has it already.
    #[inline]
    pub(crate) fn add_cell(&mut self, cell: Cell) {
        let Some(Record { cells: [start, end], .. }) = self.records.last_mut() else { return };
        let own = &self.cells[*start as usize..];
        if own.last().is_none_or(|last| *last < cell) {
            self.cells.push(cell);
        } else if let Err(place) = own.binary_search(&cell) {
            self.cells.insert(*start as usize + place, cell);
        }
        *end = self.cells.len() as u32;
    }

    pub(crate) fn cells_of(&self, record: &Record) -> &[Cell] {
        &self.cells[record.cells[0] as usize..record.cells[1] as usize]
    }
}
