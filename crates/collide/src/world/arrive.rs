//! The events of a single move that comes up to the side of a tile, and then leans on it.

use crate::geometry::{Hull, Moment};
use crate::math::xy;
use crate::model::Record;
use crate::space::Lean;
use crate::{BodyId, EventKind, Events, Normal, Response, Time, Vec2, World};

impl<T: Copy> World<T> {
    /// Lists the hits of a move that comes up to a side after `gap`, and takes the box that far.
    #[inline(never)]
    pub(super) fn arrive(&mut self, body: BodyId, wish: [i32; 2], lean: Lean, gap: [i32; 2]) {
        let (actor, grid) =
            (&mut self.space.bodies[body.0.slot], &self.space.grids[lean.grid.0.slot]);
        let (axis, blocking) = (usize::from(gap[0] == 0), actor.manner.responses.blocking());
        let hull = actor.hull;
        actor.hull = hull.shift(gap);
        self.events.clear();
        let Events { log, tags } = &mut self.events;
        let mut hit = |time: Time, position: Vec2, covered: Hull, normal: Normal| {
            let cells = grid.leant_on(covered, normal, blocking).store(&mut log.cells);
            let (other, kind, response) = (lean.grid.into(), EventKind::Hit, Response::Slide);
            log.records.push(Record { time, body, other, kind, normal, response, position, cells });
            tags.push([self.tags.get(body.into()), self.tags.get(other)]);
        };
        if lean.sides.len() == 2 {
            hit(
                Time::START,
                hull.position(),
                hull,
                Normal::along(1 - axis, -wish[1 - axis].signum()),
            );
        }
        // On the other axis it is between two steps by then, and covers both.
        let (time, rest) = (Moment::new(gap[axis].into(), wish[axis].into()), lean.rest(wish));
        let aside = i64::from(rest[0] + rest[1]) * time.n;
        let (whole, part) = (aside.div_euclid(time.d) as i32, aside.rem_euclid(time.d));
        let at = |more: bool| {
            hull.shift(xy(|k| if k == axis { gap[k] } else { whole + i32::from(more) }))
        };
        let covered = Hull::sharp(at(false).bounds.union(at(part > 0).bounds));
        let position = at(2 * part >= time.d).position();
        hit(time.into(), position, covered, Normal::along(axis, -wish[axis].signum()));
    }
}
