//! One body's move while the others stand, when it takes more than a look at the tile cache.
//!
//! The move is first worked out, which changes nothing that can be observed, and then made.

pub(crate) mod lone;
mod slide;
mod solve;
mod watch;

use crate::Error;
use crate::geometry::{Bounds, Path};
use crate::model::Log;
use crate::store::{Flags, Interest, Space, TileCache};
use crate::tiles::Survey;
use watch::Watch;

/// The working memory of single moves.
#[derive(Default)]
pub(crate) struct Single {
    slide: slide::Scratch,
    solve: solve::Scratch,
    watch: Watch,
}

/// A move that has been worked out.
#[derive(Clone, Copy)]
pub(crate) struct Planned {
    pub(crate) end: [i32; 2],
    /// The move that was asked for, turned round by any bounces.
    pub(crate) velocity: [i32; 2],
    way: Way,
}

/// How a move was worked out.
#[derive(Clone, Copy)]
enum Way {
    /// The body is switched off, and stays.
    Inactive,
    Slid(slide::Slid),
    Solved,
}

impl Single {
    /// Works out a move, and logs its events in no order. Of the space, only its caches change.
    #[inline]
    pub(crate) fn plan(
        &mut self,
        space: &mut Space,
        slot: u32,
        delta: [i32; 2],
        log: &mut Log,
    ) -> Result<Planned, Error> {
        let Self { slide, solve, watch } = self;
        watch.clear();
        if !space.state(slot).flags.has(Flags::ACTIVE) {
            watch.add(space, slot, Path::STILL, true, log);
            watch.finish(space, |_| Path::STILL, log);
            return Ok(Planned { end: [0; 2], velocity: delta, way: Way::Inactive });
        }
        let (delta, velocity) = (space.with_drift(slot, delta), delta);
        let has_riders = solve.find_riders(space, slot);
        let is_short = !Survey::is_long(delta);
        if is_short
            && !has_riders
            && space.short_cuts.are_on()
            && let Some(slid) = slide.slide(space, slot, delta, log)
        {
            space.check_range(slot, slid.end)?;
            if slid.may_cross
                || !slid.is_alone
                || space.state(slot).flags.has(Flags::CARRIES)
                || space.inside.has(space.body_id(slot).into())
            {
                let path = Path::slid(delta, slid.end);
                watch.add(space, slot, path, slid.may_cross, log);
                space.cargo(slot).for_each(|cargo| watch.find_neighbours(space, cargo, delta));
                watch.add_neighbours(space, slot, slid.end, slide.touched.iter().copied(), log);
                watch.finish(
                    space,
                    |other| if space.owner(other) == slot { path } else { Path::STILL },
                    log,
                );
            }
            return Ok(Planned { end: slid.end, velocity, way: Way::Slid(slid) });
        }

        let [end, velocity] = solve.solve(space, slot, [delta, velocity], log)?;
        solve.moved().for_each(|(slot, path)| watch.add(space, slot, path, true, log));
        watch.crossings.extend(solve.crossings(space));
        let is_standing = |&other: &u32| is_short && solve.path(space, other).is_idle();
        watch.add_neighbours(space, slot, end, solve.slots().filter(is_standing), log);
        watch.finish(space, |slot| solve.path(space, slot), log);
        Ok(Planned { end, velocity, way: Way::Solved })
    }

    /// Makes the move that was last worked out.
    #[inline]
    pub(crate) fn commit(&mut self, space: &mut Space, slot: u32, planned: Planned) {
        self.watch.sensors.commit(&mut space.inside);
        match planned.way {
            Way::Inactive => {}
            Way::Solved => self.solve.moved().for_each(|(slot, path)| arrive(space, slot, path)),
            Way::Slid(slid) if space.state(slot).flags.has(Flags::CARRIES) => {
                arrive(space, slot, Path::slid(slid.end, slid.end));
                space.states[slot as usize].cache = slid.cache;
            }
            // The search for neighbours has told the neighbours of this one already.
            Way::Slid(slid) => {
                let state = &mut space.states[slot as usize];
                let is_alone = slid.is_alone && slid.cache != TileCache::NONE;
                let start = state.hull.bounds.min;
                (state.hull, state.cache) = (state.hull.shift(slid.end), slid.cache);
                state.flags.set(Flags::SENSED, true);
                state.flags.set(Flags::ALONE, is_alone);
                space.may_be_alone |= is_alone;
                space.body_index.follow(slot, start, state.hull.bounds.min);
            }
        }
    }
}

/// Moves a body and what it carries, whose enters and exits have been reported.
fn arrive(space: &mut Space, slot: u32, path: Path<'_>) {
    space.with_cargo(slot, |space, slot| {
        space.shift(slot, path.end);
        space.states[slot as usize].flags.set(Flags::SENSED, true);
        space.alert_neighbours(slot);
    });
    if path.gone.is_some() {
        space.reappear(slot);
    }
}

/// Visits the bodies that touch `area` where they stand. With the short cuts off, that is all of them.
#[inline]
fn standing_near(space: &Space, area: Bounds, interest: Interest, mut visit: impl FnMut(u32)) {
    space.bodies_near(area, interest, |other| {
        if space.state(other).hull.bounds.touches(area) || !space.short_cuts.are_on() {
            visit(other);
        }
    });
}
