//! The growth cases. Each function builds a world of size `n`, and gives the tick that is timed.
//!
//! Bodies keep their density as their number grows, so more bodies do not mean more neighbours.

mod moves;
mod queries;
mod shots;
mod solids;

use super::collide::{Body, BodyId, Rect, Vec2, Wall, World};
use super::tick::{move_each, step};
use super::{IN_RANGE, WALKERS, vec2};
use crate::contenders::Tick;
use crate::data::{BODY, Random, TOP_SPEED, Task};

/// The distance between neighbours in a lattice, in pixels.
const SPACING: i32 = 32;

pub fn tick(task: Task, n: usize) -> Tick {
    match task {
        Task::MovesInSensor => moves::in_sensor(n),
        Task::MovesWithSensors => moves::with_sensors(n),
        Task::QueriesAfterMoves => queries::after_moves(n),
        Task::QueriesAfterTeleports => queries::after_teleports(n),
        Task::ShotsInSensor => shots::in_sensor(n),
        Task::ShotsIgnoringShooters => shots::ignoring_shooters(n),
        Task::ShotsFromOneSpot => shots::from_one_spot(n),
        Task::PushedRow => moves::pushed_row(n),
        Task::FastShots => shots::fast(n),
        Task::LongRays => queries::long_rays(n),
        Task::LongChain => solids::long_chain(n),
        Task::Teleports => moves::teleports(n),
        Task::SetCellAfterClone => solids::set_cell_after_clone(n),
    }
}

/// A world with a square lattice of boxes, whose top left is the origin.
struct Lattice {
    world: World,
    members: Vec<Member>,
    /// The side of the lattice, in pixels.
    side: i32,
}

struct Member {
    body: BodyId,
    home: Vec2,
    /// Its next move. Each move turns it round, so the body stays near its home.
    delta: Vec2,
}

impl Lattice {
    /// `adjust` may change each body before it is added.
    fn new(count: usize, spacing: i32, adjust: fn(Body) -> Body) -> Self {
        let (mut world, mut random) = (World::new(), Random(3));
        let columns = (count as f64).sqrt().ceil() as i32;
        let member = |index| {
            let home = Vec2::px(index % columns, index / columns) * spacing;
            let body = Body::new(Rect::at(home, Vec2::px(BODY, BODY))).groups(WALKERS);
            let delta = vec2(random.vector(1.0, TOP_SPEED.into()));
            Member { body: world.add_body(adjust(body)).expect(IN_RANGE), home, delta }
        };
        let members = (0..count as i32).map(member).collect();
        Self { world, members, side: columns * spacing }
    }

    fn plain(count: usize) -> Self {
        Self::new(count, SPACING, |body| body)
    }

    /// Adds one sensor that covers the lattice with room to spare.
    fn in_sensor(mut self) -> Self {
        let area = Rect::px(0, 0, self.side, self.side).grow(4 * SPACING);
        self.world.add_wall(Wall::new(area).sensor()).expect(IN_RANGE);
        self
    }

    fn move_each(&mut self) {
        for member in &mut self.members {
            move_each(&mut self.world, &[(member.body, member.turn())]);
        }
    }

    /// A random place in the lattice.
    fn place(&self, random: &mut Random) -> Vec2 {
        Vec2::from([(); 2].map(|()| random.below(self.side as usize) as i32))
    }
}

impl Member {
    /// Gives this tick's move, which undoes the one before.
    fn turn(&mut self) -> Vec2 {
        self.delta = -self.delta;
        self.delta
    }
}
