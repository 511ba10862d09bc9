//! A project's list of levels, and where each lies.

use std::sync::Arc;

use jostle_collide::{Fx, Vec2};

use crate::error::Result;
use crate::map::Place;
use crate::source::{Field, Record, Source, limits};

pub(super) struct Project<'t> {
    /// The levels of one world after another.
    pub(super) levels: Vec<Listed<'t>>,
    pub(super) names: Arc<[String]>,
    pub(super) default_grid: u32,
}

pub(super) struct Listed<'t> {
    pub(super) field: Field<'t>,
    /// The index of its world, and that world's `worldLayout`.
    world: i32,
    layout: Option<Field<'t>>,
}

impl<'t> Project<'t> {
    pub(super) fn read(source: &mut Source, root: &Record<'t>) -> Result<Self> {
        let (mut levels, mut names) = (Vec::new(), Vec::new());
        // A project with only one world holds that world's keys itself.
        let worlds = std::iter::once(Ok(root.clone())).chain(root.list("worlds", ""));
        for (record, world) in worlds.zip(0..) {
            let record = record?;
            let layout = record.get("worldLayout");
            for field in record.get("levels").map(Field::items).transpose()?.into_iter().flatten() {
                source.spend(limits::VALUE_BYTES)?;
                names.push(field.record()?.string("identifier")?);
                levels.push(Listed { field, world, layout });
            }
        }
        let default_grid = root.or("defaultGridSize", Field::size, 16)?;
        Ok(Self { levels, names: names.into(), default_grid })
    }

    /// Each level's place, and the field that names it. A linear layout gives its levels no
    /// positions, so they are laid edge to edge, in their order.
    pub(super) fn places(&self) -> Result<Vec<(Place, Field<'t>)>> {
        let mut places = Vec::new();
        for world in self.levels.chunk_by(|a, b| a.world == b.world) {
            let mut next = Vec2::ZERO;
            for listed in world {
                let level = listed.field.record()?;
                let layout = listed.layout.map(Field::text).transpose()?.unwrap_or_default();
                let size = level.point(["pxWid", "pxHei"])?;
                let (origin, step) = match &*layout {
                    "LinearVertical" => (next, Vec2::new(0, size.y)),
                    _ if layout == "LinearHorizontal" || level.get("worldX").is_none() => {
                        (next, Vec2::new(size.x, 0))
                    }
                    _ => (level.point(["worldX", "worldY"])?, Vec2::ZERO),
                };
                if origin.x.abs().max(origin.y.abs()) > Fx::px(limits::REACH) {
                    return Err(level.error("this level lies past the limit of ±1,000,000 px"));
                }
                next += step;
                let depth = level.or("worldDepth", |depth| depth.int(-9_999..=9_999), 0)? as i32;
                let place = Place { origin, plane: [listed.world, depth] };
                places.push((place, level.get("identifier").unwrap_or(listed.field)));
            }
        }
        Ok(places)
    }
}
