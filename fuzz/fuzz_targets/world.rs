//! Tiled worlds and whole LDtk projects, with their maps and side files.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| jostle_fuzz::use_world(&jostle_fuzz::folder(input)));
