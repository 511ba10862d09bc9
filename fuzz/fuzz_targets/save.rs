//! Saved data. Its reader is private to the engine, so its module is built in here.

#![no_main]

#[allow(dead_code)]
#[path = "../../crates/jostle/src/save.rs"]
mod save;

use save::{Save, Saved};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Some(saved) = Saved::from_bytes(input) {
        saved.get(Save::<u32>::new("best", 1));
        saved.get(Save::<Vec<(String, i64)>>::new("scores", 1));
        assert!(Saved::from_bytes(&saved.to_bytes()).is_some());
    }
});
