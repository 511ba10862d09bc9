//! What people write by hand: move x, test, move y, test.
//!
//! It marks the floor, so it takes every short cut that the scenes allow: integers, sizes known at
//! compile time, no ids, no groups, no times of impact. It tunnels, and depends on the bodies' order.

mod case;
mod movers;
mod painter;
mod tiles;

use self::tiles::Tiles;
use super::{Caster, Contender, Movers, Painter};
use crate::data::{Case, Casts, Crowd, Map, Point, Sprites};
use crate::memory::held_by;

/// Steps in a pixel.
const PX: i32 = 256;

/// A position or a move, in steps.
type Steps = [i32; 2];

pub struct Naive;

impl Contender for Naive {
    fn name(&self) -> &'static str {
        "naive"
    }

    fn movers(&self, crowd: &Crowd) -> Option<Box<dyn Movers>> {
        crowd.map.is_bare().then(|| Box::new(movers::Bodies::new(crowd)) as _)
    }

    fn caster(&self, casts: &Casts) -> Option<Caster> {
        let (tiles, size) = (Tiles::new(&casts.map), casts.size);
        let paths: Vec<_> = casts.paths.iter().map(|path| path.map(steps)).collect();
        Some(Box::new(move |shares| {
            for (&[from, way], share) in paths.iter().zip(shares) {
                *share = match size {
                    Some(side) => tiles.shot(from, side * PX, way),
                    None => tiles.ray(from, way),
                };
            }
        }))
    }

    fn painters(&self, sprites: &Sprites) -> Vec<Box<dyn Painter>> {
        vec![Box::new(painter::Screen::new(sprites))]
    }

    fn load(&self, map: &Map) -> Option<usize> {
        Some(held_by(|| Tiles::new(map)))
    }

    fn play(&self, case: &Case) -> Option<Vec<Point>> {
        Some(case::play(case))
    }
}

fn steps(point: Point) -> Steps {
    point.map(|part| (part * PX as f32) as i32)
}
