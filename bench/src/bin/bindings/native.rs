//! jostle in native Rust, which makes the same calls as the scripts do.

use std::hint::black_box;
use std::time::Instant;

use jostle_bench::data::{Area, Map, Point, TILE};
use jostle_collide::{Body, BodyId, Event, Events, Grid, Rect, Tile, Vec2, Wall, World};

use crate::player::{Entry, Player, RUST, Result, Tick};

#[derive(Clone, Copy)]
enum Work {
    Step,
    StepAndEvents,
    Moves,
}

pub struct Native {
    work: Work,
    world: World,
    bodies: Vec<BodyId>,
    events: Events,
}

impl Native {
    pub fn entries(scene: &str) -> Vec<Entry> {
        let entry = |setting, work| {
            let (world, bodies, events) = (World::new(), Vec::new(), Events::new());
            let player = Box::new(Self { work, world, bodies, events });
            Entry { name: format!("{RUST}{setting}"), player }
        };
        match scene {
            "level_crowd" => vec![entry("", Work::Step), entry(", events", Work::StepAndEvents)],
            "level_moves" => vec![entry("", Work::Moves)],
            _ => vec![entry("", Work::Step)],
        }
    }

    fn tick(&mut self, velocities: &[Point]) -> Result<Tick> {
        let start = Instant::now();
        if !matches!(self.work, Work::Moves) {
            for (&body, &velocity) in self.bodies.iter().zip(velocities) {
                self.world.set_velocity(body, velocity)?;
            }
        }
        let steered = Instant::now();
        self.step(velocities)?;
        let step = steered.elapsed().as_nanos() as f64;
        let positions = self.bodies.iter().filter_map(|&body| self.world.position(body));
        let positions = positions.map(|at| [at.x.to_f64(), at.y.to_f64()]).collect();
        Ok(Tick { step, whole: start.elapsed().as_nanos() as f64, positions })
    }

    fn step(&mut self, velocities: &[Point]) -> Result<()> {
        match self.work {
            Work::Step => self.world.step(&mut self.events)?,
            Work::StepAndEvents => {
                self.world.step(&mut self.events)?;
                self.events.iter().for_each(read);
            }
            Work::Moves => {
                for (&body, &velocity) in self.bodies.iter().zip(velocities) {
                    self.world.move_body(body, velocity)?.events().for_each(read);
                }
            }
        }
        Ok(())
    }
}

impl Player for Native {
    fn build(&mut self, map: &Map, boxes: &[Area]) -> Result<()> {
        let mut grid = Grid::new(map.side as u32, map.side as u32, [TILE; 2])?;
        grid.set_tile(1, Tile::full())?;
        for [column, row] in map.solids() {
            grid.set_cell(column, row, 1)?;
        }
        self.world = World::new();
        self.world.add_grid(grid)?;
        for &wall in &map.props.walls {
            self.world.add_wall(Wall::new(rect(wall)?))?;
        }
        let add = |&area| Ok(self.world.add_body(Body::new(rect(area)?))?);
        self.bodies = boxes.iter().map(add).collect::<Result<_>>()?;
        Ok(())
    }

    fn play(&mut self, velocities: &[Point], ticks: u32) -> Result<Vec<Tick>> {
        (0..ticks).map(|_| self.tick(velocities)).collect()
    }
}

fn rect(area: Area) -> Result<Rect> {
    Ok(Rect::at(Vec2::try_from(area.at)?, area.size.into()))
}

fn read(event: Event) {
    black_box((event.body, event.other, event.normal));
}
