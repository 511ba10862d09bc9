//! Queries agree with brute force.

use jostle_collide::{
    Body, Circle, Error, Events, Filter, Fx, Grid, Groups, Hitbox, Mask, Normal, Rect, Response,
    Shape, Tile, Vec2, Wall, World,
};

use crate::exact::{overlaps, shifted};
use crate::rooms::{Dice, cases};

/// Walls and bodies of every shape, each tagged with its place in the list. The bodies have moved.
fn clutter(dice: &mut Dice) -> (World<usize>, Vec<Shape>) {
    let (mut world, mut shapes) = (World::default(), Vec::new());
    let room = dice.pick(&[60, 200]);
    for _ in 0..dice.int(1, room / 4) {
        shapes.push(dice.shape(room, 12));
        world.add_wall(Wall::new(shapes[shapes.len() - 1].clone()).tag(shapes.len() - 1)).unwrap();
    }
    for number in 0..dice.int(0, room / 4) as usize {
        let size = dice.pick(&[4, 8, 8, 8, 60]);
        let body = Body::new(dice.hitbox(room, size))
            .response(Response::Ignore)
            .velocity(dice.delta(size));
        world.add_body(body.tag(shapes.len() + number)).unwrap();
    }
    world.step(&mut Events::new()).unwrap();
    for body in world.bodies().collect::<Vec<_>>() {
        if dice.one_in(4) {
            world.move_body(body, dice.delta(50)).unwrap();
        }
        shapes.push(world.hitbox(body).unwrap().into());
    }
    (world, shapes)
}

fn touched(shapes: &[Shape], hitbox: Hitbox) -> Vec<usize> {
    (0..shapes.len()).filter(|&n| overlaps(hitbox, &shapes[n])).collect()
}

#[test]
fn points_overlaps_and_pairs_are_those_of_brute_force() {
    cases(400, |dice| {
        let (world, shapes) = clutter(dice);
        let tags = |found: Result<Vec<jostle_collide::Found<usize>>, Error>| {
            let mut tags: Vec<_> = found.unwrap().iter().map(|found| found.tag).collect();
            tags.sort_unstable();
            tags
        };
        for _ in 0..20 {
            let (hitbox, point) = (dice.hitbox(100, 30), dice.point(0, 100));
            assert_eq!(tags(world.overlapping(hitbox, Filter::ALL)), touched(&shapes, hitbox));
            assert_eq!(world.is_free(hitbox, Filter::ALL), Ok(touched(&shapes, hitbox).is_empty()));
            let dot = Rect::at(point, Vec2::new(Fx::STEP, Fx::STEP));
            assert_eq!(tags(world.at_point(point, Filter::ALL)), touched(&shapes, dot.into()));
        }
        let all = world.bodies().flat_map(|a| world.bodies().map(move |b| [a, b]));
        let meet = |[a, b]: &[_; 2]| {
            a < b && overlaps(world.hitbox(*a).unwrap(), &world.hitbox(*b).unwrap().into())
        };
        assert_eq!(world.overlapping_pairs(Filter::ALL), all.filter(meet).collect::<Vec<_>>());
    });
}

/// The hitbox, smaller or larger by 1/64 px all round.
fn grown(hitbox: Hitbox, sign: i32) -> Hitbox {
    let margin = Fx::ratio(sign, 64);
    match hitbox {
        Hitbox::Circle(circle) => Circle { radius: circle.radius + margin, ..circle }.into(),
        _ => hitbox.bounds().grow(margin).into(),
    }
}

#[test]
fn a_cast_stops_within_a_64th_of_a_pixel_of_the_first_thing_in_its_way() {
    cases(400, |dice| {
        let (world, shapes) = clutter(dice);
        for _ in 0..10 {
            let (hitbox, delta) = (grown(dice.hitbox(100, 10), 4), dice.delta(150));
            let hit = world.cast(hitbox, delta, Filter::ALL).unwrap();
            let start = if let Hitbox::Circle(circle) = hitbox {
                circle.center
            } else {
                hitbox.bounds().position()
            };
            if !touched(&shapes, hitbox).is_empty() {
                assert_eq!(hit.map(|hit| (hit.time.to_f64(), hit.position)), Some((0.0, start)));
                continue;
            }
            let way = hit.map_or(delta, |hit| hit.position - start);
            for part in 0..=64 {
                let there = shifted(grown(hitbox, -1), way * Fx::ratio(part, 64));
                assert_eq!(touched(&shapes, there).first(), None, "{hitbox:?} by {delta:?}");
            }
            if let Some(hit) = hit {
                assert_eq!(touched(&shapes, shifted(hitbox, way)).first(), None);
                assert!(
                    overlaps(grown(shifted(hitbox, way), 1), &shapes[hit.found.tag]),
                    "{hitbox:?} by {delta:?}: {hit:?}"
                );
            }
        }
    });
}

#[test]
fn a_ray_hits_what_a_speck_along_it_hits() {
    cases(600, |dice| {
        dice.grain = 1;
        let (world, shapes) = clutter(dice);
        for _ in 0..10 {
            let (from, delta) = (dice.point(0, 100), dice.point(-150, 150));
            let speck = Hitbox::from(Circle { center: from, radius: Fx::STEP });
            let ray = world.ray(from, from + delta, Filter::ALL).unwrap();
            let cast = world.cast(speck, delta, Filter::ALL).unwrap();
            // The speck is a little wider, so it may hit sooner, but only what the ray passes close by.
            let near = |at: Vec2| touched(&shapes, grown(shifted(speck, at - from), 1));
            if let Some(ray) = ray {
                assert!(
                    near(ray.position).contains(&ray.found.tag),
                    "{from:?} by {delta:?}: {ray:?}"
                );
                assert!(cast.unwrap().time <= ray.time);
            }
            if let Some(cast) = cast
                .filter(|cast| ray.is_none_or(|ray| ray.position.distance(cast.position) > Fx::ONE))
            {
                let side = Vec2::new(delta.y, -delta.x).with_length(Fx::ratio(1, 64));
                let beside = [side, -side]
                    .map(|side| world.ray(from + side, from + side + delta, Filter::ALL).unwrap());
                let is_at_an_end = cast.time.to_f64() < 1e-3 || cast.time.to_f64() > 0.99;
                assert!(
                    is_at_an_end
                        || beside
                            .iter()
                            .flatten()
                            .any(|ray| ray.position.distance(cast.position) < Fx::px(2)),
                    "{from:?} by {delta:?}"
                );
            }
        }
    });
}

#[test]
fn a_ray_on_a_grid_stops_where_it_first_has_tiles_on_both_sides() {
    cases(3_000, |dice| {
        let (mut world, mut grid, mut tiles) =
            (World::new(), Grid::new(8, 8, [8, 8]).unwrap(), Vec::new());
        grid.set_tile(1, Tile::full()).unwrap();
        // The same tiles as cells, as boxes and as polygons.
        let mut others = [World::new(), World::new()];
        for (column, row) in (0..64).map(|n| (n % 8, n / 8)).filter(|_| dice.one_in(4)) {
            let (x, y) = (column * 8, row * 8);
            grid.set_cell(column, row, 1).unwrap();
            tiles.push(Rect::px(x, y, 8, 8));
            let corners = [[x, y], [x + 8, y], [x + 8, y + 8], [x, y + 8]].map(Vec2::from);
            others[0].add_wall(Wall::new(Rect::px(x, y, 8, 8))).unwrap();
            others[1].add_wall(Wall::new(Shape::Polygon(corners.into()))).unwrap();
        }
        world.add_grid(grid).unwrap();
        let (from, delta) = (dice.point(-8, 72), dice.delta(80));
        let hit = world.ray(from, from + delta, Filter::ALL).unwrap();
        let boxed = others[0].ray(from, from + delta, Filter::ALL).unwrap();
        assert_eq!(
            hit.map(|hit| (hit.time, hit.position)),
            boxed.map(|hit| (hit.time, hit.position)),
            "{from:?} by {delta:?}"
        );
        if tiles.iter().all(|tile| !tile.grow(Fx::STEP).contains(from)) {
            let outlined = others[1].ray(from, from + delta, Filter::ALL).unwrap();
            assert_eq!(
                hit.map(|hit| hit.time),
                outlined.map(|hit| hit.time),
                "{from:?} by {delta:?}"
            );
        }
        let way = hit.map_or(delta, |hit| hit.position - from);
        for part in (1..32).filter(|_| way != Vec2::ZERO) {
            let around =
                Rect::at(from + way * Fx::ratio(part, 32), Vec2::ZERO).grow(Fx::from_raw(2));
            let corners = [[0, 0], [1, 0], [0, 1], [1, 1]]
                .map(|[x, y]| around.position() + Vec2::new(around.w * x, around.h * y));
            assert!(
                !corners.iter().all(|&corner| tiles.iter().any(|tile| tile.contains(corner))),
                "{from:?} by {delta:?}"
            );
        }
    });
}

#[test]
fn a_ray_does_not_slip_between_two_corners_or_through_a_joint() {
    let mut world = World::new();
    world.add_wall(Wall::new(Rect::px(16, 0, 16, 16))).unwrap();
    assert_eq!(world.ray([0, 0], [40, 40], Filter::ALL), Ok(None));
    world.add_wall(Wall::new(Rect::px(0, 16, 16, 16))).unwrap();
    assert_eq!(
        world.ray([0, 0], [40, 40], Filter::ALL).unwrap().unwrap().position,
        Vec2::px(16, 16)
    );

    world
        .add_wall(Wall::new(Shape::Chain(
            [[100, -9], [110, 0], [150, 0], [160, 9]].map(Vec2::from).into(),
        )))
        .unwrap();
    assert_eq!(
        world.ray([90, 0], [200, 0], Filter::ALL).unwrap().unwrap().position,
        Vec2::px(150, 0)
    );
    let from_below = world.ray([120, 30], [120, -30], Filter::ALL).unwrap().unwrap();
    assert_eq!((from_below.position, from_below.normal), (Vec2::px(120, 0), Normal::DOWN));
}

#[test]
fn unstick_finds_a_free_place_and_there_is_none_nearer() {
    cases(300, |dice| {
        let (mut world, shapes) = clutter(dice);
        let hitbox = grown(dice.hitbox(60, 12), 32);
        let body = world.add_body(Body::new(hitbox).tag(999)).unwrap();
        let start = world.position(body).unwrap();
        let way = world.unstick(body).unwrap() - start;
        assert_eq!(touched(&shapes, shifted(hitbox, way)).first(), None);
        let square = |v: Vec2| i64::from(v.x.raw()).pow(2) + i64::from(v.y.raw()).pow(2);
        dice.grain = 1;
        for attempt in 0..300 {
            let reach = way.length().ceil();
            let other = if attempt % 2 == 0 {
                dice.point(-reach, reach)
            } else {
                way + dice.point(-1, 1) / 32
            };
            assert!(
                square(other) >= square(way)
                    || !touched(&shapes, shifted(hitbox, other)).is_empty(),
                "{other:?}, not {way:?}"
            );
        }
    });
}

#[test]
fn masks_overlap_as_their_pixels_do_at_any_offset_and_flip() {
    cases(1_500, |dice| {
        let [a, b] = [0, 1].map(|_| {
            Mask::from_fn(dice.int(1, 70) as u32, dice.int(1, 5) as u32, |_, _| dice.one_in(9))
                .unwrap()
        });
        let [dx, dy] = [dice.int(-70, 70), dice.int(-4, 4)];
        let (right, bottom) = (b.width() as i32 - 1, b.height() as i32 - 1);
        let pixels =
            (0..5).flat_map(|y| (0..70).map(move |x| (x, y))).filter(|&(x, y)| a.get(x, y));
        assert_eq!(a.overlaps(&b, [dx, dy]), pixels.clone().any(|(x, y)| b.get(x - dx, y - dy)));
        let flipped = pixels.clone().any(|(x, y)| b.get(right - (x - dx), bottom - (y - dy)));
        assert_eq!(a.overlaps(&b.flip_x().flip_y(), [dx, dy]), flipped);
        assert!(!a.overlaps(&b, [i32::MAX, i32::MIN]));
    });
}

#[test]
fn terrain_lists_the_cells_under_a_body_with_the_main_one_first() {
    const MUD: Groups = Groups::bit(4);
    let (mut world, mut grid) = (World::new(), Grid::new(3, 1, [16, 16]).unwrap());
    grid.set_tile(7, Tile::empty().groups(MUD)).unwrap();
    (0..3).for_each(|column| grid.set_cell(column, 0, 7).unwrap());
    world.add_grid(grid).unwrap();
    let body = world.add_body(Body::new(Rect::px(12, 0, 20, 8))).unwrap();
    let columns: Vec<_> =
        world.terrain(body, MUD).unwrap().iter().map(|found| found.cell.unwrap().column).collect();
    assert_eq!(columns, [1, 0]);
    assert_eq!(world.terrain(body, !MUD), Ok(vec![]));
}

#[test]
fn a_filter_picks_groups_kinds_and_sensors() {
    let (mut world, here) = (World::default(), Rect::px(0, 0, 8, 8));
    world.add_wall(Wall::new(here).tag('w')).unwrap();
    world.add_wall(Wall::new(here).sensor().tag('s')).unwrap();
    let hero = world.add_body(Body::new(here).groups(Groups::bit(2)).tag('h')).unwrap();
    world.attach(hero, Body::new(here).tag('a')).unwrap();
    let found = |filter: Filter| {
        world.at_point([1, 1], filter).unwrap().iter().map(|found| found.tag).collect::<String>()
    };
    assert_eq!(found(Filter::ALL), "hw");
    assert_eq!(found(Filter::ALL.with_sensors()), "haws");
    assert_eq!(found(Filter::ALL.with_sensors().except(hero)), "ws");
    assert_eq!(found(Filter::ALL.without_solids()), "h");
    assert_eq!(found(Filter::ALL.without_bodies()), "w");
    assert_eq!(found(Groups::bit(2).into()), "h");
}
