//! What holds for any mix of shapes and responses.

use std::collections::BTreeSet;

use jostle_collide::{BodyId, EventKind, Events, Id, Rect, Response, Vec2, World};

use crate::exact::overlaps;
use crate::rooms::{Dice, PEN, Room, cases};

const TICKS: usize = 8;

/// New moves for some of the bodies. Often all of them press toward one point.
fn steer(dice: &mut Dice, world: &World<usize>, ids: &[BodyId], fast: i32) -> Vec<Vec2> {
    let (speed, goal) = (dice.pick(&[2, 8, 30, fast]), dice.one_in(3).then(|| dice.point(0, PEN)));
    let mut each = |id| match goal {
        _ if dice.one_in(4) => world.velocity(id).unwrap(),
        Some(goal) => (goal - world.position(id).unwrap()).with_length(dice.px(0, speed)),
        None => dice.delta(speed),
    };
    ids.iter().map(|&id| each(id)).collect()
}

fn step(world: &mut World<usize>, ids: &[BodyId], moves: &[Vec2], events: &mut Events<usize>) {
    ids.iter().zip(moves).for_each(|(&id, &delta)| world.set_velocity(id, delta).unwrap());
    world.validate();
    world.step(events).unwrap();
    world.validate();
}

#[test]
fn nothing_comes_to_overlap_or_leaves_the_pen_at_any_speed() {
    cases(2_500, |dice| {
        let rams = dice.one_in(3);
        let room = Room::new(dice, rams);
        let ((mut world, ids), mut events) = (room.peopled(0..room.bodies.len()), Events::new());
        let overlapping = |world: &World<usize>, a: usize, b: usize| {
            overlaps(world.hitbox(ids[a]).unwrap(), &world.hitbox(ids[b]).unwrap().into())
        };
        let solid =
            || room.bodies.iter().enumerate().filter(|(_, body)| body.response != Response::Cross);
        for tick in 0..TICKS {
            let (before, moves) = (world.clone(), steer(dice, &world, &ids, 32_768));
            if dice.one_in(4) && !ids.is_empty() {
                let mover = dice.int(0, ids.len() as i32 - 1) as usize;
                events = world.move_body(ids[mover], moves[mover]).unwrap().events().collect();
                world.validate();
            } else {
                step(&mut world, &ids, &moves, &mut events);
            }
            let crushed = |a, b| {
                events.iter().any(|event| {
                    (event.kind, event.tag, event.other_tag) == (EventKind::Crush, a, b)
                })
            };
            for (a, body) in solid() {
                let hitbox = world.hitbox(ids[a]).unwrap();
                if !body.unstoppable {
                    assert!(
                        Rect::px(0, 0, PEN, PEN).overlaps(hitbox.bounds()),
                        "tick {tick}: {a} is out"
                    );
                    let wall = room.solids.iter().find(|shape| overlaps(hitbox, shape));
                    assert_eq!(
                        wall,
                        None,
                        "tick {tick}: {a} went from {:?} to {hitbox:?}",
                        before.hitbox(ids[a])
                    );
                }
                for (b, other) in solid().take_while(|(b, _)| *b < a) {
                    let excused = [body.response, other.response].contains(&Response::Vanish)
                        || (body.unstoppable && other.unstoppable)
                        || crushed(a, b)
                        || crushed(b, a);
                    assert!(
                        !overlapping(&world, a, b) || overlapping(&before, a, b) || excused,
                        "tick {tick}: {a} is in {b}"
                    );
                }
            }
        }
    });
}

#[test]
fn the_order_of_adding_changes_nothing() {
    cases(1_200, |dice| {
        let rams = dice.one_in(3);
        let room = Room::new(dice, rams);
        let mut order: Vec<_> = (0..room.bodies.len()).collect();
        order.sort_by_cached_key(|_| dice.int(0, 999));
        let mut worlds = [room.peopled(0..order.len()), room.peopled(order.into_iter())];
        for tick in 0..TICKS {
            let moves = steer(dice, &worlds[0].0, &worlds[0].1, 500);
            let [a, b] = worlds.each_mut().map(|(world, ids)| {
                let mut events = Events::new();
                step(world, ids, &moves, &mut events);
                let events = events.iter().map(|e| {
                    (e.time, e.tag, e.other_tag, e.kind, e.normal, e.position, e.cells.to_vec())
                });
                let ends: Vec<_> =
                    ids.iter().map(|&id| (world.position(id), world.velocity(id))).collect();
                (ends, events.collect::<BTreeSet<_>>())
            });
            assert_eq!(a.0, b.0, "tick {tick}");
            assert_eq!(a.1.symmetric_difference(&b.1).next(), None, "tick {tick}");
        }
    });
}

#[test]
fn each_enter_has_exactly_one_exit() {
    let mut enters = 0;
    cases(1_000, |dice| {
        let room = Room::new(dice, false);
        let ((mut world, mut ids), mut events) =
            (room.peopled(0..room.bodies.len()), Events::new());
        let mut sensors = Vec::new();
        for &id in ids.iter().take(3) {
            sensors.push(
                world.attach(id, jostle_collide::Body::new(dice.hitbox(8, 24)).tag(99)).unwrap(),
            );
        }
        let mut inside = BTreeSet::<(BodyId, Id)>::new();
        for tick in 0..=TICKS {
            let one = ids.len().checked_sub(1).map(|last| dice.int(0, last as i32) as usize);
            match (dice.int(0, 5), one) {
                _ if tick == TICKS => ids.drain(..).for_each(|id| world.remove_body(id).unwrap()),
                (0, Some(one)) => world.remove_body(ids.remove(one)).unwrap(),
                (1, Some(one)) => world.teleport(ids[one], dice.point(0, PEN)).unwrap(),
                (2, Some(one)) => world.set_groups(ids[one], jostle_collide::Groups::NONE).unwrap(),
                (3, Some(_)) => drop(world.set_active(dice.pick(&sensors), dice.one_in(2))),
                _ => {}
            }
            world.validate();
            let moves = steer(dice, &world, &ids, 300);
            if dice.one_in(3) && !ids.is_empty() {
                events = world.move_body(ids[0], moves[0]).unwrap().events().collect();
                world.validate();
            } else {
                step(&mut world, &ids, &moves, &mut events);
            }
            for event in &events {
                match event.kind {
                    EventKind::Enter => {
                        assert!(inside.insert((event.body, event.other)), "{event:?}")
                    }
                    EventKind::Exit => {
                        assert!(inside.remove(&(event.body, event.other)), "{event:?}")
                    }
                    _ => {}
                }
                enters += usize::from(event.kind == EventKind::Enter);
            }
        }
        assert_eq!(inside, BTreeSet::new());
    });
    assert!(enters > 0);
}

#[test]
fn a_sensor_is_entered_and_left_where_the_path_overlaps_it() {
    use jostle_collide::{Body, Fx, Wall};

    cases(4_000, |dice| {
        let (shape, hitbox) = (dice.shape(40, 24), dice.hitbox(40, 16));
        // Whole pixels, so that each 256th of the way is a whole place.
        let delta = Vec2::from(dice.delta(80).floor());
        let mut world = World::new();
        world.add_wall(Wall::new(shape.clone()).sensor()).unwrap();
        let body = world.add_body(Body::new(hitbox)).unwrap();
        let times: Vec<_> = world
            .move_body(body, delta)
            .unwrap()
            .events()
            .map(|event| event.time.to_f64())
            .collect();
        world.validate();
        for part in 0..64 {
            let time = f64::from(part) / 64.0;
            if times.iter().all(|other| (other - time).abs() > 1.0 / 200.0) {
                let at = |part| {
                    overlaps(crate::exact::shifted(hitbox, delta * Fx::ratio(part, 256)), &shape)
                };
                // An instant of only touching, between two pieces of the shape, is no exit.
                let is_inside = at(4 * part) || (part > 0 && at(4 * part - 1) && at(4 * part + 1));
                let events = times.iter().filter(|&&other| other < time).count();
                assert_eq!(
                    events % 2 == 1,
                    is_inside,
                    "{hitbox:?} by {delta:?} past {shape:?} at {time}: {times:?}"
                );
            }
        }
    });
}
