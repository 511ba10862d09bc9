//! Makers of small files.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use jostle_assets::*;
use jostle_collide::{Rect, Vec2};
use jostle_draw::{Color, Image};
use serde_json::{Value, json};

pub(crate) type Folder = Vec<(String, Vec<u8>)>;

/// A folder of files, from `name => content` pairs. The first is the map.
macro_rules! folder {
    ($($name:expr => $content:expr),* $(,)?) => {
        vec![$((String::from($name), AsRef::<[u8]>::as_ref(&$content).to_vec())),*]
    };
}
pub(crate) use folder;

pub(crate) fn try_read(files: &Folder) -> Result<Map, AssetError> {
    Map::read(&files[0].0, files)
}

#[track_caller]
pub(crate) fn read(files: &Folder) -> Map {
    try_read(files).unwrap_or_else(|error| panic!("{error}"))
}

#[derive(Debug)]
pub(crate) enum Asset {
    Map(Map),
    Sheet(SheetFile),
}

/// Reads a file as a map, or if it is none, as a sprite sheet.
pub(crate) fn read_any(path: impl AsRef<Path>, files: &impl Files) -> Result<Asset, AssetError> {
    match Map::read(&path, files) {
        Err(error) if error.kind() == AssetErrorKind::NotAMap => {
            SheetFile::read(path, files).map(Asset::Sheet)
        }
        map => map.map(Asset::Map),
    }
}

#[track_caller]
pub(crate) fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} are not all in: {message}");
}

#[track_caller]
pub(crate) fn assert_refused(files: &Folder, parts: &[&str]) {
    assert_says(read_any(&files[0].0, files).unwrap_err(), parts);
}

/// The colour of one pixel of a tile of [`tileset`]. No two are alike, so flips show.
pub(crate) fn ink(tile: u32, x: u32, y: u32) -> Color {
    Color::rgb(tile as u8 * 30, x as u8 * 30, y as u8 * 30)
}

/// Eight tiles of 8×8 px, in two rows. Tile 0 is clear.
pub(crate) fn tileset() -> Vec<u8> {
    write_png(&Image::from_fn(32, 16, |x, y| match y / 8 * 4 + x / 8 {
        0 => Color::CLEAR,
        tile => ink(tile, x % 8, y % 8),
    }))
}

pub(crate) fn plain_png(width: u32, height: u32, color: Color) -> Vec<u8> {
    write_png(&Image::filled(width, height, color))
}

/// The cells of rows such as `"1.2/..3"`: a digit is a tile, and a dot is empty.
pub(crate) fn cells(rows: &str) -> impl Iterator<Item = ([usize; 2], i32)> {
    rows.split('/').enumerate().flat_map(|(y, row)| {
        row.chars().enumerate().map(move |(x, c)| ([x, y], c.to_digit(10).map_or(-1, |d| d as i32)))
    })
}

fn size(rows: &str) -> [usize; 2] {
    cells(rows).last().unwrap().0.map(|last| last + 1)
}

/// A Pyxel Edit JSON export of these layers, given from the bottom up.
pub(crate) fn pyxel_json(layers: &[(&str, &str)]) -> String {
    let layer = |(name, rows): &(&str, &str)| {
        let cell = |([x, y], tile): ([usize; 2], i32)| json!({"x": x, "y": y, "tile": tile, "rot": 0, "flipX": false});
        json!({"name": name, "tiles": cells(rows).map(cell).collect::<Value>()})
    };
    let ([wide, high], layers) =
        (size(layers[0].1), Value::from_iter(layers.iter().rev().map(layer)));
    let map = json!({"tileswide": wide, "tileshigh": high, "tilewidth": 8, "tileheight": 8, "layers": layers});
    serde_json::to_string_pretty(&map).unwrap()
}

/// A Pyxel Edit export, with its tileset and a side file.
pub(crate) fn pyxel(layers: &[(&str, &str)], side_file: &str) -> Folder {
    folder!["m.json" => pyxel_json(layers), "m.png" => tileset(), "m.jostle.toml" => side_file]
}

pub(crate) fn tmx_layer(name: &str, rows: &str, inside: &str) -> String {
    let gids: Vec<_> = cells(rows).map(|(_, tile)| (tile + 1).to_string()).collect();
    format!(
        "<layer name='{name}'>{inside}<data encoding='csv'>\n{}\n</data></layer>\n",
        gids.join(",")
    )
}

/// A Tiled map of 4×2 cells. `tiles` goes inside its tileset.
pub(crate) fn tmx(tiles: &str, layers: &str) -> Folder {
    let map = format!(
        "<?xml version='1.0' encoding='UTF-8'?>
<map orientation='orthogonal' width='4' height='2' tilewidth='8' tileheight='8'>
<tileset firstgid='1' name='set' tilewidth='8' tileheight='8'><image source='art/set.png'/>{tiles}</tileset>
{layers}</map>"
    );
    folder!["m.tmx" => map, "art/set.png" => tileset()]
}

pub(crate) fn property(name: &str, value: &str) -> String {
    format!("<properties><property name='{name}' value='{value}'/></properties>")
}

/// The files, with some text of the first replaced.
#[track_caller]
pub(crate) fn edited(mut files: Folder, old: &str, new: &str) -> Folder {
    let text = String::from_utf8(files[0].1.clone()).unwrap();
    assert!(text.contains(old), "{old} is not in {text}");
    files[0].1 = text.replace(old, new).into();
    files
}

pub(crate) fn zip(entries: &Folder) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub(crate) fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub(crate) fn picture(map: &Map) -> Image {
    map.render(RenderOptions::new()).unwrap()
}

pub(crate) fn pixel(map: &Map, x: u32, y: u32) -> Color {
    picture(map).get(x, y).unwrap()
}

/// For the middle of each 8 px cell: `#` if it blocks everyone, `~` if only walkers, else `.`.
pub(crate) fn plan_of(level: &Level) -> String {
    let (origin, [width, height]) =
        (level.map().bounds().position(), level.map().bounds().size().floor());
    let sign = |x, y| match Movement::ALL
        .map(|m| level.is_free(Rect::px(x + 3, y + 3, 2, 2).translate(origin), m))
    {
        [true, true, true] => '.',
        [false, true, true] => '~',
        [false, false, false] => '#',
        _ => '?',
    };
    let row = |y| (0..width).step_by(8).map(|x| sign(x, y)).collect::<String>();
    (0..height).step_by(8).map(row).collect::<Vec<_>>().join("/")
}

pub(crate) fn plan(files: &Folder) -> String {
    plan_of(&Level::new(&read(files)))
}

/// Where a walker's box ends after one move.
pub(crate) fn walk(level: &Level, from: Rect, by: [i32; 2]) -> Vec2 {
    let mut world = level.world.clone();
    let body = world.add_body(Movement::Walk.body(from)).unwrap();
    world.move_body(body, Vec2::from(by)).unwrap().position
}

pub(crate) fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A file in `tests/data`.
pub(crate) fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// A map in `tests/data`: a file, or the `map.tmx` of a folder.
#[track_caller]
pub(crate) fn case(name: &str) -> Map {
    let path = if data(name).is_dir() { data(name).join("map.tmx") } else { data(name) };
    Map::load(path).unwrap_or_else(|error| panic!("{error}"))
}

/// The x at which a walker of 10 px stops, going right from a place.
pub(crate) fn stops_at(map: &Map, [x, y]: [i32; 2]) -> i32 {
    walk(&Level::new(map), Rect::px(x, y, 10, 10), [300, 0]).x.floor()
}
