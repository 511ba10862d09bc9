//! From what a reader filled in to a finished map.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};

use jostle_collide::{Vec2, state_hash};

use crate::error::{Result, quote};
use crate::map::{Model, Paint, Pictures};
use crate::picture::stand_in;
use crate::rules;
use crate::source::Source;

/// A map that lacks more tiles than this shows gaps for the rest.
const MOST_STAND_INS: usize = 4_096;

impl Model {
    /// Applies the rules, and takes the warnings out of `source`.
    pub(super) fn finish(&mut self, source: &mut Source) -> Result<()> {
        self.objects.iter_mut().enumerate().for_each(|(index, object)| object.index = index);
        self.version = source.version;
        self.take_stock(source);
        self.add_stand_ins(source)?;
        rules::decide(self, source)?;
        self.fingerprint = state_hash(&Substance(self));
        self.warnings = std::mem::take(&mut source.warnings);
        Ok(())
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
}

/// All that a game's rules can see of a map: cells, objects, properties and what blocks. It leaves
/// out pixels, and how the files are spelt.
struct Substance<'a>(&'a Model);

impl Hash for Substance<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self(map) = self;
        (map.bounds, map.start, &map.properties).hash(state);
        for layer in &map.layers {
            (&layer.name, &layer.cells, &layer.properties, &layer.rule).hash(state);
            // A map with no bridge hashes as it did in 0.1.0, since replays rest on that.
            layer.bridges.dry.iter().for_each(|index| index.hash(state));
        }
        for (number, tile) in map.tiles.known.iter().filter(|(_, tile)| tile.has_rules()) {
            (number, &tile.class, &tile.properties, &tile.hitbox, tile.rule).hash(state);
        }
        for object in &map.objects {
            (&object.id, &object.name, &object.class, &object.properties).hash(state);
            (object.bounds, &object.shape, object.blocks, &object.hitbox).hash(state);
        }
        // For the same reason, only the drifts that there are count.
        let of_layers = map.layers.iter().map(|layer| layer.drift);
        let drifts = of_layers.chain(map.objects.iter().map(|object| object.drift)).enumerate();
        drifts.filter(|&(_, drift)| drift != Vec2::ZERO).for_each(|drift| drift.hash(state));
        let of_tiles =
            map.tiles.known.iter().filter_map(|(number, tile)| Some((number, tile.drift?)));
        of_tiles.for_each(|drift| drift.hash(state));
    }
}
