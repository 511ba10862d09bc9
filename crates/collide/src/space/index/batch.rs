use core::ops::Range;

use super::Entry;

/// Pairs of entries that wait to be tested. How many neighbours an entry has, and which of them it
/// touches, is as good as random. Working on many at once takes no branch on either.
pub(super) struct Batch {
    places: [[u32; Self::SIZE + Self::CHUNK]; 2],
    count: usize,
}

impl Batch {
    const SIZE: usize = 256;
    const CHUNK: usize = 4;

    pub(super) fn new() -> Self {
        Self { places: [[0; _]; 2], count: 0 }
    }

    /// Pairs one place with each of a run. It writes whole chunks, and keeps what it needs of them.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        place: u32,
        mut run: Range<u32>,
        entries: &[Entry],
        visit: &mut impl FnMut(&Entry, &Entry),
    ) {
        loop {
            let (count, left) = (self.count % Self::SIZE, (run.end - run.start) as usize);
            self.places[0][count..count + Self::CHUNK].fill(place);
            self.places[1][count..count + Self::CHUNK]
                .copy_from_slice(&[0, 1, 2, 3].map(|n| run.start + n));
            self.count = count + left.min(Self::CHUNK);
            if self.count >= Self::SIZE {
                self.test(entries, visit);
            }
            if left <= Self::CHUNK {
                return;
            }
            run.start += Self::CHUNK as u32;
        }
    }

    /// Visits the slots of the pairs that touch, and forgets all.
    #[inline(never)]
    pub(super) fn test(&mut self, entries: &[Entry], visit: &mut impl FnMut(&Entry, &Entry)) {
        let ([firsts, seconds], mut touching) = (&mut self.places, 0);
        for pair in 0..core::mem::take(&mut self.count).min(firsts.len()) {
            let [a, b] = [&entries[firsts[pair] as usize], &entries[seconds[pair] as usize]];
            (firsts[touching], seconds[touching]) = (firsts[pair], seconds[pair]);
            touching += usize::from(a.bounds.touches(b.bounds));
        }
        firsts
            .iter()
            .zip(seconds)
            .take(touching)
            .for_each(|(&a, &mut b)| visit(&entries[a as usize], &entries[b as usize]));
    }
}
