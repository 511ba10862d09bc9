//! A route leads a body to its goal, and touches nothing on the way.

use jostle::*;

const ROOM: Rect = Rect::px(0, 0, 160, 160);
const TANK: Vec2 = Vec2::px(16, 16);

fn find(walls: &[Rect], body: Rect, goal: Vec2) -> Result<Route, RouteError> {
    Route::find(ROOM, body, goal, 8, |place| !walls.iter().any(|wall| wall.overlaps(place)))
}

fn length(start: Vec2, route: &Route) -> Fx {
    let leg = |(sum, from): (Fx, Vec2), &to| (sum + from.distance(to), to);
    route.waypoints().iter().fold((Fx::ZERO, start), leg).0
}

#[test]
fn open_ground_is_crossed_in_one_straight_line() {
    let goal = Vec2::new(Fx::ratio(401, 3), 37);
    assert_eq!(find(&[], Rect::px(3, 5, 9, 7), goal).unwrap().waypoints(), [goal]);
}

#[test]
fn a_body_takes_the_first_gap_that_it_fits() {
    // The wall has a gap of 8 px at y = 16, and one of 16 px at y = 96.
    let walls = [Rect::px(80, 0, 1, 16), Rect::px(80, 24, 1, 72), Rect::px(80, 112, 1, 48)];
    let lowest = |side| {
        let route = find(&walls, Rect::px(0, 0, side, side), Vec2::px(120, 0))?;
        Ok(route.waypoints().iter().map(|at| at.y.floor()).max().unwrap())
    };
    assert_eq!([8, 9, 16, 17].map(lowest), [Ok(16), Ok(96), Ok(96), Err(RouteError::NoWay)]);
}

#[test]
fn a_body_leaves_a_passage_that_lies_between_the_nodes() {
    let walls = [Rect::px(0, 0, 3, 100), Rect::px(13, 0, 100, 100)];
    let route = find(&walls, Rect::px(3, 0, 10, 10), Vec2::px(120, 0)).unwrap();
    assert_eq!(route.waypoints().first(), Some(&Vec2::px(3, 104)));
}

#[test]
fn a_search_that_cannot_work_is_refused() {
    let body = Rect::at(Vec2::ZERO, TANK);
    let new = |side, spacing| {
        Route::find(Rect::px(0, 0, side, side), body, Vec2::px(9, 9), spacing, |_| true).err()
    };
    assert_eq!([new(96, 0), new(4, 8)], [Some(RouteError::Spacing(0)), None]);
    assert!(matches!(new(2_000_000, 8), Some(RouteError::TooLarge(_))));
    for wall in [Rect::px(8, 8, 1, 1), Rect::px(90, 90, 1, 1)] {
        assert_eq!(find(&[wall], body, Vec2::px(80, 80)), Err(RouteError::NoWay));
    }
}

#[test]
fn on_a_level_each_movement_has_its_own_way() {
    let map = r#"<map width="10" height="10" tilewidth="16" tileheight="16">
      <objectgroup name="water"><object x="64" y="0" width="32" height="128"/></objectgroup></map>"#;
    let level: Level = Level::new(&Map::read("pond.tmx", [("pond.tmx", map)]).unwrap());
    let on = |movement, point| Route::on(&level, Rect::px(0, 0, 10, 10), movement, point).unwrap();

    let bank = Vec2::px(125, 5);
    assert_eq!(on(Movement::Fly, bank).waypoints(), [Vec2::px(120, 0)]);
    let walk = on(Movement::Walk, bank);
    assert_eq!(walk.waypoints().last(), Some(&Vec2::px(120, 0)));
    assert!(walk.waypoints().iter().any(|at| at.y.floor() >= 128), "{walk:?}");
    // A point in the water leads to the nearer shore.
    assert_eq!(on(Movement::Walk, Vec2::px(66, 8)).waypoints(), [Vec2::px(51, 3)]);
}

/// Random rooms of tiles, slopes and round pillars. The flow field says whether there is a way, and
/// the world says whether it is clear.
#[test]
fn a_route_is_found_where_there_is_a_way_and_its_legs_hit_nothing() {
    let (mut arrivals, mut refusals, mut turns) = (0, 0, 0);
    for seed in 0..300 {
        let mut rng = Rng::new(seed);
        let size = [TANK, Vec2::px(10, 10), Vec2::px(9, 15)][seed as usize % 3];
        let speed = rng.between(Fx::HALF..Fx::px(5));
        let mut tile = || Vec2::px(rng.range(0..10), rng.range(0..10)) * 16;
        let (goal, body) = (tile(), Rect::at(tile(), size));
        let mut world = World::new();
        for index in 0..30 {
            let at = tile();
            let corners = [at, at + Vec2::px(16, 0), at + Vec2::px(index % 2 * 16, 16)];
            let wall = match index % 5 {
                0 | 1 => Wall::new(Shape::Polygon(corners.into())),
                2 => Wall::new(Circle::at(at + TANK / 2, 7)),
                _ => Wall::new(Rect::at(at, TANK)),
            };
            world.add_wall(wall).unwrap();
        }
        let fits = |place: Rect| world.is_free(place, Filter::ALL) == Ok(true);
        let mut field = FlowField::new(ROOM, size, 8, fits).unwrap();
        field.set_goals([Rect::at(goal, size).grow(-4)]);
        let by_field = field.distance(body).filter(|_| fits(Rect::at(goal, size)));
        let Ok(mut route) = Route::find(ROOM, body, goal, 8, fits) else {
            assert_eq!(by_field, None, "seed {seed}");
            refusals += 1;
            continue;
        };
        assert_eq!(Route::find(ROOM, body, goal, 8, fits).as_ref(), Ok(&route));
        let length = length(body.position(), &route);
        assert!(by_field.is_none_or(|distance| length <= distance + 16), "seed {seed}");

        let mut by_legs = world.clone();
        let id = by_legs.add_body(Body::new(body)).unwrap();
        for &waypoint in route.waypoints() {
            let leg = waypoint - by_legs.bounds(id).unwrap().position();
            assert_eq!(by_legs.move_body(id, leg).unwrap().events().count(), 0, "seed {seed}");
        }

        let (id, legs) = (world.add_body(Body::new(body)).unwrap(), route.waypoints().len());
        for _ in 0..(length / speed).floor() as usize + 2 * legs {
            let velocity = route.follow(world.bounds(id).unwrap(), speed);
            world.move_body(id, velocity).unwrap();
        }
        assert!(route.waypoints().is_empty(), "seed {seed}");
        assert_eq!(world.bounds(id).unwrap().position(), goal, "seed {seed}");
        (arrivals, turns) = (arrivals + 1, turns + legs - 1);
    }
    assert!(arrivals > 100 && refusals > 20 && turns > 150, "{arrivals}, {refusals}, {turns}");
}
