//! Seeded random numbers, and rooms made of them.

use jostle_collide::{
    Body, BodyId, Circle, Fx, Grid, Groups, Hitbox, Mask, Rect, Response, Shape, Tile, Vec2, Wall,
    World,
};

use crate::exact;

#[derive(Clone)]
pub(crate) struct Dice {
    state: u64,
    /// Lengths are multiples of this many steps. Whole pixels make rooms full of ties.
    pub(crate) grain: i32,
}

/// Runs `test` on so many seeds, and names the one that fails. `JOSTLE_SEED` runs one alone.
pub(crate) fn cases(count: u64, test: impl FnMut(&mut Dice)) {
    long_cases(count, 1, test);
}

/// The same for a test that plays a whole game on each seed. Of `JOSTLE_CASES`, a seed counts as `weight`.
pub(crate) fn long_cases(count: u64, weight: u64, mut test: impl FnMut(&mut Dice)) {
    struct Seed(u64);

    impl Drop for Seed {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("JOSTLE_SEED={}", self.0);
            }
        }
    }

    let setting = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().unwrap());
    for seed in setting("JOSTLE_SEED").map_or(
        0..setting("JOSTLE_CASES").map_or(count, |cases| count.max(cases / weight)),
        |seed| seed..seed + 1,
    ) {
        let seed = Seed(seed);
        test(&mut Dice::new(seed.0));
    }
}

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            state: seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ 0x1234_5678,
            grain: [256, 1024, 512, 1][seed as usize % 4],
        }
    }

    /// From `low` to `high`, both included.
    pub(crate) fn int(&mut self, low: i32, high: i32) -> i32 {
        self.state = self
            .state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (i64::from(low) + (((self.state >> 32) * u64::from(high.abs_diff(low) + 1)) >> 32) as i64)
            as i32
    }

    pub(crate) fn one_in(&mut self, n: i32) -> bool {
        self.int(1, n) == 1
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.int(0, choices.len() as i32 - 1) as usize]
    }

    pub(crate) fn px(&mut self, low: i32, high: i32) -> Fx {
        Fx::from_raw(self.int(low * 256 / self.grain, high * 256 / self.grain) * self.grain)
    }

    pub(crate) fn size(&mut self, most: i32) -> Fx {
        self.px(0, most).max(Fx::from_raw(self.grain))
    }

    pub(crate) fn point(&mut self, low: i32, high: i32) -> Vec2 {
        Vec2::new(self.px(low, high), self.px(low, high))
    }

    /// Often along an axis or a diagonal.
    pub(crate) fn delta(&mut self, most: i32) -> Vec2 {
        let Vec2 { x, y } = self.point(-most, most);
        let choices = [(x, y), (x, y), (x, y), (x, x), (x, -x), (x, Fx::ZERO), (Fx::ZERO, y)];
        let (x, y) = self.pick(&choices);
        Vec2 { x, y }
    }

    pub(crate) fn rect(&mut self, room: i32, most: i32) -> Rect {
        Rect::at(self.point(0, room), Vec2::new(self.size(most), self.size(most)))
    }

    pub(crate) fn hitbox(&mut self, room: i32, most: i32) -> Hitbox {
        match self.one_in(2) {
            true => self.rect(room, most).into(),
            false => Circle { center: self.point(0, room), radius: self.size(most / 2) }.into(),
        }
    }

    /// Any shape, of up to about `most` pixels.
    pub(crate) fn shape(&mut self, room: i32, most: i32) -> Shape {
        loop {
            let (at, corners) = (self.point(0, room), self.int(3, 6));
            let points = (0..corners).map(|_| at + self.point(-most, most)).collect();
            let shape = match self.int(0, 5) {
                0 | 1 => self.hitbox(room, most).into(),
                2 | 3 => Shape::Polygon(points),
                4 => Shape::Chain(points[1..].to_vec()),
                _ => Shape::Mask { at, mask: Mask::from_fn(7, 5, |_, _| self.one_in(3)).unwrap() },
            };
            if World::new().add_wall(Wall::new(shape.clone())).is_ok() {
                return shape;
            }
        }
    }
}

pub(crate) const PEN: i32 = 96;
pub(crate) const SENSED: Groups = Groups::bit(1);

/// A pen with walls 1 px thick, and in it every kind of solid and of body, none overlapping.
pub(crate) struct Room {
    /// Has no bodies.
    pub(crate) world: World<usize>,
    /// All that blocks, where it stands.
    pub(crate) solids: Vec<Shape>,
    pub(crate) bodies: Vec<Member>,
}

#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub(crate) body: Body<usize>,
    pub(crate) response: Response,
    pub(crate) unstoppable: bool,
}

impl Room {
    pub(crate) fn new(dice: &mut Dice, rams: bool) -> Self {
        let mut world = World::default();
        let pen = [[-1, -1, PEN + 2, 1], [-1, PEN, PEN + 2, 1], [-1, 0, 1, PEN], [PEN, 0, 1, PEN]];
        let mut solids: Vec<Shape> = pen.map(|side| Rect::from(side).into()).into();
        solids.extend((0..dice.int(0, 5)).map(|_| dice.shape(PEN, 20)));
        for shape in &solids {
            world.add_wall(Wall::new(shape.clone()).tag(100)).unwrap();
        }
        for _ in 0..dice.int(0, 2) {
            world.add_wall(Wall::new(dice.shape(PEN, 30)).sensor().tag(101)).unwrap();
        }
        let slope = Shape::Polygon([[0, 16], [16, 0], [16, 16]].map(Vec2::from).into());
        let kinds = [Rect::px(0, 0, 16, 16).into(), slope, dice.shape(16, 8)];
        let mut grid = Grid::new(6, 6, [16, 16]).unwrap();
        grid.set_tile(1, Tile::full()).unwrap();
        grid.set_tile(2, Tile::shapes([kinds[1].clone()])).unwrap();
        grid.set_tile(3, Tile::shapes([kinds[2].clone()])).unwrap();
        grid.set_tile(4, Tile::full().sensor().groups(SENSED)).unwrap();
        for (column, row) in (0..36).map(|n| (n % 6, n / 6)) {
            let kind = if dice.one_in(6) { dice.int(1, 4) } else { 0 };
            grid.set_cell(column, row, kind as u16).unwrap();
            let shape = kinds.get((kind as usize).wrapping_sub(1));
            solids.extend(shape.map(|shape| exact::moved(shape, Vec2::px(column * 16, row * 16))));
        }
        world.add_grid(grid.tag(102)).unwrap();

        let (mut bodies, mut taken) = (Vec::new(), solids.clone());
        let massive = dice.pick(&[1, 2, 9]);
        for _ in 0..dice.int(1, 30) {
            let hitbox = dice.hitbox(PEN - 1, 20);
            if taken.iter().any(|shape| exact::overlaps(hitbox, shape)) {
                continue;
            }
            taken.push(hitbox.into());
            let slides = [Response::Slide; 6];
            let response = dice.pick(
                &[
                    &slides[..],
                    &[Response::Bounce, Response::Stop, Response::Vanish, Response::Cross],
                ]
                .concat(),
            );
            let mut body = Body::new(hitbox).response(response).tag(bodies.len());
            let unstoppable = rams && dice.one_in(8);
            body = if unstoppable { body.unstoppable() } else { body };
            body =
                if dice.one_in(massive) { body.mass(dice.pick(&[1, 1, 2, 3, 1000])) } else { body };
            body = if dice.one_in(4) { body.nudge(dice.px(1, 8)) } else { body };
            bodies.push(Member { body, response, unstoppable });
        }
        Self { world, solids, bodies }
    }

    /// The world with its bodies, added in this order, and their ids by number.
    pub(crate) fn peopled(
        &self,
        order: impl Iterator<Item = usize>,
    ) -> (World<usize>, Vec<BodyId>) {
        let mut world = self.world.clone();
        let mut ids: Vec<_> =
            order.map(|n| (n, world.add_body(self.bodies[n].body).unwrap())).collect();
        ids.sort();
        (world, ids.into_iter().map(|(_, id)| id).collect())
    }
}
