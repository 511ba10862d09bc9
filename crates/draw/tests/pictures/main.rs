//! Whole scenes, compared with the reference pictures beside this file.
//!
//! After a change that is meant, look at the new picture that a failure names, and copy it here.

mod scenes;

use std::io::Cursor;
use std::path::Path;

use jostle_draw::Image;

fn decode(png: &[u8]) -> Option<Vec<u8>> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().ok()?;
    let mut bytes = vec![0; reader.output_buffer_size()?];
    reader.next_frame(&mut bytes).ok().map(|_| bytes)
}

fn save(image: &Image, path: &Path) {
    let file = std::fs::File::create(path).unwrap();
    let mut encoder = png::Encoder::new(file, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(image.bytes()).unwrap();
}

#[test]
fn each_scene_is_drawn_as_its_reference_picture() {
    let mut changed = Vec::new();
    for (name, draw, png) in scenes::ALL {
        let image = draw();
        if decode(png).as_deref() != Some(image.bytes()) {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
            save(&image, &path);
            changed.push(path);
        }
    }
    assert!(changed.is_empty(), "these differ from their references: {changed:?}");
}
