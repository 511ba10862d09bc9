//! The values of flags, from their text.

use jostle::{Movement, Vec2};

/// Reads a size such as `16x24`.
pub(crate) fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |side: &str| side.parse().ok().filter(|&side| side > 0);
    let size = text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some([side(w)?, side(h)?]));
    size.ok_or("expected a width and a height above 0, such as 32x24")
}

/// Reads a point such as `112,96`.
pub(crate) fn place(text: &str) -> Result<Vec2, String> {
    let numbers = text.split_once(',').and_then(|(x, y)| {
        let [x, y] = [x, y].map(|number| number.trim().parse::<f64>().ok());
        Some([x?, y?])
    });
    let numbers = numbers.ok_or("write two numbers with a comma between them, such as 112,96")?;
    Vec2::try_from(numbers).map_err(|error| error.to_string())
}

/// Reads `walk`, `swim` or `fly`.
pub(crate) fn hero(name: &str) -> Result<Movement, String> {
    Movement::from_name(name).ok_or_else(|| "the heroes are walk, swim and fly".to_owned())
}
