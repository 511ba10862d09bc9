//! What a body has entered and not left is what it overlaps where it ends.

use std::collections::{BTreeMap, BTreeSet};

use jostle_collide::{
    Body, BodyId, EventKind, Events, Id, Mask, Response, Shape, Time, Wall, World,
};

use crate::exact::overlaps;
use crate::rooms::{Dice, PEN, Room, long_cases};

const SENSOR_WALL: usize = 101;
const SENSOR_KIND: u16 = 4;

type Pairs = BTreeSet<(BodyId, Id)>;

/// A room with many sensors, and who can enter what in it.
struct Course {
    world: World<usize>,
    ids: Vec<BodyId>,
    /// For each body, the one that carries it or else itself, and whether it crosses everything.
    roles: BTreeMap<BodyId, (BodyId, bool)>,
    /// The bodies that vanish at any hit.
    shots: Vec<BodyId>,
    /// The shapes of walls and cells, and whether each is a sensor.
    shapes: Vec<(Id, Shape, bool)>,
}

impl Course {
    fn new(dice: &mut Dice, cast: &[Response]) -> Self {
        // A move does not report the hits of a body that it pushes, so a shot that such a body met
        // would vanish unseen. Where there are shots, nothing pushes.
        let pushes = !cast.contains(&Response::Vanish);
        let rams = pushes && dice.one_in(3);
        let mut room = Room::new(dice, rams);
        for member in &mut room.bodies {
            member.response = dice.pick(cast);
            member.body = member.body.response(member.response);
            member.body = if pushes { member.body } else { member.body.mass(0) };
        }
        let (mut world, ids) = room.peopled(0..room.bodies.len());
        let mask = Mask::from_fn(24, 20, |_, _| dice.one_in(9)).unwrap();
        let mask = Shape::Mask { at: dice.point(0, PEN - 24), mask };
        for shape in [mask, dice.shape(PEN, 30), dice.shape(PEN, 30)] {
            world.add_wall(Wall::new(shape).sensor().tag(SENSOR_WALL)).unwrap();
        }
        let members = ids.iter().zip(&room.bodies);
        let shots = members.clone().filter(|(_, member)| member.response == Response::Vanish);
        let shots = shots.map(|(&id, _)| id).collect();
        let mut roles: BTreeMap<_, _> =
            members.map(|(&id, member)| (id, (id, member.response == Response::Cross))).collect();
        for &id in ids.iter().take(if cast.contains(&Response::Cross) { 2 } else { 0 }) {
            roles.insert(
                world.attach(id, Body::new(dice.hitbox(8, 16)).tag(99)).unwrap(),
                (id, true),
            );
        }

        let is_sensor = |wall| world.tag(wall) == Some(SENSOR_WALL);
        let wall = |wall| (Id::Wall(wall), world.shape(wall).unwrap().clone(), is_sensor(wall));
        let mut shapes: Vec<_> = world.walls().map(wall).collect();
        // The room lists the walls that block, and then the hitboxes of the cells that do.
        let tiles = &room.solids[shapes.iter().filter(|(.., is_sensor)| !is_sensor).count()..];
        let grid = world.grids().next().unwrap();
        shapes.extend(tiles.iter().map(|shape| (grid.into(), shape.clone(), false)));
        for (column, row) in (0..36).map(|n| (n % 6, n / 6)) {
            if world.cell(grid, column, row) == Some(SENSOR_KIND) {
                shapes.push((
                    grid.into(),
                    world.cell_bounds(grid, column, row).unwrap().into(),
                    true,
                ));
            }
        }
        Self { world, ids, roles, shots, shapes }
    }

    /// What each body is inside, by the exact test.
    fn overlapping(&self) -> Pairs {
        let mut pairs = Pairs::new();
        for (&body, &(owner, crosses)) in &self.roles {
            let hitbox = self.world.hitbox(body).unwrap();
            for (other, shape, is_sensor) in &self.shapes {
                if (crosses || *is_sensor) && overlaps(hitbox, shape) {
                    pairs.insert((body, *other));
                }
            }
            for (&other, &(their_owner, they_cross)) in &self.roles {
                let shape = self.world.hitbox(other).unwrap().into();
                if owner != their_owner && (crosses || they_cross) && overlaps(hitbox, &shape) {
                    pairs.insert((body, other.into()));
                }
            }
        }
        pairs
    }

    /// When the first of a pair vanished, or the body that carries it. A single move reports only
    /// its own side of a hit, so both sides are read.
    fn vanished(&self, events: &Events<usize>, (body, other): (BodyId, Id)) -> Option<Time> {
        let owners = [Some(body), other.body()].into_iter().flatten().map(|id| self.roles[&id].0);
        let shots: Vec<_> = owners.filter(|id| self.shots.contains(id)).collect();
        let mut hits = events.iter().filter(|event| event.kind == EventKind::Hit);
        hits.find(|hit| shots.iter().any(|&id| hit.body == id || hit.other == id))
            .map(|hit| hit.time)
    }
}

/// Plays courses whose bodies have these responses. Where some cross, some carry sensors too.
fn check_courses(cast: &[Response]) {
    let mut enters = 0;
    long_cases(400, 10, |dice| {
        let (mut course, mut events, mut inside) =
            (Course::new(dice, cast), Events::new(), Pairs::new());
        let turns = if course.ids.is_empty() { 0 } else { 16 };
        for turn in 0..turns {
            let (one, speed) = (dice.pick(&course.ids), dice.pick(&[1, 3, 9, 60]));
            if dice.one_in(8) {
                course.world.teleport(one, dice.point(0, PEN)).unwrap();
            }
            // A single move need not bring other bodies up to date, but it puts none out of date.
            let (at_start, mut may_lag) = (course.overlapping(), Pairs::new());
            if dice.one_in(2) {
                may_lag = &inside ^ &at_start;
                may_lag.retain(|&(body, other)| body != one && other != one);
                events = course.world.move_body(one, dice.delta(speed)).unwrap().events().collect();
            } else {
                for &id in &course.ids {
                    course.world.set_velocity(id, dice.delta(speed)).unwrap();
                }
                course.world.step(&mut events).unwrap();
            }
            course.world.validate();

            for event in &events {
                let pair = (event.body, event.other);
                match event.kind {
                    EventKind::Enter => assert!(inside.insert(pair), "{event:?}"),
                    EventKind::Exit => assert!(inside.remove(&pair), "{event:?}"),
                    _ => {}
                }
                enters += usize::from(event.kind == EventKind::Enter);
            }
            // A body that vanishes leaves everything. At the very start it has no time to, and stays.
            let vanished = |pair: &(BodyId, Id)| course.vanished(&events, *pair);
            let mut expected = course.overlapping();
            expected.retain(|pair| vanished(pair).is_none());
            expected.extend(at_start.iter().filter(|pair| vanished(pair) == Some(Time::START)));
            let wrong = &(&inside ^ &expected) - &may_lag;
            assert_eq!(wrong, Pairs::new(), "turn {turn}");
        }
    });
    assert!(enters > 0);
}

#[test]
fn a_body_is_inside_exactly_what_it_crosses_and_overlaps_where_it_ends() {
    use Response::{Bounce, Cross, Slide, Stop};
    check_courses(&[Slide, Slide, Slide, Bounce, Stop, Cross]);
}

#[test]
fn a_body_that_vanishes_on_its_way_leaves_every_wall_and_cell() {
    use Response::{Bounce, Slide, Vanish};
    check_courses(&[Slide, Bounce, Vanish]);
}
