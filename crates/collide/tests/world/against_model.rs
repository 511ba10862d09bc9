//! Random moves and crowds of boxes give what the slow model gives.

use std::collections::{BTreeMap, BTreeSet};

use jostle_collide::{
    Body, BodyId, EventKind, Events, Fx, Grid, Groups, Id, Rect, Response, Tile, Vec2, Wall, World,
};
use num::BigInt;

use crate::model::{self, Hit, Outcome, Thing, Whole};
use crate::rooms::{Dice, cases};

const RESPONSES: [Response; 6] = [
    Response::Slide,
    Response::Slide,
    Response::Slide,
    Response::Bounce,
    Response::Stop,
    Response::Ignore,
];

/// A box that stands still: whose it is, and its group.
struct Solid {
    rect: Rect,
    name: (Id, Option<[i32; 2]>),
    group: usize,
}

fn add_grid(dice: &mut Dice, world: &mut World, shaped: bool, solids: &mut Vec<Solid>) {
    let size = Vec2::px(dice.pick(&[4, 8, 8, 12, 16]), dice.pick(&[8, 8, 12, 16]));
    let (origin, density) = (dice.point(-8, 4), dice.int(2, 8));
    let mut grid = Grid::new(6, 5, size).unwrap().at(origin);
    let hitboxes = [0, 1, 2].map(|kind| {
        let shapes = (shaped && kind > 0)
            .then(|| [0, 1].map(|_| dice.rect(12, 12).translate(Vec2::px(-4, -4))));
        let tile = shapes.map_or(Tile::full(), Tile::shapes).groups(Groups::bit(kind));
        grid.set_tile(kind as u16 + 1, tile).unwrap();
        shapes.map_or(vec![Rect::at(Vec2::ZERO, size)], Vec::from)
    });
    let id = world.add_grid(grid).unwrap();
    for (column, row) in (0..30).map(|n| (n % 6, n / 6)) {
        if dice.one_in(density) {
            let (group, corner) =
                (dice.int(0, 2) as usize, origin + Vec2::new(size.x * column, size.y * row));
            world.set_cell(id, column, row, group as u16 + 1).unwrap();
            let name = (id.into(), Some([column, row]));
            solids.extend(hitboxes[group].iter().map(|rect| Solid {
                rect: rect.translate(corner),
                name,
                group,
            }));
        }
    }
}

fn add_walls(dice: &mut Dice, world: &mut World, count: i32, solids: &mut Vec<Solid>) {
    for _ in 0..count {
        let (rect, group) = (dice.rect(48, 24), dice.int(0, 2) as usize);
        let id = world.add_wall(Wall::new(rect).groups(Groups::bit(group as u32))).unwrap();
        solids.push(Solid { rect, name: (id.into(), None), group });
    }
}

/// The solids and then the bodies, as the model takes them.
fn things(solids: &[Solid], bodies: &[(Rect, Vec2, [Response; 4])]) -> Vec<Thing> {
    let groups = || solids.iter().map(|solid| solid.group).chain(bodies.iter().map(|_| 3));
    let solids = solids.iter().map(|solid| (solid.rect, Vec2::ZERO, [Response::Ignore; 4]));
    let thing = |(rect, delta, to): (_, _, [Response; 4])| Thing {
        rect,
        delta,
        responses: groups().map(|group| to[group]).collect(),
    };
    solids.chain(bodies.iter().copied()).map(thing).collect()
}

fn body(rect: Rect, responses: [Response; 4]) -> Body {
    let body = Body::new(rect).groups(Groups::bit(3));
    (0..)
        .zip(responses)
        .fold(body, |body, (group, response)| body.against(Groups::bit(group), response))
}

/// Three moves in a row, so that the later ones start flush.
fn check_moves(
    dice: &mut Dice,
    mut world: World,
    solids: &[Solid],
    size: i32,
    speed: i32,
    responses: [Response; 4],
) {
    let mut rect = dice.rect(40, size);
    let id = world.add_body(body(rect, responses)).unwrap();
    for _ in 0..3 {
        let delta = dice.delta(speed);
        let Outcome { ends, hits, .. } =
            model::run::<i128>(&things(solids, &[(rect, delta, responses)]));
        let mut stepped = (world.clone(), Events::new());
        stepped.0.set_velocity(id, delta).unwrap();
        stepped.0.step(&mut stepped.1).unwrap();
        let asked = format!("{:?}", world.test_move(id, delta).unwrap());
        let moved = world.move_body(id, delta).unwrap();

        assert_eq!(moved.position, ends[solids.len()], "{rect:?} by {delta:?}");
        assert_eq!(format!("{moved:?}"), asked);
        assert_eq!(stepped.0.position(id), Some(moved.position));
        assert!(stepped.1.iter().eq(moved.events()));
        assert!(moved.events().is_sorted_by_key(|hit| hit.time));

        let starts_inside = hits.iter().any(|hit| hit.normal == [0, 0]);
        let key = |time: f64, name, normal| {
            ((time * 1e7 + 0.123).round() as i64, name, if starts_inside { [0, 0] } else { normal })
        };
        let expected: BTreeSet<_> =
            hits.iter().map(|hit| key(hit.time, solids[hit.other].name, hit.normal)).collect();
        let mut got = BTreeSet::new();
        for hit in moved.events() {
            let cells = hit.cells.iter().map(|cell| Some([cell.column, cell.row]));
            for cell in cells.chain(hit.cells.is_empty().then_some(None)) {
                got.insert(key(
                    hit.time.to_f64(),
                    (hit.other, cell),
                    hit.normal.to_f64().map(|part| part as i32),
                ));
            }
        }
        assert_eq!(got, expected, "{rect:?} by {delta:?}");
        rect = Rect::at(moved.position, rect.size());
    }
}

#[test]
fn a_move_among_walls_and_tiles_is_the_exact_one() {
    cases(3_000, |dice| {
        let (mut world, mut solids) = (World::new(), Vec::new());
        for _ in 0..dice.int(0, 2) {
            let shaped = dice.one_in(3);
            add_grid(dice, &mut world, shaped, &mut solids);
        }
        let (walls, speed) = (dice.int(0, 6), dice.pick(&[8, 24, 200]));
        add_walls(dice, &mut world, walls, &mut solids);
        let responses = if dice.one_in(2) {
            [dice.pick(&RESPONSES); 4]
        } else {
            [0; 4].map(|_| dice.pick(&RESPONSES))
        };
        check_moves(dice, world, &solids, 16, speed, responses);
    });
}

#[test]
fn a_short_slide_among_full_tiles_is_the_exact_one() {
    cases(12_000, |dice| {
        let (mut world, mut solids) = (World::new(), Vec::new());
        add_grid(dice, &mut world, false, &mut solids);
        let (size, third) =
            (dice.pick(&[4, 4, 8, 20]), dice.pick(&[Response::Slide, Response::Ignore]));
        check_moves(
            dice,
            world,
            &solids,
            size,
            8,
            [Response::Slide, Response::Slide, third, Response::Ignore],
        );
    });
}

/// Each body is told of each side that it hits once, at the time of the model's first such hit.
fn check_hits(events: &Events, hits: &[Hit], solids: &[Solid], ids: &[BodyId]) {
    let names = solids.iter().map(|solid| solid.name);
    let names: Vec<_> = names.chain(ids.iter().map(|&id| (id.into(), None))).collect();
    let mut expected = BTreeMap::new();
    for hit in hits {
        let key = (names[hit.body].0, names[hit.other], hit.normal);
        let time = expected.entry(key).or_insert(hit.time);
        *time = hit.time.min(*time);
    }
    for event in events {
        assert_eq!(event.kind, EventKind::Hit);
        let normal = event.normal.to_f64().map(|part| part as i32);
        let cells = event.cells.iter().map(|cell| Some([cell.column, cell.row]));
        for cell in cells.chain(event.cells.is_empty().then_some(None)) {
            let time = expected.remove(&(event.body.into(), (event.other, cell), normal));
            let is_right = time.is_some_and(|time| (time - event.time.to_f64()).abs() < 1e-12);
            assert!(is_right, "the model has {time:?} for {event:?}");
        }
    }
    assert_eq!(expected, BTreeMap::new(), "these hits are missing");
}

/// Checks two steps of a crowd, and gives how many of them have a tie after a bounce.
fn check_crowd<I: Whole>(dice: &mut Dice, responses: &[Response], within: Fx) -> usize {
    let (mut world, mut solids) = (World::new(), Vec::new());
    if dice.one_in(3) {
        add_grid(dice, &mut world, false, &mut solids);
    }
    let (walls, room, speed) = (dice.int(0, 3), dice.pick(&[16, 24, 40]), dice.pick(&[4, 12, 40]));
    add_walls(dice, &mut world, walls, &mut solids);
    let (mut bodies, may_overlap) = (Vec::<(Rect, Vec2, _)>::new(), dice.one_in(5));
    for _ in 0..dice.int(2, 12) {
        let rect = dice.rect(room, 8);
        if may_overlap || bodies.iter().all(|other| !other.0.overlaps(rect)) {
            bodies.push((rect, dice.delta(speed), [dice.pick(responses); 4]));
        }
    }
    let ids: Vec<_> = bodies
        .iter()
        .map(|&(rect, _, responses)| world.add_body(body(rect, responses)).unwrap())
        .collect();
    let (mut events, mut ties) = (Events::new(), 0);
    for _ in 0..2 {
        let Outcome { ends, hits, has_tie_after_a_bounce } =
            model::run::<I>(&things(&solids, &bodies));
        ties += usize::from(has_tie_after_a_bounce);
        ids.iter().zip(&bodies).for_each(|(&id, body)| world.set_velocity(id, body.1).unwrap());
        world.step(&mut events).unwrap();
        let before = bodies.clone();
        for ((&id, body), end) in ids.iter().zip(&mut bodies).zip(&ends[solids.len()..]) {
            body.0 = world.bounds(id).unwrap();
            let off = body.0.position() - *end;
            let is_near = off.x.abs().max(off.y.abs()) <= within;
            assert!(is_near || has_tie_after_a_bounce, "{id:?} is {off:?} off, in {before:?}");
        }
        if responses == [Response::Slide] {
            check_hits(&events, &hits, &solids, &ids);
        }
    }
    ties
}

#[test]
fn a_crowd_of_sliding_boxes_ends_and_hits_exactly_as_in_fractions() {
    cases(4_000, |dice| assert_eq!(check_crowd::<i128>(dice, &[Response::Slide], Fx::ZERO), 0));
}

#[test]
fn a_crowd_that_also_stops_and_bounces_ends_within_a_64th_of_a_pixel() {
    let (mut steps, mut ties) = (0, 0);
    cases(300, |dice| {
        dice.grain = 1;
        ties += check_crowd::<BigInt>(dice, &RESPONSES[1..5], Fx::ratio(1, 64));
        steps += 2;
    });
    // The exception must stay rare, or this test would hold little.
    println!("{ties} of {steps} steps have a tie after a bounce");
    assert!(ties <= 2 + steps / 100);
}

/// Steps boxes that are given in 256ths of a pixel. Says whether the model sees a tie after a bounce,
/// and how far each box ends from its exact place, in the same unit.
fn errors(walls: &[[i32; 4]], boxes: &[([i32; 4], [i32; 2], Response)]) -> (bool, Vec<[i32; 2]>) {
    let point = |x, y| Vec2::new(Fx::from_raw(x), Fx::from_raw(y));
    let rect = |[x, y, w, h]: [i32; 4]| Rect::at(point(x, y), point(w, h));
    let mut world = World::new();
    let solid = |&wall| Solid {
        rect: rect(wall),
        name: (world.add_wall(Wall::new(rect(wall))).unwrap().into(), None),
        group: 0,
    };
    let solids: Vec<_> = walls.iter().map(solid).collect();
    let bodies: Vec<_> =
        boxes.iter().map(|&(at, [x, y], to)| (rect(at), point(x, y), [to; 4])).collect();
    for &(rect, delta, responses) in &bodies {
        world.add_body(body(rect, responses).velocity(delta)).unwrap();
    }
    world.step(&mut Events::new()).unwrap();
    let exact = model::run::<BigInt>(&things(&solids, &bodies));
    let ends = world.bodies().zip(&exact.ends[solids.len()..]);
    let errors = ends.map(|(id, &end)| world.position(id).unwrap() - end);
    (exact.has_tie_after_a_bounce, errors.map(|off| [off.x.raw(), off.y.raw()]).collect())
}

/// Two boxes rattle between a wall and a third that closes in, until both reach the wall and each
/// other at one moment. Replays hold the ends that the rounding gives, so they must stay.
#[test]
fn a_rounded_bounce_decides_which_two_of_three_things_meet_first() {
    let boxes = [
        ([4576, 2207, 1599, 467], [-934, 934], Response::Slide),
        ([4932, 2912, 1263, 230], [-1024, 0], Response::Stop),
        ([3209, 1657, 1302, 1585], [656, 100], Response::Bounce),
        ([3225, 2226, 759, 1019], [-388, 0], Response::Bounce),
    ];
    let errors = errors(&[[2354, 1727, 1486, 2112]], &boxes);
    assert_eq!(errors, (true, vec![[0, 0], [0, 0], [-3, 0], [-11, 0]]));
}

/// The second box is caught between the first and the last, slides out, and is bounced back by the
/// third. It would pass exactly flush under the last, but the rounding makes that a hit.
#[test]
fn a_rounded_bounce_decides_whether_a_graze_is_a_hit() {
    let boxes = [
        ([5278, 3283, 1540, 1392], [2974, -1405], Response::Slide),
        ([6491, 1772, 1523, 1396], [-1849, 1687], Response::Bounce),
        ([4970, 1324, 1145, 1238], [0, 3063], Response::Bounce),
        ([7503, 828, 215, 1356], [792, 2643], Response::Slide),
    ];
    assert_eq!(errors(&[], &boxes), (true, vec![[0, 0], [-1413, 0], [0, 0], [0, 0]]));
}

/// The box rattles in a gap of an eighth of a pixel, so the count of its bounces decides where it stays.
#[test]
fn a_bounce_off_a_body_that_stops_inside_it_counts_apart_from_one_off_a_wall() {
    let walls = [[0, -1024, 4096, 1024], [2080, 0, 1024, 2048]];
    let boxes = [
        ([0, 0, 2048, 2048], [-2560, -256], Response::Bounce),
        ([-768, 0, 1024, 2048], [0, 0], Response::Stop),
    ];
    assert_eq!(errors(&walls, &boxes), (false, vec![[0, 0]; 2]));
}
