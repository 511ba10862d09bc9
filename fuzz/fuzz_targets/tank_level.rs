//! Tank levels. One that is read must start and play, in both games.

#![no_main]

use jostle::{Run, Start};
use jostle_tanks::Tanks;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let start = Start::new(0).map("level", String::from_utf8_lossy(input));
    for game in [Tanks::reboot(&start), Tanks::zero_day(&start)] {
        match game {
            Ok(game) => Run::new(game).keys("up+a:10 left:10").expect("the script is valid"),
            Err(error) => assert!(error.to_string().starts_with("level: line "), "{error}"),
        }
    }
});
