//! Measures how the time and memory to open a map grow with its size.
//!
//!     cargo run --release -p jostle-assets --example scale

use std::io::Write;
use std::time::{Duration, Instant};

use base64::Engine;
use flate2::write::ZlibEncoder;
use jostle_assets::{Level, Map, write_png};
use jostle_draw::{Canvas, Color, Image};

/// The second has ten times the cells of the first.
const SIDES: [u32; 2] = [648, 2_048];
const LAYERS: [&str; 4] = ["ground", "paths", "collision", "overlay"];
const ROUNDS: usize = 5;

/// Makes the file of a map with so many cells a side.
type Maker = fn(u32) -> String;

fn main() {
    println!("| Format | File | Time | Peak memory | Against a tenth of the cells |");
    println!("| --- | --- | --- | --- | --- |");
    let formats: [(_, Maker); 4] = [
        ("Tiled, zlib", tiled_zlib),
        ("Tiled, CSV", tiled_csv),
        ("Tiled, JSON", tiled_json),
        ("Pyxel Edit, text", pyxel_text),
    ];
    for (name, make) in formats {
        let [(_, small_time, small_peak), (file, time, peak)] =
            SIDES.map(|side| measure(&make(side)));
        let (times, peaks) = (time.div_duration_f64(small_time), peak as f64 / small_peak as f64);
        let (file, ms, peak) = (file >> 20, time.as_millis(), peak >> 20);
        println!(
            "| {name} | {file} MiB | {ms} ms | {peak} MiB | time ×{times:.1}, memory ×{peaks:.1} |"
        );
    }
}

/// The file's size, and the best time and the peak memory from its bytes to the first frame.
fn measure(map: &str) -> (usize, Duration, u64) {
    let tileset = write_png(&Image::filled(256, 256, Color::WHITE));
    let open = || {
        let files = [("map", map.as_bytes()), ("map.png", &tileset)];
        let level: Level = Level::new(&Map::read("map", files).expect("the map is valid"));
        level.draw(&mut Canvas::new(320, 180), 0);
    };
    let time = |_| {
        let start = Instant::now();
        open();
        start.elapsed()
    };
    let best = (0..ROUNDS).map(time).min().unwrap_or_default();
    (map.len(), best, allocation_counter::measure(open).bytes_max)
}

/// Tiled's numbers for a layer: a full one at the bottom, and a quarter full above it.
fn gids(side: u32, layer: &str) -> impl Iterator<Item = u32> {
    let salt = layer.len() as u32;
    (0..side * side).map(move |index| {
        let mixed = (index + salt).wrapping_mul(0x9E37_79B1);
        let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x9E37_79B1);
        if layer == LAYERS[0] || mixed >> 30 == 0 { 1 + (mixed >> 16) % 256 } else { 0 }
    })
}

fn list(numbers: impl Iterator<Item = impl ToString>) -> String {
    let mut list: String = numbers.map(|number| number.to_string() + ",").collect();
    list.pop();
    list
}

fn tmx(side: u32, data: impl Fn(&str) -> String) -> String {
    let layers =
        LAYERS.map(|name| format!("<layer name='{name}'><data {}</data></layer>", data(name)));
    let tileset = "<tileset tilewidth='16' tileheight='16'><image source='map.png'/></tileset>";
    format!(
        "<map width='{side}' height='{side}' tilewidth='16' tileheight='16'>{tileset}{}</map>",
        layers.concat()
    )
}

fn tiled_csv(side: u32) -> String {
    tmx(side, |name| format!("encoding='csv'>{}", list(gids(side, name))))
}

fn tiled_zlib(side: u32) -> String {
    tmx(side, |name| {
        let mut zlib = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        let bytes: Vec<_> = gids(side, name).flat_map(u32::to_le_bytes).collect();
        let packed =
            zlib.write_all(&bytes).and_then(|()| zlib.finish()).expect("memory can be written");
        format!(
            "encoding='base64' compression='zlib'>{}",
            base64::prelude::BASE64_STANDARD.encode(packed)
        )
    })
}

fn tiled_json(side: u32) -> String {
    let layer = |name| {
        format!(r#"{{"type":"tilelayer","name":"{name}","data":[{}]}}"#, list(gids(side, name)))
    };
    let tileset = r#"{"image":"map.png","tilewidth":16,"tileheight":16}"#;
    let sizes = format!(r#""width":{side},"height":{side},"tilewidth":16,"tileheight":16"#);
    format!(r#"{{{sizes},"tilesets":[{tileset}],"layers":[{}]}}"#, LAYERS.map(layer).join(","))
}

fn pyxel_text(side: u32) -> String {
    let layer = |name| format!("layer\n{}\n", list(gids(side, name).map(|gid| i64::from(gid) - 1)));
    format!(
        "tileswide {side}\ntileshigh {side}\ntilewidth 16\ntileheight 16\n{}",
        LAYERS.map(layer).concat()
    )
}
