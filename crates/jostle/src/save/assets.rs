//! Lending a game's assets to the values that are being saved or loaded.

use jostle_draw::saved::{Lent, listed_index};
use serde::Serialize;
use serde_json::Value;

use super::json::to_json;

/// Runs `action`, in which serde saves each map, sheet, sprite, font and sound file as a reference
/// to one in `assets`, and loads it from there. It is for a format or a storage of your own:
/// [`Tick::save_with`](crate::Tick::save_with) and [`load_with`](crate::Tick::load_with) call it.
///
/// `assets` is any serde value that holds them, such as a struct. A map is known by its own name, and
/// the others by the field that holds them.
///
/// ```
/// # use jostle::*;
/// let map = Map::read("hall.tmx", [("hall.tmx", "<map width='4' height='4' tilewidth='8' tileheight='8'/>")])?;
/// let text = serde_json::to_string(&Level::<()>::new(&map))?;
/// let level: Level = with_assets(&map, || serde_json::from_str(&text))?;
/// assert_eq!(level.map().name(), "hall");
/// # Ok::<(), Error>(())
/// ```
pub fn with_assets<R>(assets: &(impl Serialize + ?Sized), action: impl FnOnce() -> R) -> R {
    let (json, mut lent) = Lent::list(|| to_json(assets));
    // If `assets` cannot be written, they get no names, and whatever needs one says so.
    json.iter().for_each(|json| name_all(json, "", &mut lent));
    lent.lend(action)
}

/// Names each asset in `json` for the fields and indices that lead to it.
fn name_all(json: &Value, path: &str, lent: &mut Lent) {
    let dot = if path.is_empty() { "" } else { "." };
    match json {
        Value::String(text) => listed_index(text).into_iter().for_each(|at| lent.name(at, path)),
        Value::Array(items) => (items.iter().enumerate())
            .for_each(|(index, item)| name_all(item, &format!("{path}{dot}{index}"), lent)),
        Value::Object(fields) => (fields.iter())
            .for_each(|(key, field)| name_all(field, &format!("{path}{dot}{key}"), lent)),
        _ => {}
    }
}
