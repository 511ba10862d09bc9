//! Aseprite files, their JSON export, and PNGs cut into a grid.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(sheet) = jostle::SheetFile::read_grid("map", jostle_fuzz::folder(input), [8, 8]) {
        sheet.to_sheet();
        sheet.hitbox(sheet.frames().len() - 1);
    }
});
