//! How a row of colours is laid on what is already there.

use serde::{Deserialize, Serialize};

use crate::Color;

/// How what is drawn combines with what lies below it.
///
/// Alpha says how strongly each acts. `Add` and `Multiply` leave the opacity below as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Blend {
    /// Covers it.
    #[default]
    Normal,
    /// Brightens it: for fire, sparks and glows. Black changes nothing.
    Add,
    /// Darkens it: for shadows, stains and tinted glass. White changes nothing.
    Multiply,
}

impl Blend {
    /// This blend, or `other` if this is the normal one.
    #[inline]
    pub(crate) fn or(self, other: Self) -> Self {
        if self == Self::Normal { other } else { self }
    }

    /// Lays colours of any alpha on a row that is no longer than they are.
    pub(crate) fn row(self, target: &mut [Color], source: &[Color]) {
        let source = &source[..target.len()];
        macro_rules! each_pixel {
            ($combine:expr) => {{
                let mut x = 0;
                while x < target.len() {
                    target[x] = $combine(target[x], source[x]);
                    x += 1;
                }
            }};
        }
        match self {
            // Over an opaque picture, which a screen is, there is no branch and no division.
            Self::Normal if is_opaque(target) => each_pixel!(Color::toward),
            Self::Normal => each_pixel!(|below, above: Color| above.over(below)),
            Self::Add => each_pixel!(add),
            Self::Multiply => each_pixel!(multiply),
        }
    }
}

#[inline(always)]
fn is_opaque(row: &[Color]) -> bool {
    let (mut all, mut x) = (255, 0);
    while x < row.len() {
        (all, x) = (all & row[x].a, x + 1);
    }
    all == 255
}

#[inline(always)]
fn add(below: Color, above: Color) -> Color {
    // All channels are added at once. The top bit of each is kept out, so nothing carries over.
    const TOP: u32 = 0x8080_8080;
    let (below, above) = (below.bits(), Color::CLEAR.toward(above).bits());
    let low = (below & !TOP) + (above & !TOP);
    let is_over = (below & above | (below | above) & low) & TOP;
    Color::from_bits(low ^ (below ^ above) & TOP | ((is_over >> 7) * 255))
}

#[inline(always)]
fn multiply(below: Color, above: Color) -> Color {
    below.multiply(Color::WHITE.toward(above))
}
