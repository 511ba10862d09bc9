//! Things keep moving: nothing freezes, sticks or is crushed without a cause.

use std::collections::BTreeSet;

use jostle_collide::{
    Angle, Body, BodyId, Circle, Event, EventKind, Events, Filter, Fx, Grid, Hitbox, Id, Rect,
    Shape, Tile, Vec2, Wall, World,
};

use crate::rooms::{Dice, long_cases};

const HAIR: Fx = Fx::ratio(1, 64);

/// Bodies of about 12 px that stand close together round the origin.
struct Herd {
    world: World,
    ids: Vec<BodyId>,
    events: Events,
}

impl Herd {
    /// Of four bodies, about `round` are circles. A place that a wall covers stays empty.
    fn new(
        dice: &mut Dice,
        mut world: World,
        count: i32,
        round: i32,
        option: impl Fn(Body) -> Body,
    ) -> Self {
        dice.grain = 1;
        let (side, mut ids) = (count.isqrt(), Vec::new());
        for place in 0..count {
            let at =
                Vec2::px(place % side - side / 2, place / side - side / 2) * 14 + dice.point(-1, 1);
            let hitbox: Hitbox = match dice.int(1, 4) <= round {
                true => Circle::at(at, 6).into(),
                false => Rect::centered(at, Vec2::px(12, 12)).into(),
            };
            if world.is_free(hitbox, Filter::ALL).unwrap() {
                ids.push(world.add_body(option(Body::new(hitbox))).unwrap());
            }
        }
        Self { world, ids, events: Events::new() }
    }

    /// A herd of any shapes, often beside a slope or a pillar.
    fn any(dice: &mut Dice, has_walls: bool, option: impl Fn(Body) -> Body) -> Self {
        let mut world = World::new();
        if has_walls && dice.one_in(2) {
            let (way, at) = (heading(dice, 400), heading(dice, 40));
            world.add_wall(Wall::new(Shape::Chain(vec![at - way, at + way]))).unwrap();
        }
        if has_walls && dice.one_in(2) {
            world.add_wall(Wall::new(Circle::at(heading(dice, 60), dice.px(4, 30)))).unwrap();
        }
        let (count, round) = (dice.pick(&[3, 12, 40]), dice.pick(&[0, 2, 4, 4]));
        Self::new(dice, world, count, round, option)
    }

    fn centre(&self, id: BodyId) -> Vec2 {
        self.world.bounds(id).unwrap().center()
    }

    /// Makes one step, with the move that `steer` gives for each centre, and gives how far each body went.
    fn step(&mut self, mut steer: impl FnMut(usize, Vec2) -> Vec2) -> Vec<Vec2> {
        let before: Vec<_> = self.ids.iter().map(|&id| self.centre(id)).collect();
        for (number, (&id, &at)) in self.ids.iter().zip(&before).enumerate() {
            self.world.set_velocity(id, steer(number, at)).unwrap();
        }
        self.world.step(&mut self.events).unwrap();
        self.ids.iter().zip(before).map(|(&id, at)| self.centre(id) - at).collect()
    }

    /// Adds an unstoppable box or circle that is about to run into the herd.
    fn add_ram(&mut self, dice: &mut Dice) -> BodyId {
        let (speed, size) = (dice.pick(&[1, 2, 2, 7]), dice.px(8, 48));
        let way = if dice.one_in(4) { Vec2::px(speed, 0) } else { heading(dice, speed) };
        let at = -way.with_length(110) + dice.point(-8, 8);
        let body = if dice.one_in(3) {
            Body::new(Rect::centered(at, Vec2::new(size, size)))
        } else {
            Body::new(Circle::at(at, size / 2))
        };
        self.world.add_body(body.unstoppable().velocity(way)).unwrap()
    }
}

fn heading(dice: &mut Dice, length: impl Into<Fx>) -> Vec2 {
    Vec2::from_angle(Angle::turns(dice.int(0, 65_535), 65_536), length)
}

fn is_near(a: Vec2, b: Vec2) -> bool {
    (a - b).length() <= HAIR
}

#[test]
fn a_body_that_loses_some_of_its_move_is_told_and_one_touched_from_behind_loses_none() {
    let (mut losses, mut followed) = (0, 0);
    long_cases(60, 50, |dice| {
        let mass = dice.pick(&[0, 0, 0, 1]);
        let mut herd = Herd::any(dice, true, |body| body.mass(mass));
        let ram = dice.one_in(4).then(|| herd.add_ram(dice));
        let (far, speed) = (dice.pick(&[0, 100, 2_000]), dice.pick(&[1, 1, 4]));
        let goal = heading(dice, far);
        let speeds: Vec<_> = herd.ids.iter().map(|_| dice.px(8, 11) * speed / 10).collect();
        for tick in 0..60 {
            let ways = herd.step(|number, at| (goal - at).with_length(speeds[number]));
            for (&id, way) in herd.ids.iter().zip(ways) {
                let asked = herd.world.velocity(id).unwrap();
                let hits: Vec<_> = herd.events.iter().filter(|event| event.body == id).collect();
                // A hit has the normal of the first touch, which turns by a few degrees as two circles
                // pass. So a touch that is within ten degrees of the side may end up at the front.
                let is_behind = |hit: &Event| (hit.normal * 6).dot(asked) > asked.length();
                assert!(
                    is_near(way, asked) || !hits.is_empty(),
                    "tick {tick}: {id:?} went {way:?} of {asked:?}"
                );
                if mass == 0 && ram.is_none() && hits.iter().all(is_behind) {
                    assert!(
                        is_near(way, asked),
                        "tick {tick}: {id:?} went {way:?} of {asked:?}, for {hits:?}"
                    );
                    followed += hits.len();
                }
                losses += usize::from(!is_near(way, asked));
            }
        }
    });
    assert!(
        std::env::var("JOSTLE_SEED").is_ok() || (losses > 1_000 && followed > 1_000),
        "{losses}, {followed}"
    );
}

#[test]
fn two_hundred_round_chasers_keep_nine_tenths_of_their_speed() {
    long_cases(3, 5_000, |dice| {
        let mut herd = Herd::new(dice, World::new(), 200, 4, |body| body);
        let (way, mut gone) = (heading(dice, 1), Fx::ZERO);
        // The quarry runs as fast as they do, so they close up behind it and never arrive.
        for tick in 0..300 {
            let quarry = way * (400 + tick);
            gone += herd
                .step(|_, at| (quarry - at).normalize())
                .iter()
                .map(|way| way.length())
                .sum::<Fx>();
        }
        assert!(gone / (200 * 300) >= Fx::ratio(9, 10), "{}", gone / (200 * 300));
    });
}

#[test]
fn fifty_circles_get_through_a_door() {
    let is_through = |seed: u64| {
        let mut world = World::new();
        for top in [-532, 32] {
            world.add_wall(Wall::new(Rect::px(100, top, 16, 500))).unwrap();
        }
        let mut herd = Herd::new(&mut Dice::new(seed), world, 50, 4, |body| body);
        for _ in 0..900 {
            herd.step(|_, at| {
                if at.x < Fx::px(116) { (Vec2::px(140, 0) - at).normalize() } else { Vec2::RIGHT }
            });
        }
        herd.ids.iter().all(|&id| herd.centre(id).x > Fx::px(116))
    };
    let runs = (0..10).filter(|&seed| is_through(seed)).count();
    assert!(runs >= 8, "{runs} of 10");
}

#[test]
fn a_ball_gets_round_a_pillar_that_it_meets_half_a_degree_off_the_middle() {
    long_cases(150, 50, |dice| {
        dice.grain = 1;
        let (radius, speed) =
            (dice.px(4, 40), dice.pick(&[Fx::ratio(1, 8), Fx::HALF, Fx::ONE, Fx::px(3)]));
        let way = if dice.one_in(4) { Vec2::new(speed, 0) } else { heading(dice, speed) };
        let off = Angle::turns(dice.pick(&[-1, 1]), 720);
        let mut world = World::new();
        let pillar = Circle::at(Vec2::ZERO, radius);
        match dice.one_in(4) {
            true => drop(world.add_body(Body::new(pillar)).unwrap()),
            false => drop(world.add_wall(Wall::new(pillar)).unwrap()),
        }
        let start = (-way * 64).with_length(radius + 6 + HAIR).rotate(off);
        let ball = world.add_body(Body::new(Circle::at(start, 6))).unwrap();
        // An exact ball takes the time to go about five and a half times the distance of the centres.
        let ticks = ((radius + 6) * 8 / speed).ceil();
        let end = (0..ticks).map(|_| world.move_body(ball, way).unwrap().position).last().unwrap();
        assert!(end.dot(way * 64) > Fx::ZERO, "a ball that goes by {way:?} is at {end:?}");
    });
}

#[test]
fn a_ram_crushes_nothing_on_an_empty_floor() {
    let mut shoved = 0;
    long_cases(80, 50, |dice| {
        let (mass, speed) = (dice.pick(&[0, 0, 1]), dice.pick(&[0, 0, 1, 3]));
        let mut herd = Herd::any(dice, false, |body| body.mass(mass));
        let ram = herd.add_ram(dice);
        for tick in 0..120 {
            herd.step(|_, at| (-at).with_length(speed));
            assert_eq!(
                herd.events.iter().find(|event| event.kind == EventKind::Crush),
                None,
                "tick {tick}"
            );
            assert_eq!(
                herd.world.overlapping_pairs(Filter::ALL),
                [] as [[BodyId; 2]; 0],
                "tick {tick}"
            );
            shoved += herd.events.iter().filter(|event| event.other == ram).count();
        }
    });
    assert!(std::env::var("JOSTLE_SEED").is_ok() || shoved > 1_000, "{shoved}");
}

#[test]
fn a_crush_is_at_the_end_of_a_row_of_hits_that_leads_to_a_wall() {
    let mut crushes = 0;
    long_cases(120, 50, |dice| {
        let mut herd = Herd::any(dice, true, |body| body);
        let (ram, speed) = (herd.add_ram(dice), dice.pick(&[0, 0, 1]));
        for tick in 0..120 {
            herd.step(|_, at| (-at).with_length(speed));
            for crush in herd.events.iter().filter(|event| event.kind == EventKind::Crush) {
                let mut row = BTreeSet::from([Id::from(crush.body)]);
                while let Some(hit) = herd.events.iter().find(|hit| {
                    hit.other != ram && row.contains(&hit.body.into()) && !row.contains(&hit.other)
                }) {
                    row.insert(hit.other);
                }
                assert!(row.iter().any(|id| id.body().is_none()), "tick {tick}: {crush:?}");
                crushes += 1;
            }
            // As a game would, take away what has been crushed.
            for crush in herd.events.iter().filter(|event| event.kind == EventKind::Crush) {
                herd.ids.retain(|&id| id != crush.body);
                herd.world.remove_body(crush.body).unwrap();
            }
        }
    });
    assert!(std::env::var("JOSTLE_SEED").is_ok() || crushes > 0);
}

#[test]
fn a_heap_comes_to_rest_in_a_wedge() {
    long_cases(40, 50, |dice| {
        let (down, mut world) = (heading(dice, 1), World::new());
        let rim = |degrees: i32| (down * 60) + (-down * 400).rotate(Angle::degrees(degrees));
        let valley = vec![rim(dice.int(-80, -20)), down * 60, rim(dice.int(20, 80))];
        world.add_wall(Wall::new(Shape::Chain(valley))).unwrap();
        let (count, round, speed) =
            (dice.pick(&[1, 1, 4, 9]), dice.pick(&[0, 2, 4]), dice.px(1, 4));
        let mut herd = Herd::new(dice, world, count, round, |body| body);
        let is_at_rest =
            |herd: &mut Herd| herd.step(|_, _| down * speed).iter().all(|&way| way == Vec2::ZERO);
        assert!((0..20_000).any(|_| is_at_rest(&mut herd)), "{:?}", herd.step(|_, _| down * speed));
    });
}

#[test]
fn the_same_outline_gives_the_same_hits_between_bodies_whatever_it_is_made_of() {
    let mut hits = 0;
    long_cases(300, 50, |dice| {
        let solid: Vec<_> = (0..25).map(|_| dice.one_in(5)).collect();
        let mut worlds = [16, 8, 4, 0].map(|size| outline(&solid, size));
        let (mut ids, odd) = (Vec::new(), dice.pick(&[0, 0, 1, 6]));
        for _ in 0..40 {
            // Boxes on a coarse lattice are flush with each other and with the outline from the start.
            let rect = Rect::px(4 * dice.int(0, 18), 4 * dice.int(0, 18), 4 * dice.int(1, 3), 8);
            let body = match dice.int(0, 11) {
                kind if kind >= odd => Body::new(rect),
                0 | 1 => Body::new(rect).nudge(3),
                2 | 3 => Body::new(rect).mass(1),
                4 => Body::new(rect).unstoppable(),
                _ => Body::new(Circle::at(rect.position(), 4)),
            };
            if worlds[0].is_free(rect.grow(4 * i32::from(odd > 5)), Filter::ALL).unwrap() {
                ids.push(worlds.each_mut().map(|world| world.add_body(body).unwrap())[0]);
            }
        }
        for tick in 0..if odd > 1 { 1 } else { 8 } {
            let moves: Vec<_> =
                ids.iter().map(|_| Vec2::px(dice.int(-3, 3), dice.int(-3, 3))).collect();
            let [first, rest @ ..] = worlds.each_mut().map(|world| {
                let mut events = Events::new();
                ids.iter().zip(&moves).for_each(|(&id, &by)| world.set_velocity(id, by).unwrap());
                world.step(&mut events).unwrap();
                let between = events.iter().filter(|event| event.other.body().is_some());
                let between: Vec<_> = between
                    .map(|it| (it.kind, it.time, it.body, it.other, it.normal, it.position))
                    .collect();
                (between, ids.iter().map(|&id| world.position(id)).collect::<Vec<_>>())
            });
            hits += first.0.len();
            rest.iter().for_each(|other| assert_eq!(&first, other, "tick {tick}"));
        }
    });
    assert!(hits > 0);
}

/// Five by five squares of 16 px, as tiles of this size, or with a size of 0 as walls.
fn outline(solid: &[bool], size: i32) -> World {
    let mut world = World::new();
    if size == 0 {
        for square in (0..25).filter(|&square| solid[square as usize]) {
            world.add_wall(Wall::new(Rect::px(square % 5 * 16, square / 5 * 16, 16, 16))).unwrap();
        }
        return world;
    }
    let side = 80 / size;
    let mut grid = Grid::new(side as u32, side as u32, [size; 2]).unwrap();
    grid.set_tile(1, Tile::full()).unwrap();
    for (column, row) in (0..side * side).map(|cell| (cell % side, cell / side)) {
        grid.set_cell(
            column,
            row,
            solid[(row * size / 16 * 5 + column * size / 16) as usize].into(),
        )
        .unwrap();
    }
    world.add_grid(grid).unwrap();
    world
}
