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
    /// It is empty until the first light.
    sums: Vec<u64>,
    /// How many lights were added since the sums were last cut down to white. With none, all are 0.
    count: u32,
    /// The last light's colour and its [`falloff`]. Many lights in a row are often alike.
    falloff: Option<(Color, Box<[u64; 256]>)>,
}

impl LightMap {
    pub(crate) fn clear(&mut self) {
        if std::mem::take(&mut self.count) > 0 {
            bytemuck::fill_zeroes(&mut self.sums);
        }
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
            let strip: [u16; 4 * STRIP] = std::array::from_fn(|i| ambient[i % 4].into());
            let multiplier = cfg!(target_family = "wasm").then(|| Multiplier::new(ambient));
            let width = image.width() as usize;
            for (row, y) in image.rows_mut(clip).zip(clip.rows()) {
                let sums = &self.sums[y * width..][clip.columns()];
                if let Some(multiplier) = &multiplier {
                    multiplier.row(row, sums);
                    continue;
                }
                for (pixels, sums) in row.chunks_mut(STRIP).zip(sums.chunks(STRIP)) {
                    multiply(bytemuck::cast_slice_mut(pixels), bytemuck::cast_slice(sums), &strip);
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

/// How bright a channel is, out of 255. Its light fills what `ambient` lacks of white. Were the two
/// added, the strongest channel would be cut off first, and a warm light would turn green.
#[inline(always)]
fn level(sum: u16, ambient: u16) -> u16 {
    let light = if sum < 255 { sum } else { 255 };
    ambient + ((light * (256 - ambient)) >> 8)
}

/// `level` / 255 of a channel, to the nearest.
#[inline(always)]
fn scale(channel: u8, level: u16) -> u8 {
    let product = channel as u16 * level + 128;
    ((product + (product >> 8)) >> 8) as u8
}

/// Multiplies channels by their [`level`], in a loop that the compiler turns into vector code.
fn multiply(channels: &mut [u8], sums: &[u16], ambient: &[u16]) {
    let (sums, ambient, mut i) = (&sums[..channels.len()], &ambient[..channels.len()], 0);
    while i < channels.len() {
        channels[i] = scale(channels[i], level(sums[i], ambient[i]));
        i += 1;
    }
}

/// Does what [`multiply`] does, a pixel at a time, for a browser build, which has no vector code.
struct Multiplier {
    ambient: [u8; 4],
    /// What each value of red, green and blue becomes where no light falls, in its place in a pixel.
    dark: [[u32; 256]; 3],
}

impl Multiplier {
    fn new(ambient: [u8; 4]) -> Self {
        let mut dark = [[0; 256]; 3];
        for (channel, table) in dark.iter_mut().enumerate() {
            for (value, entry) in (0..=255).zip(table) {
                *entry = u32::from(scale(value, ambient[channel].into())) << (8 * channel);
            }
        }
        Self { ambient, dark }
    }

    #[inline(never)]
    fn row(&self, pixels: &mut [Color], sums: &[u64]) {
        let Self { ambient: [red, green, blue, _], ref dark } = *self;
        let (sums, mut x) = (&sums[..pixels.len()], 0);
        while x < pixels.len() {
            let (Color { r, g, b, a }, sum) = (pixels[x], sums[x]);
            let rgb = if sum == 0 {
                dark[0][r as usize] | dark[1][g as usize] | dark[2][b as usize]
            } else {
                scale(r, level(sum as u16, red as u16)) as u32
                    | (scale(g, level((sum >> 16) as u16, green as u16)) as u32) << 8
                    | (scale(b, level((sum >> 32) as u16, blue as u16)) as u32) << 16
            };
            pixels[x] = Color::from_bits(rgb | (a as u32) << 24);
            x += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_browser_lights_each_pixel_as_a_desktop_does() {
        let pixels: Vec<_> = (0..=255).map(|n: u8| Color::rgba(n, !n, n ^ 0x5a, n / 2)).collect();
        for (dark, shift) in (0..=255).step_by(15).flat_map(|dark| (0..300).map(move |n| (dark, n)))
        {
            let ambient = [dark, 255 - dark, dark / 2, 255];
            let sum = |x: u16| bytemuck::cast([x * (shift % 3), shift, x / 2 * shift, 0]);
            let sums: Vec<u64> = (0..256).map(sum).collect();
            let strip: Vec<_> = (0..1024).map(|i| u16::from(ambient[i % 4])).collect();
            let [mut desktop, mut browser] = [pixels.clone(), pixels.clone()];
            multiply(bytemuck::cast_slice_mut(&mut desktop), bytemuck::cast_slice(&sums), &strip);
            Multiplier::new(ambient).row(&mut browser, &sums);
            assert!(desktop == browser, "{ambient:?}, {shift}");
        }
    }
}
