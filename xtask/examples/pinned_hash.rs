//! The collision crate's pinned simulation and the drawing crate's reference pictures, as a program
//! for targets that have no test harness. It fails unless the hash and the pixels are the pinned ones.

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
#[path = "../../crates/draw/tests/pictures/scenes.rs"]
mod scenes;
#[path = "../../crates/collide/tests/world/state.rs"]
mod state;

fn main() {
    assert_eq!(state::long_mixed_run(), state::PINNED);
    for (name, draw, png) in scenes::ALL {
        assert!(jostle_assets::read_png(name, png) == Ok(draw()), "{name} is drawn otherwise");
    }
}
