//! What another engine needs: bodies without events, ids as integers, and no allocation.

use allocation_counter::measure;
use jostle_collide::{
    Body, BodyId, Error, Events, Filter, GridId, Groups, Id, Rect, Response, Tile, Vec2, WallId,
    World,
};

use crate::games::{Flavour, Game, SIDE};
use crate::rooms::{Dice, Room, long_cases};
use crate::state::{hash, lively, play};

#[test]
fn a_body_without_events_moves_the_same_and_others_are_still_told_of_it() {
    let (mut left_out, mut told_of) = (0, 0);
    long_cases(500, 50, |dice| {
        let rams = dice.one_in(3);
        let mut room = Room::new(dice, rams);
        let (mut loud, ids) = room.peopled(0..room.bodies.len());
        let mut silent = Vec::new();
        for (member, &id) in room.bodies.iter_mut().zip(&ids).filter(|_| dice.one_in(2)) {
            member.body = member.body.without_events();
            silent.push(id);
        }
        let (mut quiet, _) = room.peopled(0..room.bodies.len());
        assert_eq!(hash(&loud) == hash(&quiet), silent.is_empty());

        for turn in (0..12).filter(|_| !ids.is_empty()) {
            let (speed, mover) = (dice.pick(&[1, 3, 30]), dice.one_in(2).then(|| dice.pick(&ids)));
            let moves: Vec<_> = ids.iter().map(|&id| (id, dice.delta(speed))).collect();
            let [all, some] = [&mut loud, &mut quiet].map(|world| {
                let mut events = Events::new();
                moves.iter().for_each(|&(id, delta)| world.set_velocity(id, delta).unwrap());
                match mover {
                    // A second move finds the body's tile cache filled.
                    Some(id) => (0..2).for_each(|_| {
                        events.extend(world.move_body(id, moves[0].1).unwrap().events())
                    }),
                    None => world.step(&mut events).unwrap(),
                }
                world.validate();
                events
            });
            for &id in &ids {
                let [a, b] = [&loud, &quiet].map(|world| (world.position(id), world.velocity(id)));
                assert_eq!(a, b, "turn {turn}: {id:?}");
            }
            let expected: Vec<_> =
                all.iter().filter(|event| !silent.contains(&event.body)).collect();
            assert_eq!(Vec::from_iter(&some), expected, "turn {turn}");
            left_out += all.len() - some.len();
            told_of +=
                some.iter().filter(|event| silent.iter().any(|&id| event.other == id)).count();
        }
    });
    assert!(left_out > 0 && told_of > 0);
}

#[test]
fn ids_and_groups_come_back_from_their_integers() {
    long_cases(100, 50, |dice| {
        let mut game = Game::new(dice, Flavour::Plain);
        (0..40).for_each(|_| drop(game.play(dice)));
        let world = &game.world;
        world.bodies().for_each(|id| assert_eq!(BodyId::from_bits(id.to_bits()), id));
        world.walls().for_each(|id| assert_eq!(WallId::from_bits(id.to_bits()), id));
        world.grids().for_each(|id| assert_eq!(GridId::from_bits(id.to_bits()), id));
    });
    for n in 0..32 {
        assert_eq!((Groups::bit(n).to_bits(), Groups::from_bits(1 << n)), (1 << n, Groups::bit(n)));
    }
    assert_eq!([0, u32::MAX].map(Groups::from_bits), [Groups::NONE, Groups::ALL]);
}

#[test]
fn the_integer_of_a_removed_body_does_not_name_its_successor() {
    let (mut world, body) = (World::new(), Body::new(Rect::px(0, 0, 8, 8)));
    let old = world.add_body(body).unwrap();
    world.remove_body(old).unwrap();
    let new = world.add_body(body).unwrap();
    assert_eq!([old, new].map(|id| world.contains(BodyId::from_bits(id.to_bits()))), [false, true]);
}

fn assert_names_no_body(world: &mut World<usize>, id: BodyId, real: BodyId) {
    let rect = Rect::px(0, 0, 4, 4);
    assert_eq!((world.position(id), world.velocity(id), world.groups(id)), (None, None, None));
    assert_eq!((world.hitbox(id), world.bounds(id), world.is_active(id)), (None, None, false));
    assert_eq!(
        world.overlapping_pairs(Filter::ALL.except(id)),
        world.overlapping_pairs(Filter::ALL)
    );
    let results = [
        world.move_body(id, Vec2::ZERO).map(drop),
        world.move_body(id, [1, 0]).map(drop),
        world.test_move(id, [1, 0]).map(drop),
        world.set_velocity(id, [1, 0]),
        world.teleport(id, [1, 0]),
        world.set_hitbox(id, rect),
        world.set_groups(id, Groups::ALL),
        world.set_response(id, Groups::ALL, Response::Stop),
        world.set_mass(id, 1),
        world.set_nudge(id, 1),
        world.set_soft(id, 1),
        world.set_queues(id, true),
        world.set_active(id, true),
        world.ignore_pair(id, real, true),
        world.ignore_pair(real, id, true),
        world.attach(id, Body::new(rect).tag(0)).map(drop),
        world.unstick(id).map(drop),
        world.terrain(id, Groups::ALL).map(drop),
        world.remove_body(id),
    ];
    for (call, result) in results.into_iter().enumerate() {
        assert_eq!(result, Err(Error::Stale(id.into())), "call {call}");
    }
}

#[test]
fn a_made_up_id_names_something_real_or_is_refused_like_a_stale_one() {
    long_cases(40, 50, |dice| {
        let mut game = Game::new(dice, Flavour::Boxes);
        (0..40).for_each(|_| drop(game.play(dice)));
        // An emptied slot is the likeliest to be taken for a full one.
        let world = &mut game.world;
        let removed = world.add_body(Body::new(Rect::px(500, 500, 4, 4)).tag(0)).unwrap();
        (0..2).for_each(|_| _ = world.move_body(removed, [1, 0]).unwrap());
        world.remove_body(removed).unwrap();

        let mut real: Vec<Id> = world.bodies().map(Id::from).collect();
        real.extend(world.walls().map(Id::from).chain(world.grids().map(Id::from)));
        let (before, far) = (hash(world), [1 << 30, 1 << 31, 0xffff_fffe, 0xffff_ffff]);
        let generations = |slot| (0..4).chain(far).map(move |high: u64| high << 32 | slot);
        for bits in (0..40).chain(far).flat_map(generations) {
            let (body, wall, grid) =
                (BodyId::from_bits(bits), WallId::from_bits(bits), GridId::from_bits(bits));
            assert_eq!([body.to_bits(), wall.to_bits(), grid.to_bits()], [bits; 3]);
            for id in [Id::Body(body), Id::Wall(wall), Id::Grid(grid)] {
                assert_eq!([world.contains(id), world.tag(id).is_some()], [real.contains(&id); 2]);
                if real.contains(&id) {
                    continue;
                }
                let stale = Err(Error::Stale(id));
                assert_eq!(world.set_tag(id, 0), stale);
                if id == body {
                    assert_names_no_body(world, body, game.ids[0]);
                } else if id == wall {
                    assert_eq!(world.remove_wall(wall), stale);
                    assert_eq!(world.shape(wall), None);
                } else {
                    assert_eq!(
                        (world.cell(grid, 0, 0), world.cell_bounds(grid, 0, 0)),
                        (None, None)
                    );
                    assert_eq!(world.cell_at(grid, Vec2::ZERO), None);
                    assert_eq!(world.set_cell(grid, 0, 0, 1), stale);
                    assert_eq!(world.set_tile(grid, 1, Tile::full()), stale);
                    assert_eq!(world.remove_grid(grid), stale);
                }
            }
        }
        assert_eq!(hash(world), before);
        world.validate();
    });
}

#[test]
fn clone_from_leaves_nothing_of_the_world_that_it_replaces() {
    long_cases(100, 50, |dice| {
        let [mut game, mut other] = [0, 1].map(|_| {
            let mut game = Game::new(dice, Flavour::Shapes);
            (0..10).for_each(|_| drop(game.play(dice)));
            game
        });
        other.world.clone_from(&game.world);
        let mut copy = game.clone();
        copy.world = other.world;
        for turn in 0..20 {
            copy.world.validate();
            let [a, b] = [copy.play(&mut dice.clone()), game.play(dice)];
            assert_eq!(Vec::from_iter(&a), Vec::from_iter(&b), "turn {turn}");
            assert_eq!(hash(&copy.world), hash(&game.world), "turn {turn}");
        }
    });
}

#[test]
fn overlap_queries_into_a_list_replace_it_and_allocate_nothing_once_warm() {
    let mut counts = [0; 3];
    long_cases(100, 50, |dice| {
        let mut game = Game::new(dice, Flavour::Shapes);
        (0..5).for_each(|_| drop(game.play(dice)));
        let (world, filter) = (&game.world, Filter::ALL.with_sensors());
        let (mut near, mut under, mut pairs) = (Vec::new(), Vec::new(), Vec::new());
        let question = |dice: &mut Dice| (dice.hitbox(SIDE, 40), dice.point(0, SIDE));
        let questions: Vec<_> = (0..20).map(|_| question(dice)).collect();
        for is_warm in [false, true] {
            for &(hitbox, point) in &questions {
                let allocations = measure(|| {
                    world.overlapping_into(hitbox, filter, &mut near).unwrap();
                    world.at_point_into(point, filter, &mut under).unwrap();
                    world.overlapping_pairs_into(filter, &mut pairs);
                });
                assert!(!is_warm || allocations.count_total == 0, "{allocations:?}");
                assert_eq!(near, world.overlapping(hitbox, filter).unwrap());
                assert_eq!(under, world.at_point(point, filter).unwrap());
                assert_eq!(pairs, world.overlapping_pairs(filter));
                counts = [counts[0] + near.len(), counts[1] + under.len(), counts[2] + pairs.len()];
            }
        }
    });
    assert!(!counts.contains(&0), "{counts:?}");
}

#[test]
fn clone_from_allocates_nothing_once_warm() {
    long_cases(20, 50, |dice| {
        let ((mut world, mut ids), mut events) = (lively(dice), Events::new());
        let snapshot = |_| {
            play(dice, &mut world, &mut ids, &mut events);
            world.clone()
        };
        let (snapshots, mut copy) = (Vec::from_iter((0..30).map(snapshot)), World::default());
        let mut roll_back = || snapshots.iter().for_each(|snapshot| copy.clone_from(snapshot));
        roll_back();
        assert_eq!(measure(roll_back).count_total, 0);
        assert_eq!(hash(&copy), hash(&world));
    });
}

#[test]
fn a_body_lists_the_sensors_that_it_carries() -> Result<(), Error> {
    let (mut world, body) = (World::new(), Body::new(Rect::new(0, 0, 8, 8)));
    let knight = world.add_body(body)?;
    let [sword, shield] = [world.attach(knight, body)?, world.attach(knight, body)?];
    assert_eq!([knight, sword].map(|id| world.attached(id).count()), [2, 0]);
    world.remove_body(sword)?;
    assert!(world.attached(knight).eq([shield]));

    // Another body takes the knight's slot, and the stale id does not list what that one carries.
    world.remove_body(knight)?;
    let archer = world.add_body(body)?;
    world.attach(archer, body)?;
    assert_eq!([knight, archer].map(|id| world.attached(id).count()), [0, 1]);
    Ok(())
}

#[test]
fn an_event_can_be_reached_by_its_place() {
    let (dice, events) = (&mut Dice::new(1), &mut Events::new());
    let (mut world, mut ids) = lively(dice);
    while events.len() < 4 {
        play(dice, &mut world, &mut ids, events);
    }
    let listed: Vec<_> = events.iter().collect();
    for place in 0..listed.len() + 2 {
        let mut rest = events.iter();
        assert_eq!(rest.nth(place), listed.get(place).copied());
        assert_eq!(rest.next(), listed.get(place + 1).copied());
    }
}
