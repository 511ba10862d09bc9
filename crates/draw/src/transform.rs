//! Draws a sprite at any angle and scale.
//!
//! Each pixel of the canvas shows the sprite's pixel that lies under its middle. So nothing is
//! blurred, and no hole opens. All of it is done in whole numbers, which every CPU agrees on.

use std::hint::select_unpredictable;

use jostle_collide::{Angle, Fx, Vec2};

use crate::area::{Area, Pixel};
use crate::blit::{STRIP, paint};
use crate::runs::Cover;
use crate::sprite::Picture;
use crate::style::Style;
use crate::{Color, Flip, Image};

/// The bits after the point in a position on the sprite.
const BITS: u32 = 32;
/// The bits after the point in a sine or a cosine.
const SINE_BITS: u32 = 24;
/// The bits after the point in an `Fx`.
const FX_BITS: u32 = 8;
/// How far from its pivot a sprite can show, in pixels. It keeps all products within 64 bits.
const REACH: i32 = 1 << 20;

/// A stretch and then a rotation, about a pivot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transform {
    pub(crate) angle: Angle,
    pub(crate) factors: [Fx; 2],
    /// From the top left of the picture, once that is flipped and scaled by its style.
    pub(crate) pivot: Vec2,
    /// It is called through a pointer, so that the linker drops it from a game that turns nothing.
    pub(crate) blit: fn(&mut Image, Area, &Picture, Pixel, Style, &Self),
}

impl Transform {
    pub(crate) const NONE: Self =
        Self { angle: Angle::ZERO, factors: [Fx::ONE; 2], pivot: Vec2::ZERO, blit };
}

/// One coordinate on the sprite, as it changes across the canvas.
#[derive(Clone, Copy)]
struct Axis {
    at: i64,
    /// The change from one pixel of the canvas to the next on its right.
    right: i64,
    /// The change from one pixel of the canvas to the next below it.
    down: i64,
    /// The sprite lies from 0 to just under this.
    end: i64,
}

impl Axis {
    fn mirrored(self) -> Self {
        Self { at: self.end - 1 - self.at, right: -self.right, down: -self.down, ..self }
    }

    /// How many steps to the right lead onto the sprite. `None` if they lead away from it.
    #[inline(always)]
    fn steps_to_enter(&self) -> Option<u64> {
        let (way, step) = match self.at {
            at if at < 0 => (-at, self.right),
            at if at >= self.end => (at + 1 - self.end, -self.right),
            _ => return Some(0),
        };
        (step > 0).then(|| (way as u64).div_ceil(step as u64))
    }
}

/// Draws `picture`, whose top left would be at `at` without the transform.
fn blit(
    target: &mut Image,
    clip: Area,
    picture: &Picture,
    at: Pixel,
    style: Style,
    transform: &Transform,
) {
    let Some((area, [mut u, mut v])) = project(&picture.image, clip, at, style, transform) else {
        return;
    };
    let is_masked = picture.cover != Cover::Translucent
        && Style { flip: Flip::NONE, scale: 1, ..style } == Style::PLAIN;
    let mut strip = [Color::CLEAR; STRIP];
    for row in target.rows_mut(area) {
        if let (Some(for_u), Some(for_v)) = (u.steps_to_enter(), v.steps_to_enter())
            && for_u.max(for_v) < row.len() as u64
        {
            let skip = for_u.max(for_v) as usize;
            let mut walk = Walk {
                source: &picture.image,
                at: [u.at + skip as i64 * u.right, v.at + skip as i64 * v.right],
                step: [u.right, v.right],
            };
            if is_masked {
                walk.copy::<true>(&mut row[skip..]);
            } else {
                for below in row[skip..].chunks_mut(STRIP) {
                    let count = walk.copy::<false>(&mut strip[..below.len()]);
                    paint(&mut below[..count], &mut strip[..count], picture.cover, style);
                    if count < STRIP {
                        break;
                    }
                }
            }
        }
        u.at += u.down;
        v.at += v.down;
    }
}

/// The part of `clip` in which the sprite may show, and the sprite's x and y at its top left.
fn project(
    source: &Image,
    clip: Area,
    at: Pixel,
    style: Style,
    &Transform { angle, factors, pivot, .. }: &Transform,
) -> Option<(Area, [Axis; 2])> {
    let scale = i64::from(style.scale);
    if scale == 0 || factors[0] == Fx::ZERO || factors[1] == Fx::ZERO {
        return None;
    }
    let wide = |value: Fx| i64::from(value.raw());
    let unit = Vec2::from_angle(angle, Fx::from_raw(1 << SINE_BITS));
    let (cos, sin) = (wide(unit.x), wide(unit.y));
    let (size, pivot) = (style.stretch(source.size()), [pivot.x, pivot.y]);
    // The directions on the canvas of the picture's two axes.
    let directions = [[cos, sin], [-sin, cos]];
    // The pivot on the canvas, in steps of an `Fx`.
    let origin = |k: usize| (i64::from(at[k]) << FX_BITS) + wide(pivot[k]);

    let extent = |k: usize| {
        let (mut low, mut high) = (0, 0);
        for axis in 0..2 {
            let reach = |edge: Fx| wide((edge - pivot[axis]) * factors[axis]) * directions[axis][k];
            let (first, last) = (reach(Fx::ZERO), reach(Fx::px(size[axis])));
            (low, high) = (low + first.min(last), high + first.max(last));
        }
        let pixel = |way: i64, more: i64| {
            let way = (way >> SINE_BITS).min(wide(Fx::px(REACH))).max(wide(Fx::px(-REACH)));
            (((origin(k) + way) >> FX_BITS) + more).min(i32::MAX.into()).max(0) as i32
        };
        (pixel(low, 0), pixel(high, 1))
    };
    let ((left, right), (top, bottom)) = (extent(0), extent(1));
    let area = Area { left, top, right, bottom }.within(clip);
    if area.is_empty() {
        return None;
    }

    // From the pivot to the middle of the area's first pixel.
    let way = |k: usize, start: i32| (i64::from(start) << FX_BITS) + wide(Fx::HALF) - origin(k);
    let (x, y) = (way(0, area.left), way(1, area.top));
    let times = |step: i64, way: i64| step * (way >> FX_BITS) + ((step * (way & 255)) >> FX_BITS);
    let axis = |k: usize, is_mirrored: bool| {
        let step = |part: i64| (part << (BITS + FX_BITS - SINE_BITS)) / (wide(factors[k]) * scale);
        let (right, down) = (step(directions[k][0]), step(directions[k][1]));
        let at = (wide(pivot[k]) << (BITS - FX_BITS)) / scale + times(right, x) + times(down, y);
        let length = source.size()[k ^ usize::from(style.flip.diagonal)];
        let axis = Axis { at, right, down, end: i64::from(length.min(REACH)) << BITS };
        if is_mirrored { axis.mirrored() } else { axis }
    };
    let (u, v) = (axis(0, style.flip.x), axis(1, style.flip.y));
    Some((area, if style.flip.diagonal { [v, u] } else { [u, v] }))
}

/// The line across a sprite that one row of the canvas shows.
struct Walk<'a> {
    source: &'a Image,
    at: [i64; 2],
    step: [i64; 2],
}

impl Walk<'_> {
    /// Copies pixels until `target` is full or the sprite ends, and says how many steps that took.
    /// With `MASKED`, the clear ones are left out.
    #[inline(never)]
    fn copy<const MASKED: bool>(&mut self, target: &mut [Color]) -> usize {
        let source: &[u32] = bytemuck::cast_slice(self.source.pixels());
        let target: &mut [u32] = bytemuck::cast_slice_mut(target);
        let width = self.source.width() as usize;
        let ends = [(width as u64) << BITS, u64::from(self.source.height()) << BITS];
        let ([mut u, mut v], [step_u, step_v], mut count) = (self.at, self.step, 0);
        // A negative position becomes a huge one.
        while count < target.len() && (u as u64) < ends[0] && (v as u64) < ends[1] {
            let above = source[(v >> BITS) as usize * width + (u >> BITS) as usize];
            target[count] = select_unpredictable(MASKED && above == 0, target[count], above);
            (u, v, count) = (u + step_u, v + step_v, count + 1);
        }
        self.at = [u, v];
        count
    }
}
