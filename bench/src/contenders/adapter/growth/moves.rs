//! Growth cases of moves, pushes and teleports.

use super::super::collide::{Body, Events, Rect, Vec2, World};
use super::super::world::carried_sensor;
use super::{IN_RANGE, Lattice, SPACING, move_each, step};
use crate::contenders::Tick;
use crate::data::{BODY, Random};

const TELEPORTS: usize = 100;

pub fn in_sensor(n: usize) -> Tick {
    let mut lattice = Lattice::plain(n).in_sensor();
    Box::new(move || lattice.move_each())
}

/// Each sensor reaches the neighbour to the right.
pub fn with_sensors(n: usize) -> Tick {
    let mut lattice = Lattice::plain(n);
    let sensor = carried_sensor(Rect::px(0, 0, SPACING + BODY, BODY));
    for member in &lattice.members {
        lattice.world.attach(member.body, sensor).expect(IN_RANGE);
    }
    Box::new(move || lattice.move_each())
}

pub fn pushed_row(n: usize) -> Tick {
    let (mut world, mut events) = (World::new(), Events::new());
    for index in 0..n as i32 {
        let body = Body::new(Rect::px(index * BODY, 0, BODY, BODY)).mass(1);
        world.add_body(body.velocity([i32::from(index == 0), 0])).expect(IN_RANGE);
    }
    Box::new(move || step(&mut world, &mut events))
}

/// A move follows each teleport, so that work which a teleport puts off is timed too.
pub fn teleports(n: usize) -> Tick {
    let (Lattice { mut world, mut members, .. }, mut random) =
        (Lattice::plain(n).in_sensor(), Random(4));
    // One step lets every body enter the sensor.
    step(&mut world, &mut Events::new());
    Box::new(move || {
        for traveller in 0..TELEPORTS {
            let gap = members[random.below(n)].home + Vec2::px(SPACING, SPACING) / 2;
            let member = &mut members[traveller];
            world.teleport(member.body, gap).expect(IN_RANGE);
            move_each(&mut world, &[(member.body, member.turn())]);
        }
    })
}
