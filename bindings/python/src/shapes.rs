//! Shapes, from options and back.

use jostle_collide::{Circle, Hitbox, Mask, Shape, Vec2};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::cells::Cells;
use crate::check::{Options, Value};
use crate::errors::OrRaise;
use crate::results::{point, rect};

pub(crate) const HITBOX: &[&str] = &["box", "circle"];
pub(crate) const SHAPE: &[&str] = &["box", "circle", "polygon", "chain", "mask"];

pub(crate) fn hitbox(options: &Options) -> PyResult<Hitbox> {
    let (key, value) = one_of(options, HITBOX)?;
    read_hitbox(key, &value)
}

pub(crate) fn shape(options: &Options) -> PyResult<Shape> {
    let (key, value) = one_of(options, SHAPE)?;
    let points = || {
        value.sequence("a list of points")?.map(|point| point?.vector()).collect::<PyResult<_>>()
    };
    Ok(match key {
        "polygon" => Shape::Polygon(points()?),
        "chain" => Shape::Chain(points()?),
        "mask" => mask(&Options::dict(&value, &[&["at", "rows"]])?)?,
        _ => read_hitbox(key, &value)?.into(),
    })
}

fn one_of<'a, 'py>(
    options: &'a Options<'_, 'py>,
    keys: &[&'static str],
) -> PyResult<(&'static str, Value<'a, 'py>)> {
    let mut given = keys.iter().filter_map(|&key| Some((key, options.get(key)?)));
    let has = match (given.next(), given.next()) {
        (Some(only), None) => return Ok(only),
        (Some((first, _)), Some((second, _))) => format!("{first} and {second}"),
        (None, _) => "none".into(),
    };
    Err(options.error(format!("needs exactly one of {}, but has {has}", keys.join(", "))))
}

fn read_hitbox(key: &str, value: &Value) -> PyResult<Hitbox> {
    match key {
        "box" => value.rect().map(Hitbox::from),
        _ => value.lengths().map(|[x, y, radius]| Circle::new(x, y, radius).into()),
    }
}

fn mask(options: &Options) -> PyResult<Shape> {
    let rows = options.get("rows").ok_or_else(|| options.error("needs rows"))?;
    let Cells { columns, rows, kinds, .. } = Cells::from_rows(&rows, ".#")?;
    let mask = Mask::from_fn(columns, rows, |x, y| kinds[(y * columns + x) as usize] != 0);
    Ok(Shape::Mask { at: options.or("at", Value::vector, Vec2::ZERO)?, mask: mask.or_raise()? })
}

/// The options that give this shape, moved by `offset`.
pub(crate) fn to_dict<'py>(
    py: Python<'py>,
    shape: &Shape,
    offset: Vec2,
) -> PyResult<Bound<'py, PyDict>> {
    let (dict, moved) = (PyDict::new(py), |at: &Vec2| point(*at + offset));
    match shape {
        Shape::Rect(area) => dict.set_item("box", rect(area.translate(offset)))?,
        Shape::Circle(Circle { center, radius }) => {
            let (x, y) = moved(center);
            dict.set_item("circle", (x, y, radius.to_f64()))?;
        }
        Shape::Polygon(points) => {
            dict.set_item("polygon", Vec::from_iter(points.iter().map(moved)))?
        }
        Shape::Chain(points) => dict.set_item("chain", Vec::from_iter(points.iter().map(moved)))?,
        Shape::Mask { at, mask } => {
            let sign = |x, y| if mask.get(x as i32, y as i32) { '#' } else { '.' };
            let row = |y| String::from_iter((0..mask.width()).map(|x| sign(x, y)));
            let inner = PyDict::new(py);
            inner.set_item("at", moved(at))?;
            inner.set_item("rows", Vec::from_iter((0..mask.height()).map(row)))?;
            dict.set_item("mask", inner)?;
        }
        _ => unreachable!("the module is built with its own version of the crate"),
    }
    Ok(dict)
}
