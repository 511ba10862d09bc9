//! Replays. One that opens must survive being written and read again.

#![no_main]

use jostle::Replay;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(replay) = Replay::from_bytes(input) {
        let again = Replay::from_bytes(&replay.to_bytes()).expect("what is written can be read");
        assert!(again.inputs() == replay.inputs());
    }
});
