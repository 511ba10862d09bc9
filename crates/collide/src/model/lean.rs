//! The most common move of all: a box that stays within two by two cells, and meets nothing but
//! the sides of full tiles. Mostly it is flush with those already.
//!
//! On each axis, one line of the grid runs between the four cells. Where the box is against those
//! two lines, and which of the cells block, decide the move. So the answer is in a table.

use core::hint::select_unpredictable as select;

use super::{CellList, Cells, Sides};
use crate::geometry::{Bounds, Hull};
use crate::limits::MAX_LENGTH;
use crate::math::xy;
use crate::{Cell, Groups, Normal};

/// All the moves of a box, one after another, that lean on the same sides and meet nothing else.
#[derive(Clone, Copy)]
pub(crate) struct Leeway {
    pub(crate) sides: Sides,
    /// On a free axis, the places where the box's low edge may end. On one that the sides stop,
    /// the moves that point into them.
    pub(crate) range: Bounds,
    /// If not zero, the box is not yet flush with one of the sides: this way on that axis comes first.
    pub(crate) gap: [i32; 2],
}

/// Where a box is against the line on one axis, and where it goes. [`Lane::new`] counts these.
///
/// ```text
///   0, 1      3         4         5         6         7         8
///   ■ │       ■→│        ■│→      ■■■      ←│■        │←■      │ ■
///   stays    crosses    flush    across    flush    crosses    stays
/// ```
const STANCES: usize = 9;

/// The bits of the four cells that are before the line on each axis, and after it.
const HALVES: [[u8; 2]; 2] = [[0b0101, 0b1010], [0b0011, 0b1100]];

/// An end of a [`Leeway::range`].
#[derive(Clone, Copy)]
enum End {
    /// The box is at the start of the first cell, or at the end of the second.
    First,
    Last,
    /// It is flush with the line, on this side of it.
    Before,
    After,
    /// It reaches over the line just enough to lean on a tile there, from this side.
    JustOver,
    JustBack,
    /// The shortest and the longest move toward higher coordinates, and toward lower ones.
    StepOn,
    LeapOn,
    StepBack,
    LeapBack,
}

/// The answer for the stance on y, the stance on x, and the cells that block.
/// `None` if the box is inside a tile, or meets one by its corner or after both axes have moved on.
static ANSWERS: [Option<Answer>; STANCES * STANCES * 16] = {
    let mut answers = [None; STANCES * STANCES * 16];
    let mut case = 0;
    while case < answers.len() {
        let (x, y) = (Stance::new(0, case / 16 % STANCES), Stance::new(1, case / 16 / STANCES));
        let solid = case as u8 % 16;
        answers[case] = match (
            answer(x, y, solid),
            answer(x.arrived(), y, solid),
            answer(x, y.arrived(), solid),
        ) {
            (Some(answer), ..) => Some(answer),
            (_, Some(answer), _) => Some(Answer { arrives: [-1, 0], ..answer }),
            (.., Some(answer)) => Some(Answer { arrives: [0, -1], ..answer }),
            _ => None,
        };
        case += 1;
    }
    answers
};

#[derive(Clone, Copy)]
struct Answer {
    sides: Sides,
    ends: [[End; 2]; 2],
    /// All ones on an axis that has yet to come up to its side.
    arrives: [i8; 2],
}

const fn answer(x: Stance, y: Stance, solid: u8) -> Option<Answer> {
    let (wall_x, wall_y) = (x.wall(y, solid), y.wall(x, solid));
    if solid & x.swept(wall_x) & y.swept(wall_y) != 0 {
        return None;
    }
    let x = x.widen(solid & y.swept(wall_y));
    let y = y.widen(solid & x.swept(wall_x));
    let sides = Sides::stopping([x.sign * (wall_x != 0) as i32, y.sign * (wall_y != 0) as i32]);
    Some(Answer { sides, ends: [x.ends(wall_x, wall_y), y.ends(wall_y, wall_x)], arrives: [0; 2] })
}

/// What a stance means, in bits of cells.
#[derive(Clone, Copy)]
struct Stance {
    halves: [u8; 2],
    /// Those that the box starts in, and those that it would go on into.
    start: u8,
    next: u8,
    /// The sign of its move if it is flush with the line, or else 0.
    sign: i32,
}

impl Stance {
    const fn new(axis: usize, number: usize) -> Self {
        let halves @ [before, after] = HALVES[axis];
        let (start, next, sign) = match number {
            3 => (before, after, 0),
            4 => (before, after, 1),
            5 => (before | after, 0, 0),
            6 => (after, before, -1),
            7 => (after, before, 0),
            8 => (after, 0, 0),
            _ => (before, 0, 0),
        };
        Self { halves, start, next, sign }
    }

    /// The same, once a box that would cross the line has come up to it.
    const fn arrived(self) -> Self {
        let sign = if self.next == self.halves[1] { 1 } else { -1 };
        if self.next == 0 { self } else { Self { sign, ..self } }
    }

    /// The cells of the wall that stops this axis at once, if there is one.
    const fn wall(self, other: Self, solid: u8) -> u8 {
        if self.sign != 0 && solid & self.next & other.start != 0 { solid & self.next } else { 0 }
    }

    /// A box that stays on its side of the line may cross it later, if none of these is beyond it.
    const fn widen(self, solid: u8) -> Self {
        let beyond = (self.halves[0] | self.halves[1]) & !self.start;
        if solid & beyond == 0 { Self { next: beyond, ..self } } else { self }
    }

    const fn swept(self, wall: u8) -> u8 {
        if wall == 0 { self.start | self.next } else { self.start }
    }

    /// Along a free axis, the box must stay in the cells that it sweeps, and beside the other's wall.
    const fn ends(self, wall: u8, other_wall: u8) -> [End; 2] {
        if wall != 0 {
            let on = self.sign > 0;
            return if on { [End::StepOn, End::LeapOn] } else { [End::LeapBack, End::StepBack] };
        }
        let ([before, after], swept) = (self.halves, self.swept(0));
        let low = match (swept & before, other_wall & before) {
            (0, _) => End::After,
            (_, 0) if other_wall != 0 => End::JustOver,
            _ => End::First,
        };
        let high = match (swept & after, other_wall & after) {
            (0, _) => End::Before,
            (_, 0) if other_wall != 0 => End::JustBack,
            _ => End::Last,
        };
        [low, high]
    }
}

/// One axis of a move.
struct Lane {
    /// The first of the two columns or rows.
    first: usize,
    stance: usize,
    /// The way to the line, if the box would cross it.
    gap: i32,
    /// The value of each [`End`].
    ends: [i32; 10],
}

impl Lane {
    #[inline(always)]
    fn new(grid: &Cells, axis: usize, Hull { bounds, radius }: Hull, wish: i32) -> Option<Self> {
        let (size, low, high) = (grid.size[axis], bounds.min[axis], bounds.max[axis]);
        let (near, far) = (low + wish.min(0), high + wish.max(0));
        // The two cells are the one that the box's back is in, and the one ahead of that.
        let step = select(wish < 0, high - 1 - size, low);
        let (first, rest) = grid.split(axis, step - grid.origin[axis]);
        let line = step.wrapping_sub(rest as i32).wrapping_add(size);
        if first >= grid.count[axis] as u32 - 1 || (far > line + size) | (near < line - size) {
            return None;
        }
        // The edges that have come up to the line or passed it. Each test is the sign of a difference.
        let passed = |edge: i32| ((line - edge) as u32 >> 31) as usize;
        let edges = passed(high + 1) + passed(high) + passed(low + 1) + passed(low);
        let stance = edges + 3 * passed(far) + passed(near + 1);
        let (before, leap) = (line - (high - low), MAX_LENGTH.raw());
        let (least, most) = (line - size, before + size);
        let grip = radius.max(1);
        let (over, back) = (least.max(before + grip), most.min(line - grip));
        let ends = [least, most, before, line, over, back, 1, leap, -1, -leap];
        Some(Self { first: first as usize, stance, gap: line - select(wish < 0, low, high), ends })
    }
}

impl Cells {
    /// The sides that a sliding body hits at once, if the rest of its move is then sure to be free.
    /// It slides along tiles in the `blocking` groups, but for those in the `turning` ones.
    #[inline(always)]
    pub(crate) fn lean(
        &self,
        hull: Hull,
        wish: [i32; 2],
        [blocking, turning]: [Groups; 2],
    ) -> Option<Leeway> {
        let lanes = [Lane::new(self, 0, hull, wish[0])?, Lane::new(self, 1, hull, wish[1])?];
        let columns = self.count[0] as u32 as usize;
        let kinds = &self.kinds[lanes[1].first * columns + lanes[0].first..][..columns + 2];
        let (mut solid, mut all, blocks) = (0, [Groups::NONE; 2], self.all_blocks());
        for kind in [kinds[columns + 1], kinds[columns], kinds[1], kinds[0]] {
            let [groups, shaped] = blocks.get(usize::from(kind)).copied().unwrap_or_default();
            solid = 2 * solid + usize::from(groups.intersects(blocking));
            all = [all[0] | groups, all[1] | shaped];
        }
        if (all[0] & turning) | (all[1] & blocking) != Groups::NONE {
            return None;
        }
        let Answer { sides, ends, arrives } =
            ANSWERS[(lanes[1].stance * STANCES + lanes[0].stance) * 16 + solid]?;
        let [min, max] = xy(|end| xy(|k| lanes[k].ends[ends[k][end] as usize]));
        let gap = xy(|k| lanes[k].gap & i32::from(arrives[k]));
        let is_held =
            hull.radius == 0 || (gap == [0; 2] && self.holds_circle(hull, sides, blocking));
        is_held.then_some(Leeway { sides, range: Bounds { min, max }, gap })
    }

    /// A circle leans as its box does, if there is a tile beside its centre.
    #[inline(never)]
    fn holds_circle(&self, hull: Hull, mut sides: Sides, blocking: Groups) -> bool {
        sides.all(|normal| {
            let cell = self.leant_on(hull, normal, blocking)[0];
            self.blocks(cell.kind)[0].intersects(blocking)
        })
    }

    /// The cells that a body hit on one of the sides that [`Self::lean`] gave.
    #[inline(always)]
    pub(crate) fn leant_on(
        &self,
        Hull { bounds, radius }: Hull,
        normal: Normal,
        blocking: Groups,
    ) -> CellList<'static> {
        // The first and the last step along the side, just outside the box. A circle touches a point.
        let inset = (radius - 1).max(0);
        let [columns, rows] = xy(|k| {
            let sign = normal.0[k] >> 30;
            let inset = select(sign == 0, inset, 0);
            let [low, high] = [bounds.min[k] - sign + inset, bounds.max[k] - 1 - sign - inset];
            let ends = [select(sign < 0, high, low), select(sign > 0, low, high)];
            xy(|end| self.split(k, ends[end] - self.origin[k]).0 as i32)
        });
        let cells = xy(|end| {
            let (column, row) = (columns[end], rows[end]);
            let kind = self.kinds.get((row * self.count[0] + column) as u32 as usize);
            Cell { column, row, kind: kind.copied().unwrap_or_default() }
        });
        let [first, last] = xy(|end| self.blocks(cells[end].kind)[0].intersects(blocking));
        let differ = (columns[0] != columns[1]) | (rows[0] != rows[1]);
        CellList::few([cells[usize::from(!first)], cells[1]], 1 + u8::from(first & last & differ))
    }
}
