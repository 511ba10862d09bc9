//! Counts the heap.

use std::alloc::System;
use std::hint::black_box;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The bytes of Rust's heap that a value holds once it is built.
pub fn held_by<T>(build: impl FnOnce() -> T) -> usize {
    let region = Region::new(HEAP);
    let _value = black_box(build());
    let change = region.change();
    change.bytes_allocated - change.bytes_deallocated
}
