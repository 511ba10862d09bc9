//! The tall things of a level, which are drawn among the actors.

use std::collections::HashMap;
use std::sync::Arc;

use jostle_collide::{Fx, Rect, Vec2};
use jostle_draw::{Canvas, Image, Sprite};

use super::feet::feet;
use super::moment::{Moment, Patch, whole_pixels};
use super::painter::Painter;
use crate::map::{Decal, Depth, Edits, Layer, Model, Paint};

/// A picture that is stretched or repeated past this size stays flat on its layer.
const LONGEST_SIDE: Fx = Fx::px(2_048);
/// When the sprites hold more pixels than this, they are dropped and made again as they show.
const MOST_PIXELS: usize = 16 << 20;

impl Model {
    /// Whether a decal of `layer` is drawn among the actors.
    pub(super) fn is_prop(&self, layer: &Layer, decal: &Decal) -> bool {
        let is_sorted = decal.object.is_some_and(|object| self.objects[object].is_sorted);
        let is_small = |area: Rect| area.w.max(area.h) <= LONGEST_SIDE;
        (is_sorted || layer.depth == Depth::Sorted)
            && (decal.clip.is_some() || decal.repeat == [false; 2])
            && is_small(decal.clip.unwrap_or_else(|| decal.placement.bounds()))
    }
}

/// The props of a level, and the sprites that they are drawn with.
#[derive(Default)]
pub(super) struct Props {
    /// For each layer that has any. They are found at the first draw.
    layers: Vec<Pieces>,
    /// The edits that they were found with.
    edits: Option<Arc<Edits>>,
    /// It is only ever looked up, so its order cannot matter.
    sprites: HashMap<Patch, Sprite>,
    pixels: usize,
}

/// The tiles and pictures that the props of one layer are made of.
struct Pieces {
    layer: usize,
    /// In order of their tops.
    all: Vec<Piece>,
    tallest: Fx,
}

struct Piece {
    source: Source,
    area: Rect,
    /// The y on which its prop stands.
    foot: i32,
}

/// An index into a layer's cells, stamps or decals.
#[derive(Clone, Copy)]
enum Source {
    Cell(usize),
    Listed(usize),
}

impl Source {
    fn patch(self, moment: &mut Moment, layer_index: usize) -> Option<Patch> {
        let layer = &moment.map.layers[layer_index];
        match (self, &layer.paint) {
            (Self::Listed(index), Paint::Stamps(stamps)) => {
                moment.stamp(layer_index, &stamps[index])
            }
            (Self::Listed(index), Paint::Decals(decals)) => moment.decal(layer, &decals[index]),
            (Self::Listed(index) | Self::Cell(index), _) => moment.cell(layer_index, index),
        }
    }
}

impl Props {
    pub(super) fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    /// Hands the props that are in view to the screen as actors. The map's 0,0 lies at `shift`.
    pub(super) fn draw(&mut self, moment: &mut Moment, screen: &mut Canvas, shift: Vec2) {
        let view = screen.visible().translate(-shift);
        for Pieces { layer, all, tallest } in &self.layers {
            let first = all.partition_point(|piece| piece.area.y + *tallest <= view.y);
            let rows = all[first..].iter().take_while(|piece| piece.area.y < view.bottom());
            for piece in rows.filter(|piece| piece.area.overlaps(view)) {
                let Some(patch) = piece.source.patch(moment, *layer) else { continue };
                if self.pixels > MOST_PIXELS {
                    (self.sprites, self.pixels) = Default::default();
                }
                let sprite = self.sprites.entry(patch.at_origin()).or_insert_with_key(|patch| {
                    let [width, height] = patch.area().size().floor().map(|side| side as u32);
                    let mut image = Image::new(width, height);
                    Painter::new(moment, &mut image, [0, 0]).patch(patch);
                    self.pixels += image.pixels().len();
                    Sprite::new(image).feet(Vec2::ZERO)
                });
                // The sprite's feet are its top left, so it is shifted up from where it stands.
                let (corner, foot) = (patch.area().position(), Fx::px(piece.foot));
                let stand = Rect::at(Vec2::new(corner.x, foot) + shift, Vec2::ZERO);
                screen.actor(sprite.look().shift(Vec2::new(0, corner.y - foot)), stand);
            }
        }
    }

    /// Finds the props again, if `edits` changes any.
    pub(super) fn catch_up(&mut self, map: &Model, edits: &Arc<Edits>) {
        let is_current = |known: &Arc<Edits>| {
            let is_sorted = |(layer, _): (usize, usize)| map.layers[layer].depth == Depth::Sorted;
            Arc::ptr_eq(known, edits)
                || (known.pictures == edits.pictures && !edits.cells_unlike(known).any(is_sorted))
        };
        if !self.edits.as_ref().is_some_and(is_current) {
            let visible = (0..map.layers.len()).filter(|&index| map.layers[index].visible);
            self.layers = visible.filter_map(|layer| Pieces::find(map, edits, layer)).collect();
        }
        self.edits = Some(edits.clone());
    }
}

impl Pieces {
    fn find(map: &Model, edits: &Edits, index: usize) -> Option<Self> {
        let layer = &map.layers[index];
        let all = match &layer.paint {
            Paint::Decals(decals) => of_decals(map, layer, decals),
            _ if layer.depth == Depth::Sorted => of_tiles(map, edits, index),
            _ => return None,
        };
        Some(Self { layer: index, tallest: all.iter().map(|piece| piece.area.h).max()?, all })
    }
}

/// Each object, or picture, is a prop of its own.
fn of_decals(map: &Model, layer: &Layer, decals: &[Decal]) -> Vec<Piece> {
    let props = decals.iter().enumerate().filter(|(_, decal)| map.is_prop(layer, decal));
    let piece = |(index, decal): (usize, &Decal)| {
        let area = whole_pixels(decal.clip.unwrap_or_else(|| decal.placement.bounds()));
        let foot = decal.object.map_or(area, |object| map.objects[object].bounds).bottom().round();
        Piece { source: Source::Listed(index), area, foot }
    };
    in_reading_order(props.map(piece).collect())
}

fn of_tiles(map: &Model, edits: &Edits, index: usize) -> Vec<Piece> {
    let (layer, mut moment) = (&map.layers[index], Moment::new(map, edits, 0));
    let stamps = if let Paint::Stamps(stamps) = &layer.paint { &stamps[..] } else { &[] };
    let sources =
        (0..stamps.len()).map(Source::Listed).chain((0..layer.cells.all.len()).map(Source::Cell));
    let piece = |source: Source| {
        Some(Piece { source, area: source.patch(&mut moment, index)?.area(), foot: 0 })
    };
    let mut pieces = in_reading_order(sources.filter_map(piece).collect());

    let laid = |piece: &Piece| {
        let cell = match piece.source {
            Source::Listed(at) => stamps[at].cell,
            Source::Cell(at) => edits.cell(index, at).unwrap_or(layer.cells.all[at]),
        };
        Some((cell, piece.source.patch(&mut moment, index)?))
    };
    let feet = feet(&map.tiles, &pieces.iter().filter_map(laid).collect::<Vec<_>>());
    pieces.iter_mut().zip(feet).for_each(|(piece, foot)| piece.foot = foot);
    pieces
}

/// Sorts by the top, then by the left side. A stack in one place keeps its order.
fn in_reading_order(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.sort_by_cached_key(|piece| piece.area.x.raw());
    pieces.sort_by_cached_key(|piece| piece.area.y.raw());
    pieces
}
