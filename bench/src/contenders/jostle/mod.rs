//! jostle, through its public API.

mod barrage;
mod movers;
mod painter;

use jostle_collide::{Filter, Grid, Groups, Impact, Rect, Tile, Vec2, Wall, World};

use super::{Caster, Contender, Movers, Painter, play};
use crate::data::{Area, Case, Casts, Crowd, Form, Map, Point, Sprites, TILE};
use crate::memory::held_by;

const TILES: Groups = Groups::bit(0);
const WALKERS: Groups = Groups::bit(1);

/// Why no call can fail.
const IN_RANGE: &str = "the benchmark's data is within jostle's limits";

pub struct Jostle;

impl Contender for Jostle {
    fn name(&self) -> &'static str {
        "jostle"
    }

    fn movers(&self, crowd: &Crowd) -> Option<Box<dyn Movers>> {
        Some(Box::new(movers::Bodies::of(crowd)))
    }

    fn caster(&self, casts: &Casts) -> Option<Caster> {
        let (world, size) = (world(&casts.map), casts.size.map(|side| Vec2::px(side, side)));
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
        vec![Box::new(painter::Screen::new(sprites))]
    }

    fn load(&self, map: &Map) -> Option<usize> {
        Some(held_by(|| world(map)))
    }

    fn play(&self, case: &Case) -> Option<Vec<Point>> {
        let mut world = world(&case.map());
        for &wall in &case.walls {
            world.add_wall(Wall::new(rect(wall))).expect(IN_RANGE);
        }
        Some(play(case, movers::Bodies::new(world, case.areas(), Form::Boxes)))
    }
}

fn world(map: &Map) -> World {
    let mut grid = Grid::new(map.side as u32, map.side as u32, [TILE; 2]).expect(IN_RANGE);
    grid.set_tile(1, Tile::full().groups(TILES)).expect(IN_RANGE);
    for [column, row] in map.solids() {
        grid.set_cell(column, row, 1).expect(IN_RANGE);
    }
    let mut world = World::new();
    world.add_grid(grid).expect(IN_RANGE);
    world
}

fn rect(area: Area) -> Rect {
    Rect::at(vec2(area.at), area.size.into())
}

fn vec2(point: Point) -> Vec2 {
    point.try_into().expect(IN_RANGE)
}
