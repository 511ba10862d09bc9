//! Bodies, walls, tiles, grids and filters, from their options.

use std::collections::BTreeMap;

use jostle_collide::{Body, Filter, Fx, Grid, Groups, Response, Tile, Vec2, Wall};
use jostle_collide_common::bulk;
use pyo3::prelude::*;

use crate::cells::Cells;
use crate::check::{Keys, Name, Options, Value, argument};
use crate::errors::OrRaise;
use crate::groups::GroupNames;
use crate::shapes::{self, HITBOX, SHAPE};

const HOLDER: &[&str] = &["data", "name"];
const SURFACE: &[&str] = &["group", "sensor", "one_way"];
const FLOOR: &[&str] = &["carries", "drift"];
const RESPONDS: &[&str] = &["group", "response", "against", "moves"];
const MOVES: &[&str] = &["velocity", "mass", "nudge", "soft", "queues", "unstoppable", "events"];

pub(crate) const BODY: Keys = &[HITBOX, RESPONDS, MOVES, FLOOR, HOLDER];
pub(crate) const WALL: Keys = &[SHAPE, SURFACE, HOLDER];
pub(crate) const TILE: Keys = &[SHAPE, &["shapes"], SURFACE, FLOOR];
pub(crate) const GRID: Keys =
    &[&["tile", "at", "rows", "cells", "columns", "solid", "tiles"], HOLDER];
pub(crate) const FILTER: &[&str] = &["group", "ignore", "bodies", "solids", "sensors", "without"];

const MOST_DRIFT: Fx = Fx::px(32_768);
/// The tile numbers of `#` and `~`.
const ROCK: u16 = 1;
const WATER: u16 = 2;

/// The value that a new thing holds.
pub(crate) fn data(options: &Options) -> PyResult<Option<Py<PyAny>>> {
    options.or("name", |name| name.text().map(drop), ())?;
    Ok(options.get("data").or_else(|| options.get("name")).map(|value| value.any.unbind()))
}

pub(crate) fn body(options: &Options, names: &mut GroupNames) -> PyResult<Body> {
    let mut body = Body::new(shapes::hitbox(options)?)
        .groups(options.or("group", |group| names.add(group), Groups::DEFAULT)?)
        .response(options.or("response", Value::response, Response::Slide)?);
    let ways = [("walk", false), ("swim", true), ("fly", true)];
    if options.or("moves", |moves| moves.choice(&ways), false)? {
        body = body.against(names.add_one("water")?, Response::Ignore);
    }
    for (key, any) in options.or("against", Value::entries, Vec::new())? {
        let key = argument("a key of against", &key);
        let response = Value { name: Name::Key(&Name::Argument("against"), key.text()?), any };
        body = body.against(names.add(&key)?, response.response()?);
    }
    body = body
        .velocity(options.or("velocity", Value::vector, Vec2::ZERO)?)
        .mass(options.or("mass", Value::mass, 0)?)
        .nudge(options.or("nudge", Value::pixels, Fx::ZERO)?)
        .soft(options.or("soft", Value::pixels, Fx::ZERO)?)
        .carries(options.or("carries", |carries| names.riders(carries), Groups::NONE)?)
        .drift(options.or("drift", Value::vector, Vec2::ZERO)?);
    if options.or("queues", Value::flag, false)? {
        body = body.queues();
    }
    if options.or("unstoppable", Value::flag, false)? {
        body = body.unstoppable();
    }
    Ok(if options.or("events", Value::flag, true)? { body } else { body.without_events() })
}

pub(crate) fn wall(options: &Options, names: &mut GroupNames) -> PyResult<Wall> {
    let wall = Wall::new(shapes::shape(options)?)
        .groups(options.or("group", |group| names.add(group), Groups::DEFAULT)?)
        .one_way(options.or("one_way", direction, Vec2::ZERO)?);
    Ok(if options.or("sensor", Value::flag, false)? { wall.sensor() } else { wall })
}

fn direction(value: &Value) -> PyResult<Vec2> {
    let normal = Some(value.vector()?).filter(|&normal| normal != Vec2::ZERO);
    normal.ok_or_else(|| value.out_of_range("a direction"))
}

/// What a tile number stands for.
pub(crate) struct Kind {
    pub(crate) tile: Tile,
    pub(crate) drift: Vec2,
    pub(crate) riders: Groups,
}

pub(crate) fn kind(options: &Options, names: &mut GroupNames) -> PyResult<Kind> {
    let mut parts = Vec::new();
    if SHAPE.iter().any(|key| options.has(key)) {
        parts.push(shapes::shape(options)?);
    }
    if let Some(list) = options.get("shapes") {
        for part in list.sequence("a list of shapes")? {
            parts.push(shapes::shape(&Options::dict(&part?, &[SHAPE])?)?);
        }
    }
    let mut tile = match (parts.is_empty(), options.has("shapes") || options.has("drift")) {
        (false, _) => Tile::shapes(parts),
        (true, true) => Tile::empty(),
        (true, false) => Tile::full(),
    };
    if let Some(group) = options.get("group") {
        tile = tile.groups(names.add(&group)?);
    }
    tile = tile.one_way(options.or("one_way", direction, Vec2::ZERO)?);
    if options.or("sensor", Value::flag, false)? {
        tile = tile.sensor();
    }
    let all = if options.has("drift") { Groups::ALL } else { Groups::NONE };
    let riders = options.or("carries", |carries| names.riders(carries), all)?;
    Ok(Kind { tile, drift: options.or("drift", drift, Vec2::ZERO)?, riders })
}

/// A tile's drift is set after its shapes, so it is checked here, before either changes.
fn drift(value: &Value) -> PyResult<Vec2> {
    let drift = Some(value.vector()?).filter(|by| by.x.abs().max(by.y.abs()) <= MOST_DRIFT);
    drift.ok_or_else(|| value.out_of_range(format_args!("within ±{MOST_DRIFT}")))
}

/// Where a tile number gets its meaning from. Later ones replace earlier ones.
enum Meaning<'py> {
    Solid,
    Water,
    Options(Bound<'py, PyAny>),
}

pub(crate) fn grid(options: &Options, names: &mut GroupNames) -> PyResult<Grid> {
    let cells = match (options.get("rows"), options.get("cells"), options.get("columns")) {
        (Some(rows), None, None) => Cells::from_rows(&rows, ".#~")?,
        (None, Some(list), Some(columns)) => Cells::from_list(&list, &columns)?,
        _ => return Err(options.error("needs either rows, or cells and columns")),
    };
    let size = |tile: &Value| match tile.any.len() {
        Ok(_) => tile.vector(),
        Err(_) => tile.pixels().map(|side| Vec2::new(side, side)),
    };
    let size = options.or("tile", size, Vec2::px(16, 16))?;
    let grid = Grid::new(cells.columns, cells.rows, size).or_raise()?;
    let mut grid = grid.at(options.or("at", Value::vector, Vec2::ZERO)?);
    bulk::fill(&mut grid, cells.columns, cells.kinds.iter().copied()).or_raise()?;
    for (number, meaning) in meanings(options, &cells)? {
        let tile = match meaning {
            Meaning::Solid => Tile::full(),
            Meaning::Water => Tile::full().groups(names.add_one("water")?),
            Meaning::Options(any) => {
                let name = Name::Index(&Name::Argument("tiles"), number.into());
                let Kind { tile, drift, riders } =
                    kind(&Options::dict(&Value { name, any }, TILE)?, names)?;
                grid.set_tile_drift(number, drift, riders).or_raise()?;
                tile
            }
        };
        grid.set_tile(number, tile).or_raise()?;
    }
    Ok(grid)
}

fn meanings<'py>(
    options: &Options<'_, 'py>,
    cells: &Cells,
) -> PyResult<BTreeMap<u16, Meaning<'py>>> {
    let mut meanings = BTreeMap::new();
    if cells.has_signs {
        meanings.insert(ROCK, Meaning::Solid);
        meanings.extend(cells.kinds.contains(&WATER).then_some((WATER, Meaning::Water)));
    } else if !options.has("solid") && !options.has("tiles") {
        return Err(
            options.error("needs solid or tiles, which say what blocks in a grid of numbers")
        );
    }
    if let Some(solid) = options.get("solid") {
        for number in solid.collection("a list of tile numbers")? {
            meanings.insert(number?.kind()?, Meaning::Solid);
        }
    }
    for (key, tile) in options.or("tiles", Value::entries, Vec::new())? {
        meanings.insert(argument("a key of tiles", &key).kind()?, Meaning::Options(tile));
    }
    Ok(meanings)
}

pub(crate) fn filter(options: &Options, names: &GroupNames) -> PyResult<Filter> {
    let wanted = options.or("group", |group| names.find(group), Groups::ALL)?;
    let mut filter =
        Filter::new(wanted & !options.or("ignore", |group| names.find(group), Groups::NONE)?);
    if !options.or("bodies", Value::flag, true)? {
        filter = filter.without_bodies();
    }
    if !options.or("solids", Value::flag, true)? {
        filter = filter.without_solids();
    }
    if options.or("sensors", Value::flag, false)? {
        filter = filter.with_sensors();
    }
    options.or("without", |body| Ok(filter.except(body.body()?)), filter)
}
