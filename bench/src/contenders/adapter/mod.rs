//! jostle, through its public API.
//!
//! This folder is compiled twice: in `jostle.rs` for this checkout, and in `release.rs` for the last
//! release. Those files name the crates, and the adapter may use only what both versions have.
//! Their module `newer` does what the release cannot.

mod barrage;
mod growth;
mod movers;
pub mod painter;
mod tick;
pub mod world;

use self::collide::{Filter, Groups, Impact, Rect, Vec2};
#[cfg(feature = "maps")]
use super::assets;
use super::{NAME, collide, draw, newer};
use crate::contenders::{Caster, Contender, Movers, Painter, Tick, play};
use crate::data::{Area, Case, Casts, Crowd, Form, Lights, Map, Options, Point, Sprites, Task};
use crate::memory::held_by;

const TILES: Groups = Groups::bit(0);
const WALKERS: Groups = Groups::bit(1);
const SENSORS: Groups = Groups::bit(3);

/// Why no call can fail.
const IN_RANGE: &str = "the benchmark's data is within jostle's limits";

pub struct Jostle;

impl Jostle {
    pub fn bodies(crowd: &Crowd) -> impl Movers + Send + use<> {
        movers::Bodies::of(crowd)
    }
}

impl Contender for Jostle {
    fn name(&self) -> &'static str {
        NAME
    }

    fn movers(&self, crowd: &Crowd) -> Option<Box<dyn Movers>> {
        Some(Box::new(Self::bodies(crowd)))
    }

    fn caster(&self, casts: &Casts) -> Option<Caster> {
        let (world, size) =
            (world::build(&casts.map).0, casts.size.map(|side| Vec2::px(side, side)));
        let paths: Vec<_> = casts.paths.iter().map(|path| path.map(vec2)).collect();
        Some(Box::new(move |shares| {
            for (&[from, way], share) in paths.iter().zip(shares) {
                let impact = match size {
                    Some(size) => world.cast(Rect::at(from, size), way, Filter::ALL),
                    None => world.ray(from, from + way, Filter::ALL),
                };
                *share =
                    impact.expect(IN_RANGE).map_or(1.0, |hit: Impact| hit.time.to_f64() as f32);
            }
        }))
    }

    fn painters(&self, sprites: &Sprites) -> Vec<Box<dyn Painter>> {
        vec![painter::upright(sprites)]
    }

    fn turning_painters(&self, sprites: &Sprites) -> Vec<Box<dyn Painter>> {
        Vec::from_iter(newer::turning(sprites))
    }

    fn lighting_painter(&self, lights: &Lights) -> Option<Box<dyn Painter>> {
        newer::lighting(lights)
    }

    fn growth(&self, task: Task, n: usize) -> Option<Tick> {
        Some(growth::tick(task, n))
    }

    fn load(&self, map: &Map) -> Option<usize> {
        Some(held_by(|| world::build(map)))
    }

    fn play(&self, case: &Case) -> Option<Vec<Point>> {
        let bodies = movers::Bodies::new(&case.map(), case.areas(), Form::Boxes, Options::PLAIN);
        Some(play(case, bodies))
    }
}

fn rect(area: Area) -> Rect {
    Rect::at(vec2(area.at), area.size.into())
}

fn vec2(point: Point) -> Vec2 {
    point.try_into().expect(IN_RANGE)
}
