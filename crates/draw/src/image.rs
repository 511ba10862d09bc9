use std::fmt;

use serde::Serialize;

use crate::area::Area;
use crate::{Color, DrawError, deserialize_checked};

/// Plain pixels, row by row from the top left.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Image {
    width: u32,
    height: u32,
    pixels: Vec<Color>,
}

deserialize_checked!(
    Image { width: u32, height: u32, pixels: Vec<Color> },
    u64::from(width) * u64::from(height) == pixels.len() as u64,
    "an image has more or fewer pixels than its size"
);

impl Image {
    /// A clear image.
    pub fn new(width: u32, height: u32) -> Self {
        Self::filled(width, height, Color::CLEAR)
    }

    /// An image of one colour.
    pub fn filled(width: u32, height: u32, color: Color) -> Self {
        let count = (width as usize).saturating_mul(height as usize);
        Self { width, height, pixels: vec![color; count] }
    }

    /// An image whose pixel at each `(x, y)` is what `paint` returns.
    pub fn from_fn(width: u32, height: u32, mut paint: impl FnMut(u32, u32) -> Color) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let mut image = Self::new(width, height);
        for (pixel, (x, y)) in image.pixels.iter_mut().zip(places) {
            *pixel = paint(x, y);
        }
        image
    }

    /// An image from four bytes a pixel: red, green, blue, alpha.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self, DrawError> {
        if u128::from(width) * u128::from(height) * 4 != bytes.len() as u128 {
            return Err(DrawError::WrongLength { width, height, bytes: bytes.len() });
        }
        let mut image = Self::new(width, height);
        bytemuck::cast_slice_mut(&mut image.pixels).copy_from_slice(bytes);
        Ok(image)
    }

    /// The width in pixels.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Every pixel.
    #[inline]
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// Every pixel, to change.
    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [Color] {
        &mut self.pixels
    }

    /// Every pixel as four bytes: red, green, blue, alpha.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// One pixel, or `None` outside the image.
    #[inline]
    pub fn get(&self, x: u32, y: u32) -> Option<Color> {
        self.index(x, y).map(|index| self.pixels[index])
    }

    /// Replaces one pixel. Outside the image, nothing happens.
    #[inline]
    pub fn set(&mut self, x: u32, y: u32, color: Color) {
        if let Some(index) = self.index(x, y) {
            self.pixels[index] = color;
        }
    }

    /// A copy of one part. What lies outside the image comes out clear.
    pub fn crop(&self, x: u32, y: u32, width: u32, height: u32) -> Self {
        Self::from_fn(width, height, |dx, dy| {
            self.get(x.saturating_add(dx), y.saturating_add(dy)).unwrap_or_default()
        })
    }

    /// Cuts the image into cells, row by row. A strip too narrow for a cell is left out.
    pub(crate) fn cells(&self, cell_width: u32, cell_height: u32) -> Result<Vec<Self>, DrawError> {
        let Self { width, height, .. } = *self;
        if !(1..=width).contains(&cell_width) || !(1..=height).contains(&cell_height) {
            return Err(DrawError::NoCells { width, height, cell_width, cell_height });
        }
        let cell = |x, y| self.crop(x * cell_width, y * cell_height, cell_width, cell_height);
        let row = |y| (0..width / cell_width).map(move |x| cell(x, y));
        Ok((0..height / cell_height).flat_map(row).collect())
    }

    #[inline]
    pub(crate) fn size(&self) -> [i32; 2] {
        let fit = |side: u32| side.try_into().unwrap_or(i32::MAX);
        [fit(self.width), fit(self.height)]
    }

    /// The rows of an area, which must lie inside the image and not be empty.
    #[inline]
    pub(crate) fn rows_mut(&mut self, area: Area) -> impl Iterator<Item = &mut [Color]> {
        let width = self.width as usize;
        area.rows().scan(&mut self.pixels[area.top as usize * width..], move |rest, _| {
            let (row, below) = std::mem::take(rest).split_at_mut(width);
            *rest = below;
            Some(&mut row[area.columns()])
        })
    }

    #[inline]
    fn index(&self, x: u32, y: u32) -> Option<usize> {
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}×{})", self.width, self.height)
    }
}
