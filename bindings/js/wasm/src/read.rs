//! Reading arguments. `../src/options.ts` writes them in the same order, and has checked their types.

use alloc::vec::Vec;

use jostle_collide::{
    Body, BodyId, Circle, Filter, Fx, GridId, Groups, Hitbox, Id, Mask, Rect, Response, Shape,
    Tile, Vec2, WallId,
};
use jostle_collide_common::ids;

use crate::channel::{Channel, Result};

const CHECKED: &str = "the type of an id has been checked";

const RESPONSES: [Response; 6] = [
    Response::Ignore,
    Response::Cross,
    Response::Slide,
    Response::Bounce,
    Response::Stop,
    Response::Vanish,
];

impl Channel {
    #[inline(never)]
    fn number(&mut self) -> f64 {
        self.taken += 1;
        self.input[self.taken - 1]
    }

    #[inline(never)]
    pub(crate) fn whole(&mut self) -> u32 {
        self.number() as i64 as u32
    }

    pub(crate) fn signed(&mut self) -> i32 {
        self.whole() as i32
    }

    pub(crate) fn kind(&mut self) -> u16 {
        self.whole() as u16
    }

    pub(crate) fn flag(&mut self) -> bool {
        self.whole() != 0
    }

    /// Reads a number of pixels, which is known to fit.
    #[inline(never)]
    pub(crate) fn length(&mut self) -> Fx {
        Fx::try_from(self.number()).unwrap_or(Fx::MAX)
    }

    #[inline(never)]
    pub(crate) fn vector(&mut self) -> Vec2 {
        Vec2 { x: self.length(), y: self.length() }
    }

    pub(crate) fn groups(&mut self) -> Groups {
        Groups::from_bits(self.whole())
    }

    pub(crate) fn response(&mut self) -> Response {
        RESPONSES[self.whole() as usize]
    }

    #[inline(never)]
    pub(crate) fn id(&mut self) -> Id {
        ids::from_number(self.number() as u64).expect(CHECKED)
    }

    pub(crate) fn body_id(&mut self) -> BodyId {
        self.id().body().expect(CHECKED)
    }

    pub(crate) fn wall_id(&mut self) -> WallId {
        if let Id::Wall(wall) = self.id() { wall } else { unreachable!("{CHECKED}") }
    }

    pub(crate) fn grid_id(&mut self) -> GridId {
        if let Id::Grid(grid) = self.id() { grid } else { unreachable!("{CHECKED}") }
    }

    pub(crate) fn rect(&mut self) -> Rect {
        Rect::at(self.vector(), self.vector())
    }

    #[inline(never)]
    pub(crate) fn hitbox(&mut self) -> Hitbox {
        match self.whole() {
            0 => self.rect().into(),
            _ => Circle::at(self.vector(), self.length()).into(),
        }
    }

    pub(crate) fn shape(&mut self) -> Result<Shape> {
        Ok(match self.whole() {
            0 => self.rect().into(),
            1 => Circle::at(self.vector(), self.length()).into(),
            2 => Shape::Polygon(self.points()),
            3 => Shape::Chain(self.points()),
            _ => {
                let (at, width, height) = (self.vector(), self.whole(), self.whole());
                // Each number holds 32 pixels, and each row starts a new one.
                let (words, first) = (width.div_ceil(32), self.taken);
                self.taken += (words * height) as usize;
                let word = |x, y| self.input[first + (y * words + x / 32) as usize] as u32;
                let mask = Mask::from_fn(width, height, |x, y| word(x, y) >> (x % 32) & 1 == 1)?;
                Shape::Mask { at, mask }
            }
        })
    }

    fn points(&mut self) -> Vec<Vec2> {
        (0..self.whole()).map(|_| self.vector()).collect()
    }

    pub(crate) fn body(&mut self) -> Body {
        let mut body = Body::new(self.hitbox()).groups(self.groups()).response(self.response());
        for _ in 0..self.whole() {
            body = body.against(self.groups(), self.response());
        }
        body = body.velocity(self.vector()).mass(self.whole());
        body = body.nudge(self.length()).soft(self.length());
        body = body.carries(self.groups()).drift(self.vector());
        body = if self.flag() { body.queues() } else { body };
        body = if self.flag() { body.unstoppable() } else { body };
        if self.flag() { body } else { body.without_events() }
    }

    pub(crate) fn tile(&mut self) -> Result<Tile> {
        let mut tile = Tile::full();
        if !self.flag() {
            let mut shapes = Vec::new();
            for _ in 0..self.whole() {
                shapes.push(self.shape()?);
            }
            tile = Tile::shapes(shapes);
        }
        tile = tile.groups(self.groups()).one_way(self.vector());
        Ok(if self.flag() { tile.sensor() } else { tile })
    }

    #[inline(never)]
    pub(crate) fn filter(&mut self) -> Filter {
        let mut filter = Filter::new(self.groups());
        filter = if self.flag() { filter } else { filter.without_bodies() };
        filter = if self.flag() { filter } else { filter.without_solids() };
        filter = if self.flag() { filter.with_sensors() } else { filter };
        if self.flag() { filter.except(self.body_id()) } else { filter }
    }
}
