//! What the feature `_testing` adds for this crate's own tests. None of it is part of the API.

use alloc::string::String;
use alloc::vec::Vec;

use crate::geometry::Bounds;
use crate::model::Log;
use crate::sensors::Sensors;
use crate::store::{Flags, Interest, Relation, Sides, Space, TileCache};
use crate::tiles::Survey;
use crate::{Groups, World};

#[doc(hidden)]
impl<T: Copy> World<T> {
    /// Turns every short cut on or off.
    pub fn set_short_cuts(&mut self, on: bool) {
        self.space.short_cuts.are_off = !on;
    }

    /// The name of each short cut, and how often this world has taken it.
    pub fn short_cuts_taken(&self) -> Vec<(String, usize)> {
        self.space.short_cuts.counts().collect()
    }

    /// Checks every cache against what it stands for.
    ///
    /// # Panics
    ///
    /// If one is wrong.
    pub fn validate(&self) {
        let space = &self.space;
        for (key, wall) in space.walls.iter() {
            let mut count = 0;
            space.wall_index.near(
                wall.bounds,
                |_| true,
                |slot| count += usize::from(slot == key.slot),
            );
            assert_eq!(count, 1, "the index does not have wall {key:?} once");
        }
        for links in [&space.ignored, &space.attached, &space.inside] {
            for ends in links.iter() {
                assert!(ends.iter().all(|&id| self.contains(id)), "{ends:?} has been removed");
                assert!(
                    links.contains(ends)
                        && ends.iter().all(|&id| links.of(id).any(|it| it == ends))
                );
            }
        }
        let existing = space.states.iter().filter(|state| state.flags.has(Flags::EXISTS));
        assert_eq!(existing.count(), space.configs.iter().count(), "an empty slot has a state");
        for (key, _) in space.configs.iter() {
            assert_eq!(space.body_id(key.slot).0, key);
            check_derived(space, key.slot);
            check_tile_cache(space, key.slot);
            check_flags(space, key.slot);
        }
    }
}

/// Checks what follows from a body's config, and its place in the index.
fn check_derived(space: &Space, slot: u32) {
    let (state, config, id) = (space.state(slot), &space.configs[slot], space.body_id(slot));
    let mut flags = Flags::of(state.hull, config);
    flags.set(
        Flags::ACTIVE,
        config.active && config.carrier.is_none_or(|slot| space.configs[slot].active),
    );
    flags.set(Flags::CARRIES, space.configs.iter().any(|(_, other)| other.carrier == Some(slot)));
    [Flags::SENSED, Flags::ALONE, Flags::CROWDED]
        .into_iter()
        .for_each(|cache| flags.set(cache, state.flags.has(cache)));
    assert_eq!((state.flags, space.config(slot)), (flags, config), "{id:?}");

    let is_listed = space.ignored.of(id.into()).next().is_some();
    assert!(
        state.masks[0] == Groups::NONE || (state.masks[0] == config.groups && !is_listed),
        "{id:?}"
    );
    assert_eq!(state.masks[1], config.responses.blocking(), "{id:?}");
    let (class, own) = (space.classes.interest(state.class), Interest::of(config));
    assert!(class.groups.contains(own.groups) && class.noticed.contains(own.noticed), "{id:?}");

    let Bounds { min, max } = state.cached_area();
    for corner in [min, max].map(Bounds::point) {
        let mut count = 0;
        space.body_index.near(
            corner,
            |class| class == state.class,
            |other| count += usize::from(other == slot),
        );
        assert_eq!(count, usize::from(flags.has(Flags::ACTIVE)), "the index is wrong about {id:?}");
    }
}

/// Checks that from each corner of a cache's range, the body hits what the cache says.
fn check_tile_cache(space: &Space, slot: u32) {
    let (state, config, id) = (space.state(slot), &space.configs[slot], space.body_id(slot));
    if state.cache == TileCache::NONE || !state.flags.has(Flags::ACTIVE) {
        return;
    }
    let start = state.hull.bounds.min;
    assert!(
        state.cache.holds(start, start) && state.flags.has(Flags::SENSED),
        "{id:?} has left its cache"
    );
    let Bounds { min, max } = state.cache.range(start).shift(start.map(|at| -at));
    let (mut survey, signs) = (Survey::default(), state.cache.sides.signs());
    for (from, to) in [(min, max), ([min[0], max[1]], [max[0], min[1]]), (max, min)] {
        let way = [0, 1].map(|k| to[k] - from[k]);
        survey.begin(state.hull.shift(from), [0, 1].map(|k| way[k] + signs[k]));
        survey.add_solids(space, config);
        // The survey is unsure of any shape whose box is near, so only what it does say is checked.
        let slid = survey.slide(id, config, Sides::NONE, &mut Log::default());
        assert!(
            slid.is_none_or(|slid| (slid.kept, slid.end) == (way, way)),
            "the cache of {id:?} is stale"
        );
    }
}

/// Checks the flags that are caches.
fn check_flags(space: &Space, slot: u32) {
    let (state, id) = (space.state(slot), space.body_id(slot));
    if state.flags.has(Flags::SENSED) && state.flags.has(Flags::ACTIVE) {
        let mut log = Log::default();
        Sensors::default().watch_solids(space, slot, crate::geometry::Path::STILL, &mut log);
        assert_eq!(log.records.first(), None, "{id:?} is not inside what it has entered");
    }
    if state.flags.has(Flags::ALONE) {
        assert!(
            space.may_be_alone
                && state.flags.has(Flags::SENSED)
                && !state.flags.has(Flags::CARRIES)
        );
        assert!(
            space.inside.of(id.into()).all(|[a, b]| a.body().and(b.body()).is_none()),
            "{id:?} is inside a body"
        );
        assert!(
            !space.has_floor_cell_in(state.claim(), space.config(slot).groups),
            "{id:?} may drift"
        );
        assert!(space.ground(slot).is_none(), "{id:?} is on a floor");
        for (other, _) in space.configs.iter() {
            let (theirs, relation) = (space.state(other.slot), space.relation([slot, other.slot]));
            let is_near = theirs.flags.has(Flags::ACTIVE) && theirs.claim().touches(state.claim());
            assert!(
                !is_near || relation == Relation::Ignoring,
                "{id:?} is not alone: there is {other:?}"
            );
        }
    }
}
