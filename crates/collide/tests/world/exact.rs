//! An exact test for overlap that shares nothing with the crate's own.

use jostle_collide::{Circle, Hitbox, Rect, Shape, Vec2};

/// In half steps, so that the middle of a box is whole.
type Point = [i128; 2];

fn point(v: Vec2) -> Point {
    [v.x, v.y].map(|part| 2 * i128::from(part.raw()))
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

fn dot(a: Point, b: Point) -> i128 {
    a[0] * b[0] + a[1] * b[1]
}

fn cross(a: Point, b: Point) -> i128 {
    a[0] * b[1] - a[1] * b[0]
}

fn corners(rect: Rect) -> [Point; 2] {
    [point(rect.position()), point(rect.position() + rect.size())]
}

pub(crate) fn moved(shape: &Shape, by: Vec2) -> Shape {
    let all = |points: &[Vec2]| points.iter().map(|&point| point + by).collect();
    match shape {
        Shape::Rect(rect) => rect.translate(by).into(),
        Shape::Circle(circle) => Circle { center: circle.center + by, ..*circle }.into(),
        Shape::Polygon(points) => Shape::Polygon(all(points)),
        Shape::Chain(points) => Shape::Chain(all(points)),
        Shape::Mask { at, mask } => Shape::Mask { at: *at + by, mask: mask.clone() },
        _ => unreachable!(),
    }
}

pub(crate) fn shifted(hitbox: Hitbox, by: Vec2) -> Hitbox {
    match moved(&hitbox.into(), by) {
        Shape::Rect(rect) => rect.into(),
        Shape::Circle(circle) => circle.into(),
        _ => unreachable!(),
    }
}

pub(crate) fn overlaps(body: Hitbox, shape: &Shape) -> bool {
    if !body.bounds().overlaps(shape.bounds().grow(1)) {
        return false;
    }
    match (body, shape) {
        (Hitbox::Rect(a), Shape::Rect(b)) => a.overlaps(*b),
        (Hitbox::Circle(circle), &Shape::Rect(rect))
        | (Hitbox::Rect(rect), &Shape::Circle(circle)) => {
            let (centre, [low, high]) = (point(circle.center), corners(rect));
            is_within(minus(centre, [0, 1].map(|k| centre[k].clamp(low[k], high[k]))), circle)
        }
        (Hitbox::Circle(a), Shape::Circle(b)) => {
            is_within(point(a.center - b.center), Circle { radius: a.radius + b.radius, ..a })
        }
        (_, Shape::Chain(points)) => {
            points.windows(2).any(|ends| crosses(body, point(ends[0]), point(ends[1])))
        }
        (_, Shape::Polygon(points)) => {
            let edges = || {
                points
                    .iter()
                    .zip(points.iter().cycle().skip(1))
                    .map(|(a, b)| (point(*a), point(*b)))
            };
            let [low, high] = corners(body.bounds());
            let middle = [0, 1].map(|k| (low[k] + high[k]) / 2);
            let winding = edges().map(|(a, b)| {
                match (a[1] <= middle[1], b[1] <= middle[1], cross(minus(b, a), minus(middle, a))) {
                    (true, false, 1..) => 1,
                    (false, true, ..0) => -1,
                    _ => 0,
                }
            });
            edges().any(|(a, b)| crosses(body, a, b)) || winding.sum::<i32>() != 0
        }
        (_, Shape::Mask { at, mask }) => (0..mask.height() as i32).any(|y| {
            (0..mask.width() as i32).any(|x| {
                mask.get(x, y) && overlaps(body, &Rect::px(x, y, 1, 1).translate(*at).into())
            })
        }),
        _ => unreachable!(),
    }
}

fn is_within(offset: Point, circle: Circle) -> bool {
    dot(offset, offset) < (2 * i128::from(circle.radius.raw())).pow(2)
}

/// Whether the line from `a` to `b` passes through the inside of `body`.
fn crosses(body: Hitbox, a: Point, b: Point) -> bool {
    let edge = minus(b, a);
    if edge == [0, 0] {
        return false;
    }
    match body {
        Hitbox::Rect(rect) => {
            let [low, high] = corners(rect);
            let sides = [low, high, [low[0], high[1]], [high[0], low[1]]]
                .map(|corner| cross(edge, minus(corner, a)));
            let spans = (0..2).all(|k| a[k].min(b[k]) < high[k] && low[k] < a[k].max(b[k]));
            spans && sides.iter().any(|&side| side < 0) && sides.iter().any(|&side| side > 0)
        }
        Hitbox::Circle(circle) => {
            let (from_a, from_b) = (minus(point(circle.center), a), minus(point(circle.center), b));
            let beside = dot(from_a, edge) > 0 && dot(from_b, edge) < 0;
            let near = cross(edge, from_a).pow(2)
                < (2 * i128::from(circle.radius.raw())).pow(2) * dot(edge, edge);
            (beside && near) || is_within(from_a, circle) || is_within(from_b, circle)
        }
        _ => unreachable!(),
    }
}
