//! The collision crate's pinned simulation, as a program for targets that have no test harness.
//! It fails unless the hash is the pinned one.

#![allow(
    dead_code,
    unused_imports,
    unexpected_cfgs,
    reason = "the modules are another crate's tests"
)]

#[path = "../../crates/collide/tests/world/exact.rs"]
mod exact;
#[path = "../../crates/collide/tests/world/rooms.rs"]
mod rooms;
#[path = "../../crates/collide/tests/world/state.rs"]
mod state;

fn main() {
    assert_eq!(state::long_mixed_run(), state::PINNED);
}
