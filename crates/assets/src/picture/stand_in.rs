//! Numbered tiles, for a map whose tileset was not found.

use jostle_draw::{Color, Image};

/// Digits of 3×5 pixels. Each octal digit is one row.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];

/// Paints a tile with its number, on a colour of its own.
pub(crate) fn stand_in(image: &mut Image, tile: u32) {
    let [r, g, b, _] = (tile + 1).wrapping_mul(0x9E37_79B1).to_be_bytes().map(|c| 48 + c / 2);
    let (ground, edge) = (Color::rgb(r, g, b), Color::rgb(r - 32, g - 32, b - 32));
    let (width, height) = (image.width(), image.height());
    let digits = tile.to_string().into_bytes();
    let text_width = 4 * digits.len() as u32 - 1;
    let zoom = (width / (text_width + 4)).min(height / 10).max(1);
    let left = width.saturating_sub(text_width * zoom) / 2;
    let top = height.saturating_sub(5 * zoom) / 2;
    let inked = |x: u32, y: u32| {
        let (x, y) = (x.checked_sub(left)? / zoom, y.checked_sub(top)? / zoom);
        let rows = DIGITS[usize::from(digits.get(x as usize / 4)? - b'0')];
        Some(rows >> (3 * 4u32.checked_sub(y)? + 2u32.checked_sub(x % 4)?) & 1 == 1)
    };
    *image = Image::from_fn(width, height, |x, y| match inked(x, y) {
        Some(true) => Color::WHITE,
        _ if x + 1 == width || y + 1 == height => edge,
        _ => ground,
    });
}
