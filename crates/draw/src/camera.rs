use jostle_collide::{Fx, Rect, Vec2};
use serde::Serialize;

use crate::area::{Area, Pixel};
use crate::deserialize_checked;
use crate::view::{View, fraction, rounded};

/// No hitbox takes a camera past this pixel, and sums of a few of them do not overflow.
const FARTHEST: i32 = 1 << 25;

/// Follows a hitbox through the world. Keep it in the game's state, call
/// [`follow`](Self::follow) once a tick, and draw with [`Canvas::set_camera`].
///
/// The view moves by whole pixels, so no seam opens between tiles. On a diagonal it steps both
/// axes in the same tick, so the world does not wobble. And whatever is drawn at the hitbox, or a
/// whole number of pixels from it, is rounded as the view was, so it never jitters.
///
/// [`Canvas::set_camera`]: crate::Canvas::set_camera
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Camera {
    /// The top left of the followed hitbox.
    target: Vec2,
    /// The pixel at which `target` is shown.
    shown: Pixel,
    /// The pixel in the middle of the view, before the bounds and the shake apply.
    center: Pixel,
    slack: [i32; 2],
    bounds: Option<Rect>,
    shake: Shake,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
struct Shake {
    pixels: u8,
    ticks: u16,
    left: u16,
}

deserialize_checked!(
    Camera {
        target: Vec2,
        shown: Pixel,
        center: Pixel,
        slack: [i32; 2],
        bounds: Option<Rect>,
        shake: Shake
    },
    [shown, center].as_flattened().iter().all(|at| (-FARTHEST..=FARTHEST).contains(at))
        && slack.iter().all(|distance| (0..=FARTHEST).contains(distance)),
    "a camera is out of range"
);

deserialize_checked!(
    Shake { pixels: u8, ticks: u16, left: u16 },
    left <= ticks,
    "a shake has more ticks left than it began with"
);

impl Camera {
    /// A camera centred on a hitbox.
    pub fn new(hitbox: Rect) -> Self {
        let target = hitbox.position();
        let shown = rounded(target);
        let center = middle(shown, hitbox);
        Self { target, shown, center, slack: [0, 0], bounds: None, shake: Shake::default() }
    }

    /// Keeps the view inside `bounds`. A map that is smaller than the screen is centred.
    pub fn inside(self, bounds: Rect) -> Self {
        Self { bounds: Some(bounds), ..self }
    }

    /// Lets the hitbox stray this far from the middle, on each axis, before the view moves.
    pub fn slack(self, distance: Vec2) -> Self {
        Self { slack: rounded(distance).map(i32::abs), ..self }
    }

    /// Moves on by one tick, to where the hitbox is now.
    pub fn follow(&mut self, hitbox: Rect) {
        let target = hitbox.position();
        self.shown = steady(self.shown, self.target, target);
        self.target = target;
        let wanted = middle(self.shown, hitbox);
        self.center = [0, 1].map(|axis| {
            self.center[axis]
                .clamp(wanted[axis] - self.slack[axis], wanted[axis] + self.slack[axis])
        });
        self.shake.left = self.shake.left.saturating_sub(1);
    }

    /// Shakes the view by up to `pixels`, dying away over `ticks`. A stronger shake goes on.
    pub fn shake(&mut self, pixels: u8, ticks: u16) {
        if i32::from(pixels) >= self.shake.strength() {
            self.shake = Shake { pixels, ticks, left: ticks };
        }
    }

    /// The part of the world that a screen of this size shows.
    pub fn visible(&self, screen: Vec2) -> Rect {
        let [x, y] = self.view(rounded(screen)).origin;
        Rect::at(Vec2::px(x, y), screen)
    }

    pub(crate) fn view(&self, screen: [i32; 2]) -> View {
        let bounds = self.bounds.map(|bounds| View::default().area(bounds));
        let keep_inside = |axis: usize, start: i32| {
            let Some(Area { left, top, right, bottom }) = bounds else { return start };
            let (first, last) = ([left, top][axis], [right, bottom][axis] - screen[axis]);
            if first <= last { start.clamp(first, last) } else { first.midpoint(last) }
        };
        let origin = [0, 1].map(|axis| {
            let still = keep_inside(axis, self.center[axis] - screen[axis] / 2);
            keep_inside(axis, still + self.shake.offset()[axis])
        });
        let [x, y] = rounded(self.target);
        let correction = [self.shown[0] - x, self.shown[1] - y];
        View { origin, fraction: fraction(self.target), correction }
    }
}

impl Shake {
    fn strength(self) -> i32 {
        (u32::from(self.pixels) * u32::from(self.left)).div_ceil(self.ticks.max(1).into()) as i32
    }

    fn offset(self) -> Pixel {
        const JOLTS: [Pixel; 7] = [[1, 0], [-1, 1], [0, -1], [1, 1], [-1, 0], [1, -1], [-1, -1]];
        JOLTS[usize::from((self.ticks - self.left) / 2) % JOLTS.len()]
            .map(|sign| sign * self.strength())
    }
}

/// The pixel at which to show a point that moved from `from` to `to`, and was shown at `shown`.
///
/// Rounding each axis on its own turns a diagonal into stairs. So the slower axis steps only when
/// the faster one does, to where the path crosses that pixel:
///
/// ```text
///   ■ ■ . .        ■ . . .
///   . ■ ■ .   →    . ■ . .
///   . . ■ ■        . . ■ .
/// ```
fn steady(shown: Pixel, from: Vec2, to: Vec2) -> Pixel {
    let one = i64::from(Fx::ONE.raw());
    let mut next = rounded(to);
    if fraction(to) == [0, 0] {
        return next;
    }
    let [from, to] = [from, to].map(|at| [at.x, at.y].map(|value| i64::from(value.raw())));
    let delta = [to[0] - from[0], to[1] - from[1]];
    let error = |axis: usize, pixel: i32| i64::from(pixel) * one - to[axis];
    let (fast, slow) = if delta[0].abs() >= delta[1].abs() { (0, 1) } else { (1, 0) };
    // A pixel that is still less than one away is kept, unless the axis has moved on past it.
    let settle = |axis: usize, wanted: i32| {
        let onward = i64::from(wanted - shown[axis]) * delta[axis] > 0;
        if onward || error(axis, shown[axis]).abs() >= one { wanted } else { shown[axis] }
    };
    next[fast] = settle(fast, next[fast]);
    next[slow] = if delta[slow] == 0 {
        settle(slow, next[slow])
    } else if next[fast] == shown[fast] {
        shown[slow]
    } else {
        let crossing = to[slow] + error(fast, next[fast]) * delta[slow] / delta[fast];
        settle(slow, (crossing + one / 2).div_euclid(one) as i32)
    };
    next
}

fn middle([x, y]: Pixel, hitbox: Rect) -> Pixel {
    [x + hitbox.w.round() / 2, y + hitbox.h.round() / 2]
}
