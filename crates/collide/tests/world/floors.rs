//! Floors carry the bodies that stand on them, and a drift is added in the same way.

use jostle_collide::{
    Body, BodyId, Circle, Error, EventKind, Events, Filter, Fx, Grid, Groups, Hitbox, Rect,
    Response, Vec2, Wall, World,
};

use crate::rooms::{Dice, long_cases};
use crate::state::hash;

const WALKERS: Groups = Groups::bit(1);
const FLYERS: Groups = Groups::bit(2);

fn raft() -> Body {
    Body::new(Rect::new(0, 0, 32, 32)).carries(WALKERS)
}

fn walker(x: i32, y: i32) -> Body {
    Body::new(Rect::new(x, y, 8, 8)).groups(WALKERS)
}

fn step(world: &mut World) -> Events {
    let mut events = Events::new();
    world.step(&mut events).unwrap();
    world.validate();
    events
}

fn at(world: &World, body: BodyId) -> (i32, i32) {
    let Vec2 { x, y } = world.position(body).unwrap();
    assert_eq!((x.raw() % 256, y.raw() % 256), (0, 0));
    (x.raw() / 256, y.raw() / 256)
}

#[test]
fn a_rider_walks_on_its_floor_and_keeps_its_own_velocity() {
    let mut world = World::new();
    let raft = world.add_body(raft().velocity([3, 0])).unwrap();
    let hero = world.add_body(walker(8, 8).velocity([0, 1])).unwrap();
    let events = step(&mut world);
    assert_eq!((at(&world, raft), at(&world, hero)), ((3, 0), (11, 9)));
    assert_eq!(world.velocity(hero), Some(Vec2::new(0, 1)));
    assert_eq!(world.floor(hero).unwrap().unwrap().id, raft);
    assert!(events.len() == 2 && events.iter().all(|event| event.kind == EventKind::Enter));
}

#[test]
fn only_a_centre_on_the_floor_in_one_of_its_groups_is_carried() {
    let mut world = World::new();
    let raft = world.add_body(raft().velocity([0, -5])).unwrap();
    let bodies = [
        walker(-4, 0),
        walker(-5, 12),
        walker(28, 0),
        walker(12, 12).groups(FLYERS),
        walker(12, 24),
    ];
    let bodies = bodies.map(|body| world.add_body(body).unwrap());
    world.ignore_pair(raft, bodies[4], true).unwrap();
    assert_eq!(
        bodies.map(|body| world.floor(body).unwrap().is_some()),
        [true, false, false, false, false]
    );
    step(&mut world);
    assert_eq!(bodies.map(|body| at(&world, body).1), [-5, 12, 0, 12, 24]);
}

#[test]
fn a_round_floor_carries_nothing_in_the_corners_of_its_box() {
    let mut world = World::new();
    world.add_body(Body::new(Circle::new(16, 16, 16)).drift([1, 0])).unwrap();
    let [on, off] = [walker(12, 0), walker(-2, -2)].map(|body| world.add_body(body).unwrap());
    step(&mut world);
    assert_eq!((at(&world, on), at(&world, off)), ((13, 0), (-2, -2)));
}

#[test]
fn a_rider_gets_the_real_move_of_a_floor_that_a_wall_stops() {
    let mut world = World::new();
    world.add_wall(Wall::new(Rect::new(34, 0, 4, 4))).unwrap();
    let raft = world.add_body(raft().velocity([10, 0]).drift([0, 1])).unwrap();
    let hero = world.add_body(walker(8, 8)).unwrap();
    step(&mut world);
    assert_eq!((at(&world, raft), at(&world, hero)), ((2, 0), (10, 9)));
}

#[test]
fn a_wall_scrapes_a_rider_off_and_its_floor_goes_on() {
    let mut world = World::new();
    world.add_wall(Wall::new(Rect::new(40, 0, 1, 32)).groups(FLYERS)).unwrap();
    let raft = world.add_body(raft().against(FLYERS, Response::Ignore).velocity([5, 0])).unwrap();
    let hero = world.add_body(walker(20, 8)).unwrap();
    (0..12).for_each(|_| drop(step(&mut world)));
    assert_eq!((at(&world, raft), at(&world, hero)), ((60, 0), (32, 8)));
    assert_eq!(world.floor(hero), Ok(None));
}

#[test]
fn a_floor_blocks_no_body_and_no_query() {
    let mut world = World::new();
    let raft = world.add_body(raft().mass(1)).unwrap();
    let shot = world.add_body(walker(-20, 8).response(Response::Vanish)).unwrap();
    let moved = world.move_body(shot, [80, 0]).unwrap();
    assert!(moved.events().all(|event| event.kind != EventKind::Hit));
    assert_eq!((at(&world, raft), at(&world, shot)), ((0, 0), (60, 8)));
    assert_eq!(world.ray([-9, 4], [50, 4], Filter::ALL), Ok(None));
    assert!(world.at_point([4, 4], Filter::ALL.with_sensors()).unwrap()[0].sensor);
}

#[test]
fn of_several_floors_the_smallest_carries_and_no_floor_carries_another() {
    let floors = [
        raft().velocity([1, 0]),
        Body::new(Rect::new(-8, -8, 48, 48)).drift([0, 7]),
        raft().velocity([2, 0]),
    ];
    for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] {
        let mut world = World::new();
        let hero = world.add_body(walker(8, 8)).unwrap();
        let added = order.map(|number| world.add_body(floors[number]).unwrap());
        step(&mut world);
        assert_eq!(at(&world, hero), (9, 8));
        assert_eq!(
            added.map(|floor| at(&world, floor)),
            order.map(|number| [(1, 0), (-8, -8), (2, 0)][number])
        );
    }
}

/// Four cells of 32 px in a row, of which the middle two drift to the right.
fn stream() -> World {
    let (mut world, mut grid) = (World::new(), Grid::new(4, 1, [32, 32]).unwrap());
    grid.set_tile_drift(1, [2, 0], !FLYERS).unwrap();
    (1..3).for_each(|column| grid.set_cell(column, 0, 1).unwrap());
    world.add_grid(grid).unwrap();
    world
}

#[test]
fn a_tile_drifts_a_body_from_where_its_centre_comes_on_to_where_it_leaves() {
    for is_stepped in [false, true] {
        let mut world = stream();
        let [hero, bird] = [walker(20, 2), walker(20, 16).groups(FLYERS)]
            .map(|body| world.add_body(body.velocity([1, 0])).unwrap());
        for _ in 0..32 {
            match is_stepped {
                true => drop(step(&mut world)),
                false => [hero, bird].into_iter().for_each(|body| {
                    assert_eq!(world.move_body(body, [1, 0]).unwrap().velocity, Vec2::new(1, 0))
                }),
            }
        }
        // The hero takes 8 ticks to the stream, 22 at 3 px to cross it, and has 2 left.
        assert_eq!((at(&world, hero), at(&world, bird)), ((96, 2), (52, 16)));
    }
}

#[test]
fn a_raft_drifts_down_a_stream_and_its_rider_only_with_it() {
    let mut world = stream();
    let raft = world.add_body(raft()).unwrap();
    world.teleport(raft, [32, 0]).unwrap();
    let hero = world.add_body(walker(40, 8)).unwrap();
    step(&mut world);
    assert_eq!((at(&world, raft), at(&world, hero)), ((34, 0), (42, 8)));
    assert_eq!(world.floor(raft).unwrap().unwrap().cell.map(|cell| cell.column), Some(1));
}

#[test]
fn a_single_move_of_a_floor_takes_a_flush_row_of_riders_along() {
    for way in [-6, 6] {
        let mut world = World::new();
        let raft = world.add_body(raft().drift([0, 1])).unwrap();
        let row = [0, 8, 16, 24].map(|x| world.add_body(walker(x, 8)).unwrap());
        world.move_body(raft, [way, 0]).unwrap();
        assert_eq!(row.map(|body| at(&world, body)), [0, 8, 16, 24].map(|x| (x + way, 8)));
        assert_eq!(world.move_body(row[0], [0, 0]).unwrap().position, Vec2::new(way, 9));
    }
}

#[test]
fn a_bounce_turns_round_only_a_riders_own_velocity() {
    let mut world = World::new();
    world.add_wall(Wall::new(Rect::new(20, 0, 4, 32))).unwrap();
    world.add_body(raft().drift([5, 0])).unwrap();
    let ball = world.add_body(walker(8, 8).response(Response::Bounce).velocity([1, 0])).unwrap();
    step(&mut world);
    assert_eq!((at(&world, ball), world.velocity(ball)), ((10, 8), Some(Vec2::new(-1, 0))));
}

#[test]
fn a_step_that_fails_leaves_the_riders_as_they_were() {
    let mut world = World::new();
    let edge = Rect::new(1_999_990, 0, 32, 32);
    world.add_body(Body::new(edge).drift([100, 0])).unwrap();
    let hero = world.add_body(walker(1_999_995, 8).velocity([0, 1])).unwrap();
    let before = hash(&world);
    assert_eq!(world.step(&mut Events::new()), Err(Error::LeftTheWorld(hero)));
    assert_eq!(hash(&world), before);
    assert!(world.set_drift(hero, [40_000, 0]).is_err());
}

/// A step with floors is one without them, in which each rider asks for the sum. So it has every guarantee
/// of that.
#[test]
fn riders_go_as_bodies_that_ask_for_the_sum_of_the_moves() {
    let mut carried = 0;
    long_cases(300, 10, |dice| {
        let mut world = World::new();
        (0..4).for_each(|_| _ = world.add_wall(Wall::new(dice.shape(96, 20))).unwrap());
        let bodies: Vec<_> = (0..16).map(|_| world.add_body(any_body(dice)).unwrap()).collect();
        let mut plain = world.clone();
        let floors = [(); 3].map(|()| {
            let (place, drift) = (dice.rect(64, 64), dice.delta(3));
            (world.add_body(Body::new(place).carries(WALKERS).drift(drift)).unwrap(), drift)
        });
        for turn in 0..8 {
            world.bodies().collect::<Vec<_>>().into_iter().for_each(|id| {
                let speed = dice.pick(&[2, 2, 40]);
                world.set_velocity(id, dice.delta(speed)).unwrap()
            });
            let before = world.clone();
            step(&mut world);
            for &id in &bodies {
                let centre = middle(before.hitbox(id).unwrap());
                let under = floors
                    .iter()
                    .filter(|(floor, _)| before.bounds(*floor).unwrap().contains(centre));
                let found = before.floor(id).unwrap().map(|found| found.id);
                let floor = under.clone().find(|(floor, _)| found == Some((*floor).into()));
                assert_eq!(floor.is_some(), under.count() > 0, "turn {turn}");
                let by = floor.map_or(Vec2::ZERO, |&(floor, drift)| {
                    world.position(floor).unwrap() - before.position(floor).unwrap() + drift
                });
                carried += usize::from(by != Vec2::ZERO);
                plain.set_velocity(id, before.velocity(id).unwrap() + by).unwrap();
            }
            step(&mut plain);
            for &id in &bodies {
                assert_eq!(world.position(id), plain.position(id), "turn {turn}: {id:?}");
            }
        }
    });
    assert!(carried > 1000 || std::env::var("JOSTLE_SEED").is_ok(), "{carried}");
}

fn any_body(dice: &mut Dice) -> Body {
    let body = Body::new(dice.hitbox(96, 12)).groups(WALKERS);
    dice.pick(&[
        body,
        body,
        body.mass(1),
        body.nudge(4),
        body.soft(2),
        body.response(Response::Bounce),
        body.response(Response::Stop),
    ])
}

fn middle(hitbox: Hitbox) -> Vec2 {
    let bounds = hitbox.bounds();
    bounds.position()
        + Vec2::new(Fx::from_raw(bounds.w.raw() / 2), Fx::from_raw(bounds.h.raw() / 2))
}
