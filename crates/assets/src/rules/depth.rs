//! Which layers are drawn among the sprites, and which over them.

use jostle_collide::Groups;

use crate::error::Result;
use crate::map::{Depth, Guess, LayerKind, Marks, Model, Paint};
use crate::source::{Source, limits};

/// Draws among the sprites the layers and objects that are marked `sorted`.
pub(super) fn sort(map: &mut Model, source: &mut Source) -> Result<()> {
    for layer in &mut map.layers {
        if !layer.has_role && layer.marks(map.version).sorted {
            (layer.depth, layer.has_role) = (Depth::Sorted, true);
        }
        if layer.depth == Depth::Sorted {
            let tiles = match &layer.paint {
                Paint::Canvas(_) => layer.cells.all.len(),
                Paint::Stamps(stamps) => stamps.len(),
                _ => layer.cells().count(),
            };
            source.spend(tiles as u64 * limits::VALUE_BYTES)?;
        }
    }
    for object in &mut map.objects {
        object.is_sorted = Marks::of(&[], &object.properties, map.version).sorted;
    }
    Ok(())
}

/// Draws over the sprites the layers that are so named, unless the side file gives them a role.
pub(super) fn lift(map: &mut Model) {
    let mut is_lowest = true;
    for (index, layer) in map.layers.iter_mut().enumerate() {
        let marks = layer.marks(map.version);
        let shows = layer.visible && (layer.kind != LayerKind::Tiles || !layer.used.is_empty());
        let is_floor = marks.floor || is_lowest;
        is_lowest &= !shows || layer.depth == Depth::Backdrop;
        if layer.has_role || !(marks.overlay || marks.top || marks.foreground) {
            continue;
        }
        // An LDtk layer that paints values lies just above them, and blocks through them.
        let blocks = || {
            layer.rule.paint_only
                || layer.used.iter().any(|&tile| layer.blocks(&map.tiles, tile) != Groups::NONE)
                || map.objects.iter().any(|it| it.layer == Some(index) && it.blocks != Groups::NONE)
        };
        let is_over = marks.overlay
            || (marks.top && !marks.floor)
            || (marks.foreground && !is_floor && !blocks());
        // A role says what blocks too, so a layer that blocks as a whole has no line of this kind.
        if shows && !marks.overlay && layer.rule.blocks == Groups::NONE {
            let (claim, setting) = match is_over {
                true => ("is an overlay, by its name", "role = \"decoration\""),
                false => ("lies under the sprites, in spite of its name", "role = \"overlay\""),
            };
            map.guesses.push(Guess::of_layer(&layer.name, claim, setting));
        }
        if is_over {
            layer.depth = Depth::OverSprites;
        }
    }
}
