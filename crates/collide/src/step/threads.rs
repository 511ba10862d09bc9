//! Runs the parts of a pass, on threads if the feature `parallel` is on.
//!
//! No result depends on how the work is split: parts share nothing that they write, and what they
//! give back is either merged in a fixed order or sorted.

use alloc::vec::Vec;
use core::ops::Range;

/// How many parts a step of so many bodies is split into.
#[cfg(feature = "parallel")]
pub(super) fn parts(bodies: usize) -> usize {
    /// Fewer bodies than this are not worth waking a thread for. Tests split small worlds too.
    const PER_PART: usize = if cfg!(feature = "_testing") { 8 } else { 4_000 };
    const MOST: usize = 16;
    if bodies < 2 * PER_PART {
        1
    } else {
        rayon::current_num_threads().min(bodies / PER_PART).min(MOST)
    }
}

#[cfg(not(feature = "parallel"))]
pub(super) fn parts(_: usize) -> usize {
    1
}

/// Does `work` on each part.
#[cfg(feature = "parallel")]
pub(super) fn each<P: Send>(
    mut parts: impl ExactSizeIterator<Item = P> + Send,
    work: &(impl Fn(P) + Sync),
) {
    match parts.next() {
        Some(last) if parts.len() == 0 => work(last),
        Some(first) => _ = rayon::join(|| work(first), || each(parts, work)),
        None => {}
    }
}

#[cfg(not(feature = "parallel"))]
#[inline(always)]
pub(super) fn each<P>(parts: impl ExactSizeIterator<Item = P>, work: &impl Fn(P)) {
    parts.for_each(work);
}

/// Adds to `list` what `make` makes of each of `sources`, in order.
#[inline(always)]
pub(super) fn extend<S: Sync, V: Send>(
    list: &mut Vec<V>,
    sources: &[S],
    parts: usize,
    make: impl Fn(&S) -> V + Send + Sync,
) {
    match parts {
        #[cfg(feature = "parallel")]
        2.. => {
            use rayon::prelude::*;
            list.par_extend(sources.par_iter().with_min_len(sources.len() / parts).map(make));
        }
        _ => list.extend(sources.iter().map(make)),
    }
}

/// The first `count` of a list of buffers. The list never shrinks, so the others keep their memory.
pub(super) fn first<B: Default>(buffers: &mut Vec<B>, count: usize) -> &mut [B] {
    buffers.resize_with(buffers.len().max(count), B::default);
    &mut buffers[..count]
}

/// Splits `0..length` into so many ranges of about one size.
pub(super) fn ranges(length: usize, parts: usize) -> impl ExactSizeIterator<Item = Range<usize>> {
    let size = length.div_ceil(parts);
    (0..parts).map(move |part| length.min(part * size)..length.min((part + 1) * size))
}

/// Splits a list as [`ranges`] does, and gives each part with the place where it starts.
pub(super) fn split<V>(
    mut list: &mut [V],
    parts: usize,
) -> impl ExactSizeIterator<Item = (usize, &mut [V])> {
    ranges(list.len(), parts)
        .map(move |range| (range.start, list.split_off_mut(..range.len()).unwrap_or_default()))
}
