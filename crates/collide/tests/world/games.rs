//! Random games: a small level, a crowd in it, and every edit that a game might make.

use jostle_collide::{
    Body, BodyId, Circle, Events, Fx, Grid, GridId, Groups, Hitbox, Mask, Rect, Response, Shape,
    Tile, Vec2, Wall, World,
};

use crate::rooms::{Dice, SENSED};

pub(crate) const SIDE: i32 = 96;
const CROWD: Groups = Groups::bit(2);
const OTHERS: Groups = Groups::bit(3);

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Flavour {
    /// Boxes that only slide, among boxes.
    Plain,
    /// Boxes with every response and option.
    Boxes,
    /// Those, and curves and slopes.
    Shapes,
    /// All that, with rafts and conveyors.
    Floors,
}

#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) world: World<usize>,
    /// The bodies that move by themselves.
    pub(crate) ids: Vec<BodyId>,
    /// Those that were added to stop or to vanish.
    pub(crate) stoppers: Vec<BodyId>,
    grid: GridId,
    flavour: Flavour,
    /// One body in so many does more than slide.
    oddness: i32,
    are_ghosts: bool,
    /// The bodies mostly move one by one, or else mostly in steps.
    is_single: bool,
}

impl Game {
    pub(crate) fn new(dice: &mut Dice, flavour: Flavour) -> Self {
        let mut world = World::default();
        let grid = world.add_grid(tiles(dice, flavour).tag(100)).unwrap();
        if dice.one_in(5) {
            world.add_grid(tiles(dice, flavour).at(dice.point(-20, 60)).tag(101)).unwrap();
        }
        let (oddness, are_ghosts, is_single) =
            (dice.pick(&[1, 3, 12]), dice.one_in(4), dice.one_in(3));
        let mut game = Self {
            world,
            ids: Vec::new(),
            stoppers: Vec::new(),
            grid,
            flavour,
            oddness,
            are_ghosts,
            is_single,
        };
        (0..dice.int(0, 3)).for_each(|_| game.add_wall(dice));
        (0..dice.pick(&[3, 12, 30])).for_each(|_| game.add_body(dice));
        game
    }

    pub(crate) fn places(&self) -> Vec<Option<Vec2>> {
        self.world.bodies().map(|id| self.world.position(id)).collect()
    }

    /// Perhaps makes an edit, moves some bodies or all, and gives the events.
    pub(crate) fn play(&mut self, dice: &mut Dice) -> Events<usize> {
        self.edit(dice);
        let (speed, goal) = (dice.pick(&[1, 1, 3, 3, 9, 60]), dice.point(0, SIDE));
        let (steers, presses) = (dice.pick(&[1, 9, 9, 30]), dice.one_in(2));
        for &id in self.ids.iter().filter(|_| dice.one_in(steers)).collect::<Vec<_>>() {
            let toward = (goal - self.world.position(id).unwrap()).with_length(dice.px(0, speed));
            let toward = if dice.grain > 1 { toward.floor().into() } else { toward };
            self.world.set_velocity(id, if presses { toward } else { dice.delta(speed) }).unwrap();
        }
        let mut events = Events::new();
        if self.is_single == dice.one_in(8) {
            self.world.step(&mut events).unwrap();
            return events;
        }
        for &id in &self.ids {
            let delta = self.world.velocity(id).unwrap();
            let moved = if dice.one_in(9) {
                self.world.test_move(id, delta)
            } else {
                self.world.move_body(id, delta)
            };
            events.extend(moved.unwrap().events());
        }
        events
    }

    fn edit(&mut self, dice: &mut Dice) {
        let (world, id, other) = (&mut self.world, dice.pick(&self.ids), dice.pick(&self.ids));
        match dice.int(0, 39) {
            0 => world.teleport(id, dice.point(0, SIDE)).unwrap(),
            1..4 => world
                .set_cell(self.grid, dice.int(0, 5), dice.int(0, 5), dice.int(0, 5) as u16)
                .unwrap(),
            4 => world
                .set_tile(self.grid, 2, Tile::full().groups(dice.pick(&[SENSED, OTHERS])))
                .unwrap(),
            5 => self.add_wall(dice),
            6 => Vec::from_iter(world.walls().take(1))
                .into_iter()
                .for_each(|wall| world.remove_wall(wall).unwrap()),
            7 | 8 => self.add_body(dice),
            9 if self.ids.len() > 1 => {
                world.remove_body(id).unwrap();
                self.ids.retain(|&it| it != id);
            }
            10 => world.ignore_pair(id, other, !dice.one_in(4)).unwrap(),
            11 => world
                .set_groups(id, dice.pick(&[CROWD, OTHERS, CROWD | OTHERS, Groups::NONE]))
                .unwrap(),
            12 => world
                .set_response(
                    id,
                    dice.pick(&[CROWD, SENSED]),
                    dice.pick(&[Response::Ignore, Response::Cross, Response::Slide]),
                )
                .unwrap(),
            13 => world
                .set_active(dice.pick(&world.bodies().collect::<Vec<_>>()), dice.one_in(2))
                .unwrap(),
            14 => {
                let sensor = Body::new(hitbox(dice, self.flavour, 8, 20)).groups(OTHERS);
                world.attach(id, sensor.tag(99)).unwrap();
            }
            15 => world.set_hitbox(id, hitbox(dice, self.flavour, SIDE, 12)).unwrap(),
            16..22 if self.flavour == Flavour::Floors => self.edit_floors(dice, id),
            _ => {}
        }
    }

    fn edit_floors(&mut self, dice: &mut Dice, id: BodyId) {
        let (groups, speed) = (dice.pick(&[Groups::ALL, CROWD, OTHERS]), dice.pick(&[0, 2, 2, 50]));
        match dice.int(0, 5) {
            0 => self.world.set_carries(id, dice.pick(&[groups, Groups::NONE])).unwrap(),
            1 => self.world.set_drift(id, dice.delta(speed)).unwrap(),
            2 => {
                let kind = dice.pick(&[0, 3, 4, 4]);
                self.world.set_tile_drift(self.grid, kind, dice.delta(speed), groups).unwrap()
            }
            _ => {
                let floor = Body::new(hitbox(dice, self.flavour, SIDE, 48)).groups(OTHERS);
                let floor = floor.response(dice.pick(&[
                    Response::Slide,
                    Response::Bounce,
                    Response::Ignore,
                ]));
                let floor = floor.carries(groups).drift(dice.delta(speed)).velocity(dice.delta(3));
                self.ids.push(self.world.add_body(floor.tag(98)).unwrap());
            }
        }
    }

    fn add_wall(&mut self, dice: &mut Dice) {
        let most = dice.pick(&[20, 20, 90]);
        let wall = Wall::new(shape(dice, self.flavour, SIDE, most)).tag(102);
        let wall = match dice.int(0, 5) {
            0..3 => wall.sensor(),
            3 if self.flavour > Flavour::Plain => wall.one_way(dice.pick(&[Vec2::UP, Vec2::LEFT])),
            _ => wall,
        };
        self.world.add_wall(wall).unwrap();
    }

    pub(crate) fn add_body(&mut self, dice: &mut Dice) {
        let most = dice.pick(&[8, 8, 12, 24]);
        let flavour = if dice.one_in(self.oddness) { self.flavour } else { Flavour::Plain };
        let free = (0..9)
            .map(|_| hitbox(dice, flavour, SIDE, most))
            .find(|&it| self.world.is_free(it, Groups::ALL).unwrap());
        let body =
            Body::new(free.unwrap_or_else(|| hitbox(dice, flavour, SIDE, most))).groups(CROWD);
        let kind = dice.int(0, if flavour == Flavour::Plain { 0 } else { 15 });
        let body = match kind {
            1 => body.unstoppable(),
            2 => body.response(Response::Bounce),
            3 => body.response(Response::Stop),
            4 => body.response(Response::Vanish),
            5 => body.against(CROWD, Response::Cross),
            6 => body.against(CROWD, Response::Ignore),
            7 | 8 => body.nudge(dice.px(1, 8)),
            9 => body.nudge(dice.px(1, 8)).mass(2),
            10..13 => body.mass(dice.pick(&[1, 1, 3])),
            13 => body.soft(2).response(dice.pick(&[Response::Slide, Response::Bounce])),
            _ if dice.one_in(9) => body.soft(1),
            _ => body,
        };
        let body = if self.are_ghosts && !dice.one_in(12) {
            body.against(CROWD, Response::Ignore)
        } else {
            body
        };
        let body = if self.ids.len().is_multiple_of(2) { body.queues() } else { body };
        let body = if dice.one_in(20) { body.without_events() } else { body };
        let id = self.world.add_body(body.velocity(dice.delta(3)).tag(self.ids.len())).unwrap();
        self.ids.push(id);
        self.stoppers.extend(matches!(kind, 3 | 4).then_some(id));
    }
}

fn hitbox(dice: &mut Dice, flavour: Flavour, room: i32, most: i32) -> Hitbox {
    match flavour >= Flavour::Shapes && dice.one_in(2) {
        true => Circle { center: dice.point(0, room), radius: dice.size(most / 2) }.into(),
        false => dice.rect(room, most).into(),
    }
}

fn shape(dice: &mut Dice, flavour: Flavour, room: i32, most: i32) -> Shape {
    match flavour {
        // A chain of many links has a tree of edges.
        Flavour::Shapes | Flavour::Floors if dice.one_in(6) => Shape::Chain(
            (0..30)
                .map(|n| {
                    Vec2::px(n * room / 30, room / 2)
                        + dice.point(-3, 3)
                        + Vec2::new(Fx::ratio(n, 64), 0)
                })
                .collect(),
        ),
        Flavour::Shapes | Flavour::Floors => dice.shape(room, most),
        _ if dice.one_in(5) => Shape::Mask {
            at: dice.point(0, room),
            mask: Mask::from_fn(7, 5, |_, _| dice.one_in(3)).unwrap(),
        },
        _ => dice.rect(room, most).into(),
    }
}

/// Mostly full tiles, of an even or an odd size.
fn tiles(dice: &mut Dice, flavour: Flavour) -> Grid {
    let size = dice.pick(&[[16, 16], [16, 16], [8, 8], [12, 6]]);
    let (columns, rows, rarity) = (SIDE / size[0], SIDE / size[1], dice.pick(&[4, 9, 30]));
    let odd =
        if dice.one_in(4) { shape(dice, flavour, 8, 12) } else { Rect::px(0, 0, 6, 6).into() };
    let kinds = [
        Tile::full(),
        Tile::full().groups(SENSED),
        Tile::shapes([Rect::px(1, 1, 4, 3)]),
        Tile::full().sensor(),
        Tile::shapes([odd]),
    ];
    let mut grid = Grid::new(columns as u32, rows as u32, size).unwrap();
    (1..).zip(kinds).for_each(|(kind, tile)| grid.set_tile(kind, tile).unwrap());
    for (column, row) in (0..columns * rows).map(|cell| (cell % columns, cell / columns)) {
        let is_edge = column % (columns - 1) == 0 && rarity == 9;
        let kind = if is_edge {
            1
        } else if dice.one_in(rarity) {
            dice.pick(&[1, 1, 1, 1, 2, 3, 4, 5])
        } else {
            0
        };
        grid.set_cell(column, row, kind).unwrap();
    }
    grid
}
