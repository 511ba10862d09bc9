//! Writing answers. `../src/answer.ts` reads them in the same order.

use jostle_collide::{
    BodyId, Cell, Error, Event, Found, Fx, GridId, Groups, Id, Impact, Normal, Rect, Shape, Vec2,
    WallId,
};
use jostle_collide_common::ids;

use crate::channel::{Channel, Result};

/// A value that can be part of an answer.
pub(crate) trait Put {
    fn put(self, channel: &mut Channel);
}

impl Channel {
    pub(crate) fn put(&mut self, value: impl Put) {
        value.put(self);
    }

    /// Writes the last value of an answer.
    pub(crate) fn answer(&mut self, value: impl Put) -> Result {
        self.put(value);
        Ok(())
    }

    /// Answers with the id of something new. If no float can name it, it is removed, and the answer is NaN.
    pub(crate) fn answer_new(
        &mut self,
        id: impl Into<Id>,
        remove: impl FnOnce() -> Result,
    ) -> Result {
        let id = id.into();
        if ids::fits(id) && ids::number(id) >> f64::MANTISSA_DIGITS == 0 {
            return self.answer(id);
        }
        remove()?;
        self.answer(f64::NAN)
    }

    /// Writes values up to the end of an answer.
    pub(crate) fn answer_all(&mut self, values: impl IntoIterator<Item: Put>) -> Result {
        values.into_iter().for_each(|value| self.put(value));
        Ok(())
    }
}

/// Says, for each type, which other value stands for it.
macro_rules! put_as {
    ($($type:ty: |$value:pat_param| $other:expr,)*) => {$(
        impl Put for $type {
            fn put(self, channel: &mut Channel) {
                let $value = self;
                channel.put($other);
            }
        }
    )*};
}

put_as! {
    bool: |flag| u32::from(flag),
    u32: |number| f64::from(number),
    i32: |number| f64::from(number),
    Fx: |length| length.to_f64(),
    Vec2: |Vec2 { x, y }| (x, y),
    Rect: |rect| (rect.position(), rect.size()),
    Normal: |normal| <(f64, f64)>::from(normal.to_f64()),
    Groups: |groups| groups.to_bits(),
    Id: |id| ids::number(id) as f64,
    BodyId: |body| Id::from(body),
    WallId: |wall| Id::from(wall),
    GridId: |grid| Id::from(grid),
    Cell: |cell| ((cell.column, cell.row), u32::from(cell.kind)),
    Found: |found| ((found.id, found.groups), (found.sensor, (found.cell.is_some(), found.cell))),
    Impact: |hit| ((hit.time.to_f64(), hit.position), (hit.normal, hit.found)),
}

impl Put for f64 {
    fn put(self, channel: &mut Channel) {
        channel.output.push(self);
    }
}

impl<A: Put, B: Put> Put for (A, B) {
    fn put(self, channel: &mut Channel) {
        channel.put(self.0);
        channel.put(self.1);
    }
}

/// `None` adds nothing to an answer.
impl<T: Put> Put for Option<T> {
    fn put(self, channel: &mut Channel) {
        self.into_iter().for_each(|value| channel.put(value));
    }
}

impl Put for Event<'_> {
    fn put(self, channel: &mut Channel) {
        channel.put(((self.kind as u32, self.response as u32), self.time.to_f64()));
        channel.put(((self.body, self.other), (self.position, self.normal)));
        channel.put(self.cells.len() as u32);
        self.cells.iter().for_each(|&cell| channel.put(cell));
    }
}

impl Put for &Shape {
    fn put(self, channel: &mut Channel) {
        match self {
            Shape::Rect(rect) => channel.put((0, *rect)),
            Shape::Circle(circle) => channel.put((1, (circle.center, circle.radius))),
            Shape::Polygon(points) | Shape::Chain(points) => {
                let number = if matches!(self, Shape::Polygon(_)) { 2 } else { 3 };
                channel.put((number, points.len() as u32));
                points.iter().for_each(|&point| channel.put(point));
            }
            Shape::Mask { at, mask } => {
                channel.put(((4, *at), (mask.width(), mask.height())));
                // Each number holds 32 pixels, and each row starts a new one.
                let word =
                    |x, y| (0..32).map(|bit| u32::from(mask.get(x + bit, y)) << bit).sum::<u32>();
                for y in 0..mask.height() as i32 {
                    (0..mask.width() as i32).step_by(32).for_each(|x| channel.put(word(x, y)));
                }
            }
            _ => unreachable!("the module is built with its own version of the crate"),
        }
    }
}

/// An error is its number in `../src/errors.ts`, and the values that its message names.
impl Put for Error {
    fn put(self, channel: &mut Channel) {
        match self {
            Self::OutOfRange { what, value, min, max, .. } => {
                channel.put(((0, value), (min, max)));
                what.bytes().for_each(|letter| channel.put(u32::from(letter)));
            }
            Self::BadGridSize { columns, rows, .. } => channel.put((1, (columns, rows))),
            Self::NoSuchCell { column, row, .. } => channel.put((2, (column, row))),
            Self::TooFewPoints => channel.put(3),
            Self::SelfCrossing(at) => channel.put((4, at)),
            Self::Stale(id) => channel.put((5, id)),
            Self::LeftTheWorld(body) => channel.put((6, body)),
            Self::Attached(body) => channel.put((7, body)),
            Self::NoRoom(body) => channel.put((8, body)),
            Self::TooManyPairs { limit, .. } => channel.put((9, limit as u32)),
            _ => unreachable!("floats are checked before they get here"),
        }
    }
}
