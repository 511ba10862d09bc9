//! A single move is a step in which only one body has a velocity.

use jostle_collide::{
    Body, BodyId, Event, EventKind, Events, Filter, Groups, Rect, Response, Vec2, Wall, World,
};

use crate::exact::overlaps;
use crate::games::{Flavour, Game};
use crate::rooms::long_cases;

/// The game's world without the two things that happen in a step though nothing moves: soft bodies
/// that overlap part, and a body that stops hits what it starts inside.
fn settled(game: &Game, mover: BodyId) -> World<usize> {
    let mut world = game.world.clone();
    for &id in &game.ids {
        let hitbox = world.hitbox(id).unwrap();
        let mut others = game.ids.iter().filter(|&&other| other != id);
        let is_in_a_body =
            others.any(|&other| overlaps(hitbox, &world.hitbox(other).unwrap().into()));
        let is_in_a_solid = !world.is_free(hitbox, Filter::ALL.without_bodies()).unwrap();
        if is_in_a_body {
            world.set_soft(id, 0).unwrap();
        }
        if id != mover && game.stoppers.contains(&id) && (is_in_a_body || is_in_a_solid) {
            world.set_response(id, Groups::ALL, Response::Slide).unwrap();
        }
    }
    world
}

fn hits(events: &Events<usize>, body: BodyId) -> Vec<Event<'_, usize>> {
    let is_a_hit = |kind| matches!(kind, EventKind::Hit | EventKind::Crush);
    events.iter().filter(|event| event.body == body && is_a_hit(event.kind)).collect()
}

#[test]
fn a_move_and_the_equal_step_give_the_same_positions_and_hits() {
    long_cases(600, 10, |dice| {
        let flavour =
            dice.pick(&[Flavour::Plain, Flavour::Boxes, Flavour::Shapes, Flavour::Shapes]);
        let mut game = Game::new(dice, flavour);
        for turn in 0..16 {
            let (mover, speed) = (dice.pick(&game.ids), dice.pick(&[1, 3, 9, 60]));
            let (mut moved, delta) = (settled(&game, mover), dice.delta(speed));
            if dice.one_in(12) {
                moved.set_active(mover, false).unwrap();
            }
            let (mut stepped, mut of_step) = (moved.clone(), Events::new());
            for &id in &game.ids {
                stepped.set_velocity(id, if id == mover { delta } else { Vec2::ZERO }).unwrap();
            }
            stepped.step(&mut of_step).unwrap();
            let of_move: Events<_> = moved.move_body(mover, delta).unwrap().events().collect();
            moved.validate();
            stepped.validate();

            for id in moved.bodies() {
                assert_eq!(
                    moved.position(id),
                    stepped.position(id),
                    "turn {turn}: {id:?}, as {mover:?} moves"
                );
            }
            assert_eq!(hits(&of_move, mover), hits(&of_step, mover), "turn {turn}");
            game.play(dice);
        }
    });
}

#[test]
fn a_body_that_vanishes_inside_a_crate_does_so_when_the_crate_is_pushed() {
    let mut world = World::new();
    let mover = world.add_body(Body::new(Rect::new(14, 75, 2, 12)).mass(1)).unwrap();
    let crate_ = world.add_body(Body::new(Rect::new(12, 59, 11, 15)).mass(1)).unwrap();
    world.add_body(Body::new(Rect::new(16, 51, 12, 9)).response(Response::Vanish)).unwrap();
    world.move_body(mover, [0, -5]).unwrap();
    assert_eq!(world.position(crate_), Some(Vec2::new(12, 57)));
    assert_eq!(world.position(mover), Some(Vec2::new(14, 72)));
}

#[test]
fn an_inactive_body_stays_in_a_move_and_in_a_step() {
    long_cases(300, 10, |dice| {
        let mut game = Game::new(dice, Flavour::Shapes);
        (0..3).for_each(|_| drop(game.play(dice)));
        let (id, delta, mut events) = (dice.pick(&game.ids), dice.delta(30), Events::new());
        let (world, start) = (&mut game.world.clone(), game.world.position(id).unwrap());
        world.set_active(id, false).unwrap();
        assert_eq!(world.test_move(id, delta).unwrap().position, start);
        events.extend(world.move_body(id, delta).unwrap().events());
        assert_eq!((world.position(id), hits(&events, id)), (Some(start), Vec::new()));
        world.set_velocity(id, delta).unwrap();
        world.step(&mut events).unwrap();
        assert_eq!((world.position(id), hits(&events, id)), (Some(start), Vec::new()));
    });
}

#[test]
fn only_a_body_that_a_move_comes_up_against_reports_what_it_was_put_into() {
    let mut world = World::new();
    let sensor = world.add_wall(Wall::new(Rect::new(44, 0, 8, 8)).sensor()).unwrap();
    let wall = world.add_wall(Wall::new(Rect::new(20, 0, 1, 8))).unwrap();
    let hero = world.add_body(Body::new(Rect::new(0, 0, 8, 8)).nudge(4)).unwrap();
    let other = world.add_body(Body::new(Rect::new(40, 0, 8, 8))).unwrap();
    let enters = |world: &mut World| {
        let events = world.move_body(hero, [60, 0]).unwrap().events();
        let enters = events.filter(|event| event.kind == EventKind::Enter);
        enters.map(|event| (event.body, event.other)).collect::<Vec<_>>()
    };
    assert_eq!(enters(&mut world), []);
    world.remove_wall(wall).unwrap();
    assert_eq!(enters(&mut world), [(other, sensor.into())]);
}
