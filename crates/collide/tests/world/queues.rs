//! Crowds of soft bodies that queue.

use jostle_collide::{
    Body, BodyId, Circle, Events, Filter, Fx, Grid, Hitbox, Rect, Tile, Vec2, Wall, World,
};

use crate::rooms::Dice;

/// The width of every body, in pixels.
const SIZE: i32 = 8;

/// Bodies that start left of the origin, each with a speed of its own from 0.5 to 1.5 px a tick.
struct Crowd {
    world: World,
    events: Events,
    bodies: Vec<(BodyId, Fx)>,
    /// Each body's last move.
    moves: Vec<Vec2>,
    /// Half the change from one move to the next, on average. A body that goes 1 px to and fro has 1.
    tremble: f64,
}

impl Crowd {
    fn new(side: i32, are_round: bool, kind: impl Fn(Body) -> Body) -> Self {
        let (mut world, dice) = (World::new(), &mut Dice::new(3));
        let add = |n: i32| {
            let at = Vec2::px(-2 - n / side, n % side - side / 2) * (SIZE + 2) + dice.point(0, 2);
            let hitbox = match are_round {
                true => Hitbox::from(Circle::new(at.x, at.y, SIZE / 2)),
                false => Rect::at(at, Vec2::px(SIZE, SIZE)).into(),
            };
            (world.add_body(kind(Body::new(hitbox))).unwrap(), dice.px(1, 3) / 2)
        };
        let bodies: Vec<_> = (0..side * side).map(add).collect();
        let moves = vec![Vec2::ZERO; bodies.len()];
        Self { world, events: Events::new(), bodies, moves, tremble: 0.0 }
    }

    fn centres(&self) -> Vec<Vec2> {
        self.bodies.iter().map(|&(id, _)| self.world.bounds(id).unwrap().center()).collect()
    }

    /// One tick, in which each body goes at its full speed the way that `way` gives for its centre.
    fn step(&mut self, way: impl Fn(Vec2) -> Vec2) {
        let before = self.centres();
        for (&(id, speed), &at) in self.bodies.iter().zip(&before) {
            self.world.set_velocity(id, way(at).with_length(1) * speed).unwrap();
        }
        self.world.step(&mut self.events).unwrap();
        let moves: Vec<_> =
            self.centres().iter().zip(before).map(|(&to, from)| to - from).collect();
        self.tremble = mean(moves.iter().zip(&self.moves).map(|(&a, &b)| (a - b).length())) / 2.0;
        self.moves = moves;
    }

    /// How deep each two bodies that overlap are in each other.
    fn depths(&self) -> Vec<Fx> {
        let depth = |[a, b]: [BodyId; 2]| {
            let way = self.world.position(a).unwrap() - self.world.position(b).unwrap();
            match self.world.hitbox(a).unwrap() {
                Hitbox::Circle(_) => Fx::px(SIZE) - way.length(),
                _ => Fx::px(SIZE) - way.x.abs().max(way.y.abs()),
            }
        };
        self.world.overlapping_pairs(Filter::ALL).into_iter().map(depth).collect()
    }

    fn is_clear_of_solids(&self) -> bool {
        let solids = Filter::ALL.without_bodies();
        let is_clear = |id| self.world.is_free(self.world.hitbox(id).unwrap(), solids).unwrap();
        self.world.bodies().all(is_clear)
    }
}

fn mean(lengths: impl ExactSizeIterator<Item = Fx>) -> f64 {
    let count = lengths.len() as f64;
    lengths.map(|length| f64::from(length.to_f32())).sum::<f64>() / count
}

/// The tremble, the speed and the overlap of 900 bodies that have pressed on a post for 1,200 ticks.
fn pressed(name: &str, are_round: bool, kind: impl Fn(Body) -> Body) -> [f64; 3] {
    let mut crowd = Crowd::new(30, are_round, kind);
    crowd.world.add_wall(Wall::new(Rect::px(-6, -6, 12, 12))).unwrap();
    (0..1_200).for_each(|_| crowd.step(|at| -at));
    assert!(crowd.is_clear_of_solids());
    let (tremble, depths) = (crowd.tremble, crowd.depths());
    let speed = mean(crowd.moves.iter().map(|way| way.length()));
    let (overlap, deepest) = (mean(depths.iter().copied()), depths.iter().max().unwrap());
    println!(
        "{name}, round: {are_round}: tremble {tremble:.3}, speed {speed:.3}, overlap {overlap:.1}, \
         deepest {deepest}"
    );
    [tremble, speed, overlap]
}

#[test]
fn a_crowd_that_queues_keeps_its_room_and_comes_to_rest_where_a_merely_soft_one_does_not() {
    for are_round in [false, true] {
        let [tremble, ..] = pressed("soft(2)", are_round, |body| body.soft(2));
        assert!(tremble > 1.0);
        let [.., overlap] = pressed("soft(1)", are_round, |body| body.soft(1));
        assert!(overlap > 2.5);
        for limit in [1, 2] {
            let name = format!("soft({limit}).queues()");
            let [tremble, speed, overlap] =
                pressed(&name, are_round, |body| body.soft(limit).queues());
            assert!(tremble < 0.02 && speed < 0.1 && overlap < 1.5);
        }
    }
}

#[test]
fn all_of_a_crowd_that_queues_gets_through_a_gap_of_any_width_that_one_body_fits() {
    for (are_round, cells) in [false, true].into_iter().flat_map(|a| [1, 2, 3, 6].map(|b| (a, b))) {
        let mut crowd = Crowd::new(8, are_round, |body| body.soft(1).queues());
        let mut grid = Grid::new(1, 40, [16, SIZE + 1]).unwrap().at([0, -20 * (SIZE + 1)]);
        grid.set_tile(1, Tile::full()).unwrap();
        (0..20).chain(20 + cells..40).for_each(|row| grid.set_cell(0, row, 1).unwrap());
        crowd.world.add_grid(grid).unwrap();
        // A body first lines up with the gap, as it does on a flow field.
        let (top, bottom) = (Fx::px(SIZE / 2), Fx::px(cells * (SIZE + 1) - SIZE / 2));
        let way = |at: Vec2| match (top..=bottom).contains(&at.y) || at.x > Fx::ZERO {
            true => Vec2::RIGHT,
            false => Vec2::new(-SIZE / 2, (top + bottom) / 2) - at,
        };
        let ticks = (0..3_000).find(|_| {
            crowd.step(way);
            assert!(crowd.is_clear_of_solids());
            crowd.centres().iter().all(|at| at.x > Fx::px(16))
        });
        println!("a gap of {cells}, round: {are_round}: {ticks:?} ticks");
        assert!(ticks.is_some());
    }
}

#[test]
fn two_crowds_that_queue_get_past_each_other_in_a_corridor() {
    for are_round in [false, true] {
        let mut crowd = Crowd::new(4, are_round, |body| body.soft(1).queues());
        for y in [-34, 22] {
            crowd.world.add_wall(Wall::new(Rect::px(-1_000, y, 2_000, 8))).unwrap();
        }
        // The left half goes right, and the right half left.
        crowd.bodies[..8].iter_mut().for_each(|(_, speed)| *speed = -*speed);
        (0..200).for_each(|_| crowd.step(|_| Vec2::RIGHT));
        let places: Vec<_> = crowd.centres().iter().map(|at| at.x).collect();
        assert!(places[..8].iter().max() < places[8..].iter().min());
    }
}

#[test]
fn a_pile_of_bodies_that_queue_spreads_out_and_then_stands_still() {
    for are_round in [false, true] {
        let mut crowd = Crowd::new(8, are_round, |body| body.soft(1).queues());
        crowd.bodies.iter().for_each(|&(id, _)| crowd.world.teleport(id, Vec2::ZERO).unwrap());
        let ticks = (0..3_000).find(|_| {
            crowd.step(|_| Vec2::ZERO);
            crowd.moves.iter().all(|&way| way == Vec2::ZERO)
        });
        println!("a pile, round: {are_round}: {ticks:?} ticks");
        assert!(ticks.is_some());
        let deepest = crowd.depths().into_iter().max();
        assert!(deepest < Some(Fx::ratio(1, 4)), "{deepest:?}");
    }
}

#[test]
fn only_a_body_that_queues_is_slowed_and_only_by_what_is_ahead() {
    let mut world = World::new();
    let [back, front] = [0, 6].map(|x| {
        world.add_body(Body::new(Rect::px(x, 0, 8, 8)).soft(1).queues().velocity([3, 0])).unwrap()
    });
    let ends = |mut world: World| {
        world.step(&mut Events::new()).unwrap();
        [back, front].map(|id| world.position(id).unwrap().x.to_f32())
    };
    assert_eq!(ends(world.clone()), [3.0 - 1.0 - 0.25, 6.0 + 3.0 + 0.25]);
    world.set_queues(back, false).unwrap();
    assert_eq!(ends(world), [3.0 - 1.0, 6.0 + 3.0 + 0.25]);
}
