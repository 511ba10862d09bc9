//! Box2D's mover, shape cast and ray cast. One metre is one tile.
//!
//! The mover takes only capsules, so its bodies are circles even where the others' are boxes.

mod world;

use std::hint::black_box;
use std::sync::Once;

use self::world::{Obstacle, Shape, World};
use super::solids::{self, Solid};
use super::visits::Visits;
use super::{Caster, Contender, Movers, play};
use crate::data::{Area, Case, Casts, Crowd, Form, Map, PILLAR_RADIUS, Point, TILE};

/// The most times that a move is solved and cast.
const PASSES: usize = 5;

/// When a move needs no further pass.
#[derive(Clone, Copy)]
enum Finish {
    /// As soon as a cast gets nearly all of its way. This is the faster.
    Early,
    /// When a pass gains next to nothing. This catches less on seams.
    Late,
}

impl Finish {
    /// `length` is that of the pass, in metres.
    fn is_due(self, length: f32, share: f32) -> bool {
        match self {
            Self::Early => length * (1.0 - share) < 0.01,
            Self::Late => length * share < 0.001,
        }
    }
}

pub struct Box2d;

impl Contender for Box2d {
    fn name(&self) -> &'static str {
        "box2d"
    }

    fn movers(&self, crowd: &Crowd) -> Option<Box<dyn Movers>> {
        let block = crowd.form != Form::Ghosts;
        Some(Box::new(Circles::new(&crowd.map, crowd.areas(), block, Finish::Early)))
    }

    fn caster(&self, casts: &Casts) -> Option<Caster> {
        let world = world(&casts.map);
        let square = casts.size.map(|side| world::square(side as f32 / TILE as f32));
        let paths: Vec<_> = casts.paths.iter().map(|path| path.map(metres)).collect();
        Some(Box::new(move |shares| {
            for (&[from, way], share) in paths.iter().zip(shares) {
                *share = match &square {
                    Some(square) => world.cast_shape(square, from, way),
                    None => world.cast_ray(from, way),
                };
            }
        }))
    }

    fn load(&self, map: &Map) -> Option<usize> {
        let before = world::heap();
        let _world = world(map);
        Some(world::heap() - before)
    }

    fn play(&self, case: &Case) -> Option<Vec<Point>> {
        Some(play(case, Circles::new(&case.map(), case.areas(), true, Finish::Late)))
    }
}

fn metres(pixels: Point) -> Point {
    pixels.map(|part| part / TILE as f32)
}

/// A box's centre, and half of its size.
fn centred(area: Area) -> [Point; 2] {
    let (at, half) = (metres(area.at), metres(area.size.map(|length| length as f32 / 2.0)));
    [[at[0] + half[0], at[1] + half[1]], half]
}

fn shape(solid: Solid) -> Shape {
    match solid {
        Solid::Box(area) => Shape::Box(centred(area)),
        Solid::Pillar(centre) => Shape::Circle(metres(centre), PILLAR_RADIUS as f32 / TILE as f32),
        Solid::Triangle(corners) => Shape::Triangle(corners.map(metres)),
    }
}

/// All that blocks on a map.
fn world(map: &Map) -> World {
    static CHECK: Once = Once::new();
    if !option_env!("CFLAGS").is_some_and(|flags| flags.contains("-DNDEBUG")) {
        CHECK.call_once(|| {
            eprintln!("warning: box2d is slowed by assertions. Add -DNDEBUG to CFLAGS.")
        });
    }
    World::new(map.areas().map(Solid::Box).chain(solids::of(&map.props)).map(shape))
}

struct Circle {
    centre: Point,
    radius: f32,
    velocity: Point,
    /// What the others meet, if they do.
    obstacle: Option<Obstacle>,
    visits: Visits,
}

struct Circles {
    world: World,
    /// The sensors, if there are any. In a small tree of their own, they cost the moves nothing.
    sensors: Option<World>,
    all: Vec<Circle>,
    finish: Finish,
}

impl Circles {
    fn new(map: &Map, areas: impl Iterator<Item = Area>, block: bool, finish: Finish) -> Self {
        let mut world = world(map);
        let sensors: Vec<_> = solids::sensors(&map.props).map(Solid::Box).map(shape).collect();
        let sensors = (!sensors.is_empty()).then(|| World::new(sensors.into_iter()));
        let circle = |area: Area| {
            let [centre, [radius, _]] = centred(area);
            let obstacle = block.then(|| world.add_obstacle(centre, radius));
            Circle { centre, radius, velocity: [0.0; 2], obstacle, visits: Visits::default() }
        };
        Self { all: areas.map(circle).collect(), world, sensors, finish }
    }
}

impl Movers for Circles {
    fn steer(&mut self, velocities: &[Point]) {
        self.all.iter_mut().zip(velocities).for_each(|(each, &wish)| each.velocity = metres(wish));
    }

    fn tick(&mut self) {
        for Circle { centre, radius, velocity, obstacle, visits } in &mut self.all {
            let mut left = *velocity;
            for _ in 0..PASSES {
                let way = self.world.solve_planes(*centre, *radius, *obstacle, left);
                let share = black_box(self.world.cast_mover(*centre, *radius, way));
                for axis in 0..2 {
                    centre[axis] += way[axis] * share;
                    left[axis] -= way[axis] * share;
                }
                if self.finish.is_due((way[0] * way[0] + way[1] * way[1]).sqrt(), share) {
                    break;
                }
            }
            if let Some(obstacle) = obstacle {
                self.world.place(*obstacle, *centre);
            }
            if let Some(sensors) = &self.sensors {
                visits.update(|inside| sensors.overlap_circle(*centre, *radius, inside));
            }
        }
    }

    fn positions(&self) -> Vec<Point> {
        let corner = |each: &Circle| each.centre.map(|part| (part - each.radius) * TILE as f32);
        self.all.iter().map(corner).collect()
    }

    fn is_round(&self) -> bool {
        true
    }
}
