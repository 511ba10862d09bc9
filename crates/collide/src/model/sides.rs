use crate::Normal;
use crate::math::{Both, xy};

/// The sides of tiles that stop a move: at most one on each axis.
/// There is a bit for each of [`Self::NORMALS`], which it gives in that order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sides(u8);

impl Sides {
    pub(crate) const NONE: Self = Self(0);

    /// In the order that events are sorted by.
    pub(crate) const NORMALS: [Normal; 4] = [Normal::LEFT, Normal::UP, Normal::DOWN, Normal::RIGHT];
    /// On each axis, the bit that stops a move toward lower coordinates, and toward higher ones.
    const BITS: [[u8; 2]; 2] = [[8, 1], [4, 2]];

    /// Those that stop a move with these signs.
    pub(crate) const fn stopping([x, y]: [i32; 2]) -> Self {
        const fn bit(axis: usize, sign: i32) -> u8 {
            if sign == 0 { 0 } else { Sides::BITS[axis][(sign > 0) as usize] }
        }
        Self(bit(0, x) | bit(1, y))
    }

    /// The places in [`Self::NORMALS`] of the first side and of the last, and how many there are.
    #[inline(always)]
    pub(crate) fn numbers(self) -> ([u32; 2], usize) {
        // Two bits for each of the 16 sets.
        const FIRST: u32 = 0b00_01_00_10_00_01_00_11_00_01_00_10_00_01_00_00;
        const LAST: u32 = 0b11_11_11_11_11_11_11_11_10_10_10_10_01_01_00_00;
        ([FIRST, LAST].both(|places| places >> (2 * self.0) & 3), self.len())
    }

    /// For each axis, all ones, or 0 if it is stopped.
    #[inline(always)]
    pub(crate) fn free(self) -> [i8; 2] {
        xy(|k| i8::from(self.0 & (Self::BITS[k][0] | Self::BITS[k][1]) != 0) - 1)
    }
}

impl Iterator for Sides {
    type Item = Normal;

    #[inline(always)]
    fn next(&mut self) -> Option<Normal> {
        let bits = core::num::NonZero::new(self.0)?;
        self.0 &= self.0 - 1;
        Some(Self::NORMALS[bits.trailing_zeros() as usize % 4])
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = usize::from(self.0 != 0) + usize::from(self.0 & self.0.wrapping_sub(1) != 0);
        (count, Some(count))
    }
}

impl ExactSizeIterator for Sides {}
