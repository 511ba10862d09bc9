//! One mover's search for a whole place, near the exact end of its path, in which it fits.

use core::mem;

use super::island::Island;
use super::mover::{Mover, State};
use crate::geometry::{Exit, FINE, GRAZE, Hull, Moment, Motion, Obstacle, fine, lattice_near};
use crate::math::{Both, divide, dot, length, rescale, xy};
use crate::store::Space;

/// A body that has had to move this often starts its next searches further and further back.
const FREE_TRIES: u8 = 24;
/// A body that is smaller than this many subpixels could creep through a line, and so does not creep.
const MIN_CREEPING: i32 = 8;
/// How often a point is pushed out of what it is in, before a search goes further back.
const PUSHES: usize = 4;

/// How the rounding of one mover stands.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// Where the path ends, in fine units.
    pub(super) exact: [i64; 2],
    /// The move of the unstoppable body that drives the mover, and the direction that gets it clear.
    shove: Option<([i32; 2], [i64; 2])>,
    tries: u8,
    /// The mover has found no place but its start, so it is for others to give way.
    pub(super) is_pinned: bool,
    /// What the mover last gave way to.
    pub(super) blocker: Option<Blocker>,
}

/// Something that a mover is in. The order of the fields picks one of several, whatever their ids.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Blocker {
    depth: i64,
    pub(super) normal: [i64; 2],
    hull: Hull,
    /// The pair and the other mover, or else the place in the island's solids.
    pub(super) source: Result<(u32, u32), u32>,
}

/// The way out of `other` at its end, if a mover at `point` is deeper in it than at the start.
#[inline]
pub(super) fn clash(mover: &Mover, point: [i64; 2], other: &Mover) -> Option<Exit> {
    let point = xy(|k| point[k] - fine(other.end)[k]);
    deeper(&Obstacle::new(mover.hull, other.hull.into()), point)
}

#[inline]
fn deeper(obstacle: &Obstacle, point: [i64; 2]) -> Option<Exit> {
    let is_deeper = obstacle.holds(point)
        && (!obstacle.holds([0; 2]) || obstacle.depth(point) > obstacle.depth([0; 2]));
    is_deeper.then(|| {
        let exit = obstacle.way_out(point, [0; 2]);
        Exit { depth: exit.depth - obstacle.depth([0; 2]), ..exit }
    })
}

impl Place {
    pub(super) fn new(mover: &Mover) -> Self {
        let speed = mover.motion.speed();
        let shove = match mover.shove {
            _ if mover.unstoppable => Some((mover.delta, speed)),
            shove => shove.map(|shove| (shove.ram.both(|part| (part / FINE) as i32), speed)),
        };
        Self {
            exact: mover.motion.place(Moment::END),
            shove,
            tries: 0,
            is_pinned: false,
            blocker: None,
        }
    }

    /// The square of the distance from the exact end.
    #[inline]
    pub(super) fn distance(&self, end: [i32; 2]) -> i128 {
        let way = xy(|k| fine(end)[k] - self.exact[k]);
        dot(way, way)
    }
}

/// One mover's search for its end, while all others stay where they are.
pub(super) struct Search<'a> {
    space: &'a Space,
    island: &'a mut Island,
    places: &'a [Place],
    number: u32,
    pub(super) own: Place,
    /// The strongest shove among the bodies that the mover has had to give way to.
    met_shove: Option<([i32; 2], [i64; 2])>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        space: &'a Space,
        island: &'a mut Island,
        places: &'a [Place],
        number: u32,
    ) -> Self {
        Self { space, island, places, number, own: places[number as usize], met_shove: None }
    }

    #[inline]
    fn mover(&self) -> &Mover {
        &self.island[self.number]
    }

    /// Another end for the mover, if the present one will not do.
    pub(super) fn better_end(&mut self) -> Option<[i32; 2]> {
        let end = self.mover().end;
        if self.mover().unstoppable {
            return None;
        }
        if self.own.is_pinned {
            // Only a shove that it has not had before moves a pinned mover, which then starts anew.
            self.test(fine(end));
            let shove = self.met_shove.filter(|_| self.own.shove.is_none())?;
            self.own = Place { shove: Some(shove), tries: 0, is_pinned: false, ..self.own };
            return Some(end);
        }
        if self.own.tries == 0
            && !self.gets_on(end)
            && let Some(end) = self.creep()
        {
            self.own.tries = 1;
            return Some(end);
        }
        let (blocker, _) = self.test(fine(end));
        if blocker.is_none() && !self.is_backward(end) {
            return None;
        }
        self.own.blocker = blocker.or(self.own.blocker);
        // A mover that a shoved one is in the way of, here or anywhere that it looks, is shoved too.
        self.own.shove = self.own.shove.or(self.met_shove);
        let mut found = self.search(end);
        if found.is_none() && self.own.shove.is_none() && self.met_shove.is_some() {
            self.own.shove = self.met_shove;
            found = self.search(end);
        }
        (self.own.tries, self.own.is_pinned) = (self.own.tries.saturating_add(1), found.is_none());
        let end = found.unwrap_or([0; 2]);
        self.probe(fine(end));
        Some(end)
    }

    /// The first place that fits, round points further and further from the exact end.
    fn search(&mut self, old: [i32; 2]) -> Option<[i32; 2]> {
        let skipped = u32::from(self.own.tries.saturating_sub(FREE_TRIES));
        let distances = (skipped..40).map(|level| if level == 0 { 0 } else { FINE << level });
        // An end is tested where it is and not swept, so it must stay too near to pass through anything.
        let size = self.mover().hull.bounds.size();
        let leeway = i64::from(size[0].min(size[1])) * FINE / 2 - 2 * FINE;
        if let Some((ram, way)) = self.own.shove {
            // Where the mover would be if it had kept pace with the shove, it makes all others give way.
            let lag = xy(|k| fine(ram)[k] - self.own.exact[k]);
            for distance in distances.clone().take_while(|&distance| distance <= leeway) {
                let points = [
                    along(self.own.exact, lag, distance.min(length(lag))),
                    along(self.own.exact, way, distance),
                ];
                if let Some(end) =
                    points.into_iter().find_map(|point| self.near(point, leeway - distance, old))
                {
                    return Some(end);
                }
            }
            if length(lag) <= leeway && old != ram && self.test(fine(ram)).0.is_none() {
                return Some(ram);
            }
        }
        for distance in distances {
            let point = self.back_along_path(distance)?;
            if let Some(end) = self.near(point, leeway, old) {
                // A body that is not shoved stays put rather than end further from its path's end.
                let is_better =
                    self.own.shove.is_some() || self.own.distance(end) < self.own.distance([0; 2]);
                return (is_better || self.test([0; 2]).0.is_some()).then_some(end);
            }
        }
        None
    }

    /// A place that fits, within `leeway` of `point`. So that the rounding comes to an end, it must be
    /// further from the exact end than `old`. One that makes no other body give way is better.
    fn near(&mut self, point: [i64; 2], leeway: i64, old: [i32; 2]) -> Option<[i32; 2]> {
        let (own, mut target) = (self.own, point);
        let is_new =
            |&end: &[i32; 2]| own.tries == 0 || (own.distance(end), end) > (own.distance(old), old);
        for _ in 0..PUSHES {
            self.probe(target);
            let (mut crowding, mut deepest) = (None, None);
            for end in lattice_near(target).filter(is_new) {
                match self.test(fine(end)) {
                    _ if self.is_backward(end) => {}
                    (None, false) => return Some(end),
                    (None, true) => crowding = crowding.or(Some(end)),
                    (blocker, _) => deepest = deepest.or(blocker.map(|blocker| (end, blocker))),
                }
            }
            if crowding.is_some() {
                return crowding;
            }
            let (end, Blocker { depth, normal, .. }) = deepest?;
            target = along(fine(end), normal, depth + FINE / 4);
            if (0..2).any(|k| (target[k] - point[k]).abs() > leeway) {
                break;
            }
        }
        None
    }

    /// The deepest thing that the mover must give way to at `point`, and whether it is in any other.
    fn test(&mut self, point: [i64; 2]) -> (Option<Blocker>, bool) {
        let (mut deepest, mut crowds) = (None, false);
        let mover = &self.island[self.number];
        for (pair, other) in self.island.blockers(self.number) {
            let Some(Exit { depth, normal }) = clash(mover, point, &self.island[other]) else {
                continue;
            };
            if self.gives_way(point, normal, pair, other) {
                let (hull, shove) = (self.island[other].hull, self.places[other as usize].shove);
                self.met_shove = self.met_shove.max(shove.filter(|_| mover.state < State::Caught));
                deepest =
                    deepest.max(Some(Blocker { depth, normal, hull, source: Ok((pair, other)) }));
            } else {
                crowds = true;
            }
        }
        if point == [0; 2] || (mover.is_clear() && point == self.own.exact) {
            return (deepest, crowds);
        }
        let area = mover.hull.bounds.shift(point.both(|part| (part / FINE) as i32)).grow([1; 2]);
        self.island.fetch(self.space, self.number, area);
        let first = self.mover().solids.start;
        for (solid, place) in self.island.solids_of(self.number).iter().zip(first..) {
            let Some(Exit { depth, normal }) = deeper(&solid.obstacle, point) else { continue };
            // A side that blocks only one way may have let the path in.
            let allowed = solid.obstacle.depth([0; 2]) + FINE / 2;
            let is_one_sided = solid.is_one_way || solid.obstacle.outward != [0; 2];
            if !(is_one_sided && solid.obstacle.depth(self.own.exact) > allowed) {
                let hull = Hull::sharp(solid.bounds);
                deepest = deepest.max(Some(Blocker { depth, normal, hull, source: Err(place) }));
            }
        }
        (deepest, crowds)
    }

    /// Whether the mover at `point` gives way to another that it is in. `normal` points out of that.
    fn gives_way(&self, point: [i64; 2], normal: [i64; 2], pair: u32, other: u32) -> bool {
        let (place, other) = (&self.places[other as usize], &self.island[other]);
        let is_shovable =
            place.shove.is_none() && other.state < State::Caught && self.own.shove.is_some();
        if other.unstoppable
            || (place.is_pinned && !is_shovable)
            || !self.island.pairs[pair as usize].is_mutual()
        {
            return true;
        }
        let frame = match (self.own.shove, place.shove) {
            _ if self.mover().state.max(other.state) == State::Caught => [0; 2],
            (None, None) => [0; 2],
            (Some((own, _)), Some((theirs, _))) => fine(own.max(theirs)),
            (own, _) => return own.is_none(),
        };
        let [own, theirs] = [point, fine(other.end)].both(|end| xy(|k| end[k] - frame[k]));
        // A body that has kept its move, and does not go toward the other, is only touched from behind.
        let rank = |mover: &Mover, end: [i64; 2], toward: i128| {
            let is_followed = frame == [0; 2] && end == fine(mover.delta) && toward <= 0;
            (end != [0; 2], !is_followed, toward)
        };
        rank(self.mover(), own, -dot(own, normal)) >= rank(other, theirs, dot(theirs, normal))
    }

    /// Whether the mover has done nothing but slide, and so should never go against its move.
    fn has_only_slid(&self) -> bool {
        let mover = self.mover();
        mover.is_deflected
            && mover.aim == Motion::straight(mover.delta).speed()
            && self.own.shove.is_none()
    }

    /// Whether the mover is still sliding along the one or two things that it has met.
    fn slides_freely(&self) -> bool {
        self.has_only_slid() && self.mover().motion.speed() != [0; 2] && self.mover().turns <= 2
    }

    /// A body that is hemmed in must not be rounded backward, or it could tremble.
    fn is_backward(&self, end: [i32; 2]) -> bool {
        self.has_only_slid() && !self.slides_freely() && dot(fine(end), self.mover().aim) < 0
    }

    /// Whether an end takes a body that slides freely at least some way along its slide.
    fn gets_on(&mut self, end: [i32; 2]) -> bool {
        let speed = self.mover().motion.speed();
        let is_slow = self.own.exact.iter().all(|part| part.abs() < 2 * FINE);
        !(self.slides_freely() && is_slow)
            || (dot(fine(end), speed) > 0 && self.test(fine(end)) == (None, false))
    }

    /// A subpixel of headway for a body that slides too slowly for rounding to move it.
    /// There is none near the bottom of a valley, or the body would go back and forth over it.
    fn creep(&mut self) -> Option<[i32; 2]> {
        let speed = self.mover().motion.speed();
        let [ahead, beyond] =
            [FINE, 2 * FINE].both(|distance| along(self.own.exact, speed, distance));
        let size = self.mover().hull.bounds.size();
        self.probe(beyond);
        let (blocker, crowds) = self.test(beyond);
        if size[0].min(size[1]) < MIN_CREEPING
            || crowds
            || blocker.is_some_and(|blocker| blocker.depth > 2 * GRAZE)
        {
            return None;
        }
        lattice_near(ahead)
            .find(|&end| dot(fine(end), speed) > 0 && self.test(fine(end)) == (None, false))
    }

    /// The point that lies `distance` before the end of the mover's path, if the path is that long.
    fn back_along_path(&self, mut distance: i64) -> Option<[i64; 2]> {
        let mut until = Moment::END;
        self.island.legs_back(self.number).find_map(|leg| {
            let (start, end) =
                (leg.motion.place(leg.from), leg.motion.place(mem::replace(&mut until, leg.from)));
            let way = xy(|k| start[k] - end[k]);
            let point = (distance <= length(way)).then(|| along(end, way, distance));
            distance -= length(way);
            point
        })
    }

    /// Notes that the places round `point` have been looked at.
    fn probe(&mut self, point: [i64; 2]) {
        let area = self.mover().hull.bounds.shift(point.both(|part| (part / FINE) as i32));
        self.island[self.number].probe(area.grow([3; 2]));
    }
}

/// The point that lies `distance` from `point` in the direction of `way`.
fn along(point: [i64; 2], way: [i64; 2], distance: i64) -> [i64; 2] {
    if distance == 0 || way == [0; 2] {
        return point;
    }
    let way = rescale(way, 24);
    let unit = i128::from(length(way));
    xy(|k| point[k] + divide(i128::from(way[k]) * i128::from(distance), unit) as i64)
}
