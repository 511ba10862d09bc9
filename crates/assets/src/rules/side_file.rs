//! The side file, `MAP.jostle.toml`: what an editor has no way to say.

use jostle_collide::{Fx, Groups, Rect, Shape, Vec2};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::Movement;
use crate::error::{AssetError, AssetErrorKind, Result, quote, quote_some};
use crate::map::{BlockRule, Depth, Model, Object, Properties, Property, TileRule};
use crate::source::{Field, Source, Text, limits, lowercase};

/// How long each frame of an animated tile shows, unless `frame_ms` says otherwise.
const FRAME_MS: u32 = 200;

pub(crate) struct SideFile<'t> {
    text: &'t Text,
    root: DeTable<'t>,
}

/// One key and its value.
#[derive(Clone, Copy)]
struct Entry<'a> {
    text: &'a Text,
    key: &'a str,
    key_offset: usize,
    value: &'a Spanned<DeValue<'a>>,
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

    pub(crate) fn apply(&self, map: &mut Model, source: &mut Source) -> Result<()> {
        for entry in entries(self.text, &self.root) {
            match &*entry.word() {
                "tileset" => {}
                "start" => map.start = Some(entry.point()?),
                "layers" => entry.table()?.try_for_each(|entry| layer(entry, map))?,
                "tiles" => entry.table()?.try_for_each(|entry| tile(entry, map, source))?,
                "objects" => entry.list()?.try_for_each(|entry| object(entry, map))?,
                _ => return Err(entry.unknown("tileset, start, layers, tiles and objects")),
            }
        }
        Ok(())
    }
}

fn layer(listed: Entry, map: &mut Model) -> Result<()> {
    let is_exact = map.layers.iter().any(|layer| layer.name == listed.key);
    let is_meant =
        |name: &str| if is_exact { name == listed.key } else { lowercase(name) == listed.word() };
    if !map.layers.iter().any(|layer| is_meant(&layer.name)) {
        let (name, names) = (quote(listed.key), quote_some(map.layers.iter().map(|l| &l.name)));
        return Err(listed.key_error(format!("the map has no layer {name}; it has {names}")));
    }
    let (mut role, mut blocks, mut bridge) = (None, None, None);
    for entry in listed.table()? {
        match &*entry.word() {
            "role" => role = Some(entry),
            "blocks" => blocks = Some(entry.movements()?),
            "bridge" => bridge = Some(entry.field().flag()?),
            _ => return Err(entry.unknown("role, blocks and bridge")),
        }
    }
    let mut named: Vec<_> = map.layers.iter_mut().filter(|l| is_meant(&l.name)).collect();
    for layer in &mut named {
        let Some(role) = role else { break };
        (layer.depth, layer.rule.listed) = match &*lowercase(role.string()?) {
            "background" | "decoration" => (Depth::UnderSprites, Some(Groups::NONE)),
            "obstacle" => (Depth::UnderSprites, Some(Movement::WALL)),
            "overlay" => (Depth::OverSprites, Some(Groups::NONE)),
            "hidden" => {
                layer.visible = false;
                continue;
            }
            _ => return Err(role.expected("background, obstacle, decoration, overlay or hidden")),
        };
        layer.has_role = true;
    }
    for layer in named {
        layer.bridges.listed = bridge.or(layer.bridges.listed);
        layer.rule.listed = blocks.or(layer.rule.listed);
        if layer.rule.listed.is_some_and(|groups| groups != Groups::NONE) {
            map.rule = BlockRule::SideFile;
        }
    }
    Ok(())
}

fn tile(listed: Entry, map: &mut Model, source: &mut Source) -> Result<()> {
    let end = |name| listed.tile(name, listed.key_offset, map);
    let (first, last) = match listed.key.split_once('-').filter(|_| !listed.key.contains(':')) {
        Some((first, last)) if !first.is_empty() => (end(first)?, end(last)?),
        _ => (end(listed.key)?, end(listed.key)?),
    };
    if first > last {
        return Err(listed.key_error("a range of tiles must begin with the lower one".into()));
    }
    let (mut blocks, mut hitbox, mut frames, mut frame_ms) = (None, None, Vec::new(), FRAME_MS);
    for entry in listed.table()? {
        match &*entry.word() {
            "blocks" => blocks = Some(entry.movements()?),
            "hitbox" => hitbox = Some(entry.boxes()?),
            "frame_ms" => frame_ms = entry.field().size()?,
            "frames" => {
                let name =
                    |frame: Entry<'_>| frame.string().unwrap_or(frame.field().raw).to_owned();
                let frame = |frame: Entry| frame.tile(&name(frame), frame.value.span().start, map);
                frames = entry.list()?.map(frame).collect::<Result<_>>()?;
            }
            _ => return Err(entry.unknown("blocks, hitbox, frames and frame_ms")),
        }
    }
    if blocks.is_none() && hitbox.is_none() && !frames.is_empty() {
        source.warn(format!(
            "animated tile {first} blocks, as any tile in the side file does: \
             give it `blocks = []` if it should not"
        ));
    }
    let blocks = blocks.unwrap_or(Movement::WALL);
    if blocks != Groups::NONE {
        map.rule = BlockRule::SideFile;
    }
    let parts = frames.len() + hitbox.as_ref().map_or(0, Vec::len) + 2;
    source.spend(u64::from(last - first + 1) * parts as u64 * limits::VALUE_BYTES)?;
    for number in first..=last {
        let tile = map.tiles.entry(number);
        tile.rule = TileRule::Listed(blocks);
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

fn object(listed: Entry, map: &mut Model) -> Result<()> {
    let (mut at, mut size, mut said) = (None, Vec2::ZERO, Object::new(Rect::default()));
    for entry in listed.table()? {
        match &*entry.word() {
            "name" => said.name = entry.string()?.into(),
            "class" => said.class = entry.string()?.into(),
            "at" => at = Some(entry.point()?),
            "size" => size = entry.sized(entry.point()?)?,
            "properties" => said.properties = entry.properties(0)?,
            _ => return Err(entry.unknown("name, class, at, size and properties")),
        }
    }
    let at = at.ok_or_else(|| listed.field().error("this object needs `at = [x, y]`"))?;
    let Object { bounds, shape, .. } = Object::new(Rect::at(at, size));
    map.objects.push(Object { bounds, shape, ..said });
    Ok(())
}

fn entries<'a>(text: &'a Text, table: &'a DeTable<'a>) -> impl Iterator<Item = Entry<'a>> {
    let entry = move |(key, value): (&'a Spanned<toml::de::DeString<'a>>, _)| Entry {
        text,
        key: key.get_ref(),
        key_offset: key.span().start,
        value,
    };
    // In the file's order, so that a later entry can make an exception to a range of tiles.
    let mut entries: Vec<_> = table.iter().map(entry).collect();
    entries.sort_by_key(|entry| entry.key_offset);
    entries.into_iter()
}

fn too_deep(text: &Text, offset: usize) -> AssetError {
    text.error_at(offset, limits::NESTED_TOO_DEEP).of_kind(AssetErrorKind::TooLarge)
}

impl<'a> Entry<'a> {
    /// The key in lower case, since the side file's words are read in any.
    fn word(self) -> String {
        lowercase(self.key)
    }

    /// The value as it is written, for reading a number or placing an error.
    fn field(self) -> Field<'a> {
        Field::word(self.text, self.key, self.text.content.get(self.value.span()).unwrap_or(""))
    }

    fn expected(self, what: &str) -> AssetError {
        self.field().expected(what)
    }

    fn key_error(self, cause: String) -> AssetError {
        self.text.error_at(self.key_offset, cause)
    }

    fn unknown(self, known: &str) -> AssetError {
        self.key_error(format!("unknown key {}; the keys here are {known}", quote(self.key)))
    }

    fn string(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    fn table(self) -> Result<impl Iterator<Item = Self>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(entries(self.text, table))
    }

    fn list(self) -> Result<impl Iterator<Item = Self>> {
        let list = self.value.get_ref().as_array().ok_or_else(|| self.expected("a list"))?;
        Ok(list.iter().map(move |value| Self { value, ..self }))
    }

    fn pixels<const N: usize>(self, form: &str) -> Result<[Fx; N]> {
        let numbers = self.list().map_err(|_| self.expected(form))?;
        let numbers: Vec<_> = numbers.map(|entry| entry.field().pixels()).collect::<Result<_>>()?;
        numbers.try_into().map_err(|_| self.expected(form))
    }

    fn point(self) -> Result<Vec2> {
        self.pixels("[x, y]").map(|[x, y]| Vec2 { x, y })
    }

    fn sized(self, size: Vec2) -> Result<Vec2> {
        let fits = size.x.min(size.y) > Fx::ZERO && size.x.max(size.y) <= Fx::px(16_384);
        fits.then_some(size).ok_or_else(|| self.expected("of a size above 0, up to 16,384 px"))
    }

    /// One box, or a list of them.
    fn boxes(self) -> Result<Vec<Shape>> {
        let one = |entry: Self| {
            let [x, y, w, h] = entry.pixels("[x, y, width, height]")?;
            Ok(Shape::Rect(Rect::at(Vec2 { x, y }, entry.sized(Vec2::new(w, h))?)))
        };
        match self.value.get_ref().get(0).is_some_and(|first| first.get_ref().is_array()) {
            true => self.list()?.map(one).collect(),
            false => Ok(vec![one(self)?]),
        }
    }

    fn movements(self) -> Result<Groups> {
        self.list()?.try_fold(Groups::NONE, |groups, entry| {
            let movement = Movement::from_name(&lowercase(entry.string()?));
            Ok(groups | movement.ok_or_else(|| entry.expected("walk, swim or fly"))?.group())
        })
    }

    /// The tile called `7`, or `dungeon:7` for the one of that number in the tileset `dungeon`.
    fn tile(self, name: &str, offset: usize, map: &Model) -> Result<u32> {
        let number = |text: &str| Field::word(self.text, "", text).as_int()?.try_into().ok();
        let tile = match name.rsplit_once(':') {
            None => number(name),
            Some((set, id)) => (map.tiles.sets.iter().filter(|known| known.name == set))
                .chain(
                    map.tiles.sets.iter().filter(|known| lowercase(&known.name) == lowercase(set)),
                )
                .find_map(|set| Some(set.first + number(id).filter(|&id: &u32| id < set.count)?)),
        };
        tile.filter(|&tile| map.tiles.has(tile)).ok_or_else(|| {
            let last = map.tiles.sets.last().map_or(0, |set| (set.first + set.count).max(1) - 1);
            let cause = format!("the map has no tile {}; its tiles are 0 to {last}", quote(name));
            self.text.error_at(offset, cause)
        })
    }

    fn properties(self, depth: usize) -> Result<Properties> {
        self.table()?.map(|entry| Ok((entry.key.into(), entry.property(depth + 1)?))).collect()
    }

    fn property(self, depth: usize) -> Result<Property> {
        Ok(match self.value.get_ref() {
            _ if depth > limits::NESTING => return Err(too_deep(self.text, self.key_offset)),
            DeValue::Boolean(flag) => Property::Flag(*flag),
            DeValue::String(text) => Property::Text(text.to_string()),
            DeValue::Table(_) => Property::Table(self.properties(depth)?),
            DeValue::Array(_) => {
                Property::List(self.list()?.map(|e| e.property(depth + 1)).collect::<Result<_>>()?)
            }
            DeValue::Integer(int) => Property::Int(
                i64::from_str_radix(int.as_str(), int.radix())
                    .map_err(|_| self.expected("a smaller number"))?,
            ),
            _ => Property::from_number(self.field().number()?),
        })
    }
}
