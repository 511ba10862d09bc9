//! Pyxel Edit's three exports, and its document as a map and as a sprite sheet.

#![no_main]

use jostle::SheetFile;
use jostle_fuzz::{folder, use_map, zipped};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut files = folder(input);
    if files[0].1 == b"zip" {
        files = zipped(&files[1..]);
        _ = SheetFile::read("map", &files).map(|sheet| sheet.to_sheet());
    }
    use_map(&files, 1);
});
