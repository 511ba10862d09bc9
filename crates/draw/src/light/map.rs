//! How much light falls on each pixel of a canvas.

use super::bits::Bits;
use crate::area::{Area, Pixel};
use crate::blit::STRIP;
use crate::{Color, Image};

/// The lowest bit of each channel in a sum of light.
const CHANNELS: u64 = 0x0001_0001_0001_0001;
/// So many lights fit in a channel, on top of one more.
const MOST_LIGHTS: u32 = 255;
/// The bits after the point in an index of [`falloff`].
const BITS: u32 = 40;

/// A light, in pixels of a canvas. As with a circle, its centre is the top left corner of a pixel.
pub(super) struct Disc {
    pub(super) center: Pixel,
    pub(super) radius: i32,
    color: Color,
    /// The part of the square round it that shows. Never empty.
    pub(super) area: Area,
}

impl Disc {
    pub(super) fn new(center: Pixel, radius: i32, color: Color, clip: Area) -> Option<Self> {
        let area = Area::new(center, [0, 0]).grow(radius).within(clip);
        (!area.is_empty()).then_some(Self { center, radius, color, area })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LightMap {
    /// Each pixel has 16 bits for each channel of a colour, so one addition adds them all.
    /// It is empty until a frame's first light.
    sums: Vec<u64>,
    /// How many lights were added since the sums were last cut down to white.
    count: u32,
    /// The last light's colour and its [`falloff`]. Many lights in a row are often alike.
    falloff: Option<(Color, Box<[u64; 256]>)>,
}

impl LightMap {
    pub(crate) fn clear(&mut self) {
        self.sums.clear();
        self.count = 0;
    }

    /// Adds a light to the pixels that are `lit`, or to all. The rows and columns of `lit` are
    /// counted from the light's centre.
    pub(super) fn add(&mut self, size: [i32; 2], disc: &Disc, lit: Option<&Bits>) {
        self.make_room(size);
        let Disc { center: [x, y], radius, color, area } = *disc;
        let (cached, table) = self.falloff.get_or_insert_with(|| (color, Box::new(falloff(color))));
        if *cached != color {
            (*cached, **table) = (color, falloff(color));
        }
        // Lengths are doubled, so that the middle of a pixel is a whole number.
        let square = (2 * i64::from(radius)).pow(2);
        let unit = (256 << BITS) / square;
        for row in area.top - y..area.bottom - y {
            let rise = (2 * i64::from(row) + 1).pow(2);
            let half = (((square - rise) as u32).isqrt() as i32 + 1) / 2;
            let (left, right) = ((area.left - x).max(-half), (area.right - x).min(half));
            let sums = &mut self.sums[(y + row) as usize * size[0] as usize..];
            let mut shine = |from: i32, to: i32| {
                let run = 2 * i64::from(from) + 1;
                let sums = &mut sums[(x + from) as usize..(x + to) as usize];
                add_row(sums, table, [(run * run + rise) * unit, (4 * run + 4) * unit, 8 * unit]);
            };
            match lit {
                Some(lit) => lit.runs(row, left, right, shine),
                None if left < right => shine(left, right),
                None => {}
            }
        }
    }

    /// Multiplies the part `clip` of `image` by its light, and forgets all lights.
    pub(super) fn apply(&mut self, image: &mut Image, clip: Area, ambient: Color) {
        if !clip.is_empty() {
            self.sums.resize(image.pixels().len(), 0);
            let ambient: [u8; 4] = bytemuck::cast(Color::BLACK.toward(ambient));
            let ambient: [u16; 4 * STRIP] = std::array::from_fn(|i| ambient[i % 4].into());
            let width = image.width() as usize;
            for (row, y) in image.rows_mut(clip).zip(clip.rows()) {
                let sums = &self.sums[y * width..][clip.columns()];
                for (pixels, sums) in row.chunks_mut(STRIP).zip(sums.chunks(STRIP)) {
                    multiply(
                        bytemuck::cast_slice_mut(pixels),
                        bytemuck::cast_slice(sums),
                        &ambient,
                    );
                }
            }
        }
        self.clear();
    }

    fn make_room(&mut self, [width, height]: [i32; 2]) {
        self.sums.resize(width as usize * height as usize, 0);
        if self.count == MOST_LIGHTS {
            let channels = bytemuck::cast_slice_mut::<_, u16>(&mut self.sums);
            channels.iter_mut().for_each(|channel| *channel = 255.min(*channel));
            self.count = 0;
        }
        self.count += 1;
    }
}

/// A colour, dimmed by its alpha, as a sum of light.
fn spread(color: Color) -> u64 {
    let Color { r, g, b, .. } = Color::BLACK.toward(color);
    bytemuck::cast([r, g, b, 0].map(u16::from))
}

/// The light at each of 256 steps of `s`, the squared share of the radius. It is (1 - s)², which is
/// smooth at the middle and at the edge.
fn falloff(color: Color) -> [u64; 256] {
    let (color, mut table, mut step) = (spread(color), [0; 256], 0);
    while step < 256 {
        let left = 256 - step as u64;
        table[step] = (color * ((left * left) >> 8)) >> 8 & (255 * CHANNELS);
        step += 1;
    }
    table
}

/// The index into `falloff` is quadratic along a row, so it follows from two running differences.
#[inline(always)]
fn add_row(sums: &mut [u64], falloff: &[u64; 256], [mut index, mut step, bend]: [i64; 3]) {
    let mut x = 0;
    while x < sums.len() {
        sums[x] += falloff[(index >> BITS) as u8 as usize];
        (index, step, x) = (index + step, step + bend, x + 1);
    }
}

/// Multiplies channels by their light, which fills what `ambient` lacks of white. Were the two added,
/// the strongest channel would be cut off first, and a warm light would turn green.
fn multiply(channels: &mut [u8], sums: &[u16], ambient: &[u16]) {
    let (sums, ambient, mut i) = (&sums[..channels.len()], &ambient[..channels.len()], 0);
    while i < channels.len() {
        let light = if sums[i] < 255 { sums[i] } else { 255 };
        let level = ambient[i] + ((light * (256 - ambient[i])) >> 8);
        // This divides by 255, to the nearest.
        let product = channels[i] as u16 * level + 128;
        channels[i] = ((product + (product >> 8)) >> 8) as u8;
        i += 1;
    }
}
