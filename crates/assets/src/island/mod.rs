//! Generated islands.

mod area;
mod furnish;
mod noise;
mod terrain;

use std::fmt::Write;
use std::ops::RangeInclusive;

use self::area::{Place, places};
use self::noise::Noise;
use self::terrain::Terrain;
use crate::{AssetError, Map};

/// A cell's width and height, in pixels.
const TILE: i32 = 16;

/// The layers, from bottom to top.
#[derive(Clone, Copy)]
enum Stratum {
    Ground,
    Grass,
    Meadow,
    Paths,
    Cliffs,
    Decoration,
    Obstacles,
    Overlay,
    Overlay2,
}

const LAYER_NAMES: [&str; 9] = [
    "ground",
    "grass",
    "meadow",
    "paths",
    "cliffs",
    "decoration",
    "obstacles",
    "overlay",
    "overlay2",
];

/// An island made from a seed: sea, shores, woods and plateaus, with objects of the classes
/// `start`, `gem`, `slime`, `bat` and `crate`. Every gem can be reached by one hero or another.
///
/// It is drawn with a tileset that is laid out like Wander's. A seed
/// gives the same island on every platform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Island {
    size: [i32; 2],
    layers: [Vec<Option<u32>>; LAYER_NAMES.len()],
    objects: Vec<(&'static str, Place)>,
}

impl Island {
    /// How many cells wide or high an island can be.
    pub const SIDES: RangeInclusive<u32> = 12..=512;

    /// Makes an island of so many columns and rows, each brought within [`SIDES`](Self::SIDES).
    pub fn generate(seed: u64, size: [u32; 2]) -> Self {
        let size = size.map(|side| side.clamp(*Self::SIDES.start(), *Self::SIDES.end()) as i32);
        let layers = LAYER_NAMES.map(|_| vec![None; (size[0] * size[1]) as usize]);
        let mut island = Self { size, layers, objects: Vec::new() };
        furnish::furnish(&mut island, &Terrain::new(Noise(seed), size), Noise(seed));
        island
    }

    /// The island as a map, with the PNG of a tileset and a side file that says what its tiles block.
    pub fn to_map(&self, tileset: &[u8], side_file: &str) -> Result<Map, AssetError> {
        let (json, side_file) = (self.to_json(), self.to_side_file("tiles.png", side_file));
        let files = [
            ("island.json", json.as_bytes()),
            ("island.jostle.toml", side_file.as_bytes()),
            ("tiles.png", tileset),
        ];
        Map::read("island.json", files)
    }

    /// Its cells, as a Pyxel Edit JSON export.
    pub fn to_json(&self) -> String {
        let [columns, rows] = self.size;
        let layer = |(number, (name, cells)): (usize, (&&str, &Vec<Option<u32>>))| {
            let mut json = format!(r#"{{"number":{number},"name":"{name}","tiles":["#);
            for (index, ([x, y], tile)) in places(self.size).zip(cells).enumerate() {
                let (gap, tile) = (if index == 0 { "" } else { "," }, tile.map_or(-1, i64::from));
                let place = format_args!(r#""x":{x},"y":{y},"index":{index}"#);
                _ = write!(json, "{gap}\n{{{place},\"tile\":{tile},\"rot\":0,\"flipX\":false}}");
            }
            json + "]}"
        };
        let layers: Vec<_> =
            LAYER_NAMES.iter().zip(&self.layers).rev().enumerate().map(layer).collect();
        let sizes = format!(
            r#""tileswide":{columns},"tileshigh":{rows},"tilewidth":{TILE},"tileheight":{TILE}"#
        );
        format!("{{{sizes},\"layers\":[\n{}]}}\n", layers.join(",\n"))
    }

    /// Its side file: the name of its tileset, the layers and tiles of `side_file`, and
    /// its own objects. In `side_file`, any objects must come last.
    pub fn to_side_file(&self, tileset: &str, side_file: &str) -> String {
        let lines = side_file.lines().skip_while(|line| !line.starts_with('['));
        let mut lines: Vec<_> = lines.take_while(|line| !line.starts_with("[[objects]]")).collect();
        while lines.pop_if(|line| line.is_empty() || line.starts_with('#')).is_some() {}
        // A JSON string is a TOML string too.
        let tileset = serde_json::to_string(tileset).unwrap_or_default();
        let mut toml = format!("tileset = {tileset}\n\n{}\n", lines.join("\n"));
        for (class, at) in &self.objects {
            let [x, y] = at.map(|at| at * TILE + TILE / 2);
            _ = write!(toml, "\n[[objects]]\nclass = \"{class}\"\nat = [{x}, {y}]\n");
        }
        toml
    }

    fn index(&self, [x, y]: Place) -> Option<usize> {
        let inside = (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y);
        inside.then(|| (y * self.size[0] + x) as usize)
    }

    /// Whether there is such a cell, with no tile yet.
    fn is_empty(&self, layer: Stratum, at: Place) -> bool {
        self.index(at).is_some_and(|index| self.layers[layer as usize][index].is_none())
    }

    fn set(&mut self, layer: Stratum, at: Place, tile: u32) {
        if let Some(index) = self.index(at) {
            self.layers[layer as usize][index] = Some(tile);
        }
    }
}
