//! The second pass: finds the bodies whose reaches touch, and sorts those pairs by what they are.

use alloc::vec::Vec;
use core::ops::Range;

use super::level::Level;
use super::rows::{Row, margin};
use super::soft::Pushes;
use super::table::Table;
use super::threads;
use crate::geometry::{Bounds, Moment, Motion};
use crate::math::{Both, cross};
use crate::store::{Flags, Relation, Space};
use crate::{Error, Response, limits};

/// The pairs that one part of the rows is in.
#[derive(Default)]
pub(super) struct Candidates {
    /// The rows of two plain boxes that slide along each other.
    pub(super) plain: Vec<[u32; 2]>,
    /// The rows of any other two bodies of which one blocks the other.
    pub(super) mixed: Vec<[u32; 2]>,
    /// The slots of two bodies of which one crosses the other.
    pub(super) crossings: Vec<[u32; 2]>,
    pub(super) pushes: Pushes,
}

/// What two bodies whose reaches touch are to each other.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Unrelated,
    Plain,
    Mixed,
    Crossing,
    Soft,
}

#[inline(never)]
pub(super) fn find(
    space: &Space,
    table: &Table,
    rows: &[Row],
    parts: &mut [Candidates],
) -> Result<(), Error> {
    let limit = limits::pairs(rows.len());
    let ranges = threads::ranges(rows.len(), parts.len());
    threads::each(parts.iter_mut().zip(ranges), &|(found, range)| {
        found.clear();
        for (number, level) in table.levels.iter().enumerate() {
            let own =
                level.rows.start.max(range.start as u32)..level.rows.end.min(range.end as u32);
            let others = table.levels.iter().enumerate();
            for (other_number, other) in
                others.filter(|(_, other)| level.interest(space).meets(other.interest(space)))
            {
                // Of two levels, the one with fewer rows searches the other.
                if other_number == number {
                    table.pairs(level, own.clone(), |pairs| {
                        pairs.iter().for_each(|&pair| found.add(space, table, rows, pair));
                        found.len() <= limit
                    });
                } else if (level.rows.len(), number) < (other.rows.len(), other_number) {
                    found.search(space, table, rows, own.clone(), other, limit);
                }
            }
        }
    });
    let count: usize = parts.iter().map(Candidates::len).sum();
    if count <= limit { Ok(()) } else { Err(Error::TooManyPairs { limit }) }
}

impl Candidates {
    fn clear(&mut self) {
        self.plain.clear();
        self.mixed.clear();
        self.crossings.clear();
        self.pushes.clear();
    }

    /// How many pairs count toward the limit. Any but a plain one can take four times the memory.
    #[inline(always)]
    fn len(&self) -> usize {
        self.plain.len() + 4 * (self.mixed.len() + self.crossings.len())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add(&mut self, space: &Space, table: &Table, rows: &[Row], pair: [u32; 2]) {
        match kind(space, table, rows, pair) {
            Kind::Plain => self.plain.push(pair),
            Kind::Mixed => self.mixed.push(pair),
            Kind::Crossing => self.crossings.push(pair.both(|row| rows[row as usize].slot)),
            Kind::Soft => self.pushes.add(rows, pair),
            Kind::Unrelated => {}
        }
    }

    /// Pairs each of these rows with those of another level. A long path is searched bit by bit.
    #[inline(never)]
    fn search(
        &mut self,
        space: &Space,
        table: &Table,
        rows: &[Row],
        own: Range<u32>,
        level: &Level,
        limit: usize,
    ) {
        for number in own {
            let row = &rows[number as usize];
            if self.len() > limit {
                return;
            } else if !row.is_long() {
                table.scan(level, table.reaches[number as usize], |other| {
                    self.add(space, table, rows, [number, other])
                });
                continue;
            }
            let (bounds, mut last) =
                (row.bounds.grow([margin(space, row.slot); 2]), None::<Bounds>);
            for (area, _) in
                Motion::straight(row.delta).stretches(bounds, Moment::START, Moment::END)
            {
                table.scan(level, area, |other| {
                    if last.is_none_or(|last| !last.touches(table.reaches[other as usize])) {
                        self.add(space, table, rows, [number, other]);
                    }
                });
                last = Some(area);
            }
        }
    }
}

/// What two rows are to each other, given that their reaches touch.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn kind(space: &Space, table: &Table, rows: &[Row], pair: [u32; 2]) -> Kind {
    let [a, b] = pair.both(|row| &rows[row as usize]);
    let both = |flag: Flags| a.flags.has(flag) & b.flags.has(flag);
    // Most pairs simply block each other, which their rows can tell without a look at their configs.
    if a.masks[0].intersects(b.masks[1])
        & b.masks[0].intersects(a.masks[1])
        & !(a.is_long() | b.is_long())
    {
        return if both(Flags::SOFT) {
            Kind::Soft
        } else if both(Flags::PLAIN) {
            Kind::Plain
        } else {
            Kind::Mixed
        };
    }
    kind_by_configs(space, table, rows, pair)
}

#[inline(never)]
fn kind_by_configs(space: &Space, table: &Table, rows: &[Row], pair: [u32; 2]) -> Kind {
    let [a, b] = pair.both(|row| &rows[row as usize]);
    let both = |flag: Flags| a.flags.has(flag) & b.flags.has(flag);
    let misses =
        |own: &Row, other: u32| own.is_long() && !passes(space, own, table.reaches[other as usize]);
    match space.relation([a.slot, b.slot]) {
        Relation::Ignoring => Kind::Unrelated,
        _ if misses(a, pair[1]) || misses(b, pair[0]) => Kind::Unrelated,
        Relation::Crossing => Kind::Crossing,
        Relation::Soft => Kind::Soft,
        Relation::Blocking([Response::Slide, Response::Slide]) if both(Flags::PLAIN) => Kind::Plain,
        Relation::Blocking(_) => Kind::Mixed,
    }
}

/// Whether a body that goes along the line of its velocity touches `area`.
fn passes(space: &Space, row: &Row, area: Bounds) -> bool {
    let Bounds { min, max } = row.bounds.grow([margin(space, row.slot); 2]).zone(area);
    let corners = [min, max, [min[0], max[1]], [max[0], min[1]]];
    let sides =
        corners.map(|corner| cross(space.state(row.slot).velocity.wide(), corner.both(i64::from)));
    sides.iter().any(|&side| side <= 0) && sides.iter().any(|&side| side >= 0)
}
