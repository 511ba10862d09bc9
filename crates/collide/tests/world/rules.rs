//! Where rules combine, and what a game needs round them.

use jostle_collide::{
    Body, BodyId, Circle, EventKind, Events, Filter, Fx, Grid, Groups, Hitbox, Normal, Rect,
    Response, Shape, Tile, Vec2, Wall, World,
};

use crate::rooms::cases;

fn square(x: i32, y: i32, side: i32) -> Body {
    Body::new(Rect::px(x, y, side, side))
}

fn polygon<const N: usize>(points: [[i32; 2]; N]) -> Wall {
    Wall::new(Shape::Polygon(points.map(Vec2::from).into()))
}

fn wall(rect: [i32; 4]) -> Wall {
    Wall::new(Rect::from(rect))
}

struct Run<const N: usize> {
    world: World,
    ids: [BodyId; N],
    events: Events,
}

impl<const N: usize> Run<N> {
    fn new(walls: impl IntoIterator<Item = Wall>, bodies: [Body; N]) -> Self {
        let mut world = World::new();
        for wall in walls {
            world.add_wall(wall).unwrap();
        }
        Self { ids: bodies.map(|body| world.add_body(body).unwrap()), world, events: Events::new() }
    }

    /// Where the bodies are after so many more steps.
    fn steps(&mut self, count: usize) -> [[f32; 2]; N] {
        (0..count).for_each(|_| self.world.step(&mut self.events).unwrap());
        self.ids.map(|id| self.world.position(id).unwrap().to_f32())
    }

    /// The kinds and times, in hundredths, of the last step's events of one body.
    fn told(&self, id: BodyId) -> Vec<(EventKind, i32)> {
        let own = self.events.iter().filter(|event| event.body == id);
        own.map(|event| (event.kind, (event.time.to_f64() * 100.0).round() as i32)).collect()
    }
}

fn assert_near<const N: usize>(got: [[f32; 2]; N], expected: [[f32; 2]; N]) {
    let mut parts = got.as_flattened().iter().zip(expected.as_flattened());
    assert!(parts.all(|(a, b)| (a - b).abs() <= 1.0 / 64.0), "{got:?}, not {expected:?}");
}

#[test]
fn a_bounce_gives_the_new_direction_and_ends_at_the_64th() {
    let walls = [wall([-1, 0, 1, 999]), wall([10, 0, 1, 999])];
    let mut run = Run::new(walls, [square(0, 0, 8).response(Response::Bounce).velocity([3, 1])]);
    assert_eq!(run.world.test_move(run.ids[0], [3, 1]).unwrap().velocity, Vec2::px(-3, 1));
    let moved = run.world.test_move(run.ids[0], [1000, 500]).unwrap();
    assert_eq!((moved.position, moved.events().len()), (Vec2::px(0, 64), 64));
    assert_eq!(run.steps(2), [[2.0, 2.0]]);
}

#[test]
fn a_ball_bounces_off_a_slope_at_its_own_speed() {
    let ball = Body::new(Circle::new(0, 20, 4)).response(Response::Bounce).velocity([10, 0]);
    let mut run = Run::new([polygon([[0, 60], [60, 0], [60, 60]])], [ball]);
    let touch = 40.0 - 4.0 * std::f32::consts::SQRT_2;
    assert_near(run.steps(5), [[touch, 20.0 - (50.0 - touch)]]);
    assert_eq!(run.world.velocity(run.ids[0]), Some(Vec2::px(0, -10)));
}

#[test]
fn a_sensor_is_crossed_both_ways_during_a_bounce() {
    let walls = [wall([20, 0, 6, 8]).sensor(), wall([54, 0, 1, 8])];
    let mut run = Run::new(walls, [square(0, 0, 4).response(Response::Bounce).velocity([100, 0])]);
    run.steps(1);
    let [enter, exit] = [EventKind::Enter, EventKind::Exit];
    assert_eq!(
        run.told(run.ids[0]),
        [(enter, 16), (exit, 26), (EventKind::Hit, 50), (enter, 74), (exit, 84)]
    );
}

#[test]
fn a_carried_sensor_follows_the_real_path_and_can_be_switched_off() {
    let bat = |x, y| square(x, y, 4).groups(Groups::bit(1));
    let mut run = Run::new(
        [wall([-99, 18, 999, 1])],
        [square(0, 0, 8).velocity([40, 40]), bat(40, 12), bat(40, 30)],
    );
    let blade = Body::new(Rect::px(8, 0, 12, 8))
        .response(Response::Ignore)
        .against(Groups::bit(1), Response::Cross);
    let sword = run.world.attach(run.ids[0], blade).unwrap();
    run.world.set_velocity(run.ids[0], [25, 40]).unwrap();
    let mut sheathed = Run { world: run.world.clone(), ids: run.ids, events: Events::new() };

    assert_eq!(run.steps(1)[0], [25.0, 10.0]);
    assert_eq!(run.world.bounds(sword), Some(Rect::px(33, 10, 12, 8)));
    assert_eq!([sword, run.ids[1], run.ids[2]].map(|id| run.told(id).len()), [1, 1, 0]);
    assert_eq!(run.told(sword), [(EventKind::Enter, 80)]);
    run.world.set_active(sword, false).unwrap();
    run.steps(1);
    assert_eq!(run.told(sword), [(EventKind::Exit, 0)]);

    sheathed.world.set_active(sword, false).unwrap();
    sheathed.steps(1);
    assert_eq!(sheathed.told(sword), []);
    sheathed.world.remove_body(run.ids[0]).unwrap();
    assert!(!sheathed.world.contains(sword));
}

#[test]
fn a_shot_can_ignore_its_shooter_alone() {
    let shot = square(6, 6, 4).response(Response::Vanish).velocity([100, 0]);
    let mut run = Run::new([], [square(0, 0, 16), shot, square(50, 0, 16)]);
    run.world.ignore_pair(run.ids[0], run.ids[1], true).unwrap();
    assert_eq!(run.steps(1)[1], [46.0, 6.0]);
    run.world.ignore_pair(run.ids[1], run.ids[0], false).unwrap();
    run.world.set_velocity(run.ids[1], [-100, 0]).unwrap();
    assert_eq!(run.steps(1)[1], [16.0, 6.0]);
}

#[test]
fn changing_a_cell_or_a_kind_changes_what_blocks_at_once() {
    let mut world = World::new();
    let grid = world.add_grid(Grid::new(4, 1, [16, 16]).unwrap()).unwrap();
    let hero = world.add_body(square(0, 4, 8)).unwrap();
    let end = |world: &mut World| world.test_move(hero, [60, 0]).unwrap().position.x.floor();
    world.set_cell(grid, 3, 0, 5).unwrap();
    assert_eq!(end(&mut world), 60);
    world.set_tile(grid, 5, Tile::full()).unwrap();
    let before = world.clone();
    assert_eq!(end(&mut world), 40);
    world.set_tile(grid, 5, Tile::shapes([Rect::px(-30, 0, 2, 16)])).unwrap();
    assert_eq!(end(&mut world), 10);
    world.set_cell(grid, 3, 0, 0).unwrap();
    assert_eq!((end(&mut world), end(&mut { before })), (60, 40));
}

#[test]
fn a_push_that_a_wall_stops_moves_nothing_beside_it() {
    let hero = square(0, 8, 16).mass(1).velocity([6, 0]);
    let mut run = Run::new(
        [wall([32, 0, 8, 16])],
        [hero, square(16, 0, 16).mass(1), square(16, 16, 16).mass(1)],
    );
    assert_eq!(run.steps(3), [[0.0, 8.0], [16.0, 0.0], [16.0, 16.0]]);
}

#[test]
fn a_push_never_pulls() {
    let hero = square(0, 8, 16).mass(1).velocity([6, 0]);
    let mut run = Run::new(
        [],
        [hero, square(16, 0, 16).mass(1), square(16, 16, 16).mass(1).velocity([5, 0])],
    );
    assert_eq!(run.steps(1), [[3.0, 8.0], [19.0, 0.0], [21.0, 16.0]]);
}

#[test]
fn pushing_keeps_momentum_and_costs_no_more_speed_than_it_must() {
    cases(2_000, |dice| {
        // Flush bars in columns, all the way across, so that every push is at time 0.
        let mut bars = Vec::new();
        for column in 0..dice.int(2, 3) {
            let mut top = 0;
            while top < 48 && bars.len() < 9 {
                let height = dice.pick(&[16, 24, 32, 48]).min(48 - top);
                bars.push((
                    Rect::px(column * 64, top, 64, height),
                    dice.int(1, 5),
                    dice.int(-8, 8),
                ));
                top += height;
            }
        }
        let mut world = World::new();
        let add = |&(rect, mass, speed): &(Rect, i32, i32)| {
            world.add_body(Body::new(rect).mass(mass as u32).velocity([speed, 0]))
        };
        let ids: Vec<_> = bars.iter().map(add).map(Result::unwrap).collect();
        world.step(&mut Events::new()).unwrap();

        // Pair by pair, pushes that may be taken back but never become pulls, until nothing changes.
        let pairs = (0..bars.len()).flat_map(|a| (0..bars.len()).map(move |b| (a, b, 0.0)));
        let is_behind = |a: Rect, b: Rect| a.x < b.x && a.translate(Vec2::RIGHT).overlaps(b);
        let mut pushes: Vec<_> =
            pairs.filter(|&(a, b, _)| is_behind(bars[a].0, bars[b].0)).collect();
        let mut speeds: Vec<f64> = bars.iter().map(|bar| bar.2.into()).collect();
        for _ in 0..2_000 {
            for (a, b, push) in &mut pushes {
                let [light_a, light_b] = [*a, *b].map(|n| 1.0 / f64::from(bars[n].1));
                let more = ((speeds[*a] - speeds[*b]) / (light_a + light_b)).max(-*push);
                (speeds[*a], speeds[*b], *push) =
                    (speeds[*a] - more * light_a, speeds[*b] + more * light_b, *push + more);
            }
        }
        for ((id, bar), speed) in ids.iter().zip(&bars).zip(speeds) {
            let moved = (world.position(*id).unwrap().x - bar.0.x).to_f64();
            assert!((moved - speed).abs() <= 1.0 / 256.0, "{moved}, not {speed}, in {bars:?}");
        }
    });
}

#[test]
fn a_row_of_circles_is_pushed_as_one() {
    let barrel = |x| Body::new(Circle::new(x, 0, 8)).mass(1);
    let mut run = Run::new([], [barrel(0).velocity([12, 0]), barrel(16), barrel(32), barrel(48)]);
    assert_eq!(run.steps(1), [[3.0, 0.0], [19.0, 0.0], [35.0, 0.0], [51.0, 0.0]]);
}

#[test]
fn a_circle_pushes_a_box_up_a_slope() {
    let ball = Body::new(Circle::new(16, 40, 8)).mass(1).velocity([3, 0]);
    let mut run = Run::new(
        [polygon([[0, 100], [100, 0], [100, 100]])],
        [ball, Body::new(Rect::px(24, 20, 16, 40)).mass(1)],
    );
    let [ball, crate_] = run.steps(1);
    // Momentum along x is shared between the ball, the box, and the box's way up.
    assert_near([ball, crate_], [[17.0, 40.0], [25.0, 19.0]]);
}

#[test]
fn a_single_move_pushes_too() {
    let mut run = Run::new(
        [wall([60, 0, 8, 16])],
        [square(0, 0, 16).mass(1), square(20, 0, 16).mass(1), square(40, 0, 16).mass(1)],
    );
    assert_eq!(run.world.move_body(run.ids[0], [90, 0]).unwrap().position, Vec2::px(12, 0));
    assert_eq!(run.steps(0), [[12.0, 0.0], [28.0, 0.0], [44.0, 0.0]]);
}

#[test]
fn a_moving_wall_shoves_a_whole_row_and_crushes_it_at_a_fixed_one() {
    let ram = square(0, 0, 16).unstoppable().velocity([20, 0]);
    let mut run = Run::new(
        [wall([60, 0, 8, 16])],
        [ram, square(20, 4, 8), square(30, 4, 8).response(Response::Stop)],
    );
    assert_eq!(run.steps(1), [[20.0, 0.0], [36.0, 4.0], [44.0, 4.0]]);
    assert_eq!(run.steps(1), [[40.0, 0.0], [44.0, 4.0], [52.0, 4.0]]);
    assert!(run.told(run.ids[1]).contains(&(EventKind::Crush, 40)));
}

#[test]
fn a_shoved_body_slides_up_a_slope_and_is_not_crushed() {
    let ram = Body::new(Rect::px(0, -60, 16, 160)).unstoppable().velocity([10, 0]);
    let mut run = Run::new([polygon([[0, 100], [100, 0], [100, 100]])], [ram, square(16, 68, 8)]);
    assert_near(run.steps(3), [[30.0, -60.0], [46.0, 38.0]]);
    assert!(run.events.iter().all(|event| event.kind == EventKind::Hit));
}

#[test]
fn a_nudge_goes_round_a_standing_body_but_not_into_one() {
    let hero = square(0, 0, 16).nudge(6).velocity([0, 2]);
    assert_eq!(Run::new([], [hero, square(13, 16, 16)]).steps(3)[0], [-3.0, 3.0]);
    let corner = [wall([13, 16, 16, 16])];
    assert_eq!(Run::new(corner, [hero, square(-9, 0, 8)]).steps(3), [[0.0, 0.0], [-9.0, 0.0]]);
}

#[test]
fn a_body_comes_to_rest_in_any_wedge() {
    cases(600, |dice| {
        let [left, right] = [dice.px(-90, -4), dice.px(4, 90)].map(|x| Vec2::new(x, -100));
        let hitbox: Hitbox = match dice.one_in(2) {
            true => Rect::new(-2, -140, dice.size(6), dice.size(6)).into(),
            false => Circle::new(0, -140, dice.size(3)).into(),
        };
        let body = Body::new(hitbox).velocity(Vec2::new(0, dice.px(4, 40)));
        let mut run = Run::new([Wall::new(Shape::Chain(vec![left, Vec2::ZERO, right]))], [body]);
        let rest = run.steps(120);
        assert!((0..5).all(|_| run.steps(1) == rest), "{hitbox:?} trembles");
        let (hitbox, solids) =
            (run.world.hitbox(run.ids[0]).unwrap(), Filter::ALL.without_bodies());
        let floor = run.world.cast(hitbox, Vec2::new(0, Fx::HALF), solids).unwrap();
        assert!(floor.is_some(), "{hitbox:?} hangs between {left:?} and {right:?}");
    });
}

#[test]
fn a_slope_of_tiles_is_as_smooth_as_one_wall() {
    cases(300, |dice| {
        let (mut tiled, mut whole) = (World::new(), World::new());
        let mut grid = Grid::new(12, 12, [16, 16]).unwrap();
        grid.set_tile(
            1,
            Tile::shapes([Shape::Polygon([[0, 16], [16, 0], [16, 16]].map(Vec2::from).into())]),
        )
        .unwrap();
        grid.set_tile(2, Tile::full()).unwrap();
        for (column, row) in (0..144).map(|n| (n % 12, n / 12)) {
            grid.set_cell(column, row, (column + row - 10).clamp(0, 2) as u16).unwrap();
        }
        tiled.add_grid(grid).unwrap();
        whole.add_wall(polygon([[0, 192], [192, 0], [192, 192]])).unwrap();
        let hitbox = crate::exact::shifted(dice.hitbox(8, 12), Vec2::px(8, 140));
        let delta = Vec2::new(dice.px(4, 8), dice.px(0, 3));
        let [a, b] = [tiled, whole].map(|mut world| {
            let body = world.add_body(Body::new(hitbox)).unwrap();
            (0..20).map(|_| world.move_body(body, delta).unwrap().position).last().unwrap()
        });
        assert!(
            a.distance(b) <= Fx::ratio(1, 16),
            "{hitbox:?} by {delta:?} ends at {a:?}, not {b:?}"
        );
    });
}

#[test]
fn a_one_way_slope_holds_a_body_that_slides_along_it() {
    let ledge =
        Wall::new(Shape::Chain(vec![Vec2::px(-300, -70), Vec2::px(300, 70)])).one_way([0, -1]);
    let mut run = Run::new([ledge], [Body::new(Circle::new(0, 30, 5)).velocity([0, -60])]);
    assert_eq!(run.steps(1), [[0.0, -30.0]]);
    run.world.set_velocity(run.ids[0], [1.3, 3.1]).unwrap();
    let [[x, y]] = run.steps(100);
    assert!((y - (x * 7.0 / 30.0 - 5.13)).abs() < 0.05, "{x}, {y}");
    assert!(
        run.events.iter().all(|hit| hit.normal != Normal::NONE && hit.normal.to_f64()[1] < -0.9)
    );
}

#[test]
fn a_body_inside_any_shape_can_leave_but_not_go_deeper() {
    let shapes = [
        Wall::new(Circle::new(30, 0, 20)),
        polygon([[10, -40], [60, 0], [10, 40]]),
        wall([10, -40, 40, 80]),
    ];
    for (wall, hitbox) in shapes.iter().flat_map(|wall| {
        [(wall, Hitbox::from(Rect::px(6, -4, 8, 8))), (wall, Circle::new(10, 0, 4).into())]
    }) {
        let mut run = Run::new([wall.clone()], [Body::new(hitbox)]);
        let start = run.world.position(run.ids[0]).unwrap();
        let mut way =
            |delta: [i32; 2]| run.world.test_move(run.ids[0], delta).unwrap().position - start;
        assert_eq!(
            [way([9, 0]), way([-9, 0])],
            [Vec2::ZERO, Vec2::px(-9, 0)],
            "{hitbox:?} in {wall:?}"
        );
    }
}

#[test]
fn soft_bodies_on_one_spot_all_part() {
    let hitboxes = [
        Hitbox::from(Rect::px(0, 0, 8, 8)),
        Rect::px(0, 0, 12, 10).into(),
        Circle::new(0, 0, 4).into(),
    ];
    for (hitbox, count) in
        hitboxes.into_iter().flat_map(|hitbox| (2..13).map(move |count| (hitbox, count)))
    {
        let (mut world, mut events) = (World::new(), Events::new());
        let ids: Vec<_> =
            (0..count).map(|_| world.add_body(Body::new(hitbox).soft(1)).unwrap()).collect();
        for _ in 0..600 {
            let before = world.clone();
            world.step(&mut events).unwrap();
            assert!(
                ids.iter().all(|&id| world
                    .position(id)
                    .unwrap()
                    .distance(before.position(id).unwrap())
                    <= Fx::ONE)
            );
        }
        assert_eq!(world.overlapping_pairs(Filter::ALL).first(), None, "{count} of {hitbox:?}");
    }
}

#[test]
fn a_shot_that_vanishes_deep_inside_a_body_exits_it_then() {
    let zone = square(0, 0, 99).response(Response::Cross);
    let shot = square(10, 10, 2).response(Response::Vanish).velocity([20, 0]);
    let mut run = Run::new([wall([22, 0, 1, 99])], [shot, zone]);
    run.steps(1);
    let told = [(EventKind::Enter, 0), (EventKind::Exit, 50), (EventKind::Hit, 50)];
    assert_eq!(run.told(run.ids[0]), told);
}

#[test]
fn tiles_stop_a_body_that_is_pushed_by_less_than_its_nudge() {
    let plank = Body::new(Rect::px(-13, 4, 40, 8));
    let row = [square(-21, 4, 8).velocity([30, 0]), plank, square(36, 4, 10).nudge(8)];
    let mut run = Run::new([], row.map(|body| body.mass(1)));
    let mut grid = Grid::new(5, 3, [16, 16]).unwrap();
    grid.set_tile(1, Tile::full()).unwrap();
    grid.set_cell(3, 0, 1).unwrap();
    run.world.add_grid(grid).unwrap();
    assert_eq!(run.steps(1), [[-10.0, 4.0], [-2.0, 4.0], [38.0, 4.0]]);
}

#[test]
fn two_boxes_that_start_flush_hit_once_though_a_shove_comes_later() {
    let ram = Body::new(Rect::px(12, 20, 8, 8)).unstoppable().velocity([-4, 0]);
    let post = Body::new(Rect::px(8, 0, 2, 28));
    let mut run = Run::new([], [square(0, 0, 8).velocity([4, 0]), post, ram]);
    assert_eq!(run.steps(1), [[-2.0, 0.0], [6.0, 0.0], [8.0, 20.0]]);
    assert_eq!(run.told(run.ids[0]), [(EventKind::Hit, 0)]);
}

#[test]
fn a_body_that_is_shoved_at_that_moment_is_not_pushed_too() {
    let ram = Body::new(Rect::px(22, 82, 4, 1)).unstoppable().velocity([0, -3]);
    let heavy = Body::new(Rect::px(31, 72, 6, 9)).mass(3).velocity([-1, -3]);
    let mut run = Run::new([], [ram, square(24, 75, 7).mass(1).velocity([2, -1]), heavy]);
    assert_eq!(run.steps(1), [[22.0, 79.0], [24.0, 72.0], [31.0, 69.0]]);
}
