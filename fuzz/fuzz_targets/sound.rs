//! WAV and Ogg Vorbis files. `read_sound` keeps every file for good, so the private modules behind
//! it are built in here.

#![no_main]
#![allow(dead_code)]

use jostle::AssetErrorKind;

#[path = "../../crates/jostle/src/sound"]
mod sound {
    mod decode;
    mod file;

    type Frame = [f32; 2];

    pub fn play(bytes: &[u8]) {
        let Ok(packets) = decode::any(bytes) else { return };
        let packets = Box::into_raw(Box::new(packets));
        // SAFETY: the frames, which borrow the packets, are dropped before those are.
        unsafe {
            let frames = file::Recording::play(&*packets, true, Some(100)).into_iter().flatten();
            assert!(frames.take(50_000).flatten().all(f32::is_finite));
            drop(Box::from_raw(packets));
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| sound::play(input));
