//! One axis of a [`Quad`](super::Quad), and the table of what its four cells allow.
//!
//! ```text
//!    ■→ │      ■─┼→     ■■■      ←┼─■      │ ←■
//!    stays    reaches   across   reaches   stays
//! ```

use core::hint::select_unpredictable as select;

use crate::geometry::Bounds;
use crate::model::Cells;
use crate::store::Sides;

/// The longest cell that a quad is made of, in subpixels. Larger ones would make its range too wide to search.
pub(super) const LONGEST: i32 = 64 * 256;

#[derive(Clone, Copy)]
pub(super) struct Lane {
    /// The lower of the two columns or rows.
    pub(super) first: u32,
    delta: i32,
    size: i32,
    /// The displacements at which the body is flush with the line: below it, and above it.
    below: i32,
    above: i32,
}

impl Lane {
    /// This is `None` unless both cells are in the grid, either could hold the body, and the move stays in them.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn new(grid: &Cells, axis: usize, bounds: Bounds, delta: i32) -> Option<Self> {
        let (size, low, high) = (grid.size[axis], bounds.min[axis], bounds.max[axis]);
        let inside = select(delta < 0, high - 1 - size, low);
        let (first, rest) = grid.split(axis, inside - grid.origin[axis]);
        if first >= grid.count[axis] as u32 - 1 || grid.overhang[axis] != 0 || size > LONGEST {
            return None;
        }
        let line = inside - rest as i32 + size;
        let (below, above) = (line - high, line - low);
        let is_within = high - low <= size && (above - size..=below + size).contains(&delta);
        is_within.then_some(Self { first, delta, size, below, above })
    }

    /// The number of the body's [`Stance`], which is its place in the picture above.
    #[inline(always)]
    fn stance(&self) -> usize {
        let Self { delta, below, above, .. } = *self;
        let is_past = [delta.max(0) > below, below < 0, above <= 0, above <= delta.min(0)];
        is_past.into_iter().map(usize::from).sum()
    }

    /// Whether the body would have some way to go to a side on this axis.
    #[inline(always)]
    pub(super) fn arrives(&self) -> bool {
        (self.below != 0) & (self.above != 0)
    }

    /// The range and the end that a rule gives, unless the body is not beside its side when it hits that.
    /// For that, it has to overlap a tile by `grip`. The hit is at the start, unless the body `arrives`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn follow(self, rule: &Rule, grip: i32, arrives: bool) -> Option<([i32; 2], i32)> {
        let Self { delta, size, below, above, .. } = self;
        let places = [above - size, below, below + grip, above - grip, above, below + size, delta];
        let [low, high, end] = [rule.low, rule.high, rule.end].map(|place| places[place as usize]);
        let hit = select(arrives, end, 0);
        (low <= hit.min(0) && hit.max(0) <= high).then_some(([low, high], end))
    }
}

/// A displacement on one axis.
#[derive(Clone, Copy)]
enum Place {
    /// The body is at the start of the lower cell.
    Lowest,
    /// It is flush with the line, below it.
    Below,
    /// It reaches over the line just enough to be beside the higher cell, or the lower.
    GripsHigher,
    GripsLower,
    /// It is flush with the line, above it.
    Above,
    /// It is at the end of the higher cell.
    Highest,
    /// It has made all of its move.
    Delta,
}

/// On one axis, the ends of a quad's range, and the end of its move.
#[derive(Clone, Copy)]
pub(super) struct Rule {
    low: Place,
    high: Place,
    end: Place,
}

const STANCES: usize = 5;

/// The sides that stop a move and the rule for each axis, unless the body is inside a tile or may hit
/// the corner of one. The bits of `solid` are the four cells in reading order, the highest bit first.
#[inline(always)]
pub(super) fn rules(solid: usize, x: &Lane, y: &Lane) -> Option<&'static (Sides, [Rule; 2])> {
    static TABLE: [Option<(Sides, [Rule; 2])>; 16 * STANCES * STANCES] = {
        let (mut table, mut case) = ([None; _], 0);
        while case < table.len() {
            let (x, y) = (Stance::new(0, case / 16 % STANCES), Stance::new(1, case / 16 / STANCES));
            table[case] = decide(case as u8 % 16, x, y);
            case += 1;
        }
        table
    };
    TABLE[(y.stance() * STANCES + x.stance()) * 16 + solid].as_ref()
}

const fn decide(solid: u8, x: Stance, y: Stance) -> Option<(Sides, [Rule; 2])> {
    let (x_side, y_side) = (x.side(y, solid), y.side(x, solid));
    let (x, y) = (x.stopped_by(x_side), y.stopped_by(y_side));
    if solid & x.swept & y.swept != 0 {
        return None;
    }
    let x = x.widened(solid & y.swept);
    let y = y.widened(solid & x.swept);
    Some((Sides::stopping([x.stop, y.stop]), [x.rule(y_side), y.rule(x_side)]))
}

/// Where a body is against the line on one axis, as sets of cells.
#[derive(Clone, Copy)]
struct Stance {
    /// The cells below the line, and above it.
    halves: [u8; 2],
    /// The cells that the body starts in, and all that it may get to.
    start: u8,
    swept: u8,
    /// The sign of the move if a side stops it, and else 0.
    stop: i32,
}

impl Stance {
    const fn new(axis: usize, stance: usize) -> Self {
        let halves @ [lower, higher] = [[0b1010, 0b0101], [0b1100, 0b0011]][axis];
        let start = [lower, lower, 0b1111, higher, higher][stance];
        let swept = [lower, 0b1111, 0b1111, 0b1111, higher][stance];
        Self { halves, start, swept, stop: 0 }
    }

    /// The solid cells past the line, if the move reaches one that is straight ahead of the body.
    const fn side(self, other: Self, solid: u8) -> u8 {
        let ahead = solid & self.swept & !self.start;
        if ahead & other.start != 0 { ahead } else { 0 }
    }

    const fn stopped_by(self, side: u8) -> Self {
        let stop = if self.start == self.halves[0] { 1 } else { -1 };
        if side == 0 { self } else { Self { swept: self.start, stop, ..self } }
    }

    /// A body that stays on its side of the line may cross it later, if none of these cells is past it.
    const fn widened(self, solid: u8) -> Self {
        if solid & !self.swept == 0 { Self { swept: 0b1111, ..self } } else { self }
    }

    /// The body has to stay in the cells that it sweeps, and beside the other axis's side.
    const fn rule(self, other_side: u8) -> Rule {
        let [lower, higher] = self.halves;
        let low = match (self.swept & lower, other_side & lower) {
            (0, _) => Place::Above,
            (_, 0) if other_side != 0 => Place::GripsHigher,
            _ => Place::Lowest,
        };
        let high = match (self.swept & higher, other_side & higher) {
            (0, _) => Place::Below,
            (_, 0) if other_side != 0 => Place::GripsLower,
            _ => Place::Highest,
        };
        let end = [Place::Above, Place::Delta, Place::Below][(self.stop + 1) as usize];
        Rule { low, high, end }
    }
}
