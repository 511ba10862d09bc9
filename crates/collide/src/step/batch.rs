use core::mem;
use core::ops::Range;

use crate::geometry::Bounds;

const SIZE: usize = 256;
const CHUNK: usize = 4;

/// Pairs of rows that wait to be tested. How many neighbours a row has, and which of them it touches,
/// is as good as random. Working on many pairs at once takes no branch on either.
pub(super) struct Batch<'a, V> {
    pairs: [[u32; 2]; SIZE + CHUNK],
    count: usize,
    /// The pairs from long runs, which are known to touch.
    found: [[u32; 2]; SIZE],
    found_count: usize,
    reaches: &'a [Bounds],
    /// By how much two reaches have to overlap to count as touching.
    depth: i32,
    /// This is given the pairs that touch, and says whether it wants more.
    visit: V,
    pub(super) is_refused: bool,
}

impl<'a, V: FnMut(&[[u32; 2]]) -> bool> Batch<'a, V> {
    pub(super) fn new(reaches: &'a [Bounds], depth: i32, visit: V) -> Self {
        Self {
            pairs: [[0; 2]; _],
            count: 0,
            found: [[0; 2]; _],
            found_count: 0,
            reaches,
            depth,
            visit,
            is_refused: false,
        }
    }

    /// Pairs one row with each of a run. It writes a whole chunk, and keeps what it needs of that.
    #[inline(always)]
    pub(super) fn add(&mut self, row: u32, run: Range<u32>) {
        let (count, length) = (self.count % SIZE, (run.end - run.start) as usize);
        if length > CHUNK {
            return self.test_run(row, run);
        }
        self.pairs[count..count + CHUNK]
            .copy_from_slice(&[0, 1, 2, 3].map(|n| [row, run.start + n]));
        self.count = count + length;
        if self.count >= SIZE {
            self.test();
        }
    }

    /// Visits the pairs whose reaches touch, and forgets all.
    #[inline(never)]
    pub(super) fn test(&mut self) {
        let (pairs, mut touching) = (&mut self.pairs, 0);
        for place in 0..mem::take(&mut self.count).min(pairs.len()) {
            let pair @ [a, b] = pairs[place];
            let reach = self.reaches[a as usize].grow([-self.depth; 2]);
            pairs[touching] = pair;
            touching += touch(reach, &self.reaches[b as usize]);
        }
        self.is_refused |= !(self.visit)(&pairs[..touching]);
        self.is_refused |= !(self.visit)(&self.found[..mem::take(&mut self.found_count)]);
    }

    /// A long run is quicker to test where it is.
    #[inline(never)]
    fn test_run(&mut self, row: u32, run: Range<u32>) {
        let (reach, mut other) = (self.reaches[row as usize].grow([-self.depth; 2]), run.start);
        for block in self.reaches[run.start as usize..run.end as usize].chunks(SIZE) {
            if self.found_count + block.len() > SIZE {
                self.test();
            }
            let mut count = self.found_count;
            for theirs in block {
                self.found[count % SIZE] = [row, other];
                (count, other) = (count + touch(reach, theirs), other + 1);
            }
            self.found_count = count;
        }
    }
}

/// This is 1 if two boxes touch, and else 0. It takes the signs of four differences at once.
#[inline(always)]
fn touch(a: Bounds, b: &Bounds) -> usize {
    let signs = (a.max[0] - b.min[0])
        | (a.max[1] - b.min[1])
        | (b.max[0] - a.min[0])
        | (b.max[1] - a.min[1]);
    (!signs as u32 >> 31) as usize
}
