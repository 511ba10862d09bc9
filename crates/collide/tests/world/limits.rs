//! Bad input is a typed error that changes nothing, and good input never overflows.

use jostle_collide::{
    Body, Circle, Error, Events, Filter, Fx, Grid, Groups, Hitbox, Mask, Rect, Response, Shape,
    Tile, Vec2, Wall, World,
};

use crate::exact::overlaps;
use crate::rooms::{Dice, cases};
use crate::state::hash;

fn polygon(points: &[[i32; 2]]) -> Wall {
    Wall::new(Shape::Polygon(points.iter().copied().map(Vec2::from).collect()))
}

#[test]
fn a_value_past_a_limit_is_named_and_changes_nothing() {
    let mut world = World::new();
    let hero = world.add_body(Body::new(Rect::px(0, 0, 8, 8))).unwrap();
    let grid = world.add_grid(Grid::new(2, 2, [16, 16]).unwrap()).unwrap();
    let before = hash(&world);
    let refusals = [
        (world.add_body(Body::new(Rect::px(2_000_001, 0, 8, 8))).err(), "x is 2000001"),
        (
            world.add_body(Body::new(Rect::px(0, i32::MIN, 8, 8))).err(),
            "y is -8388607.99609375 or beyond",
        ),
        (world.add_body(Body::new(Rect::px(0, 0, 0, 8))).err(), "the width is 0"),
        (world.add_body(Body::new(Circle::new(0, 0, -1))).err(), "the radius is -1"),
        (world.add_body(Body::new(Circle::new(0, 0, 1)).nudge(-2)).err(), "nudge is -2"),
        (world.add_wall(Wall::new(Rect::px(0, 0, 8, 32_769))).err(), "the height is 32769"),
        (world.add_wall(polygon(&[[0, 0], [40_000, 0], [0, 9]])).err(), "an edge's width is 40000"),
        (
            world.add_grid(Grid::new(99, 1, [999, 9]).unwrap().at([1_999_000, 0])).err(),
            "x is 2096902",
        ),
        (Grid::new(u32::MAX, u32::MAX, [1, 1]).err(), "4294967295 by 4294967295 cells"),
        (Mask::from_fn(0, 4, |_, _| true).err(), "0 by 4 cells"),
        (world.move_body(hero, [0, -32_769]).err(), "the move along y is -32769"),
        (world.move_body(hero, [f32::NAN, 0.0]).err(), "NaN"),
        (world.set_velocity(hero, [1e30, 0.0]).err(), "1000000000000000000000000000000"),
        (world.teleport(hero, [0, 3_000_000]).err(), "y is 3000000"),
        (world.set_hitbox(hero, Rect::px(5, 5, 5, -5)).err(), "the height is -5"),
        (world.set_cell(grid, 2, 0, 1).err(), "column 2, row 0"),
        (
            world.set_tile(grid, 1, Tile::shapes([Rect::px(90_000, 0, 1, 1)])).err(),
            "outside its cell",
        ),
        (world.ray([0, 0], [50_000, 0], Filter::ALL).err(), "is 50000"),
    ];
    for (error, cause) in refusals {
        assert!(
            error.is_some_and(|error| error.to_string().contains(cause)),
            "{error:?}, not {cause}"
        );
    }
    assert_eq!(hash(&world), before);
}

#[test]
fn a_polygon_that_meets_itself_is_refused() {
    let mut world = World::new();
    let bow_tie = polygon(&[[0, 0], [8, 8], [8, 0], [0, 8]]);
    let pinched = polygon(&[[0, 0], [8, 0], [8, 8], [4, 0], [0, 8]]);
    let flat = polygon(&[[0, 0], [4, 4], [8, 8]]);
    for wall in [bow_tie, pinched, flat] {
        assert!(matches!(world.add_wall(wall), Err(Error::SelfCrossing(_))));
    }
    assert_eq!(world.add_wall(polygon(&[[0, 0], [8, 8], [0, 0]])), Err(Error::TooFewPoints));
    assert_eq!(world.add_wall(Wall::new(Shape::Chain(vec![]))), Err(Error::TooFewPoints));
    assert_eq!(hash(&world), hash(&World::new()));
    assert!(world.add_wall(polygon(&[[0, 0], [4, 0], [4, 0], [8, 0], [8, 8], [0, 0]])).is_ok());
}

#[test]
fn a_stale_id_never_names_the_next_body() {
    let (mut world, body) = (World::new(), Body::new(Rect::px(0, 0, 8, 8)));
    let old = world.add_body(body).unwrap();
    world.remove_body(old).unwrap();
    let (new, stale) = (world.add_body(body).unwrap(), Some(Error::Stale(old.into())));
    let before = hash(&world);
    assert_eq!((world.position(old), world.tag(old), world.contains(old)), (None, None, false));
    assert_eq!(world.move_body(old, [1, 0]).err(), stale);
    assert_eq!(world.remove_body(old).err(), stale);
    assert_eq!(world.unstick(old).err(), stale);
    assert_eq!(world.attach(old, body).err(), stale);
    assert_eq!(world.ignore_pair(new, old, true).err(), stale);
    assert_eq!(world.set_groups(old, Groups::NONE).err(), stale);
    assert_eq!(hash(&world), before);
    assert_eq!(World::new().position(new), None);
}

#[test]
fn a_body_that_would_leave_the_range_stops_the_whole_step() {
    let (mut world, mut events) = (World::new(), Events::new());
    world.add_wall(Wall::new(Rect::px(9, 0, 8, 8)).sensor()).unwrap();
    world.add_body(Body::new(Rect::px(0, 0, 8, 8)).velocity([5, 0])).unwrap();
    let far = world.add_body(Body::new(Rect::px(1_999_999, 0, 8, 8)).velocity([2, 0])).unwrap();
    let before = hash(&world);
    assert_eq!(world.step(&mut events), Err(Error::LeftTheWorld(far)));
    assert_eq!(world.move_body(far, [2, 0]).err(), Some(Error::LeftTheWorld(far)));
    assert_eq!((hash(&world), events.len()), (before, 0));
    world.remove_body(far).unwrap();
    world.step(&mut events).unwrap();
    assert_eq!(events.len(), 1);
}

/// A length from one step to the limit, often at either end.
fn extreme(dice: &mut Dice) -> Fx {
    let choices = [
        1,
        3,
        dice.int(1, 9_999),
        dice.int(1, 1 << 23),
        dice.int(1, 1 << 23),
        (1 << 23) - 1,
        1 << 23,
    ];
    Fx::from_raw(dice.pick(&choices))
}

fn extreme_way(dice: &mut Dice) -> Vec2 {
    Vec2::new(extreme(dice) * dice.int(-1, 1), extreme(dice) * dice.pick(&[-1, 1]))
}

fn extreme_hitbox(dice: &mut Dice, middle: Vec2) -> Hitbox {
    let at = middle + extreme_way(dice);
    match dice.one_in(2) {
        true => Rect::at(at, Vec2::new(extreme(dice), extreme(dice))).into(),
        false => Circle { center: at, radius: extreme(dice) }.into(),
    }
}

#[test]
fn nothing_overflows_or_comes_to_overlap_at_the_limits() {
    cases(3_000, |dice| {
        let middle =
            Vec2::px(dice.pick(&[-1_960_000, 0, 1_960_000]), dice.pick(&[-1_960_000, 1_960_000]));
        let (mut world, mut events, mut solids) = (World::new(), Events::new(), Vec::new());
        for _ in 0..dice.int(1, 4) {
            let at = middle + extreme_way(dice);
            let points = vec![at + extreme_way(dice), at, at + extreme_way(dice)];
            let shape = [
                extreme_hitbox(dice, middle).into(),
                Shape::Chain(points.clone()),
                Shape::Polygon(points),
            ];
            let (shape, sensor) = (shape[dice.int(0, 2) as usize].clone(), dice.one_in(4));
            let wall =
                if sensor { Wall::new(shape.clone()).sensor() } else { Wall::new(shape.clone()) };
            solids.extend((world.add_wall(wall).is_ok() && !sensor).then_some(shape));
        }
        let mut blocked = Vec::new();
        for _ in 0..dice.int(1, 6) {
            let response = dice.pick(&[
                Response::Slide,
                Response::Slide,
                Response::Bounce,
                Response::Stop,
                Response::Cross,
            ]);
            let body = Body::new(extreme_hitbox(dice, middle))
                .response(response)
                .velocity(extreme_way(dice));
            let (body, ram) = match dice.int(0, 7) {
                0 => (body.unstoppable(), true),
                1 => (body.nudge(extreme(dice)), false),
                2 if blocked.len() % 2 == 0 => (body.soft(extreme(dice)).queues(), false),
                2 => (body.soft(extreme(dice)), false),
                _ => (body.mass(dice.pick(&[0, 1, u32::MAX])), false),
            };
            let id = world.add_body(body).unwrap();
            blocked.extend((!ram && response != Response::Cross).then_some(id));
        }
        for _ in 0..3 {
            let before = world.clone();
            assert!(matches!(world.step(&mut events), Ok(()) | Err(Error::LeftTheWorld(_))));
            for (&id, shape) in
                blocked.iter().flat_map(|id| solids.iter().map(move |shape| (id, shape)))
            {
                let [from, to] = [&before, &world].map(|world| world.hitbox(id).unwrap());
                assert!(
                    !overlaps(to, shape) || overlaps(from, shape),
                    "{from:?} to {to:?} in {shape:?}"
                );
            }
        }
        let (hitbox, way) = (extreme_hitbox(dice, middle), extreme_way(dice));
        world.cast(hitbox, way, Filter::ALL).unwrap();
        world.ray(middle, middle + way, Filter::ALL).unwrap();
    });
}

#[test]
fn a_step_with_too_many_pairs_is_an_error_that_changes_nothing() {
    for response in [Response::Slide, Response::Cross] {
        let (mut world, mut events) = (World::new(), Events::new());
        let body = Body::new(Rect::px(0, 0, 8, 8)).response(response).velocity([1, 0]);
        let ids: Vec<_> = (0..10_000).map(|_| world.add_body(body).unwrap()).collect();
        let before = hash(&world);
        let result = world.step(&mut events);
        assert!(matches!(result, Err(Error::TooManyPairs { limit: 5_320_000, .. })), "{result:?}");
        assert_eq!((hash(&world), events.len()), (before, 0));

        // Once they are spread out, the same world steps.
        for (&id, n) in ids.iter().zip(0..) {
            world.teleport(id, [n % 100 * 8, n / 100 * 8]).unwrap();
        }
        world.step(&mut events).unwrap();
        assert_eq!((world.position(ids[0]), events.len()), (Some(Vec2::px(1, 0)), 0));
    }
}
