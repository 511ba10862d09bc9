//! One crate of the last release, as `build.rs` has unpacked it.

// The release's code cannot change, so its warnings are of no use.
#![allow(warnings)]

include!(concat!(env!("OUT_DIR"), "/lib.rs"));
