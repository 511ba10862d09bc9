//! What the fuzz targets share: several files in one input, and using whatever was read.

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use jostle::*;

/// Files by name. The first is the one to open.
pub type Folder = Vec<(String, Vec<u8>)>;

/// A line `=== name` starts the next file. The first is called `map`.
const DIVIDER: &[u8] = b"\n=== ";

/// Eight tiles of 8×8 px, the first of them clear. Every folder has it, as `map.png`.
static TILESET: LazyLock<Vec<u8>> = LazyLock::new(|| {
    write_png(&Image::from_fn(32, 16, |x, y| Color::WHITE.alpha((x / 8 + y / 8) as u8 * 60)))
});

/// Splits an input into files. One with no content becomes a PNG.
pub fn folder(mut input: &[u8]) -> Folder {
    let (mut files, mut name) = (Folder::new(), String::from("map"));
    while let Some(end) = input.windows(DIVIDER.len()).position(|bytes| bytes == DIVIDER) {
        files.push((name, input[..end].into()));
        let mut parts = input[end + DIVIDER.len()..].splitn(2, |&byte| byte == b'\n');
        name = String::from_utf8_lossy(parts.next().unwrap_or_default()).into();
        input = parts.next().unwrap_or_default();
    }
    files.extend([(name, input.into()), ("map.png".into(), Vec::new())]);
    for (_, bytes) in files[1..].iter_mut().filter(|(_, bytes)| bytes.is_empty()) {
        bytes.clone_from(&TILESET);
    }
    files
}

/// Packs files into a ZIP, so that the fuzzer need not get past its checksums.
pub fn zipped(files: &[(String, Vec<u8>)]) -> Folder {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in files {
        if zip.start_file(name, stored).is_ok() {
            zip.write_all(bytes).expect("memory can be written");
        }
    }
    vec![("map".into(), zip.finish().expect("memory can be written").into_inner())]
}

/// Reads the first file as a map, and does with it what `check`, `render` and `play` do.
pub fn use_map(files: &Folder, level: u32) {
    let Ok(map) = MapOptions::new().level(level).read(&files[0].0, files) else { return };
    let mut level: Level = Level::new(&map);
    let mut screen = Canvas::new(64, 64);
    screen.set_origin(map.bounds().position());
    level.draw(&mut screen, 1_000);
    level.draw_overlay(&mut screen, 1_000);
    _ = level.set_cell(0, [0, 0], 1);
    level.draw(&mut screen, 2_000);
    level.draw_layer(&mut screen, 0, 2_000);

    // Work that grows with a map's area is no fault, and would only slow the search.
    let [width, height] = map.bounds().size().floor();
    if width.max(height) <= 512 {
        map.report();
        let is_small = |object: &&Object| object.bounds().w.max(object.bounds().h) <= Fx::px(512);
        map.objects().iter().filter(is_small).take(8).for_each(|it| _ = map.object_picture(it));
        map.render(RenderOptions::new().hitboxes(true)).expect("it is within the limits");
        let size = map.tile_size() / 2;
        if let Some(start) = level.start_place(size, Movement::Walk) {
            let hero = level.world.add_body(Movement::Walk.body(start));
            level
                .world
                .move_body(hero.expect("a start is valid"), Vec2::px(70, 45))
                .expect("it moves");
        }
    }
}

/// Reads the first file as a world, draws it, and goes through its first maps.
pub fn use_world(files: &Folder) {
    let Ok(world) = MapWorld::read(&files[0].0, files) else { return };
    let mut level: Level = Level::in_world(&world, world.start());
    let [width, height] = level.bounds().size().floor();
    let is_small = |map: &Map| map.bounds().w.max(map.bounds().h) <= Fx::px(512);
    if width.max(height) <= 512 && world.maps().iter().all(is_small) {
        _ = world.render(RenderOptions::new().hitboxes(true));
    }
    for map in world.maps().iter().take(4) {
        _ = level.set_cell(0, [0, 0], 1);
        level.enter(map);
        let corner = map.bounds().position();
        let mut screen = Canvas::new(64, 64);
        screen.set_origin(corner - Vec2::px(32, 32));
        level.draw(&mut screen, 1_000);
        level.draw_overlay(&mut screen, 1_000);
        let hero = level.world.add_body(Movement::Walk.body(Rect::at(corner, Vec2::px(1, 1))));
        let moved = level.world.move_body(hero.expect("it is on the map"), Vec2::px(70, 45));
        let end = moved.expect("it moves").position;
        level.beyond(end);
    }
}
