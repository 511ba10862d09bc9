//! Tank levels. One that is read must start and play, in both games.

#![no_main]

use jostle::{Run, Start};
use jostle_tanks::{Layout, Tanks};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    if let Err(error) = text.parse::<Layout>() {
        return drop(error.to_string());
    }
    // Starting a game reads its art, which is slow, so only some levels are played.
    if !input.iter().map(|&byte| usize::from(byte)).sum::<usize>().is_multiple_of(128) {
        return;
    }
    let start = Start::new(0).map("level", text);
    for game in [Tanks::reboot(&start), Tanks::zero_day(&start)] {
        let mut run = Run::new(game.expect("a level that is read starts"));
        run.keys("up+a:10 left:10").expect("the script is valid");
    }
});
