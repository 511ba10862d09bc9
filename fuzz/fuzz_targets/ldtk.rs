//! LDtk projects, with their external levels.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let files = jostle_fuzz::folder(input);
    (1..=2).for_each(|level| jostle_fuzz::use_map(&files, level));
});
