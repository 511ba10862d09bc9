//! When and where a path first runs into an obstacle.

use super::obstacle::Band;
use super::span::Approach;
use super::{Form, GRAZE, Moment, Motion, Obstacle, Span};
use crate::math::{Both, cross, dot, rescale, xy};

/// The first touch of a path that would go on into an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub(crate) time: Moment,
    pub(crate) rank: Rank,
    pub(crate) side: Side,
}

/// The order in which the contacts of one moment are taken. A corner that is only a seam between
/// two pieces is never met, because the face that it lies in has turned the body by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Face,
    Slope,
    Corner,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Side {
    /// The side is axis-aligned, and faces `sign` along `axis`. The path touches it at `place` on that axis.
    Level { axis: usize, sign: i64, place: i64 },
    /// The side is a slope or a curve with this normal, whose parts have at most 30 bits.
    Slanted([i64; 2]),
}

impl Side {
    pub(crate) fn normal(self) -> [i64; 2] {
        match self {
            Self::Level { axis, sign, .. } => xy(|k| if k == axis { sign } else { 0 }),
            Self::Slanted(normal) => normal,
        }
    }

    /// The same contact, as the obstacle sees it.
    pub(crate) fn flip(self) -> Self {
        match self {
            Self::Level { axis, sign, place } => Self::Level { axis, sign: -sign, place: -place },
            Self::Slanted(normal) => Self::Slanted(normal.both(|part| -part)),
        }
    }
}

/// A path stops this many fine units short of a slope, and goes as far into a round corner. So a
/// slope is met before the corners that lie in it, and a round corner after the face that it ends.
const LEAD: i64 = 2;

impl Obstacle {
    /// The first contact of `path`, from `now` until just before the end of the tick.
    #[inline]
    pub(crate) fn contact(&self, path: &Motion, now: Moment) -> Option<Contact> {
        let x = Span::between(path.0[0], self.low[0], self.high[0])?;
        let y = Span::between(path.0[1], self.low[1], self.high[1])?;
        let boxed = x.and(y).filter(|span| span.to > now && span.from < Moment::END)?;
        // `entry` is the contact with the bounding box, or `None` if the path is inside that box already.
        let entry = (boxed.from >= now).then(|| {
            let speed = path.speed();
            let (axis, rank) = if x.from == y.from {
                (usize::from(speed[1].abs() <= speed[0].abs()), Rank::Corner)
            } else {
                (usize::from(y.from > x.from), Rank::Face)
            };
            Contact { time: boxed.from, rank, side: self.level(axis, -speed[axis].signum()) }
        });
        let contact = match self.form {
            Form::Sharp => entry.or_else(|| self.deeper(path, now)),
            Form::Round(radius) => self.round(path, now, entry, boxed, radius),
            Form::Slope(across, along) => self.sloped(path, now, entry, boxed, across, along),
        }?;
        let blocks = self.outward == [0; 2] || dot(contact.side.normal(), self.outward) > 0;
        (blocks && contact.time < Moment::END).then_some(contact)
    }

    /// Gives the side of `contact`. Where corner meets corner, either axis could be blocked, so this picks
    /// the side that leaves the axis `free` unblocked.
    #[inline]
    pub(crate) fn favouring(&self, free: Option<usize>, contact: Contact, path: &Motion) -> Side {
        match contact.side {
            Side::Level { axis, .. } if contact.rank == Rank::Corner && free == Some(axis) => {
                self.level(1 - axis, -path.0[1 - axis].speed.signum())
            }
            side => side,
        }
    }

    #[inline]
    fn level(&self, axis: usize, sign: i64) -> Side {
        Side::Level { axis, sign, place: if sign < 0 { self.low[axis] } else { self.high[axis] } }
    }

    /// Gives a contact at `now` if a path that is already inside is getting deeper. Any other motion is
    /// allowed.
    #[cold]
    fn deeper(&self, path: &Motion, now: Moment) -> Option<Contact> {
        let point = path.place(now);
        let exit = self.way_out(point, path.speed());
        if dot(exit.normal, path.speed()) >= 0 {
            return None;
        }
        let Some(axis) = (0..2).find(|&axis| exit.normal[1 - axis] == 0) else {
            return Some(Contact {
                time: now,
                rank: Rank::Slope,
                side: Side::Slanted(exit.normal),
            });
        };
        let sign = exit.normal[axis].signum();
        let side = if exit.depth <= GRAZE {
            self.level(axis, sign)
        } else {
            Side::Level { axis, sign, place: point[axis] }
        };
        Some(Contact { time: now, rank: Rank::Face, side })
    }

    fn round(
        &self,
        path: &Motion,
        now: Moment,
        entry: Option<Contact>,
        boxed: Span,
        radius: i64,
    ) -> Option<Contact> {
        let (start, speed) = (boxed.from.max(now), path.speed());
        let point = path.place(start);
        let Some(centre) = self.corner(point, radius) else {
            return entry.or_else(|| self.deeper(path, now));
        };
        let offset = xy(|k| point[k] - centre[k]);
        if dot(offset, speed) >= 0 {
            return None;
        }
        let is_within = |distance: i64| dot(offset, offset) < i128::from(distance + 1).pow(2);
        let is_touching = is_within(radius + GRAZE) && start == now;
        let hit = |time: Moment, normal: [i64; 2]| {
            Some(Contact { time, rank: Rank::Corner, side: Side::Slanted(rescale(normal, 30)) })
        };
        // Most hits in a crowd are between touching bodies and far too steep to be a graze, so they need no
        // square root.
        let is_steep = -4 * dot(offset, speed) > cross(offset, speed).abs();
        if is_touching && is_steep && !is_within(128 * GRAZE) {
            return hit(now, offset);
        }
        let pass = Approach::new(offset, speed);
        if pass.miss < radius - GRAZE && !is_within(pass.miss + GRAZE) {
            if is_touching {
                return hit(now, offset);
            }
            let time = pass.when(start, pass.ahead - pass.half_chord(radius) + LEAD).max(start);
            return hit(time, xy(|k| path.0[k].place(time) - centre[k]));
        }
        // A path that grazes the corner may still sink into the flat side behind it.
        (0..2).find_map(|axis| {
            let inward = |k: usize| speed[k].signum() == -offset[k].signum();
            let flat = self.high[1 - axis] - self.low[1 - axis] > 2 * radius;
            let time = (flat && inward(0) && inward(1))
                .then(|| path.0[1 - axis].when(centre[1 - axis]))?;
            let depth = radius - (path.0[axis].place(time.min(Moment::END)) - centre[axis]).abs();
            let side = self.level(axis, offset[axis].signum());
            let sinks = time < boxed.to && (0..=2 * GRAZE).contains(&depth);
            sinks.then_some(Contact { time: time.max(now), rank: Rank::Face, side })
        })
    }

    fn sloped(
        &self,
        path: &Motion,
        now: Moment,
        entry: Option<Contact>,
        boxed: Span,
        across: Band,
        along: Option<Band>,
    ) -> Option<Contact> {
        let band = across.span(path, GRAZE)?;
        let outline = along.map_or(Some(boxed), |along| along.span(path, 0)?.and(boxed))?;
        let inside = band.and(outline).filter(|span| span.to > now)?;
        if inside.from < now {
            return self.deeper(path, now);
        }
        if band.from < outline.from {
            // The path enters through the outline and not the slope's face. For a box that is an axis-aligned
            // side. For a circle it is an end of the slope, which is a piece of its own.
            return entry.filter(|_| along.is_none());
        }
        let near = across.span(path, -GRAZE)?.from <= now;
        let touch = if near { now } else { across.span(path, -LEAD)?.from };
        let sign = -dot(across.normal, path.speed()).signum() as i64;
        let side = Side::Slanted(across.normal.both(|part| part * sign));
        Some(Contact { time: touch.max(outline.from).max(now), rank: Rank::Slope, side })
    }
}
