//! A single move by a body that has left its tile cache, but is still alone.

use crate::geometry::Bounds;
use crate::short_cuts::ShortCut;
use crate::store::{BodyState, Flags, Interest, Space};
use crate::tiles::Quad;

/// Works out the move of a body that is alone, if a quad can tell and the body stays alone in it.
#[inline(always)]
pub(crate) fn plan(space: &Space, slot: u32, state: &BodyState, delta: [i32; 2]) -> Option<Quad> {
    debug_assert!(state.flags.has(Flags::ALONE));
    let config = space.config(slot);
    let quad = Quad::new(space, state, config, delta)?;
    let (area, interest) = (quad.area(state.hull.bounds), Interest::of(config));
    let is_wanted = |class| space.classes.interest(class).meets(interest);
    let is_alone = (!space.body_index.may_touch_any(area, is_wanted)
        || is_empty(space, slot, area, interest))
        && !space.has_floor_cell_in(area, config.groups);
    space.short_cuts.count(ShortCut::Quad, || is_alone.into());
    is_alone.then_some(quad)
}

/// Makes a move that [`plan`] has worked out.
#[inline(always)]
pub(crate) fn commit(space: &mut Space, slot: u32, quad: &Quad) {
    let state = &mut space.states[slot as usize];
    let start = state.hull.bounds;
    (state.hull.bounds, state.cache) = (start.shift(quad.end), quad.cache(start, quad.end));
    space.body_index.follow(slot, start.min, state.hull.bounds.min);
}

/// Whether no body but the one in `slot` can be in `area`, of those that meet `interest`.
#[inline(never)]
fn is_empty(space: &Space, slot: u32, area: Bounds, interest: Interest) -> bool {
    let mut is_empty = true;
    space.bodies_near(area, interest, |other| {
        is_empty &= other == slot || !space.state(other).claim().touches(area);
    });
    is_empty
}
