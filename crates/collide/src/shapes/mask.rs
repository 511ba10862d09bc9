use alloc::vec::Vec;

use crate::{Error, Vec2, limits};

/// Which pixels of a picture are solid.
///
/// ```
/// use jostle_collide::Mask;
///
/// let wedge = Mask::from_fn(4, 4, |x, y| x <= y)?;
/// assert!(!wedge.overlaps(&wedge, [2, -2]));
/// assert!(wedge.overlaps(&wedge.flip_x(), [-1, 0]));
/// # Ok::<(), jostle_collide::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "crate::saved::SavedMask"))]
pub struct Mask {
    width: u32,
    height: u32,
    /// Each row starts a new word. The leftmost pixel is the lowest bit, and spare bits are 0.
    bits: Vec<u32>,
}

impl Mask {
    /// A mask whose pixel `(x, y)` is solid where `solid` says so.
    pub fn from_fn(
        width: u32,
        height: u32,
        solid: impl FnMut(u32, u32) -> bool,
    ) -> Result<Self, Error> {
        limits::cells(width, height, Vec2::px(1, 1))?;
        let size = Vec2::px(width as i32, height as i32);
        limits::size("the mask's width", size.x)?;
        limits::size("the mask's height", size.y)?;
        Ok(Self::fill(width, height, solid))
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Whether a pixel is solid. Those outside the mask are not.
    pub fn get(&self, x: i32, y: i32) -> bool {
        self.run(x.into(), y.into()) & 1 == 1
    }

    /// The mask mirrored from left to right.
    pub fn flip_x(&self) -> Self {
        Self::fill(self.width, self.height, |x, y| self.get((self.width - 1 - x) as i32, y as i32))
    }

    /// The mask mirrored from top to bottom.
    pub fn flip_y(&self) -> Self {
        Self::fill(self.width, self.height, |x, y| self.get(x as i32, (self.height - 1 - y) as i32))
    }

    /// Whether the two share a solid pixel, with the top left of `other` at `offset` from this one's.
    pub fn overlaps(&self, other: &Self, offset: [i32; 2]) -> bool {
        let [dx, dy] = offset.map(i64::from);
        let shared =
            |at: i64, own: u32, theirs: u32| at.max(0)..(at + i64::from(theirs)).min(own.into());
        shared(dy, self.height, other.height).any(|y| {
            let mut starts = shared(dx, self.width, other.width).step_by(32);
            starts.any(|x| self.run(x, y) & other.run(x - dx, y - dy) != 0)
        })
    }

    fn fill(width: u32, height: u32, mut solid: impl FnMut(u32, u32) -> bool) -> Self {
        let starts = (0..height).flat_map(|y| (0..width).step_by(32).map(move |x| (x, y)));
        let word = |(start, y): (u32, u32)| {
            (start..width.min(start + 32)).map(|x| u32::from(solid(x, y)) << (x % 32)).sum()
        };
        Self { width, height, bits: starts.map(word).collect() }
    }

    /// Gives the 32 pixels from `(x, y)` rightward, as bits. All are 0 if `(x, y)` is outside the mask.
    fn run(&self, x: i64, y: i64) -> u32 {
        if !(0..self.width.into()).contains(&x) || !(0..self.height.into()).contains(&y) {
            return 0;
        }
        let words = self.width.div_ceil(32) as usize;
        let row = &self.bits[y as usize * words..][..words];
        let word = |index| u64::from(row.get(index).copied().unwrap_or(0));
        let first = x as usize / 32;
        ((word(first) | word(first + 1) << 32) >> (x % 32)) as u32
    }
}
