//! From what a reader filled in to a finished map.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Map, Model, Paint, Pictures};
use crate::error::{Result, quote};
use crate::picture::stand_in;
use crate::rules;
use crate::source::Source;

/// A map that lacks more tiles than this shows gaps for the rest.
const MOST_STAND_INS: usize = 4_096;

impl Model {
    pub(crate) fn finish(mut self, mut source: Source) -> Result<Map> {
        self.objects.iter_mut().enumerate().for_each(|(index, object)| object.index = index);
        self.take_stock(&mut source);
        self.add_stand_ins(&mut source)?;
        rules::decide(&mut self, &mut source)?;
        self.fingerprint = self.digest();
        self.files = source.touched.into_iter().collect();
        (self.path, self.warnings) = (source.path, source.warnings);
        Ok(Map(Arc::new(self)))
    }

    /// Notes which tiles each layer uses, and warns of those that no tileset has.
    fn take_stock(&mut self, source: &mut Source) {
        let mut overhangs = BTreeMap::new();
        for layer in &mut self.layers {
            let size = layer.cells.size;
            layer.overhang = *overhangs.entry(size).or_insert_with(|| self.tiles.overhang(size));
            layer.used = layer.cells.tiles();
            if let Paint::Stamps(stamps) = &layer.paint {
                layer.used.extend(stamps.iter().filter_map(|stamp| stamp.cell.tile()));
            }
            let mut beyond = layer.used.iter().filter(|&&tile| !self.tiles.has(tile));
            if let Some(&tile) = beyond.next() {
                let first = layer.cells().find(|(_, cell)| cell.tile() == Some(tile));
                let [column, row] = first.map_or([0, 0], |(place, _)| place);
                let others = match beyond.count() {
                    0 => String::new(),
                    count => format!(", as are {count} more"),
                };
                source.warn(format!(
                    "tile {tile}, at column {column}, row {row} of layer {}, is beyond the \
                     tileset{others}: check that the tileset is the right one, and up to date",
                    quote(&layer.name)
                ));
            }
        }
    }

    /// Gives a numbered picture to each tile in use whose own was not found.
    fn add_stand_ins(&mut self, source: &mut Source) -> Result<()> {
        let on_objects = self.objects.iter().filter_map(|object| object.tile());
        let on_layers = self.layers.iter().flat_map(|layer| layer.used.iter().copied());
        let missing = |tile: &u32| {
            self.tiles.set_of(*tile).is_some_and(|set| matches!(set.pictures, Pictures::Missing))
        };
        let mut lacking = BTreeSet::new();
        lacking.extend(on_layers.chain(on_objects).filter(missing));
        for tile in lacking.into_iter().take(MOST_STAND_INS) {
            let mut image =
                source.blank(&source.path.clone(), self.tiles.size(tile).unwrap_or_default())?;
            stand_in(&mut image, tile);
            self.tiles.entry(tile).picture = Some(self.tiles.add_image(image));
        }
        Ok(())
    }

    fn digest(&self) -> u64 {
        let state = &mut Digest(0);
        (self.bounds, self.start, &self.properties).hash(state);
        for layer in &self.layers {
            (&layer.name, &layer.cells, &layer.properties, &layer.rule).hash(state);
        }
        for (number, tile) in self.tiles.known.iter().filter(|(_, tile)| tile.has_rules()) {
            (number, &tile.class, &tile.properties, &tile.hitbox, tile.rule).hash(state);
        }
        for object in &self.objects {
            (&object.id, &object.name, &object.class, &object.properties).hash(state);
            (object.bounds, &object.shape, object.blocks, &object.hitbox).hash(state);
        }
        state.finish()
    }
}

/// A quick hasher that gives the same result whatever the size of `usize`.
struct Digest(u64);

impl Hasher for Digest {
    fn write_u64(&mut self, word: u64) {
        self.0 =
            ((self.0 ^ word).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15)).rotate_left(29);
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
