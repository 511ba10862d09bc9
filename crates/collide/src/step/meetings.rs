//! Picks the candidate pairs that may still meet once the stops at time 0 have been passed on.

use alloc::vec::Vec;

use super::clip::Slides;
use super::pairs::{Candidates, Kind, kind};
use super::rows::{Coupled, Course, Row};
use super::table::Table;
use crate::geometry::Bounds;
use crate::math::{Both, between, stays_away, xy};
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
        let most = candidates.plain.len() + candidates.mixed.len();
        self.links.resize(most, [0; 2]);
        self.busy.resize(most, 0);
        let (links, busy) = (self.links.as_mut_slice(), self.busy.as_mut_slice());
        let (mut link_count, mut busy_count) = (0, 0);
        // Each pair is written, and then kept or overwritten, with no branch.
        let mut add = |pair: [u32; 2], is_link: bool, is_busy: bool| {
            (links[link_count], busy[busy_count]) = (pair, pair[0]);
            link_count += usize::from(is_link);
            busy_count += usize::from(is_link & (is_busy | !space.short_cuts.are_on()));
        };
        for &pair in &candidates.plain {
            let both = pair.both(|row| &rows[row as usize]);
            add(pair, may_meet(both), is_busy(both));
        }
        for &pair in &candidates.mixed {
            add(pair, true, is_busy(pair.both(|row| &rows[row as usize])));
        }
        self.links.truncate(link_count);
        self.busy.truncate(busy_count);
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
    let are_coupled =
        a.coupled > Coupled::No && b.coupled > Coupled::No && a.bounds.touches(b.bounds);
    let ways = Bounds::ORIGIN.sweep(a.kept).sweep(b.kept.both(|part| -part));
    are_coupled | a.bounds.zone(b.bounds).overlaps(ways)
}

/// Whether something may happen between two bodies, even if no third one comes into it.
#[inline(always)]
fn is_busy([a, b]: [&Row; 2]) -> bool {
    let are_bent = !(a.is_straight() & b.is_straight());
    if a.coupled == Coupled::No && b.coupled == Coupled::No {
        let way = xy(|k| a.kept[k] - b.kept[k]);
        return are_bent | a.bounds.zone(b.bounds).overlaps(Bounds::ORIGIN.sweep(way));
    }
    // A body that the solver would start with its whole move has some speed between that and `kept`.
    let speeds = |row: &Row| {
        Bounds::around(row.kept, if row.coupled > Coupled::No { row.delta } else { row.kept })
    };
    let [own, theirs] = [speeds(a), speeds(b)];
    let ways = theirs.zone(own).union(Bounds::ORIGIN);
    let may_hit = a.bounds.zone(b.bounds).overlaps(ways);
    are_bent || (may_hit && !(a.is_round() && b.is_round() && circles_miss(a, b)))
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
