//! Growth cases of shots that come and go, and of fast ones.

use std::collections::VecDeque;

use super::super::collide::{Body, BodyId, Events, Groups, Rect, Response, Vec2, World};
use super::{IN_RANGE, Lattice, step, vec2};
use crate::contenders::Tick;
use crate::data::{Random, SHOT, snap};

const SHOTS: Groups = Groups::bit(2);
/// In ticks.
const LIFE: usize = 10;
/// In pixels a tick.
const SPEED: f64 = 8.0;
const FAST_SHOTS: usize = 100;

pub fn in_sensor(n: usize) -> Tick {
    volleys(n, targets().in_sensor(), |lattice, random| {
        let shot = shot(lattice.place(random), random);
        lattice.world.add_body(shot).expect(IN_RANGE)
    })
}

pub fn ignoring_shooters(n: usize) -> Tick {
    volleys(n, targets(), |lattice, random| {
        let shooter = lattice.members[random.below(lattice.members.len())].body;
        let shot = shot(lattice.place(random), random);
        fire(&mut lattice.world, shooter, shot)
    })
}

pub fn from_one_spot(n: usize) -> Tick {
    volleys(n, targets(), |Lattice { world, members, .. }, random| {
        let shooter = &members[members.len() / 2];
        fire(world, shooter.body, shot(shooter.home, random).against(SHOTS, Response::Ignore))
    })
}

/// The shots cross the bodies, so that they go all of their way, and turn round after each tick.
pub fn fast(n: usize) -> Tick {
    let (mut lattice, mut events, mut random) = (Lattice::plain(10_000), Events::new(), Random(4));
    let mut velocity = vec2([snap(n as f64 / 2_f64.sqrt()); 2]);
    let add = |_| {
        // Starts in the top left quarter keep the longest paths among the bodies.
        let shot = shot(lattice.place(&mut random) / 2, &mut random).response(Response::Cross);
        lattice.world.add_body(shot.against(SHOTS, Response::Ignore)).expect(IN_RANGE)
    };
    let shots: Vec<_> = (0..FAST_SHOTS).map(add).collect();
    Box::new(move || {
        for &shot in &shots {
            lattice.world.set_velocity(shot, velocity).expect(IN_RANGE);
        }
        step(&mut lattice.world, &mut events);
        velocity = -velocity;
    })
}

/// Standing bodies, so far apart that even the most shots seldom meet anything.
fn targets() -> Lattice {
    Lattice::new(1_000, 256, |body| body)
}

fn shot(at: Vec2, random: &mut Random) -> Body {
    let body = Body::new(Rect::at(at, Vec2::px(SHOT, SHOT))).groups(SHOTS);
    body.response(Response::Stop).velocity(vec2(random.vector(SPEED, SPEED)))
}

fn fire(world: &mut World, shooter: BodyId, shot: Body) -> BodyId {
    let shot = world.add_body(shot).expect(IN_RANGE);
    world.ignore_pair(shot, shooter, true).expect(IN_RANGE);
    shot
}

/// Each tick removes the `n` oldest shots, adds `n` with `add`, and steps.
fn volleys(n: usize, mut lattice: Lattice, add: fn(&mut Lattice, &mut Random) -> BodyId) -> Tick {
    let (mut live, mut events, mut random) = (VecDeque::new(), Events::new(), Random(4));
    let mut tick = move || {
        if live.len() == LIFE * n {
            live.drain(..n).for_each(|shot| lattice.world.remove_body(shot).expect(IN_RANGE));
        }
        live.extend((0..n).map(|_| add(&mut lattice, &mut random)));
        step(&mut lattice.world, &mut events);
    };
    // The timed ticks begin once the first shots are due for removal.
    (0..LIFE).for_each(|_| tick());
    Box::new(tick)
}
