use crate::Normal;
use crate::limits::MAX_LENGTH;
use crate::math::xy;

/// The sides of tiles that stop a move: at most one on each axis.
/// There is a bit for each of [`Self::NORMALS`], and iterating gives them in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sides(u8);

impl Sides {
    pub(crate) const NONE: Self = Self(0);

    /// The normals in the order that events are sorted by.
    pub(crate) const NORMALS: [Normal; 4] = [Normal::LEFT, Normal::UP, Normal::DOWN, Normal::RIGHT];
    /// On each axis, the bit that stops a move toward lower coordinates, and toward higher ones.
    const BITS: [[u8; 2]; 2] = [[8, 1], [4, 2]];

    /// The sides that stop a move with these signs.
    #[inline]
    pub(crate) const fn stopping([x, y]: [i32; 2]) -> Self {
        Self(
            Self::BITS[0][(x > 0) as usize] * (x != 0) as u8
                + Self::BITS[1][(y > 0) as usize] * (y != 0) as u8,
        )
    }

    /// On each axis, the sign of the moves that are stopped, or 0.
    #[cfg(feature = "_testing")]
    pub(crate) fn signs(self) -> [i32; 2] {
        xy(|k| {
            i32::from(self.0 & Self::BITS[k][1] != 0) - i32::from(self.0 & Self::BITS[k][0] != 0)
        })
    }

    /// On each axis that is stopped, the lowest of the moves that point into the side, and else 0.
    #[inline(always)]
    pub(crate) fn lowest_move(self) -> [i32; 2] {
        let has = |bit: u8| i32::from(self.0 & bit != 0);
        xy(|k| has(Self::BITS[k][1]) - has(Self::BITS[k][0]) * MAX_LENGTH.raw())
    }

    /// What is left of a move: 0 on each axis that is stopped.
    #[inline(always)]
    pub(crate) fn clip(self, delta: [i32; 2]) -> [i32; 2] {
        /// For each set of sides and each axis, all ones if the axis is free.
        static FREE: [[i32; 2]; 16] = {
            let (mut table, mut bits) = ([[0; 2]; 16], 0);
            while bits < 16 {
                table[bits] = [-((bits & 9 == 0) as i32), -((bits & 6 == 0) as i32)];
                bits += 1;
            }
            table
        };
        let free = FREE[usize::from(self.0 % 16)];
        xy(|k| delta[k] & free[k])
    }

    /// The places in [`Self::NORMALS`] of the first side and of the last, and how many sides there are.
    #[inline(always)]
    pub(crate) fn numbers(self) -> [u8; 3] {
        static TABLE: [[u8; 3]; 16] = {
            let (mut table, mut bits) = ([[0; 3]; 16], 1u8);
            while bits < 16 {
                table[bits as usize] =
                    [bits.trailing_zeros() as u8, bits.ilog2() as u8, bits.count_ones() as u8];
                bits += 1;
            }
            table
        };
        TABLE[usize::from(self.0 % 16)]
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
