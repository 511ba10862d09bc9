//! A picture of a run: what stood where, the paths, and the hits.

use std::collections::BTreeMap;

use jostle_collide::{Circle, EventKind, Filter, Fx, Hitbox, Rect, Shape, Vec2};
use jostle_draw::{Canvas, Color, Image, Pen};

use super::SceneRun;
use super::run::Happening;
use crate::map::placement::enclose;
use crate::picture::draw_shape;

/// The scene is scaled to fit this, in pixels.
const FRAME: [f64; 2] = [720.0, 480.0];
const MARGIN: i32 = 20;
const LARGEST_ZOOM: f64 = 6.0;
/// With more bodies than this, only where they end is drawn.
const CROWD: usize = 40;

const PAPER: Color = Color::hex(0x14171F);
const SOLID: Color = Color::hex(0x9AA3B5);
const WATER: Color = Color::hex(0x3D7BE0);
const SENSOR: Color = Color::hex(0x4CC38A);
const HIT: Color = Color::hex(0xFF5A4D);
const RAY: Color = Color::hex(0xFFF1A8);
const BODIES: [Color; 4] =
    [Color::hex(0xFFB347), Color::hex(0x5CD6F0), Color::hex(0xE58CF0), Color::hex(0xB8E65C)];

/// A body where it ended, and how it came there.
struct Trail<'a> {
    name: &'a str,
    color: Color,
    hitbox: Hitbox,
    end: Vec2,
    path: Vec<Vec2>,
    events: Vec<&'a Happening<'a>>,
}

/// From the scene's pixels to the picture's.
struct View {
    corner: Vec2,
    zoom: f64,
}

impl View {
    fn length(&self, length: Fx) -> Fx {
        Fx::px((length.to_f64() * self.zoom).round() as i32)
    }

    fn point(&self, point: Vec2) -> Vec2 {
        let way = point - self.corner;
        Vec2::new(self.length(way.x) + MARGIN, self.length(way.y) + MARGIN)
    }

    fn rect(&self, rect: Rect) -> Rect {
        let (from, to) = (self.point(rect.position()), self.point(rect.position() + rect.size()));
        Rect::new(from.x, from.y, (to.x - from.x).max(Fx::ONE), (to.y - from.y).max(Fx::ONE))
    }

    fn draw(&self, canvas: &mut Canvas, shape: &Shape, offset: Vec2, color: Color) {
        let points =
            |points: &[Vec2]| points.iter().map(|&point| self.point(point + offset)).collect();
        let shape = match shape {
            Shape::Circle(Circle { center, radius }) => Circle {
                center: self.point(*center + offset),
                radius: self.length(*radius).max(Fx::ONE),
            }
            .into(),
            Shape::Polygon(outline) => Shape::Polygon(points(outline)),
            Shape::Chain(line) => Shape::Chain(points(line)),
            Shape::Mask { at, mask } => {
                let pixels = (0..mask.height() as i32)
                    .flat_map(|y| (0..mask.width() as i32).map(move |x| (x, y)));
                for (x, y) in pixels.filter(|&(x, y)| mask.get(x, y)) {
                    canvas
                        .fill_rect(self.rect(Rect::px(x, y, 1, 1).translate(*at + offset)), color);
                }
                return;
            }
            shape => self.rect(shape.bounds().translate(offset)).into(),
        };
        draw_shape(canvas, &shape, color);
    }
}

impl SceneRun<'_> {
    /// Draws the walls, each body's path from where it started (faint) to where it ended, and the rays.
    /// A red dot is a hit, with its normal, and a green one an enter or an exit.
    pub fn picture(&self) -> Image {
        let mut solids = Vec::new();
        let (everywhere, filter) =
            (Rect::px(0, 0, 0, 0).grow(2_100_000), Filter::ALL.without_bodies());
        self.world.visit_shapes(everywhere, filter.with_sensors(), |found, shape, offset| {
            let is_water = found.cell.is_some_and(|cell| cell.kind == super::things::WATER);
            let color = if is_water {
                WATER
            } else if found.sensor {
                SENSOR
            } else {
                SOLID
            };
            solids.push((found.tag, shape.clone(), offset, color));
        });
        solids.sort_by_key(|solid| solid.0);

        let bounds = self
            .bounds(solids.iter().map(|(_, shape, offset, _)| shape.bounds().translate(*offset)));
        let fit =
            (FRAME[0] / bounds.w.to_f64()).min(FRAME[1] / bounds.h.to_f64()).min(LARGEST_ZOOM);
        let view =
            View { corner: bounds.position(), zoom: if fit > 1.0 { fit.floor() } else { fit } };
        let [width, height] =
            [bounds.w, bounds.h].map(|side| (view.length(side).floor() + 2 * MARGIN) as u32);
        let mut canvas = Canvas::new(width, height);
        canvas.clear(PAPER);
        for (_, shape, offset, color) in &solids {
            view.draw(&mut canvas, shape, *offset, *color);
        }
        self.draw_bodies(&mut canvas, &view);
        for (&[from, to], hit) in self.scene.rays.iter().zip(&self.rays) {
            canvas.line(view.point(from), view.point(hit.map_or(to, |hit| hit.position)), RAY);
            hit.inspect(|hit| canvas.fill_circle(view.point(hit.position), 3, HIT));
        }
        canvas.into_image()
    }

    /// The box round the solids, the rays and all that is drawn of the bodies.
    fn bounds(&self, solids: impl Iterator<Item = Rect>) -> Rect {
        let mut events = self.events_by_body();
        let bodies = self.scene.bodies.iter().enumerate().filter_map(|(number, &body)| {
            let (end, rect) = (self.world.position(body)?, self.world.bounds(body)?);
            let path =
                enclose(&self.path(number, &events.remove(self.name(body)).unwrap_or_default()));
            Some(Rect::at(rect.position() + path.position() - end, rect.size() + path.size()))
        });
        let corners =
            solids.chain(bodies).flat_map(|rect| [rect.position(), rect.position() + rect.size()]);
        enclose(&corners.chain(self.scene.rays.iter().flatten().copied()).collect::<Vec<_>>())
    }

    fn events_by_body(&self) -> BTreeMap<&str, Vec<&Happening<'_>>> {
        let mut events = BTreeMap::<_, Vec<_>>::new();
        for event in self.events.iter().filter(|_| self.scene.bodies.len() <= CROWD) {
            events.entry(event.body).or_default().push(event);
        }
        events
    }

    /// Where a body started, and where it was at each of its events and after each tick.
    fn path(&self, number: usize, events: &[&Happening]) -> Vec<Vec2> {
        let (bodies, mut events) = (&self.scene.bodies, events.iter().peekable());
        if bodies.len() > CROWD {
            return self.world.position(bodies[number]).into_iter().collect();
        }
        let mut path: Vec<_> = self.scene.world.position(bodies[number]).into_iter().collect();
        for (&end, tick) in self.trace.iter().skip(number).step_by(bodies.len()).zip(0..) {
            path.extend(
                std::iter::from_fn(|| events.next_if(|event| event.tick == tick))
                    .map(|event| event.position),
            );
            path.push(end);
        }
        path.dedup();
        path
    }

    /// In three passes, so that no start hides a body, and no body hides a path.
    fn draw_bodies(&self, canvas: &mut Canvas, view: &View) {
        let mut events = self.events_by_body();
        let bodies = self.scene.bodies.iter().enumerate().zip(BODIES.iter().cycle());
        let trails = bodies.filter_map(|((number, &body), &color)| {
            let (hitbox, end) = (self.world.hitbox(body)?, self.world.position(body)?);
            let events = events.remove(self.name(body)).unwrap_or_default();
            let path = self.path(number, &events);
            Some(Trail { name: self.name(body), color, hitbox, end, path, events })
        });
        let trails: Vec<_> = trails.collect();
        for Trail { color, hitbox, end, path, .. } in
            trails.iter().filter(|it| it.path[0] != it.end)
        {
            view.draw(canvas, &(*hitbox).into(), path[0] - *end, color.alpha(70).over(PAPER));
        }
        for trail in &trails {
            view.draw(canvas, &trail.hitbox.into(), Vec2::ZERO, trail.color);
        }
        for Trail { name, color, hitbox, end, path, events } in trails {
            let bounds = hitbox.bounds();
            let middle = |position: Vec2| view.point(position - end + bounds.center());
            path.windows(2).for_each(|leg| canvas.line(middle(leg[0]), middle(leg[1]), color));
            for event in events {
                let is_sensed = matches!(event.kind, EventKind::Enter | EventKind::Exit);
                let (at, color) = (middle(event.position), if is_sensed { SENSOR } else { HIT });
                canvas.line(at, at + event.normal * 12, color);
                canvas.fill_circle(at, 3, color);
            }
            if self.scene.bodies.len() <= CROWD {
                let label = view.point(Vec2::new(bounds.center().x, bounds.y)) - Vec2::px(0, 11);
                canvas.text(name, label, Pen::new(color).centered().outline(PAPER));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Scene;

    #[test]
    fn where_a_body_started_does_not_hide_the_one_that_ends_there() {
        let json = r#"{"bodies": [{"name": "a", "box": [0, 0, 8, 8]}, {"name": "b", "box": [20, 0, 8, 8]}],
            "ticks": [{"move": {"a": [20, 0], "b": [20, 0]}}]}"#;
        let scene = Scene::read("s.json", [("s.json", json)]).unwrap().next().unwrap().unwrap();
        let corner = [20 * 6, 0].map(|at| at + super::MARGIN as u32);
        assert_eq!(
            scene.run().unwrap().picture().get(corner[0], corner[1]),
            Some(super::BODIES[0])
        );
    }
}
