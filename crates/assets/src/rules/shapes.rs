//! The shapes that block, as a collision world takes them.

use jostle_collide::{Error, Fx, Groups, Rect, Shape, Wall, World};

use crate::map::{Edits, Layer, MapCell, Model, Placement, Solid, to_vec2};

/// The longest side that one wall may have.
const LONGEST: Fx = Fx::px(32_768);

impl Solid {
    /// What `cell` blocks on `layer`, if anything.
    pub(crate) fn of(map: &Model, edits: &Edits, layer: &Layer, cell: MapCell) -> Option<Self> {
        let tile = cell.tile().filter(|_| !layer.rule.paint_only)?;
        let own = map.tiles.known.get(&tile).map_or(&[][..], |tile| &tile.hitbox);
        let (groups, shapes) = match edits.hitboxes.get(&tile) {
            Some(changed) => (changed.groups, &changed.shapes[..]),
            None => (layer.blocks(&map.tiles, tile), own),
        };
        (groups != Groups::NONE).then(|| {
            let placement = Placement::in_cell(&map.tiles, tile, cell.flip(), layer.cells.size);
            let art = to_vec2(map.tiles.size(tile).unwrap_or(layer.cells.size));
            let shapes = shapes.iter().flat_map(|shape| mended(placement.shape(shape, art)));
            Self { groups, shapes: shapes.collect() }
        })
    }
}

/// Checks a shape as a world would.
pub(crate) fn check(shape: &Shape) -> Result<(), Error> {
    World::new().add_wall(Wall::new(shape.clone())).map(drop)
}

/// A shape from an editor, as shapes that a world takes. A polygon that crosses itself blocks along
/// its outline, and a huge box is cut up. Whatever else is refused is left out.
pub(crate) fn mended(shape: Shape) -> Vec<Shape> {
    let mut pieces = match shape {
        _ if check(&shape).is_ok() => return vec![shape],
        Shape::Rect(rect) => cut_up(rect).map(Shape::Rect).collect(),
        Shape::Polygon(points) => {
            vec![Shape::Chain(points.iter().chain(points.first()).copied().collect())]
        }
        _ => Vec::new(),
    };
    pieces.retain(|piece| check(piece).is_ok());
    pieces
}

/// A box of any size, as boxes that are each short enough for one wall.
pub(crate) fn cut_up(rect: Rect) -> impl Iterator<Item = Rect> {
    let steps = |from: Fx, to: Fx| {
        std::iter::successors(Some(from), |&at| Some(at + LONGEST))
            .take_while(move |&at| at < to)
            .map(move |at| (at, LONGEST.min(to - at)))
    };
    let row = move |(y, h)| steps(rect.x, rect.right()).map(move |(x, w)| Rect { x, y, w, h });
    steps(rect.y, rect.bottom()).flat_map(row)
}
