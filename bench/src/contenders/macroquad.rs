//! `macroquad-platformer`, which moves a box pixel by pixel. Its actors never meet each other.

use std::hint::black_box;

use macroquad_platformer::{Actor, Tile, World};

use super::{Contender, Movers};
use crate::data::{BODY, Crowd, Form, Map, Point, TILE};

pub struct Macroquad;

impl Contender for Macroquad {
    fn name(&self) -> &'static str {
        "macroquad"
    }

    fn movers(&self, crowd: &Crowd) -> Option<Box<dyn Movers>> {
        if crowd.form != Form::Ghosts {
            return None;
        }
        let mut world = world(&crowd.map);
        let add = |&start: &Point| (world.add_actor(start.into(), BODY, BODY), [0.0; 2]);
        let actors = crowd.starts.iter().map(add).collect();
        Some(Box::new(Actors { world, actors }))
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
