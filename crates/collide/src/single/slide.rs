//! A single move by the tile cache or the slide kernel, to which bodies that stand are just boxes.

use alloc::vec::Vec;

use crate::Response;
use crate::geometry::Bounds;
use crate::model::Log;
use crate::short_cuts::ShortCut;
use crate::store::{Flags, Interest, Relation, Sides, Space, TileCache};
use crate::tiles::{Quad, Survey};

#[derive(Default)]
pub(super) struct Scratch {
    survey: Survey,
    /// The slots of the bodies that touch the box of the move.
    pub(super) touched: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Slid {
    pub(super) end: [i32; 2],
    /// The tile cache for the body at its end.
    pub(super) cache: TileCache,
    /// No body that this one could meet is anywhere in the range of that cache.
    pub(super) is_alone: bool,
    /// The body may have entered or left a wall or a tile.
    pub(super) may_cross: bool,
}

impl Scratch {
    /// Works out a move and logs its hits, unless it takes the solver.
    #[inline]
    pub(super) fn slide(
        &mut self,
        space: &mut Space,
        slot: u32,
        delta: [i32; 2],
        log: &mut Log,
    ) -> Option<Slid> {
        let state = *space.state(slot);
        let is_cached = state.cache.covers(state.hull.bounds.min, delta);
        let quad = match is_cached {
            true => Some(Quad::cached(&state.cache, state.hull.bounds.min, delta)),
            // A body that is alone has tried its quad already.
            false if state.flags.has(Flags::ALONE) => None,
            false => Quad::new(space, &state, space.config(slot), delta),
        };
        let (surveyed, swept) =
            (self.survey.begin(state.hull, delta), state.hull.bounds.sweep(delta));
        // To be alone, a body has to look over all the range of its cache. In a crowd that is in vain.
        let tries_alone = !state.flags.has(Flags::CROWDED);
        let range = quad.map_or(surveyed, |quad| quad.area(state.hull.bounds));
        let is_near = self.find_neighbours(
            space,
            slot,
            if tries_alone { range.union(swept) } else { swept },
            swept,
        );
        // A crowded body tries again after each new cache.
        space.states[slot as usize]
            .flags
            .set(Flags::CROWDED, if tries_alone { is_near } else { is_cached || is_near });
        let is_alone =
            tries_alone && !is_near && !space.has_floor_cell_in(range, space.config(slot).groups);
        let is_blocked = self.add_bodies(space, slot)?;

        let (config, body, first) = (space.config(slot), state.id(slot), log.records.len());
        let mut slid = Slid { end: [0; 2], cache: state.cache, is_alone, may_cross: false };
        if let Some(quad) = quad.filter(|quad| quad.is_flush() || !is_blocked) {
            slid.end = match is_blocked {
                true => self.survey.slide(body, config, quad.sides, log)?.end,
                false => quad.end,
            };
            quad.log_hits(space, slot, delta, log);
            if !is_cached {
                slid.cache = quad.cache(state.hull.bounds, slid.end);
            }
            let short_cut = if is_cached { ShortCut::TileCache } else { ShortCut::Quad };
            space.short_cuts.count(short_cut, || 1);
        } else {
            self.survey.add_solids(space, config);
            slid.end = self.survey.slide(body, config, Sides::NONE, log)?.end;
            space.short_cuts.count(ShortCut::Slide, || 1);
            slid.may_cross = self.survey.may_cross_sensor() || !state.flags.has(Flags::SENSED);
            slid.cache = self.survey.cache(space, config, slid.end);
            // The search for neighbours did not cover this cache.
            slid.is_alone &= quad.is_none();
        }
        if !config.has_events {
            log.records.truncate(first);
        }
        Some(slid)
    }

    /// Lists the bodies that touch `swept`, and says whether any could come into `area` unnoticed.
    /// Each that could is told that it is not alone.
    #[inline]
    fn find_neighbours(
        &mut self,
        space: &mut Space,
        slot: u32,
        area: Bounds,
        swept: Bounds,
    ) -> bool {
        let (interest, mut is_near) = (Interest::of(space.config(slot)), false);
        let Space { body_index, classes, states, .. } = space;
        self.touched.clear();
        body_index.near(
            area,
            |class| classes.interest(class).meets(interest),
            |other| {
                let state = &mut states[other as usize];
                if other != slot && state.claim().touches(area) {
                    is_near = true;
                    state.flags.set(Flags::ALONE, false);
                    self.touched.extend(state.hull.bounds.touches(swept).then_some(other));
                }
            },
        );
        is_near
    }

    /// Adds the bodies that the move touches to the survey, and says whether any
    /// blocks it. Only the solver can tell what happens to a body that vanishes when it is hit.
    #[inline]
    fn add_bodies(&mut self, space: &Space, slot: u32) -> Option<bool> {
        let (config, mut is_blocked) = (space.config(slot), false);
        for &other in &self.touched {
            match space.relation([slot, other]) {
                Relation::Ignoring | Relation::Crossing | Relation::Soft => {}
                Relation::Blocking([_, Response::Vanish]) => return None,
                Relation::Blocking([Response::Ignore, _]) => {}
                Relation::Blocking([own, _]) => {
                    let state = space.state(other);
                    let is_fixed =
                        !config.unstoppable && (config.mass == 0 || space.config(other).mass == 0);
                    let is_box = is_fixed && own == Response::Slide && state.hull.radius == 0;
                    self.survey.add_body(state.id(other).into(), state.hull.bounds, is_box);
                    is_blocked = true;
                }
            }
        }
        Some(is_blocked)
    }
}
