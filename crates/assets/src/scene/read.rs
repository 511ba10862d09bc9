//! The outline of a scene file, and the values that all its parts share.

use std::collections::BTreeMap;

use jostle_collide::{BodyId, Filter, Fx, Vec2};

use super::expect::Expect;
use super::things::Things;
use super::{Scene, Ticks};
use crate::error::{AssetErrorKind, Result, quote, quote_some};
use crate::source::{Field, Record, Text};

const MOST_TICKS: u64 = 1_000_000;

pub(super) type Bodies = BTreeMap<String, BodyId>;

pub(super) fn scene(text: &Text, line: Option<usize>) -> Result<Scene> {
    if !text.content.trim_start().starts_with('{') {
        return Err(text.error_at(0, "this is not a scene, which is a JSON object"));
    }
    let root = Record::root(text)?;
    only(&root, &["about", "grid", "walls", "bodies", "ticks", "rays", "expect"])?;
    root.string("about")?;
    let mut things = Things::default();
    root.get("grid").map(|grid| things.add_grid(&grid.record()?)).transpose()?;
    for (wall, number) in root.list("walls", "").zip(0..) {
        things.add_wall(&wall?, number)?;
    }
    things.add_bodies(&root.list("bodies", "").collect::<Result<Vec<_>>>()?)?;

    let (mut ticks, mut count) = (Vec::new(), 0);
    for record in root.list("ticks", "") {
        let record = record?;
        ticks.push(read_ticks(&record, &things.bodies)?);
        count += ticks.last().map_or(0, |ticks| u64::from(ticks.repeat));
        if count > MOST_TICKS {
            return Err(record
                .error("this is past the limit of 1,000,000 ticks")
                .of_kind(AssetErrorKind::TooLarge));
        }
    }
    let rays = root.list("rays", "").map(|ray| {
        let ray = ray?;
        only(&ray, &["from", "to"])?;
        let [from, to] = ray.both(["from", "to"], point)?;
        accepted(&ray, things.world.ray(from, to, jostle_collide::Groups::NONE))?;
        Ok([from, to])
    });
    let rays = rays.collect::<Result<_>>()?;
    let expect =
        root.child("expect")?.map(|expect| Expect::read(&expect, &things.bodies)).transpose()?;
    Ok(Scene {
        file: text.path.clone(),
        line,
        bodies: things.world.bodies().collect(),
        ray_filter: Filter::new(!things.water_cells()),
        world: things.world,
        names: things.names,
        ticks,
        rays,
        expect: expect.unwrap_or_default(),
    })
}

fn read_ticks(record: &Record, bodies: &Bodies) -> Result<Ticks> {
    only(record, &["move", "unstick", "repeat"])?;
    let unstick = record.or(
        "unstick",
        |list| list.items()?.map(|name| body(bodies, &name.text()?, name)).collect(),
        vec![],
    )?;
    let moves = record.get("move").map(|moves| {
        let each = moves.entries()?.map(|field| {
            let delta = point(field)?;
            if delta.x.abs().max(delta.y.abs()) > Fx::px(32_768) {
                return Err(field.expected("a move within the limit of ±32,768 px"));
            }
            Ok((body(bodies, &field.name(), field)?, delta))
        });
        each.collect()
    });
    let moves = moves.transpose()?.or_else(|| record.get("unstick").is_none().then(Vec::new));
    Ok(Ticks { unstick, moves, repeat: record.or("repeat", Field::count, 1)? })
}

/// The body that is called `name` at `field`.
pub(super) fn body(bodies: &Bodies, name: &str, field: Field) -> Result<BodyId> {
    bodies
        .get(name)
        .copied()
        .ok_or_else(|| field.error(format!("no body is called {}", quote(name))))
}

/// Refuses any other key than these, and any that stands twice.
pub(super) fn only(record: &Record, keys: &[&str]) -> Result<()> {
    let mut seen = Vec::new();
    for field in record.fields() {
        let key = field.key_as_value();
        if !keys.contains(&field.key) {
            return Err(key.error(format!(
                "unknown key {}: the keys here are {}",
                quote(field.key),
                quote_some(keys)
            )));
        }
        if seen.contains(&field.key) {
            return Err(key.error(format!("{} stands twice", quote(field.key))));
        }
        seen.push(field.key);
    }
    Ok(())
}

/// What the collision world made of `record`, or its objection.
pub(super) fn accepted<T>(
    record: &Record,
    result: std::result::Result<T, jostle_collide::Error>,
) -> Result<T> {
    result.map_err(|error| record.error(error.to_string()))
}

pub(super) fn length(field: Field) -> Result<Fx> {
    Fx::try_from(field.number()?).map_err(|_| field.expected("within the limit of ±2,000,000 px"))
}

pub(super) fn lengths<const N: usize>(field: Field) -> Result<[Fx; N]> {
    let lengths: Vec<_> = field.items()?.take(N + 1).map(length).collect::<Result<_>>()?;
    lengths.try_into().map_err(|_| field.expected(&format!("a list of {N} numbers")))
}

pub(super) fn point(field: Field) -> Result<Vec2> {
    lengths(field).map(|[x, y]| Vec2 { x, y })
}

/// The value that goes with one of a few words.
pub(super) fn choice<T: Copy>(field: Field, choices: &[(&str, T)]) -> Result<T> {
    let word = field.text()?;
    let chosen = choices.iter().find(|(name, _)| *name == word).map(|&(_, value)| value);
    chosen.ok_or_else(|| {
        field.expected(&format!("one of {}", quote_some(choices.iter().map(|(name, _)| name))))
    })
}
