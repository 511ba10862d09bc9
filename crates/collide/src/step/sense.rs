//! Picks the bodies and the pairs that may have entered or left something in a step.

use alloc::vec::Vec;

use super::clip::Slides;
use super::islands::Islands;
use super::pairs::Candidates;
use super::rows::{Course, Row};
use super::table::Table;
use crate::geometry::Path;
use crate::math::Both;
use crate::model::Log;
use crate::sensors::Sensors;
use crate::store::{Flags, Space};
use crate::{Groups, Id};

#[derive(Default)]
pub(super) struct Scratch {
    pub(super) sensors: Sensors,
    slots: Vec<u32>,
    pairs: Vec<[u32; 2]>,
}

/// Logs every enter and exit. A body that stayed in its tile cache has crossed no edge of a solid.
#[inline(never)]
#[expect(clippy::too_many_arguments, reason = "a pass names all that it reads and writes")]
pub(super) fn watch(
    space: &Space,
    table: &Table,
    rows: &[Row],
    candidates: &[Candidates],
    slides: &[Slides],
    islands: &Islands,
    scratch: &mut Scratch,
    log: &mut Log,
) {
    let (Scratch { sensors, slots, pairs }, solution) = (scratch, &islands.solution);
    let path_of = |slot: u32| match table.row(rows, slot) {
        Some(row) if row.course != Course::Attached => row.path(solution),
        _ => space
            .config(slot)
            .carrier
            .and_then(|carrier| table.row(rows, carrier))
            .map_or(Path::STILL, |row| row.path(solution)),
    };
    sensors.clear();

    for slide in slides.iter().flat_map(|slides| &slides.list).filter(|slide| slide.may_cross) {
        // The solver has seen all that is along the path of a body that was too fast for a survey.
        let row = &rows[slide.row as usize];
        let body = || space.body_id(row.slot).into();
        let is_clear = row.is_long()
            && !solution.outcomes[row.outcome as usize].is_near_sensor
            && (row.flags.has(Flags::SENSED)
                || space.inside.targets(body()).all(|id| id.body().is_some()));
        slots.extend((!is_clear).then_some(row.slot));
    }
    let turned = solution.outcomes.iter().filter(|outcome| {
        outcome.gone.is_some() || (outcome.is_near_sensor && !outcome.has_only_slowed())
    });
    slots.extend(turned.map(|outcome| outcome.slot));
    slots.extend(space.attached.iter().filter_map(Id::slots).map(|[_, cargo]| cargo));
    for ends @ [body, _] in space.inside.iter() {
        match (Id::slots(ends), body.body()) {
            (Some(pair), _) if is_candidate(pair.both(|slot| table.row(rows, slot))) => {}
            (Some(pair), _) => pairs.push(pair),
            (_, Some(body)) if !space.state(body.0.slot).flags.has(Flags::ACTIVE) => {
                slots.push(body.0.slot)
            }
            _ => {}
        }
    }
    slots.sort_unstable();
    slots.dedup();
    slots.drain(..).for_each(|slot| sensors.watch_solids(space, slot, path_of(slot), log));

    pairs.extend(
        candidates.iter().flat_map(|part| &part.crossings).chain(&islands.strays.crossings),
    );
    sensors.watch_pairs(space, pairs, path_of, log);
}

/// Whether two bodies of which one has entered the other are sure to be among the candidates. That is so
/// if they touch, and nothing has changed what they are to each other since they were last watched.
#[inline(always)]
fn is_candidate(pair: [Option<&Row>; 2]) -> bool {
    let [Some(a), Some(b)] = pair else { return false };
    let is_unchanged = |row: &Row| row.flags.has(Flags::SENSED) && row.masks[0] != Groups::NONE;
    is_unchanged(a) && is_unchanged(b) && !a.is_long() && !b.is_long() && a.bounds.touches(b.bounds)
}
