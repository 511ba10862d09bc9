//! Large crowds.

use jostle_collide::{
    Body, BodyId, Circle, Events, Filter, Fx, Grid, Groups, Hitbox, Rect, Response, Tile, Vec2,
    Wall, World,
};

use crate::rooms::{Dice, Room};

/// Bodies on a lattice round the origin, each with a speed of its own.
fn lattice(world: &mut World, side: i32, body: impl Fn(Vec2) -> Body) -> Vec<(BodyId, Fx)> {
    let dice = &mut Dice::new(3);
    let places = (0..side * side).map(|n| Vec2::px(n % side - side / 2, n / side - side / 2) * 16);
    places
        .map(|at| (world.add_body(body(at + dice.point(0, 2))).unwrap(), dice.px(1, 6) / 2))
        .collect()
}

/// Sends each body toward `goal`, and not past it.
fn press(world: &mut World, bodies: &[(BodyId, Fx)], goal: Vec2) {
    for &(id, speed) in bodies {
        let way = goal - world.position(id).unwrap();
        world.set_velocity(id, way.with_length(speed.min(way.length()))).unwrap();
    }
}

#[test]
fn ten_thousand_boxes_press_toward_one_point_with_no_overlap_and_no_trembling() {
    let (mut world, mut events) = (World::new(), Events::new());
    let bodies = lattice(&mut world, 100, |at| Body::new(Rect::at(at, Vec2::px(12, 12))));
    let mut places: Vec<_> = bodies.iter().map(|&(id, _)| world.position(id).unwrap()).collect();
    for tick in 0..1_000 {
        press(&mut world, &bodies, Vec2::ZERO);
        world.step(&mut events).unwrap();
        for (&(id, _), old) in bodies.iter().zip(&mut places) {
            let new = world.position(id).unwrap();
            assert!(
                new.x.abs() <= old.x.abs() && new.y.abs() <= old.y.abs(),
                "tick {tick}: back from {old:?} to {new:?}"
            );
            *old = new;
        }
        assert_eq!(world.overlapping_pairs(Filter::ALL).first(), None, "tick {tick}");
    }
    let reach = places.iter().map(|place| place.length()).max().unwrap();
    assert!(reach < Fx::px(800), "the crowd has not closed up: {reach}");
}

#[test]
fn circles_and_masses_jam_with_no_overlap() {
    for (round, mass) in [(true, 0), (true, 1), (false, 1)] {
        let (mut world, mut events) = (World::new(), Events::new());
        let hitbox = |at: Vec2| {
            if round {
                Hitbox::from(Circle::new(at.x, at.y, 6))
            } else {
                Rect::at(at, Vec2::px(12, 12)).into()
            }
        };
        let bodies = lattice(&mut world, 10, |at| Body::new(hitbox(at)).mass(mass));
        for tick in 0..120 {
            press(&mut world, &bodies, Vec2::ZERO);
            world.step(&mut events).unwrap();
            assert_eq!(world.overlapping_pairs(Filter::ALL).first(), None, "tick {tick}");
        }
        let reach =
            bodies.iter().map(|&(id, _)| world.position(id).unwrap().length()).max().unwrap();
        assert!(reach < Fx::px(85), "the crowd has not closed up: {reach}");
    }
}

#[test]
fn soft_chasers_flow_round_a_pillar_and_through_a_door_under_fire() {
    const CHASER: Groups = Groups::bit(1);
    const SHOT: Groups = Groups::bit(2);
    let (mut world, mut events, dice) = (World::new(), Events::new(), &mut Dice::new(7));
    let mut grid = Grid::new(80, 44, [16, 16]).unwrap();
    grid.set_tile(1, Tile::full()).unwrap();
    for (column, row) in (0..80 * 44).map(|n| (n % 80, n / 80)) {
        let is_wall =
            column % 79 == 0 || row % 43 == 0 || (column == 48 && !(19..25).contains(&row));
        grid.set_cell(column, row, is_wall.into()).unwrap();
    }
    world.add_grid(grid).unwrap();
    world.add_wall(Wall::new(Circle::new(620, 352, 48))).unwrap();
    let chaser = |n: i32| {
        Body::new(Rect::px(20 + n % 50 * 10, 24 + n / 50 * 11, 8, 8)).soft(1).groups(CHASER)
    };
    let chasers: Vec<_> =
        (0..3_000).map(|n| (world.add_body(chaser(n)).unwrap(), Fx::px(2))).collect();
    let shot = Body::new(Rect::px(1_100, 350, 2, 2)).groups(SHOT).response(Response::Stop);
    let shot = shot.against(CHASER, Response::Cross).against(SHOT, Response::Ignore);
    let shots: Vec<_> = (0..500).map(|_| world.add_body(shot).unwrap()).collect();

    let (mut spent, mut crossings) = (shots, 0);
    for tick in 0..500 {
        for shot in spent.drain(..) {
            world
                .teleport(shot, Vec2::px(dice.pick(&[20, 750, 1_250]), dice.int(20, 680)))
                .unwrap();
            world.set_velocity(shot, dice.point(-99, 99).with_length(12) + Vec2::RIGHT).unwrap();
        }
        press(&mut world, &chasers, Vec2::px(1_050, 348));
        world.step(&mut events).unwrap();
        spent.extend(
            events.iter().filter(|event| event.response == Response::Stop).map(|event| event.body),
        );
        crossings += events.iter().filter(|event| event.response == Response::Cross).count();
        let is_clear =
            |id| world.is_free(world.hitbox(id).unwrap(), Filter::ALL.without_bodies()).unwrap();
        assert!(world.bodies().all(is_clear), "tick {tick}");
    }
    let through =
        chasers.iter().filter(|&&(id, _)| world.position(id).unwrap().x > Fx::px(784)).count();
    assert!(
        through > 2_000 && crossings > 10_000,
        "{through} came through, with {crossings} crossings"
    );
}

#[test]
fn after_warm_up_a_step_and_a_move_allocate_nothing() {
    for seed in 0..20 {
        let dice = &mut Dice::new(seed);
        let room = Room::new(dice, true);
        let ((mut world, mut ids), mut events) =
            (room.peopled(0..room.bodies.len()), Events::new());
        ids.extend(
            (0..60).map(|_| world.add_body(Body::new(dice.hitbox(90, 6)).soft(1).tag(0)).unwrap()),
        );
        world.attach(ids[0], Body::new(Circle::new(0, 0, 20)).tag(0)).unwrap();
        let starts: Vec<_> = ids.iter().map(|&id| (id, world.position(id).unwrap())).collect();
        let mut play = || {
            let dice = &mut Dice::new(seed);
            starts.iter().for_each(|&(id, start)| world.teleport(id, start).unwrap());
            for _ in 0..21 {
                ids.iter().for_each(|&id| world.set_velocity(id, dice.delta(12)).unwrap());
                world.step(&mut events).unwrap();
                events.clear();
                events.extend(world.move_body(dice.pick(&ids), dice.delta(40)).unwrap().events());
                world.step(&mut events).unwrap();
            }
        };
        (0..3).for_each(|_| play());
        assert_eq!(allocation_counter::measure(play).count_total, 0, "seed {seed}");
    }
}
