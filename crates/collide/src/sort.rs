//! Sorting with little code, for a browser.
//!
//! `sort_unstable` adds about 1 kB to a game's download for each type and key that it is used with,
//! and the standard library's heap a fifth of that. Lists of plain integers and of events are many,
//! and share their code, so they need none of this.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::mem;

const IS_WEB: bool = cfg!(target_family = "wasm");

/// Sorts in place. Items that compare as equal must be interchangeable, so that all targets agree.
#[inline]
pub(crate) fn sort<T: Ord>(list: &mut Vec<T>) {
    if IS_WEB {
        *list = BinaryHeap::from(mem::take(list)).into_sorted_vec();
    } else {
        list.sort_unstable();
    }
}

/// The same, by a key that is quicker to compare. A list in order must be in the key's order too.
#[inline]
pub(crate) fn sort_by_key<T: Ord, K: Ord>(list: &mut Vec<T>, key: impl FnMut(&T) -> K) {
    if IS_WEB { sort(list) } else { list.sort_unstable_by_key(key) }
}
