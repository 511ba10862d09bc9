//! The side file, `MAP.jostle.toml`: what an editor has no way to say.

mod entry;

use jostle_collide::{Groups, Rect, Vec2};
use toml::de::DeTable;

use self::entry::{Entry, entries, too_deep};
use crate::Movement;
use crate::error::{AssetError, Result, quote, quote_some};
use crate::map::{BlockRule, Depth, Model, Object, TileRule};
use crate::source::{Field, Source, Text, limits, lowercase};

/// How long each frame of an animated tile shows, unless `frame_ms` says otherwise.
const FRAME_MS: u32 = 200;

pub(crate) struct SideFile<'t> {
    text: &'t Text,
    root: DeTable<'t>,
}

/// A layer or a tile that the side file names and a map lacks. That is an error, unless another map
/// of the same world has it.
pub(crate) struct Lack {
    pub(crate) offset: usize,
    cause: String,
}

impl<'t> SideFile<'t> {
    pub(crate) fn parse(text: &'t Text) -> Result<Self> {
        let root = DeTable::parse(&text.content).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            match error.message() {
                cause if cause.contains("recurs") => too_deep(text, offset),
                cause => text.error_at(offset, format!("this is not valid TOML: {cause}")),
            }
        })?;
        Ok(Self { text, root: root.into_inner() })
    }

    /// The `tileset`, as it is written and as a path.
    pub(crate) fn tileset(&self) -> Result<Option<(Field<'_>, &str)>> {
        let entry = entries(self.text, &self.root).find(|entry| entry.word() == "tileset");
        entry.map(|entry| Ok((entry.field(), entry.string()?))).transpose()
    }

    /// Applies all that it says of this map, and gives what it names and the map lacks.
    pub(crate) fn apply(&self, map: &mut Model, source: &mut Source) -> Result<Vec<Lack>> {
        let mut lacks = Vec::new();
        for entry in entries(self.text, &self.root) {
            match &*entry.word() {
                "tileset" => {}
                "start" => start(entry, map, source)?,
                "layers" => entry.table()?.try_for_each(|entry| layer(entry, map, &mut lacks))?,
                "tiles" => entry.table()?.try_for_each(|it| tile(it, map, source, &mut lacks))?,
                "objects" => entry.list()?.try_for_each(|entry| object(entry, map, source))?,
                _ => return Err(entry.unknown("tileset, start, layers, tiles and objects")),
            }
        }
        Ok(lacks)
    }

    pub(crate) fn error(&self, lack: &Lack) -> AssetError {
        self.text.error_at(lack.offset, &lack.cause)
    }
}

/// Whether the `level` at this entry is the one that `map` is.
fn is_here(level: Entry, map: &Model, source: &mut Source) -> Result<bool> {
    source.spend(map.levels.len() as u64)?;
    Ok(level.level(&map.levels)? == map.level)
}

/// The start is `[x, y]`, or a table with `at` and `level`, or a list of such tables.
fn start(listed: Entry, map: &mut Model, source: &mut Source) -> Result<()> {
    let value = listed.value.get_ref();
    if value.get(0).is_some_and(|first| first.get_ref().is_table()) {
        return listed.list()?.try_for_each(|entry| start(entry, map, source));
    } else if !value.is_table() {
        map.start = Some(listed.point()?);
        return Ok(());
    }
    let (mut at, mut here) = (None, None);
    for entry in listed.table()? {
        match &*entry.word() {
            "at" => at = Some(entry.point()?),
            "level" => here = Some(is_here(entry, map, source)?),
            _ => return Err(entry.unknown("at and level")),
        }
    }
    let at = at.ok_or_else(|| listed.field().error("this start needs `at = [x, y]`"))?;
    if here.unwrap_or(!map.is_named_by_start) {
        (map.start, map.is_named_by_start) = (Some(at), here.is_some());
    }
    Ok(())
}

fn layer(listed: Entry, map: &mut Model, lacks: &mut Vec<Lack>) -> Result<()> {
    let is_exact = map.layers.iter().any(|layer| layer.name == listed.key);
    let is_meant =
        |name: &str| if is_exact { name == listed.key } else { lowercase(name) == listed.word() };
    if !map.layers.iter().any(|layer| is_meant(&layer.name)) {
        let (name, names) = (quote(listed.key), quote_some(map.layers.iter().map(|l| &l.name)));
        let cause = format!("the map has no layer {name}; it has {names}");
        lacks.push(Lack { offset: listed.key_offset, cause });
        return Ok(());
    }
    let (mut role, mut blocks, mut bridge, mut drift) = (None, None, None, None);
    for entry in listed.table()? {
        match &*entry.word() {
            "role" => role = Some(entry),
            "blocks" => blocks = Some(entry.movements()?),
            "bridge" => bridge = Some(entry.field().flag()?),
            "drift" => drift = Some(entry.drift()?),
            _ => return Err(entry.unknown("role, blocks, bridge and drift")),
        }
    }
    let mut named: Vec<_> = map.layers.iter_mut().filter(|l| is_meant(&l.name)).collect();
    for layer in &mut named {
        let Some(role) = role else { break };
        (layer.depth, layer.rule.listed) = match &*lowercase(role.string()?) {
            "background" | "decoration" => (Depth::UnderSprites, Some(Groups::NONE)),
            "obstacle" => (Depth::UnderSprites, Some(Movement::WALL)),
            "overlay" => (Depth::OverSprites, Some(Groups::NONE)),
            "sorted" => (Depth::Sorted, layer.rule.listed),
            "hidden" => {
                layer.visible = false;
                continue;
            }
            _ => {
                let roles = "background, obstacle, decoration, overlay, sorted or hidden";
                return Err(role.expected(roles));
            }
        };
        layer.has_role = true;
    }
    for layer in named {
        layer.bridges.listed = bridge.or(layer.bridges.listed);
        layer.drift = drift.unwrap_or(layer.drift);
        layer.rule.listed = blocks.or(layer.rule.listed);
        if layer.rule.listed.is_some_and(|groups| groups != Groups::NONE) {
            map.rule = BlockRule::SideFile;
        }
    }
    Ok(())
}

fn tile(listed: Entry, map: &mut Model, source: &mut Source, lacks: &mut Vec<Lack>) -> Result<()> {
    let (first, last) = match listed.key.split_once('-').filter(|_| !listed.key.contains(':')) {
        Some((first, last)) if !first.is_empty() => (first, last),
        _ => (listed.key, listed.key),
    };
    let (first, last) = match [first, last].map(|name| listed.tile(name, listed.key_offset, map)) {
        [Ok(first), Ok(last)] => (first, last),
        [Err(lack), _] | [_, Err(lack)] => {
            lacks.push(lack);
            return Ok(());
        }
    };
    if first > last {
        return Err(listed.key_error("a range of tiles must begin with the lower one".into()));
    }
    let (mut blocks, mut hitbox, mut drift) = (None, None, None);
    let (mut frames, mut frame_ms) = (Vec::new(), FRAME_MS);
    for entry in listed.table()? {
        match &*entry.word() {
            "blocks" => blocks = Some(entry.movements()?),
            "hitbox" => hitbox = Some(entry.boxes()?),
            "drift" => drift = Some(entry.drift()?),
            "frame_ms" => frame_ms = entry.field().size()?,
            "frames" => {
                for frame in entry.list()? {
                    let name = frame.string().unwrap_or(frame.field().raw);
                    match frame.tile(name, frame.value.span().start, map) {
                        Ok(tile) => frames.push(tile),
                        Err(lack) => lacks.push(lack),
                    }
                }
            }
            _ => return Err(entry.unknown("blocks, hitbox, drift, frames and frame_ms")),
        }
    }
    // A conveyor is there to be walked on, so a drift leaves what the tile blocks as it is.
    let is_listed = blocks.is_some() || hitbox.is_some() || drift.is_none();
    if is_listed && blocks.is_none() && hitbox.is_none() && !frames.is_empty() {
        source.warn(format!(
            "animated tile {first} blocks, as any tile in the side file does: \
             give it `blocks = []` if it should not"
        ));
    }
    let blocks = blocks.unwrap_or(Movement::WALL);
    if is_listed && blocks != Groups::NONE {
        map.rule = BlockRule::SideFile;
    }
    let parts = frames.len() + hitbox.as_ref().map_or(0, Vec::len) + 2;
    source.spend(u64::from(last - first + 1) * parts as u64 * limits::VALUE_BYTES)?;
    for number in first..=last {
        let tile = map.tiles.entry(number);
        tile.drift = drift.or(tile.drift);
        if is_listed {
            tile.rule = TileRule::Listed(blocks);
        }
        if let Some(hitbox) = &hitbox {
            tile.hitbox.clone_from(hitbox);
        }
        if !frames.is_empty() {
            tile.frames.clear();
            frames.iter().for_each(|&frame| tile.add_frame(frame, frame_ms));
        }
    }
    Ok(())
}

fn object(listed: Entry, map: &mut Model, source: &mut Source) -> Result<()> {
    let mut here = true;
    let (mut at, mut size, mut said) = (None, Vec2::ZERO, Object::new(Rect::default()));
    for entry in listed.table()? {
        match &*entry.word() {
            "name" => said.name = entry.string()?.into(),
            "class" => said.class = entry.string()?.into(),
            "at" => at = Some(entry.point()?),
            "size" => size = entry.sized(entry.point()?)?,
            "properties" => said.properties = entry.properties(0)?,
            "level" => here = is_here(entry, map, source)?,
            _ => return Err(entry.unknown("name, class, level, at, size and properties")),
        }
    }
    let at = at.ok_or_else(|| listed.field().error("this object needs `at = [x, y]`"))?;
    let Object { bounds, shape, .. } = Object::new(Rect::at(at, size));
    map.objects.extend(here.then_some(Object { bounds, shape, ..said }));
    Ok(())
}
