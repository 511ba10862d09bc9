//! A picture of what blocks.

use jostle_collide::{Groups, Shape, Vec2};
use jostle_draw::{Canvas, Color};

use crate::Movement;
use crate::map::{Edits, Model, Solid};

const FILL_ALPHA: u8 = 110;

/// Red blocks everyone, blue only walkers, yellow walkers and swimmers, purple any other mix.
fn color(groups: Groups) -> Color {
    Color::hex(match Movement::ALL.map(|movement| groups.intersects(movement.group())) {
        [true, true, true] => 0xFF2828,
        [true, false, false] => 0x2878FF,
        [true, true, false] => 0xFFD200,
        _ => 0xC83CFF,
    })
}

pub(super) fn draw(map: &Model, canvas: &mut Canvas) {
    for layer in &map.layers {
        let is_dry = |[x, y]: [i32; 2]| layer.is_dry((y * layer.cells.columns as i32 + x) as usize);
        for (place, cell) in layer.cells().filter(|&(place, _)| !is_dry(place)) {
            let Some(Solid { groups, shapes }) = Solid::of(map, &Edits::default(), layer, cell)
            else {
                continue;
            };
            let Some(square) = layer.cell_bounds(place) else { continue };
            canvas.set_origin(map.bounds.position() - square.position());
            let whole = [Shape::Rect(square.translate(-square.position()))];
            let shapes = if shapes.is_empty() { &whole[..] } else { &shapes };
            shapes.iter().for_each(|shape| draw_shape(canvas, shape, color(groups)));
        }
    }
    canvas.set_origin(map.bounds.position());
    for object in &map.objects {
        object.hitbox.iter().for_each(|shape| draw_shape(canvas, shape, color(object.blocks)));
    }
}

pub(crate) fn draw_shape(canvas: &mut Canvas, shape: &Shape, color: Color) {
    canvas.fill_shape(shape, Vec2::ZERO, color.alpha(FILL_ALPHA));
    canvas.stroke_shape(shape, Vec2::ZERO, color);
}
