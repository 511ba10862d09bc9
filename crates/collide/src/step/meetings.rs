//! Picks the candidate pairs that may still meet once the stops at time 0 have been passed on.

use alloc::vec::Vec;

use super::clip::Slides;
use super::pairs::{Candidates, Kind, kind};
use super::rows::{Coupled, Course, Row};
use super::table::Table;
use crate::geometry::Bounds;
use crate::math::{Both, between, stays_away};
use crate::store::Space;

/// The meetings among the candidates of one part.
#[derive(Default)]
pub(super) struct Meetings {
    /// The rows of two bodies that may meet. A body that needs the solver by itself is paired with itself.
    pub(super) links: Vec<[u32; 2]>,
    /// A row of each link in which something is expected to happen.
    pub(super) busy: Vec<u32>,
}

impl Meetings {
    /// Lists the candidates that may still meet.
    #[inline(never)]
    pub(super) fn find(
        &mut self,
        space: &Space,
        rows: &[Row],
        candidates: &Candidates,
        slides: &Slides,
    ) {
        self.links.resize(candidates.plain.len(), [0; 2]);
        let mut count = 0;
        for &pair in &candidates.plain {
            self.links[count] = pair;
            count += usize::from(may_meet(pair.both(|row| &rows[row as usize])));
        }
        self.links.truncate(count);
        self.links.extend(&candidates.mixed);

        self.busy.resize(self.links.len(), 0);
        let mut count = 0;
        for &pair in &self.links {
            self.busy[count] = pair[0];
            count += usize::from(
                is_busy(pair.both(|row| &rows[row as usize])) | !space.short_cuts.are_on(),
            );
        }
        self.busy.truncate(count);
        for slide in &slides.list {
            // What the kernel found on the way does not hold for a body that a flush one has slowed.
            let row = &rows[slide.row as usize];
            if row.course == Course::Unknown
                || (row.course == Course::Bent && row.kept != slide.kept)
            {
                self.links.push([slide.row; 2]);
                self.busy.push(slide.row);
            }
        }
    }
}

/// Whether two plain boxes have to be solved together, if either is solved.
#[inline(always)]
fn may_meet([a, b]: [&Row; 2]) -> bool {
    let are_coupled = (a.coupled.min(b.coupled) > Coupled::No) & a.bounds.touches(b.bounds);
    a.bounds.sweep(a.kept).overlaps(b.bounds.sweep(b.kept)) | are_coupled
}

/// Whether something may happen between two bodies, even if no third one comes into it.
#[inline(always)]
fn is_busy([a, b]: [&Row; 2]) -> bool {
    // A body that the solver would start with its whole move has some speed between that and `kept`.
    let speeds = |row: &Row| {
        Bounds::around(row.kept, if row.coupled > Coupled::No { row.delta } else { row.kept })
    };
    let [own, theirs] = [speeds(a), speeds(b)];
    let ways = theirs.zone(own).union(Bounds::ORIGIN);
    let may_hit = a.bounds.zone(b.bounds).overlaps(ways);
    !(a.is_straight() & b.is_straight())
        | (may_hit && !(a.is_round() && b.is_round() && circles_miss(a, b)))
}

/// Whether two circles that go straight on stay more than a subpixel apart.
#[inline]
fn circles_miss(a: &Row, b: &Row) -> bool {
    let [own, theirs] = [a.hull(), b.hull()];
    let offset = between(own.position().raw(), theirs.position().raw());
    stays_away(offset, between(b.kept, a.kept), own.radius + theirs.radius + 1)
}

/// Whether [`Meetings::find`] has linked two rows that block each other.
pub(super) fn is_linked(space: &Space, table: &Table, rows: &[Row], pair: [u32; 2]) -> bool {
    let [a, b] = pair.both(|row| table.reaches[row as usize]);
    a.touches(b)
        && match kind(space, table, rows, pair) {
            Kind::Plain => may_meet(pair.both(|row| &rows[row as usize])),
            kind => kind == Kind::Mixed,
        }
}
