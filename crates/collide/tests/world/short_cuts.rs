//! Caches and short cuts change no result: a world and its twin with all of them off stay alike.

use std::collections::BTreeMap;

use jostle_collide::{
    Body, Circle, Events, Filter, Grid, Groups, Rect, Response, Tile, Vec2, World, state_hash,
};

use crate::games::{Flavour, Game, SIDE};
use crate::rooms::{Dice, SENSED, long_cases};

/// Plays games beside their twins, and gives how often each short cut was taken.
fn compare(count: u64, flavour: Flavour) -> BTreeMap<String, usize> {
    let mut taken = BTreeMap::new();
    long_cases(count, 25, |dice| {
        let mut game = Game::new(dice, flavour);
        let mut twin = game.clone();
        twin.world.set_short_cuts(false);
        for turn in 0..40 {
            let [quick, slow] = [game.play(&mut dice.clone()), twin.play(dice)];
            game.world.validate();
            let differs = |(a, b): &(_, _)| a != b;
            let [quick, slow] = [&quick, &slow].map(|events| events.iter().map(Some).chain([None]));
            assert_eq!(quick.zip(slow).find(differs), None, "turn {turn}");
            assert_eq!(game.places(), twin.places(), "turn {turn}");
            assert_eq!(state_hash(&game.world), state_hash(&twin.world), "turn {turn}");
        }
        assert!(twin.world.short_cuts_taken().iter().all(|(_, times)| *times == 0));
        for (name, times) in game.world.short_cuts_taken() {
            *taken.entry(name).or_default() += times;
        }
    });
    taken
}

fn assert_taken(taken: &BTreeMap<String, usize>, names: &[&str]) {
    let is_one_seed = std::env::var("JOSTLE_SEED").is_ok();
    assert!(is_one_seed || names.iter().all(|&name| taken[name] > 20), "{taken:?}");
}

#[test]
fn plain_boxes_go_as_they_do_with_the_short_cuts_off() {
    let taken = compare(150, Flavour::Plain);
    assert_taken(&taken, &["LoneMove", "TileCache", "Quad", "Slide", "Propagate", "Island"]);
}

#[test]
fn boxes_of_every_kind_go_as_they_do_with_the_short_cuts_off() {
    let taken = compare(150, Flavour::Boxes);
    assert_taken(
        &taken,
        &["LoneMove", "TileCache", "Quad", "Slide", "Propagate", "Island", "Merge"],
    );
}

#[test]
fn all_shapes_go_as_they_do_with_the_short_cuts_off() {
    let taken = compare(150, Flavour::Shapes);
    assert_taken(
        &taken,
        &["LoneMove", "TileCache", "Quad", "Slide", "Propagate", "Island", "Merge"],
    );
}

#[test]
fn floors_and_their_riders_go_as_they_do_with_the_short_cuts_off() {
    let taken = compare(150, Flavour::Floors);
    assert_taken(
        &taken,
        &["LoneMove", "TileCache", "Quad", "Slide", "Propagate", "Island", "Merge"],
    );
}

#[test]
fn a_fast_body_that_is_held_off_its_line_hits_what_is_on_its_new_one() {
    let (mut world, mut events) = (World::new(), Events::new());
    let fast = world.add_body(Body::new(Rect::new(0, 0, 4, 4)).velocity([200, 200])).unwrap();
    world.add_body(Body::new(Rect::new(4, 0, 4, 4)).velocity([100, -100])).unwrap();
    world.add_body(Body::new(Rect::new(70, 150, 8, 4))).unwrap();
    world.step(&mut events).unwrap();
    assert_eq!(world.position(fast), Some(Vec2::new(100, 146)));
}

/// The box is stopped by a crate, in the round in which a ball makes that crate's path inexact.
#[test]
fn the_order_of_the_contacts_in_a_round_changes_nothing() {
    let at = |x: f64, y: f64| Vec2::try_from([x, y]).unwrap();
    let bodies = [
        Body::new(Rect::at(at(31.0, 56.671875), Vec2::new(8, 8))).velocity([8, -4]),
        Body::new(Rect::new(39, 56, 16, 4)).velocity([-4, -4]).mass(1),
        Body::new(Circle::at(at(39.421875, 52.0), 4)).velocity([4, 0]).response(Response::Bounce),
        Body::new(Circle::at(at(30.16796875, 52.7578125), 4)).response(Response::Vanish),
    ];
    let mut ends = Vec::new();
    for (order, are_on) in [[0, 1, 2, 3], [3, 2, 1, 0], [2, 0, 3, 1]]
        .into_iter()
        .flat_map(|order| [(order, true), (order, false)])
    {
        let mut world = World::default();
        order.iter().for_each(|&number| _ = world.add_body(bodies[number].tag(number)).unwrap());
        world.set_short_cuts(are_on);
        world.step(&mut Events::new()).unwrap();
        ends.push(world.position(world.bodies().find(|&id| world.tag(id) == Some(0)).unwrap()));
    }
    assert!(ends.iter().all(|end| *end == ends[0]), "{ends:?}");
}

/// Walkers who ignore each other, on one or two grids of full tiles that may be of any size and anywhere.
fn walkers_among_full_tiles(dice: &mut Dice) -> World {
    let mut world = World::new();
    for _ in 0..dice.pick(&[1, 1, 2]) {
        let size = [dice.pick(&[8, 12, 16]), dice.pick(&[8, 16])];
        let mut grid = Grid::new(9, 9, size).unwrap().at(dice.point(-40, -24));
        (1..3).for_each(|kind| grid.set_tile(kind, Tile::full()).unwrap());
        for _ in 0..16 {
            grid.set_cell(dice.int(0, 8), dice.int(0, 8), dice.pick(&[1, 2])).unwrap();
        }
        world.add_grid(grid).unwrap();
    }
    let walkers = Groups::bit(1);
    for _ in 0..12 {
        let body = Body::new(dice.hitbox(32, 16)).groups(walkers);
        world.add_body(body.against(walkers, Response::Ignore)).unwrap();
    }
    world
}

#[test]
fn walkers_among_full_tiles_go_as_they_do_with_the_short_cuts_off() {
    let mut quads = 0;
    long_cases(200, 10, |dice| {
        let mut world = walkers_among_full_tiles(dice);
        let (mut twin, ids) = (world.clone(), world.bodies().collect::<Vec<_>>());
        twin.set_short_cuts(false);
        let (is_stepped, mut ways) = (dice.one_in(2), [Vec2::ZERO; 12]);
        for turn in 0..48 {
            if turn % 12 == 0 {
                let speed = dice.pick(&[1, 4, 4, 12]);
                ways = ways.map(|_| dice.delta(speed));
            }
            let [quick, slow] = [&mut world, &mut twin].map(|world| {
                let mut events = Events::new();
                for (&id, way) in ids.iter().zip(ways) {
                    match is_stepped {
                        true => world.set_velocity(id, way).unwrap(),
                        false => events.extend(world.move_body(id, way).unwrap().events()),
                    }
                }
                if is_stepped {
                    world.step(&mut events).unwrap();
                }
                events
            });
            world.validate();
            assert!(quick.iter().eq(&slow), "turn {turn}: {quick:#?} against {slow:#?}");
            assert_eq!(state_hash(&world), state_hash(&twin), "turn {turn}");
        }
        quads += BTreeMap::from_iter(world.short_cuts_taken())["Quad"];
    });
    assert!(quads > 2000 || std::env::var("JOSTLE_SEED").is_ok(), "{quads}");
}

#[test]
fn a_soft_crowd_that_is_ploughed_goes_as_it_does_with_the_short_cuts_off() {
    long_cases(100, 10, |dice| {
        let mut world = World::new();
        let ram = match dice.one_in(2) {
            true => Body::new(Rect::new(-12, 8, 12, 12)),
            false => Body::new(Circle::new(-6, 14, 6)),
        };
        world.add_body(ram.unstoppable().velocity([2, 0])).unwrap();
        // Whole pixels make many of them flush. The soft ones are wide enough to overlap.
        for place in 0..48 {
            let (x, y) = (place % 8 * 4, place / 8 * 4);
            let body = match dice.int(0, 5) {
                0 => Body::new(Rect::new(x, y, 4, 4)),
                1 => Body::new(Rect::new(x, y, 4, 4)).soft(1).queues(),
                _ => Body::new(Rect::new(x, y, 4 + dice.int(0, 1), 4)).soft(1),
            };
            world.add_body(body.velocity([dice.int(-1, 1), dice.int(-1, 1)])).unwrap();
        }
        let mut twin = world.clone();
        twin.set_short_cuts(false);
        for turn in 0..20 {
            let [quick, slow] = [&mut world, &mut twin].map(|world| {
                let mut events = Events::new();
                world.step(&mut events).unwrap();
                events
            });
            assert!(quick.iter().eq(&slow), "turn {turn}: {quick:#?} against {slow:#?}");
            assert_eq!(state_hash(&world), state_hash(&twin), "turn {turn}");
        }
    });
}

#[test]
fn queries_find_what_they_do_with_the_short_cuts_off() {
    let mut traversals = 0;
    long_cases(300, 25, |dice| {
        let flavour = dice.pick(&[Flavour::Plain, Flavour::Shapes]);
        let mut game = Game::new(dice, flavour);
        (0..4).for_each(|_| drop(game.play(dice)));
        let mut twin = game.world.clone();
        twin.set_short_cuts(false);
        for _ in 0..60 {
            let filter = Filter::new(dice.pick(&[Groups::ALL, Groups::DEFAULT, SENSED]));
            let filter = dice.pick(&[filter, filter.without_bodies(), filter.with_sensors()]);
            let ask = |world: &World<usize>, dice: &mut Dice| {
                let (from, way, most) =
                    (dice.point(-8, SIDE + 8), dice.delta(90), dice.pick(&[4, 4, 30]));
                let hitbox = if dice.one_in(4) {
                    dice.hitbox(SIDE, most)
                } else {
                    dice.rect(SIDE, most).into()
                };
                let casts = [world.ray(from, from + way, filter), world.cast(hitbox, way, filter)];
                (casts, world.overlapping(hitbox, filter), world.at_point(from, filter))
            };
            assert_eq!(ask(&game.world, &mut dice.clone()), ask(&twin, dice));
        }
        assert_eq!(game.world.overlapping_pairs(Filter::ALL), twin.overlapping_pairs(Filter::ALL));
        let taken = BTreeMap::from_iter(game.world.short_cuts_taken());
        traversals += taken["Traverse"];
    });
    assert_taken(&BTreeMap::from([("Traverse".into(), traversals)]), &["Traverse"]);
}
