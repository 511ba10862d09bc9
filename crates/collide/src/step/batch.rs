use core::ops::Range;

use crate::geometry::Bounds;

/// Pairs of rows that wait to be tested. How many neighbours a row has, and which of them it touches,
/// is as good as random. Working on many pairs at once takes no branch on either.
pub(super) struct Batch {
    rows: [[u32; Self::SIZE + Self::CHUNK]; 2],
    count: usize,
    /// By how much two reaches have to overlap to count as touching.
    depth: i32,
}

impl Batch {
    const SIZE: usize = 256;
    const CHUNK: usize = 4;

    pub(super) fn new(depth: i32) -> Self {
        Self { rows: [[0; _]; 2], count: 0, depth }
    }

    /// Pairs one row with each of a run. It writes whole chunks, and keeps what it needs of them.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        row: u32,
        mut run: Range<u32>,
        reaches: &[Bounds],
        visit: &mut impl FnMut(u32, u32),
    ) {
        loop {
            let (count, left) = (self.count % Self::SIZE, (run.end - run.start) as usize);
            self.rows[0][count..count + Self::CHUNK].fill(row);
            self.rows[1][count..count + Self::CHUNK]
                .copy_from_slice(&[0, 1, 2, 3].map(|n| run.start + n));
            self.count = count + left.min(Self::CHUNK);
            if self.count >= Self::SIZE {
                self.test(reaches, visit);
            }
            if left <= Self::CHUNK {
                return;
            }
            run.start += Self::CHUNK as u32;
        }
    }

    /// Visits the pairs whose reaches touch, and forgets all.
    #[inline(never)]
    pub(super) fn test(&mut self, reaches: &[Bounds], visit: &mut impl FnMut(u32, u32)) {
        let ([firsts, seconds], mut touching) = (&mut self.rows, 0);
        for pair in 0..core::mem::take(&mut self.count).min(firsts.len()) {
            let [a, b] = [reaches[firsts[pair] as usize], reaches[seconds[pair] as usize]];
            (firsts[touching], seconds[touching]) = (firsts[pair], seconds[pair]);
            touching += usize::from(a.grow([-self.depth; 2]).touches(b));
        }
        firsts.iter().zip(seconds).take(touching).for_each(|(&a, &mut b)| visit(a, b));
    }
}
