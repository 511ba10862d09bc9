//! The switch that turns every short cut off, and a count of how often each is taken.
//!
//! The solver alone defines what a move does. With the short cuts off, it gets every body and every
//! pair, and every search looks at everything. The tests compare that with the usual way. Without
//! the feature `_testing`, the switch is always on and costs nothing.

#[cfg(feature = "_testing")]
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A way to get a result without the solver, or without a full search.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ShortCut {
    /// A single move stayed in its tile cache, and no other body was near.
    LoneMove,
    /// A move stayed in its tile cache.
    TileCache,
    /// A quad of four cells told how a move goes.
    Quad,
    /// The slide kernel made a move.
    Slide,
    /// A plain box was held back by one that it is flush behind.
    Propagate,
    /// An island was solved apart from the rest.
    Island,
    /// An island was given too few pairs at first, and had to be solved again.
    Merge,
    /// A ray or a cast box found its tile by grid traversal.
    Traverse,
}

#[cfg(not(feature = "_testing"))]
#[derive(Clone, Default)]
pub(crate) struct ShortCuts {}

#[cfg(not(feature = "_testing"))]
impl ShortCuts {
    #[inline(always)]
    pub(crate) fn are_on(&self) -> bool {
        true
    }

    #[inline(always)]
    pub(crate) fn count(&self, _: ShortCut, _: impl FnOnce() -> usize) {}
}

#[cfg(feature = "_testing")]
#[derive(Default)]
pub(crate) struct ShortCuts {
    pub(crate) are_off: bool,
    counts: [AtomicUsize; 8],
}

#[cfg(feature = "_testing")]
impl ShortCuts {
    pub(crate) fn are_on(&self) -> bool {
        !self.are_off
    }

    pub(crate) fn count(&self, short_cut: ShortCut, times: impl FnOnce() -> usize) {
        self.counts[short_cut as usize].fetch_add(times(), Relaxed);
    }

    /// The name of each short cut, and how often it was taken.
    pub(crate) fn counts(&self) -> impl Iterator<Item = (alloc::string::String, usize)> {
        use ShortCut::*;
        [LoneMove, TileCache, Quad, Slide, Propagate, Island, Merge, Traverse]
            .map(|it| (alloc::format!("{it:?}"), self.counts[it as usize].load(Relaxed)))
            .into_iter()
    }
}

/// A clone keeps the switch, and counts from zero.
#[cfg(feature = "_testing")]
impl Clone for ShortCuts {
    fn clone(&self) -> Self {
        Self { are_off: self.are_off, ..Self::default() }
    }
}
