//! Tiled maps, with their tilesets and templates.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| jostle_fuzz::use_map(&jostle_fuzz::folder(input), 1));
