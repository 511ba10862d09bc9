//! Which tiles, layers and objects have a drift: conveyors, streams and wind.

use jostle_collide::{Fx, Vec2};

use crate::error::quote;
use crate::map::placement::flipped;
use crate::map::{Layer, MapCell, Model, Properties, Property, is_one_of, words};
use crate::source::{Source, parse_number};

/// The fastest drift on each axis, in pixels a tick.
const FASTEST: Fx = Fx::px(256);
pub(super) const DRIFT_FORM: &str = "an x and a y of up to 256 px a tick, such as [0.5, 0]";

pub(super) fn within_limit(drift: Vec2) -> Option<Vec2> {
    (drift.x.abs().max(drift.y.abs()) <= FASTEST).then_some(drift)
}

/// Reads the drifts that properties give, where the side file gives none.
pub(super) fn find(map: &mut Model, source: &mut Source) {
    let mut read = |properties: &Properties, owner: &dyn Fn() -> String| {
        let drift = stated(properties)?.and_then(within_limit);
        if drift.is_none() {
            source.warn(format!("the drift of {} is not used: it must be {DRIFT_FORM}", owner()));
        }
        drift
    };
    for (number, tile) in &mut map.tiles.known {
        tile.drift = tile.drift.or_else(|| read(&tile.properties, &|| format!("tile {number}")));
    }
    for layer in map.layers.iter_mut().filter(|layer| layer.drift == Vec2::ZERO) {
        let drift = read(&layer.properties, &|| format!("layer {}", quote(&layer.name)));
        layer.drift = drift.unwrap_or_default();
    }
    for object in map.objects.iter_mut().filter(|object| object.shape.is_some()) {
        let [x, y] = object.position().floor();
        let own = read(&object.properties, &|| format!("the object at {x}, {y}"));
        let of_layer = object.layer.map(|layer| map.layers[layer].drift);
        object.drift = own.or(of_layer).unwrap_or_default();
    }
}

/// What `drift`, or `drift_x` and `drift_y`, say: `None` if they are not there, and `Some(None)` if
/// they make no sense. An LDtk tile has no properties, so a line of its custom data counts too.
fn stated(properties: &Properties) -> Option<Option<Vec2>> {
    let mut drift = None;
    for (name, value) in properties.iter() {
        let mut words = words(name);
        let so_far = drift.unwrap_or(Some(Vec2::ZERO));
        drift = Some(match (words.next(), words.next(), words.next(), value) {
            (Some("data"), None, _, Property::Text(data)) => {
                let mut lines = data.lines().filter_map(|line| line.split_once(['=', ':']));
                match lines.find(|(key, _)| is_one_of(key.trim(), &["drift"])) {
                    Some((_, text)) => from_text(text),
                    None => continue,
                }
            }
            (Some(first), second, None, _) if is_one_of(first, &["drift"]) => match second {
                None => pair(value),
                Some("x" | "X") => so_far.zip(value.as_number()).map(|(at, x)| Vec2 { x, ..at }),
                Some("y" | "Y") => so_far.zip(value.as_number()).map(|(at, y)| Vec2 { y, ..at }),
                Some(_) => continue,
            },
            _ => continue,
        });
    }
    drift
}

fn pair(value: &Property) -> Option<Vec2> {
    match value {
        Property::Text(text) => from_text(text),
        Property::List(list) if list.len() == 2 => {
            Some(Vec2::new(list[0].as_number()?, list[1].as_number()?))
        }
        // Tiled leaves out a member of a class that has its default value.
        Property::Table(table) => {
            let axis = |name| table.get(name).map_or(Some(Fx::ZERO), Property::as_number);
            Some(Vec2::new(axis("x")?, axis("y")?))
        }
        _ => None,
    }
}

/// Reads `0.5, 0`, with or without brackets or the comma.
fn from_text(text: &str) -> Option<Vec2> {
    let parts = text.split(|letter: char| letter.is_whitespace() || ",[]()".contains(letter));
    let mut numbers = parts.filter(|part| !part.is_empty());
    let mut next = || Fx::try_from(parse_number(numbers.next()?)?).ok();
    let drift = Vec2::new(next()?, next()?);
    numbers.next().is_none().then_some(drift)
}

impl Model {
    /// The drift of `cell` on `layer`: its tile's, which flips and turns with it, or else the layer's.
    pub(crate) fn drift(&self, layer: &Layer, cell: MapCell) -> Vec2 {
        let Some(tile) = cell.tile().filter(|_| !layer.rule.paint_only) else { return Vec2::ZERO };
        let Some(own) = self.tiles.known.get(&tile).and_then(|tile| tile.drift) else {
            return layer.drift;
        };
        let ([x, y], flip) = (flipped([own.x, own.y], cell.flip()), cell.flip());
        Vec2::new(if flip.x { -x } else { x }, if flip.y { -y } else { y })
    }
}
