//! Flow fields lead bodies to their goals.

use jostle::*;

const TANK: Vec2 = Vec2::px(16, 16);

fn field(walls: &[Rect]) -> FlowField {
    FlowField::new(Rect::px(0, 0, 96, 96), TANK, 8, fits(walls)).unwrap()
}

fn fits(walls: &[Rect]) -> impl Fn(Rect) -> bool {
    |place| !walls.iter().any(|wall| wall.overlaps(place))
}

#[test]
fn a_thin_wall_has_no_way_through_until_it_breaks() {
    let wall = [Rect::px(43, 0, 1, 96)];
    let (mut field, body) = (field(&wall), Rect::at(Vec2::ZERO, TANK));
    field.set_goals([Rect::px(80, 0, 16, 16)]);
    assert_eq!((field.distance(body), field.velocity(body, 1)), (None, Vec2::ZERO));

    field.refresh(Rect::px(43, 0, 1, 16), fits(&[Rect::px(43, 16, 1, 80)]));
    assert_eq!((field.distance(body), field.velocity(body, 1)), (Some(Fx::px(64)), Vec2::RIGHT));
}

#[test]
fn each_body_goes_to_its_nearest_goal() {
    let mut field = field(&[]);
    field.set_goals([Rect::px(0, 40, 1, 1), Rect::px(95, 40, 1, 1)]);
    assert_eq!(field.velocity(Rect::px(24, 32, 16, 16), 3), Vec2::px(-3, 0));
    assert_eq!(field.velocity(Rect::px(56, 32, 16, 16), 3), Vec2::px(3, 0));
}

#[test]
fn a_field_that_cannot_work_is_refused() {
    let new = |side, spacing| FlowField::new(Rect::px(0, 0, side, side), TANK, spacing, |_| true);
    assert_eq!(new(96, 0).err(), Some(FlowError::Spacing(0)));
    assert_eq!(new(96, 17).err(), Some(FlowError::Spacing(17)));
    assert!(matches!(new(2_000_000, 8), Err(FlowError::TooLarge(_))));
    assert_eq!(new(4, 8).unwrap().distance(Rect::at(Vec2::ZERO, TANK)), None);
}

/// Random rooms of whole tiles, in which most gaps are exactly as wide as the larger body.
#[test]
fn a_body_that_follows_the_field_arrives_in_good_time() {
    let (room, mut arrivals) = (Rect::px(0, 0, 160, 160), 0);
    for seed in 0..200 {
        let mut rng = Rng::new(seed);
        let size = if seed % 2 == 0 { TANK } else { Vec2::px(10, 10) };
        let speed = rng.between(Fx::HALF..Fx::px(3));
        let mut tile = || Vec2::px(rng.range(0..10), rng.range(0..10)) * 16;
        let (goal, mut body) = (Rect::at(tile(), TANK).grow(-6), Rect::at(tile(), size));
        let mut world = World::new();
        for _ in 0..30 {
            world.add_wall(Wall::new(Rect::at(tile(), TANK))).unwrap();
        }
        let fits = |place: Rect| world.is_free(place, Filter::ALL) == Ok(true);
        let mut field = FlowField::new(room, size, 8, fits).unwrap();
        field.set_goals([goal]);
        let Some(distance) = field.distance(body) else { continue };

        let id = world.add_body(Body::new(body)).unwrap();
        for _ in 0..(distance * 5 / 4 / speed).ceil() + 8 {
            let velocity = field.velocity(body, speed);
            assert!(velocity.length() <= speed + Fx::STEP * 2, "seed {seed}");
            body = Rect::at(world.move_body(id, velocity).unwrap().position, size);
        }
        assert!(body.grow(Fx::STEP).overlaps(goal), "seed {seed}: {body:?} missed {goal:?}");
        arrivals += 1;
    }
    assert!(arrivals > 80, "{arrivals}");
}
