//! A hash of a game's state that is the same on every platform.

use core::hash::{Hash, Hasher};

/// The hash of a value, the same on every CPU and in the browser.
///
/// Lengths and enum tags count as 64 bits everywhere. A list of `usize` is the one thing that
/// still differs in the browser, because the standard library hashes it as raw memory: keep lists
/// of indices as `u32`.
pub fn state_hash(state: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = StateHasher(0);
    state.hash(&mut hasher);
    hasher.finish()
}

/// Scrambles 64 bits, one to one, so that each bit of the result depends on all of them.
/// The constants are those of SplitMix64.
const fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// 2⁶⁴ divided by the golden ratio: an odd number whose multiples spread evenly.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// Replays store these hashes, so the arithmetic may never change.
struct StateHasher(u64);

/// Takes each of these integer types as one 64-bit word.
macro_rules! widen {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(&mut self, value: $type) {
            self.write_u64(value as u64);
        }
    )*};
}

impl Hasher for StateHasher {
    widen!(write_u8: u8, write_u16: u16, write_u32: u32, write_usize: usize, write_isize: isize);

    /// Each step is one to one, so a change in a single word always changes the hash.
    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(29) ^ word).wrapping_add(1).wrapping_mul(GOLDEN);
    }

    fn write_u128(&mut self, value: u128) {
        self.write(&value.to_le_bytes());
    }

    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            self.write_u64(u64::from_le_bytes(word));
        }
        self.write_u64(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
    }

    fn finish(&self) -> u64 {
        scramble(self.0)
    }
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeSet;
    use alloc::vec;

    use super::*;

    #[test]
    fn the_hash_never_changes() {
        let state = (7_u8, -3_i32, Some("gem"), vec![1_u16, 2, 3, 4, 5], usize::from(9_u8), true);
        assert_eq!(state_hash(&state), 0x8beb_7c00_b48a_0141);
    }

    #[test]
    fn a_word_sized_number_counts_as_64_bits() {
        assert_eq!(state_hash(&5_usize), state_hash(&5_u64));
        assert_eq!(state_hash(&-5_isize), state_hash(&-5_i64));
    }

    #[test]
    fn states_that_are_nearly_alike_get_different_hashes() {
        let points = (0..300_i32).flat_map(|x| (0..300_i32).map(move |y| state_hash(&(x, y))));
        let zeros = (0..100).map(|length| state_hash(&vec![0_u8; length]));
        assert_eq!(points.collect::<BTreeSet<_>>().len(), 300 * 300);
        assert_eq!(zeros.collect::<BTreeSet<_>>().len(), 100);
    }
}
