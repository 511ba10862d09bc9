//! The grid, the walls and the bodies of a scene.

use std::collections::BTreeSet;

use jostle_collide::{
    Body, Circle, Fx, Grid, Groups, Hitbox, Mask, Rect, Response, Shape, Tile, Vec2, Wall, World,
};

use super::read::{Bodies, accepted, choice, length, lengths, only, point};
use crate::error::{AssetErrorKind, Result, quote, quote_some};
use crate::source::{Field, Record, limits};

/// The kinds of tile.
const ROCK: u16 = 1;
pub(super) const WATER: u16 = 2;

const RESPONSES: [(&str, Response); 6] = [
    ("slide", Response::Slide),
    ("stop", Response::Stop),
    ("bounce", Response::Bounce),
    ("cross", Response::Cross),
    ("vanish", Response::Vanish),
    ("ignore", Response::Ignore),
];

#[derive(Clone, PartialEq)]
enum Group {
    Unnamed,
    WaterCells,
    Named(String),
}

#[derive(Default)]
pub(super) struct Things {
    pub(super) world: World<usize>,
    pub(super) names: Vec<String>,
    pub(super) bodies: Bodies,
    taken: BTreeSet<String>,
    /// What each bit stands for.
    groups: Vec<Group>,
}

impl Things {
    pub(super) fn add_grid(&mut self, record: &Record) -> Result<()> {
        only(record, &["tile", "at", "rows"])?;
        let rows = rows(record, ".#~")?;
        let tile = record.or("tile", length, Fx::px(16))?;
        let columns = rows.iter().map(String::len).max().unwrap_or(0);
        let grid = accepted(
            record,
            Grid::new(columns.max(1) as u32, rows.len().max(1) as u32, Vec2::new(tile, tile)),
        )?;
        let mut grid =
            grid.at(record.or("at", point, Vec2::ZERO)?).tag(self.name(record, "grid".into())?);
        for (kind, sign, group) in [(ROCK, '#', Group::Unnamed), (WATER, '~', Group::WaterCells)] {
            let cells = rows.iter().zip(0..).flat_map(|(signs, row)| {
                signs.match_indices(sign).map(move |(column, _)| (column, row))
            });
            let mut cells = cells.peekable();
            if cells.peek().is_some() {
                accepted(
                    record,
                    grid.set_tile(kind, Tile::full().groups(self.group(record, group)?)),
                )?;
            }
            cells.try_for_each(|(column, row)| {
                accepted(record, grid.set_cell(column as i32, row, kind))
            })?;
        }
        accepted(record, self.world.add_grid(grid)).map(drop)
    }

    pub(super) fn add_wall(&mut self, record: &Record, number: usize) -> Result<()> {
        only(
            record,
            &["name", "box", "circle", "polygon", "chain", "mask", "group", "sensor", "one_way"],
        )?;
        let field = one_shape(record, &["box", "circle", "polygon", "chain", "mask"])?;
        let points = || field.items()?.map(point).collect::<Result<_>>();
        let shape = match field.key {
            "polygon" => Shape::Polygon(points()?),
            "chain" => Shape::Chain(points()?),
            "mask" => mask(&field.record()?)?,
            _ => hitbox(field)?.into(),
        };
        let name = record.or("name", Field::text, format!("wall{number}").into())?;
        let mut wall =
            Wall::new(shape).groups(self.group_of(record)?).tag(self.name(record, name.into())?);
        if record.or("sensor", Field::flag, false)? {
            wall = wall.sensor();
        }
        if let Some(field) = record.get("one_way") {
            let normal = Some(point(field)?).filter(|&normal| normal != Vec2::ZERO);
            wall = wall.one_way(normal.ok_or_else(|| field.expected("a direction"))?);
        }
        accepted(record, self.world.add_wall(wall)).map(drop)
    }

    pub(super) fn add_bodies(&mut self, records: &[Record]) -> Result<()> {
        // A body may name a group whose first member comes after it.
        let groups =
            records.iter().map(|record| self.group_of(record)).collect::<Result<Vec<_>>>()?;
        records.iter().zip(groups).try_for_each(|(record, groups)| self.add_body(record, groups))
    }

    fn add_body(&mut self, record: &Record, groups: Groups) -> Result<()> {
        let options = [
            "response",
            "group",
            "against",
            "moves",
            "nudge",
            "soft",
            "queues",
            "mass",
            "unstoppable",
            "carries",
            "drift",
        ];
        only(record, &[&["name", "box", "circle"], &options[..]].concat())?;
        let mut body = Body::new(hitbox(one_shape(record, &["box", "circle"])?)?)
            .groups(groups)
            .response(record.or("response", |field| choice(field, &RESPONSES), Response::Slide)?)
            .nudge(record.or("nudge", length, Fx::ZERO)?)
            .soft(record.or("soft", length, Fx::ZERO)?)
            .mass(record.or("mass", Field::size, 0)?);
        if record.or("queues", Field::flag, false)? {
            body = body.queues();
        }
        if record.or("unstoppable", Field::flag, false)? {
            body = body.unstoppable();
        }
        if record.or("carries", Field::flag, false)? {
            body = body.carries(Groups::ALL);
        }
        body = body.drift(record.or("drift", point, Vec2::ZERO)?);
        if !record.or(
            "moves",
            |field| choice(field, &[("walk", true), ("swim", false), ("fly", false)]),
            true,
        )? {
            body = body.against(self.named("water"), Response::Ignore);
        }
        for field in record.get("against").map(Field::entries).transpose()?.into_iter().flatten() {
            body = body.against(self.named(&field.name()), choice(field, &RESPONSES)?);
        }
        let name = record.need("name")?.text()?.into_owned();
        let tag = self.name(record, name.clone())?;
        self.bodies.insert(name, accepted(record, self.world.add_body(body.tag(tag)))?);
        Ok(())
    }

    pub(super) fn water_cells(&self) -> Groups {
        self.bit(&Group::WaterCells)
    }

    /// The groups that a name stands for. The `~` cells are water too.
    fn named(&self, name: &str) -> Groups {
        self.bit(&Group::Named(name.into()))
            | if name == "water" { self.water_cells() } else { Groups::NONE }
    }

    fn bit(&self, group: &Group) -> Groups {
        self.groups
            .iter()
            .position(|known| known == group)
            .map_or(Groups::NONE, |bit| Groups::bit(bit as u32))
    }

    fn group_of(&mut self, record: &Record) -> Result<Groups> {
        self.group(
            record,
            record.or("group", |name| Ok(Group::Named(name.text()?.into())), Group::Unnamed)?,
        )
    }

    fn group(&mut self, record: &Record, group: Group) -> Result<Groups> {
        if !self.groups.contains(&group) {
            if self.groups.len() == 32 {
                return Err(record
                    .error("this is past the limit of 32 groups")
                    .of_kind(AssetErrorKind::TooLarge));
            }
            self.groups.push(group.clone());
        }
        Ok(self.bit(&group))
    }

    /// Takes a name, and gives the tag for it.
    fn name(&mut self, record: &Record, name: String) -> Result<usize> {
        if !self.taken.insert(name.clone()) {
            return Err(record.error(format!("the name {} is used twice", quote(&name))));
        }
        self.names.push(name);
        Ok(self.names.len() - 1)
    }
}

fn one_shape<'t>(record: &Record<'t>, keys: &[&str]) -> Result<Field<'t>> {
    match keys.iter().filter_map(|key| record.get(key)).collect::<Vec<_>>()[..] {
        [field] => Ok(field),
        _ => Err(record.error(format!("this needs exactly one of {}", quote_some(keys)))),
    }
}

fn hitbox(field: Field) -> Result<Hitbox> {
    match field.key {
        "box" => lengths(field).map(|[x, y, w, h]| Rect { x, y, w, h }.into()),
        _ => lengths(field).map(|[x, y, radius]| Circle::new(x, y, radius).into()),
    }
}

fn mask(record: &Record) -> Result<Shape> {
    only(record, &["at", "rows"])?;
    let rows = rows(record, ".#")?;
    let width = rows.iter().map(String::len).max().unwrap_or(0);
    let is_solid = |x: u32, y: u32| rows[y as usize].as_bytes().get(x as usize) == Some(&b'#');
    let mask = accepted(record, Mask::from_fn(width as u32, rows.len() as u32, is_solid))?;
    Ok(Shape::Mask { at: record.or("at", point, Vec2::ZERO)?, mask })
}

/// Rows of these signs. One that is shorter than others is free where it ends.
fn rows(record: &Record, signs: &str) -> Result<Vec<String>> {
    let read = |field: Field| {
        let row = field.text()?;
        match row.chars().find(|&sign| !signs.contains(sign)) {
            Some(sign) => {
                Err(field.error(format!("{sign:?} is not one of the signs {}", quote(signs))))
            }
            None => Ok(row.into_owned()),
        }
    };
    let rows: Vec<String> =
        record.or("rows", |rows| rows.items()?.map(read).collect(), Vec::new())?;
    let size = [rows.iter().map(String::len).max().unwrap_or(0), rows.len()];
    limits::check_cells(record.path(), size[0] as u64 * size[1] as u64)?;
    Ok(rows)
}
