//! The first thing that a moving shape would hit.

use super::quick::first_tile;
use super::{Find, Halt};
use crate::geometry::{FINE, Hull, Moment, Motion, Rank, lattice_near};
use crate::store::{Part, Space};
use crate::tiles::Unsure;
use crate::{Error, Filter, Found, Hitbox, Normal, Time, Vec2, World, limits};

/// Where a ray or a cast shape first hit something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Impact<T = ()> {
    /// The share of the move that was made before the hit.
    pub time: Time,
    /// The point that a ray hit, or where a shape's position is at the hit.
    pub position: Vec2,
    /// The normal of the surface, which points away from what was hit.
    pub normal: Normal,
    /// The thing that was hit. Of several that are hit at once, it is the one with the lowest id and cell.
    pub found: Found<T>,
}

/// Hits compare so that the least is the one to report. A hit from inside has no rank, so it comes first.
type Hit = (Moment, Option<Rank>, Find, Normal);

impl<T: Copy> World<T> {
    /// The first thing that a box or a circle would hit on a move, as if it were a body that stops.
    /// If it starts inside something, it hits that at time 0.
    #[inline]
    pub fn cast(
        &self,
        hitbox: impl Into<Hitbox>,
        delta: impl TryInto<Vec2, Error: Into<Error>>,
        filter: impl Into<Filter>,
    ) -> Result<Option<Impact<T>>, Error> {
        let (hull, delta) =
            (Hull::from(hitbox.into().check()?), delta.try_into().map_err(Into::into)?);
        limits::movement(delta)?;
        let (space, way, filter) = (&self.space, delta.raw(), filter.into());
        let halt = if hull.radius == 0 {
            first_tile(space, hull.bounds, way, filter)
        } else {
            Err(Unsure)
        };
        Ok(match halt {
            Ok(halt) => self.impact(hull.position(), halt),
            Err(Unsure) => self.impact(hull.position(), cast(space, hull, way, filter)),
        })
    }
}

fn cast(space: &Space, hull: Hull, delta: [i32; 2], filter: Filter) -> Option<Halt> {
    let (motion, mut is_inexact) = (Motion::straight(delta), hull.radius > 0);
    let mut first: Option<Hit> = None;
    for (number, (area, until)) in
        motion.stretches(hull.bounds, Moment::START, Moment::END).enumerate()
    {
        let area = area.grow([1; 2]);
        filter.search(space, area, |part| {
            let mut offer = |hit: Hit| first = Some(first.map_or(hit, |first| first.min(hit)));
            if number == 0 && !part.is_one_way() && part.overlaps(hull) {
                return offer((Moment::START, None, part.find(), Normal::against(motion.speed())));
            }
            part.pieces(area, hull, |piece| {
                is_inexact |= piece.slope.is_some() || piece.hull.radius > 0;
                let obstacle = part.obstacle(hull, piece);
                if let Some(contact) = obstacle.contact(&motion, Moment::START)
                    && contact.time <= until
                    && part.blocks(&obstacle, contact, hull, &motion, Moment::START)
                {
                    offer((
                        contact.time,
                        Some(contact.rank),
                        part.find(),
                        Normal::toward(contact.side.normal()),
                    ));
                }
            });
        });
        if first.is_some() {
            break;
        }
    }
    let (time, _, find, normal) = first?;
    if !is_inexact || time == Moment::START {
        return Some(Halt { time, find, normal, way: motion.rounded(time) });
    }
    // Beside a curve or a slope, the rounded place may overlap. The result is the nearest place that does
    // not, further back along the move if need be.
    let fits = |end: &[i32; 2]| {
        let (there, mut free) = (hull.shift(*end), true);
        let is_in_way =
            |part: &Part<'_>| !part.is_one_way() || (part.id, part.cell) == (find.0, find.1);
        filter.search(space, there.bounds, |part| {
            free = free && !(is_in_way(&part) && part.overlaps(there))
        });
        free
    };
    let speed = motion.speed()[0].abs().max(motion.speed()[1].abs());
    let times = (0..25).map(|tries| time.later((FINE * (1 - (1 << tries))).into(), speed.into()));
    let mut places = times
        .take_while(|time| *time > Moment::START)
        .flat_map(|time| lattice_near(motion.place(time)));
    Some(Halt { time, find, normal, way: places.find(fits).unwrap_or_default() })
}
