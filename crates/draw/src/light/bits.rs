//! One bit for each pixel of an area.

use crate::area::Area;

/// A set of pixels, as rows of 64-bit words. The lowest bit of a word is its leftmost pixel.
///
/// Each row ends in a spare bit, and there is a spare row above and below. So a pixel's
/// neighbours can be found without a test for the edge.
#[derive(Clone, Debug, Default)]
pub(super) struct Bits {
    pub(super) area: Area,
    /// The words in a row.
    stride: usize,
    words: Vec<u64>,
}

impl Bits {
    /// Makes it a set of all pixels of `area`, or of none.
    pub(super) fn reset(&mut self, area: Area, is_full: bool) {
        self.area = area;
        self.stride = (area.right - area.left) as usize / 64 + 1;
        self.words.clear();
        self.words.resize(self.stride * ((area.bottom - area.top) as usize + 2), 0);
        if is_full {
            self.insert(area);
        }
    }

    /// Adds the pixels of `area` that lie in the set's own.
    pub(super) fn insert(&mut self, area: Area) {
        let area = area.within(self.area);
        if area.is_empty() {
            return;
        }
        let end = (area.bottom - self.area.top + 1) as usize * self.stride;
        self.each_word(area.top, area.left, area.right, |words, stride, mut word, bits| {
            while word < end {
                words[word] |= bits;
                word += stride;
            }
        });
    }

    /// Removes part of a row, which must lie in the area and not be empty.
    #[inline(always)]
    pub(super) fn remove_run(&mut self, y: i32, left: i32, right: i32) {
        self.each_word(y, left, right, |words, _, word, bits| words[word] &= !bits);
    }

    /// Gives `change` all words, the stride, and the index and the bits of each word of a run.
    #[inline(always)]
    fn each_word(
        &mut self,
        y: i32,
        left: i32,
        right: i32,
        change: impl Fn(&mut [u64], usize, usize, u64),
    ) {
        let (first, last) = (self.bit(left, y), self.bit(right - 1, y));
        let (mut word, mut bits) = (first / 64, !0 << (first % 64));
        while word < last / 64 {
            change(&mut self.words, self.stride, word, bits);
            (word, bits) = (word + 1, !0);
        }
        change(&mut self.words, self.stride, word, bits & !0 >> (63 - last % 64));
    }

    /// Removes the pixels of a set over the same area.
    pub(super) fn remove(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(own, other)| *own &= !other);
    }

    /// Adds the pixels of `within` that lie beside or diagonally beside one of the set, `steps` times
    /// over. `spare` is only room to work in.
    pub(super) fn spread(&mut self, within: &Self, steps: u8, spare: &mut Self) {
        spare.reset(self.area, false);
        let (stride, count) = (self.stride, self.words.len() - 2 * self.stride);
        let within = &within.words[stride..][..count];
        for _ in 0..steps {
            let own = &self.words;
            let (before, at, after) = (&own[stride - 1..], &own[stride..], &own[stride + 1..]);
            let (before, at, after) = (&before[..count], &at[..count], &after[..count]);
            let (wide, mut i) = (&mut spare.words[stride..][..count], 0);
            while i < count {
                let beside = at[i] << 1 | before[i] >> 63 | at[i] >> 1 | after[i] << 63;
                wide[i] = at[i] | beside & within[i];
                i += 1;
            }
            let wide = &spare.words;
            let (above, at, below) = (&wide[..count], &wide[stride..], &wide[2 * stride..]);
            let (at, below) = (&at[..count], &below[..count]);
            let (own, mut i) = (&mut self.words[stride..][..count], 0);
            while i < count {
                own[i] = at[i] | (above[i] | below[i]) & within[i];
                i += 1;
            }
        }
    }

    /// Visits the start and the end of each unbroken run in a part of a row.
    #[inline(always)]
    pub(super) fn runs(&self, y: i32, mut left: i32, right: i32, mut visit: impl FnMut(i32, i32)) {
        loop {
            let start = self.seek(y, left, right, 0);
            if start >= right {
                return;
            }
            left = self.seek(y, start, right, !0);
            visit(start, left);
        }
    }

    /// The first column from `x` on whose bit differs from those of `skipped`, or else `right`.
    #[inline(always)]
    fn seek(&self, y: i32, mut x: i32, right: i32, skipped: u64) -> i32 {
        while x < right {
            let bit = self.bit(x, y);
            let rest = (self.words[bit / 64] ^ skipped) >> (bit % 64);
            if rest != 0 {
                return right.min(x + rest.trailing_zeros() as i32);
            }
            x += 64 - (bit % 64) as i32;
        }
        right
    }

    #[inline(always)]
    fn bit(&self, x: i32, y: i32) -> usize {
        (y - self.area.top + 1) as usize * self.stride * 64 + (x - self.area.left) as usize
    }
}
