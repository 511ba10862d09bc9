//! A picture of what blocks.

use jostle_collide::{Fx, Groups, Shape, Vec2};
use jostle_draw::{Canvas, Color};

use crate::Movement;
use crate::level::{Edits, Solid};
use crate::map::Model;
use crate::map::placement::enclose;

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
        for (place, cell) in layer.cells() {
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
    let fill = color.alpha(FILL_ALPHA);
    match shape {
        Shape::Rect(rect) => {
            canvas.fill_rect(*rect, fill);
            canvas.stroke_rect(*rect, color);
        }
        Shape::Circle(circle) => {
            canvas.fill_circle(circle.center, circle.radius, fill);
            canvas.stroke_circle(circle.center, circle.radius, color);
        }
        Shape::Polygon(points) => {
            fill_polygon(canvas, points, fill);
            edges(points).for_each(|(from, to)| canvas.line(from, to, color));
        }
        Shape::Chain(points) => points.windows(2).for_each(|p| canvas.line(p[0], p[1], color)),
        _ => {}
    }
}

fn edges(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// Fills, row by row, between each pair of places where the outline crosses the row's middle.
fn fill_polygon(canvas: &mut Canvas, points: &[Vec2], color: Color) {
    let (bounds, view) = (enclose(points), canvas.visible());
    let mut crossings = Vec::new();
    for row in bounds.y.max(view.y).floor()..bounds.bottom().min(view.bottom()).ceil() {
        let y = Fx::px(row) + Fx::HALF;
        let crossing = |(a, b): (Vec2, Vec2)| {
            let share = (y - a.y).to_f64() / (b.y - a.y).to_f64();
            (a.x.to_f64() + share * (b.x - a.x).to_f64() + 0.5).floor() as i32
        };
        crossings.clear();
        crossings.extend(edges(points).filter(|(a, b)| (a.y <= y) != (b.y <= y)).map(crossing));
        crossings.sort_unstable();
        for &[left, right] in crossings.as_chunks().0 {
            canvas.fill_rect([left, row, right - left, 1].into(), color);
        }
    }
}
