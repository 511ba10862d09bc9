//! Picks the bodies and the pairs that may have entered or left something in a single move.

use alloc::vec::Vec;

use crate::Id;
use crate::geometry::Path;
use crate::model::Log;
use crate::sensors::Sensors;
use crate::store::{Classes, Flags, Interest, Relation, Space};

#[derive(Default)]
pub(super) struct Watch {
    pub(super) sensors: Sensors,
    /// The slots of two bodies that may cross each other, or may have left each other.
    pub(super) crossings: Vec<[u32; 2]>,
}

impl Watch {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.sensors.clear();
        self.crossings.clear();
    }

    /// Watches a body and what it carries. The body itself `may_cross` the edge of a wall or a tile.
    #[inline]
    pub(super) fn add(
        &mut self,
        space: &Space,
        slot: u32,
        path: Path<'_>,
        may_cross: bool,
        log: &mut Log,
    ) {
        let mut watch = |slot: u32, may_cross: bool| {
            if may_cross {
                self.sensors.watch_solids(space, slot, path, log);
            }
            let id = space.body_id(slot).into();
            if space.inside.has(id) {
                self.crossings.extend(space.inside.of(id).filter_map(Id::slots));
            }
        };
        watch(slot, may_cross);
        space.cargo(slot).for_each(|cargo| watch(cargo, true));
    }

    /// Takes the bodies that stand near a move that has got to `end`. Those that it has come up against report
    /// the enters and exits that are due to them, as after a teleport, though they stay where they are.
    ///
    /// What the move only asked for must not count. A body that is alone never looks beyond its real way.
    #[inline]
    pub(super) fn add_neighbours(
        &mut self,
        space: &Space,
        slot: u32,
        end: [i32; 2],
        neighbours: impl Iterator<Item = u32>,
        log: &mut Log,
    ) {
        let swept = space.state(slot).hull.bounds.sweep(end);
        for other in neighbours.filter(|&other| space.state(other).hull.bounds.touches(swept)) {
            match space.relation([slot, other]) {
                Relation::Crossing => self.crossings.push([slot, other]),
                Relation::Blocking(_) => {
                    self.add(
                        space,
                        other,
                        Path::STILL,
                        !space.state(other).flags.has(Flags::SENSED),
                        log,
                    );
                    self.find_neighbours(space, other, [0; 2]);
                    space.cargo(other).for_each(|cargo| self.find_neighbours(space, cargo, [0; 2]));
                }
                Relation::Ignoring | Relation::Soft => {}
            }
        }
    }

    /// Lists the bodies that one may cross if it goes by `delta`.
    #[inline]
    pub(super) fn find_neighbours(&mut self, space: &Space, slot: u32, delta: [i32; 2]) {
        let area = space.state(slot).hull.bounds.sweep(delta);
        let (interest, crosses) =
            (Interest::of(space.config(slot)), Classes::may_cross(space.state(slot).class));
        let wanted = |class| {
            (crosses || Classes::may_cross(class)) && space.classes.interest(class).meets(interest)
        };
        space.body_index.near(area, wanted, |other| {
            if space.state(other).hull.bounds.overlaps(area)
                && space.relation([slot, other]) == Relation::Crossing
            {
                self.crossings.push([slot, other]);
            }
        });
    }

    /// Logs the enters and exits of the pairs that have been listed.
    #[inline]
    pub(super) fn finish<'a>(
        &mut self,
        space: &Space,
        path_of: impl Fn(u32) -> Path<'a>,
        log: &mut Log,
    ) {
        if !self.crossings.is_empty() {
            self.sensors.watch_pairs(space, &mut self.crossings, path_of, log);
        }
    }
}
