//! `macroquad-platformer`, which moves a box pixel by pixel. Its actors never meet each other.

use std::hint::black_box;

use macroquad_platformer::{Actor, Tile, World};

use super::{Contender, Movers, play};
use crate::data::{Area, Case, Crowd, Form, Map, Point, TILE};

pub struct Macroquad;

impl Contender for Macroquad {
    fn name(&self) -> &'static str {
        "macroquad"
    }

    fn movers(&self, crowd: &Crowd) -> Option<Box<dyn Movers>> {
        let actors = || Box::new(Actors::new(world(&crowd.map), crowd.areas())) as _;
        (crowd.form == Form::Ghosts && crowd.map.is_bare()).then(actors)
    }

    fn play(&self, case: &Case) -> Option<Vec<Point>> {
        let mut world = world(&case.map());
        for wall in &case.walls {
            world.add_solid(wall.at.into(), wall.size[0], wall.size[1]);
        }
        (case.bodies.len() == 1).then(|| play(case, Actors::new(world, case.areas())))
    }
}

fn world(map: &Map) -> World {
    let tiles = map.solid.iter().map(|&solid| if solid { Tile::Solid } else { Tile::Empty });
    let mut world = World::new();
    world.add_static_tiled_layer(tiles.collect(), TILE as f32, TILE as f32, map.side, 1);
    world
}

struct Actors {
    world: World,
    actors: Vec<(Actor, Point)>,
}

impl Actors {
    fn new(mut world: World, areas: impl Iterator<Item = Area>) -> Self {
        let add = |Area { at, size }| (world.add_actor(at.into(), size[0], size[1]), [0.0; 2]);
        Self { actors: areas.map(add).collect(), world }
    }
}

impl Movers for Actors {
    fn steer(&mut self, velocities: &[Point]) {
        self.actors.iter_mut().zip(velocities).for_each(|(actor, &velocity)| actor.1 = velocity);
    }

    fn tick(&mut self) {
        for &(actor, [dx, dy]) in &self.actors {
            black_box((self.world.move_h(actor, dx), self.world.move_v(actor, dy)));
        }
    }

    fn positions(&self) -> Vec<Point> {
        self.actors.iter().map(|&(actor, _)| self.world.actor_pos(actor).into()).collect()
    }
}
