//! Seeded random numbers.

use std::ops::Range;

use jostle_collide::{Angle, Fx, Vec2};
use serde::{Deserialize, Serialize};

use crate::state_hash;

/// A stream of random numbers that follows from its seed, the same on every platform and in every
/// release. It is SplitMix64.
///
/// Give the rules one stream and the effects another. Then a new spark does not change where the
/// next enemy appears.
///
/// ```
/// # use jostle::Rng;
/// let mut rules = Rng::new(7);
/// let mut effects = rules.stream("effects");
/// assert!((1..7).contains(&rules.range(1..7)));
/// assert!(effects.pick(&["spark", "smoke"]).is_some());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rng(u64);

impl Rng {
    /// The stream of this seed.
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Another stream, which follows from this one's state and a name. This one is not changed.
    #[must_use]
    pub fn stream(&self, name: &str) -> Self {
        Self(state_hash(&(self.0, name)))
    }

    /// 64 random bits, such as a seed for something else.
    pub const fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }

    /// A whole number from `range.start` up to, but not, `range.end`. An empty range gives its start.
    pub fn range(&mut self, range: Range<i32>) -> i32 {
        let count = if range.is_empty() { 0 } else { range.end.abs_diff(range.start) };
        range.start.wrapping_add_unsigned(self.below(count.into()) as u32)
    }

    /// Like [`range`](Self::range), with fractions.
    pub fn between(&mut self, range: Range<Fx>) -> Fx {
        Fx::from_raw(self.range(range.start.raw()..range.end.raw()))
    }

    /// True, on average, `times` in `out_of`.
    pub fn chance(&mut self, times: u32, out_of: u32) -> bool {
        self.below(out_of.into()) < times.into()
    }

    /// A vector of length 1, in any direction.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(Angle::turns(self.range(0..4096), 4096), 1)
    }

    /// One of `items`, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u64) as usize)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(count)) >> 64) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_of_a_seed_never_change() {
        let mut rng = Rng::new(0);
        assert_eq!([rng.bits(), rng.bits()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }

    #[test]
    fn a_range_is_covered_evenly_and_never_left() {
        let mut rng = Rng::new(1);
        let mut counts = [0_u32; 6];
        (0..6000).for_each(|_| counts[(rng.range(-3..3) + 3) as usize] += 1);
        assert!(counts.iter().all(|count| count.abs_diff(1000) < 100), "{counts:?}");
        assert_eq!(rng.range(5..5), 5);
        assert!((0..100).any(|_| rng.range(i32::MIN..i32::MAX) > 0));
    }

    #[test]
    fn streams_differ_by_name_and_leave_their_parent_alone() {
        let rng = Rng::new(1);
        assert_ne!(rng.stream("rules").bits(), rng.stream("effects").bits());
        assert_eq!(rng, Rng::new(1));
    }

    #[test]
    fn a_shuffle_reaches_every_order() {
        let mut rng = Rng::new(1);
        let shuffled = |_| {
            let mut items = [1, 2, 3];
            rng.shuffle(&mut items);
            items
        };
        assert_eq!((0..100).map(shuffled).collect::<std::collections::BTreeSet<_>>().len(), 6);
    }
}
