//! BMFont in its three syntaxes, and TrueType.

#![no_main]

use jostle::*;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let files = jostle_fuzz::folder(input);
    for font in [read_bmfont("map", &files), read_truetype("map", &files, 9)].iter().flatten() {
        let both = Font::builtin().fallback(font);
        for font in [font, &both] {
            let pen = Pen::new(Color::WHITE).font(font).scale(3).centered().wrap(20);
            _ = pen.measure("LT +/\n猫");
            Canvas::new(32, 32).text("LT +/\n猫", Vec2::px(16, 0), pen);
        }
    }
});
