//! From one screen to the next.

use jostle_collide::{Rect, Vec2};
use jostle_draw::{Canvas, Color, Facing, deserialize_checked};
use serde::{Deserialize, Serialize};

/// The side of a dissolve's squares, in pixels.
const SQUARE: i32 = 4;

/// Covers the screen, hands over what comes next, and uncovers it again. The default one is over.
///
/// `T` is whatever the game needs to make the change: a room's number, or the next screen itself.
///
/// ```
/// # use jostle::Transition;
/// let (mut room, mut transition) = ("village", Transition::fade(30, "cave"));
/// while transition.is_running() {
///     if let Some(next) = transition.tick() {
///         room = next; // Nothing shows in this tick.
///     }
/// }
/// assert_eq!(room, "cave");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Transition<T = ()> {
    effect: Effect,
    color: Color,
    /// The ticks that covering takes, and uncovering too.
    half: u32,
    /// For how many of those the screen is covered now.
    covered: u32,
    /// It is there until the screen is wholly covered.
    next: Option<T>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Effect {
    Fade,
    Wipe(Facing),
    Iris,
    Dissolve,
}

deserialize_checked!(
    Transition<T> { effect: Effect, color: Color, half: u32, covered: u32, next: Option<T> },
    half > 0 && (covered < half || (covered == half && next.is_none())),
    "a transition is past its middle"
);

impl<T> Default for Transition<T> {
    fn default() -> Self {
        Self { effect: Effect::Fade, color: Color::BLACK, half: 1, covered: 0, next: None }
    }
}

impl<T> Transition<T> {
    /// Fades to black and back, in so many ticks in all. They are rounded up to an even number.
    pub fn fade(ticks: u32, next: T) -> Self {
        Self::new(Effect::Fade, ticks, next)
    }

    /// A curtain crosses the screen in this direction.
    pub fn wipe(toward: Facing, ticks: u32, next: T) -> Self {
        Self::new(Effect::Wipe(toward), ticks, next)
    }

    /// A circle closes and opens again: on the middle of the screen, or
    /// [on a point](Self::draw_around).
    pub fn iris(ticks: u32, next: T) -> Self {
        Self::new(Effect::Iris, ticks, next)
    }

    /// Small squares fill the screen, and clear again.
    pub fn dissolve(ticks: u32, next: T) -> Self {
        Self::new(Effect::Dissolve, ticks, next)
    }

    fn new(effect: Effect, ticks: u32, next: T) -> Self {
        Self { effect, half: ticks.div_ceil(2).max(1), next: Some(next), ..Self::default() }
    }

    /// Covers the screen in this colour, in place of black.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Counts one tick. It gives what comes next in the one tick in which the screen is covered.
    pub fn tick(&mut self) -> Option<T> {
        if self.next.is_none() {
            self.covered = self.covered.saturating_sub(1);
            return None;
        }
        self.covered += 1;
        self.next.take_if(|_| self.covered == self.half)
    }

    /// Whether any ticks are left. Most games hold still meanwhile.
    pub fn is_running(&self) -> bool {
        self.next.is_some() || self.covered > 0
    }

    /// Draws it over all that the screen's clip holds. Call it last.
    pub fn draw(&self, screen: &mut Canvas) {
        self.draw_around(screen, screen.visible().center());
    }

    /// Like [`draw`](Self::draw), but an iris closes on `center`, as the screen's camera sees it.
    pub fn draw_around(&self, screen: &mut Canvas, center: Vec2) {
        if self.covered == 0 {
            return;
        }
        let view = screen.visible();
        let [width, height] = view.size().floor();
        let share =
            |whole: i32| (i64::from(whole) * i64::from(self.covered) / i64::from(self.half)) as i32;
        let mut fill = |x, y, w, h, color| {
            screen.fill_rect(Rect::px(x, y, w, h).translate(view.position()), color);
        };
        match self.effect {
            Effect::Fade => {
                fill(0, 0, width, height, self.color.alpha(share(self.color.a.into()) as u8));
            }
            Effect::Wipe(toward) => {
                let is_level = matches!(toward, Facing::Left | Facing::Right);
                let (w, h) = if is_level { (share(width), height) } else { (width, share(height)) };
                // The curtain comes in at one side, and leaves at the other.
                match matches!(toward, Facing::Right | Facing::Down) == self.next.is_some() {
                    true => fill(0, 0, w, h, self.color),
                    false => fill(width - w, height - h, w, h, self.color),
                }
            }
            Effect::Iris => {
                let [x, y] = (center - view.position()).floor();
                let farthest = Vec2::px(x.max(width - x), y.max(height - y)).length().ceil();
                let radius = i64::from(farthest - share(farthest));
                for row in 0..height {
                    // Lengths are doubled, so that the middle of a pixel is a whole number.
                    let square = (2 * radius).pow(2) - (2 * i64::from(row - y) + 1).pow(2);
                    let half = square.checked_isqrt().map_or(0, |doubled| (doubled as i32 + 1) / 2);
                    let [left, right] = [x - half, x + half].map(|edge| edge.clamp(0, width));
                    fill(0, row, left, 1, self.color);
                    fill(right, row, width - right, 1, self.color);
                }
            }
            Effect::Dissolve => {
                let squares = |length: i32| 0..(length + SQUARE - 1) / SQUARE;
                let all = squares(height).flat_map(|y| squares(width).map(move |x| (x, y)));
                for (x, y) in all.filter(|&(x, y)| bayer(x, y) < share(64)) {
                    fill(x * SQUARE, y * SQUARE, SQUARE, SQUARE, self.color);
                }
            }
        }
    }
}

/// The place of a cell, from 0 to 63, in an ordered dither of 8×8.
fn bayer(x: i32, y: i32) -> i32 {
    (0..3).fold(0, |order, bit| order << 2 | ((x ^ y) >> bit & 1) << 1 | y >> bit & 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The red of each pixel after each tick, on a white screen that looks at some far place.
    fn frames(mut transition: Transition, [width, height]: [u32; 2]) -> Vec<Vec<u8>> {
        let (mut screen, mut frames) = (Canvas::new(width, height), Vec::new());
        while transition.is_running() {
            transition.tick();
            screen.clear(Color::WHITE);
            screen.set_origin(Vec2::px(-700, 33));
            transition.draw(&mut screen);
            frames.push(screen.image().pixels().iter().map(|pixel| pixel.r).collect());
        }
        frames
    }

    #[test]
    fn what_comes_next_is_handed_over_once_in_the_middle() {
        let mut transition = Transition::fade(6, 'x');
        let seen: Vec<_> = (0..7).map(|_| (transition.tick(), transition.is_running())).collect();
        let [during, after] = [(None, true), (None, false)];
        assert_eq!(seen, [during, during, (Some('x'), true), during, during, after, after]);
        assert_eq!(Transition::fade(0, 'x').tick(), Some('x'));
        assert!(!Transition::<char>::default().is_running());
    }

    #[test]
    fn each_effect_darkens_steadily_hides_all_in_the_middle_and_ends_clear() {
        let wipes = [Facing::Up, Facing::Down, Facing::Left, Facing::Right];
        let others = [Transition::fade, Transition::iris, Transition::dissolve];
        let all = wipes.map(|way| Transition::wipe(way, 12, ())).into_iter();
        for transition in all.chain(others.map(|make| make(12, ()))) {
            let sum = |frame: &Vec<u8>| frame.iter().map(|&red| u32::from(red)).sum();
            let light: Vec<u32> = frames(transition, [45, 31]).iter().map(sum).collect();
            assert!(light[..6].is_sorted_by(|a, b| a > b), "{transition:?}");
            assert!(light[5..].is_sorted_by(|a, b| a < b), "{transition:?}");
            assert_eq!([light[5], light[11]], [0, 255 * 45 * 31], "{transition:?}");
        }
    }

    #[test]
    fn a_wipe_keeps_its_direction() {
        let left = frames(Transition::wipe(Facing::Left, 4, ()), [2, 1]);
        assert_eq!(left, [[255, 0], [0, 0], [0, 255], [255, 255]]);
        let down = frames(Transition::wipe(Facing::Down, 4, ()).color(Color::rgb(9, 0, 0)), [1, 2]);
        assert_eq!(down, [[9, 255], [9, 9], [255, 9], [255, 255]]);
    }

    #[test]
    fn an_iris_closes_on_its_point() {
        let (mut iris, mut screen) = (Transition::iris(20, ()), Canvas::new(40, 20));
        (0..9).for_each(|_| _ = iris.tick());
        screen.clear(Color::WHITE);
        screen.set_origin(Vec2::px(100, 100));
        iris.draw_around(&mut screen, Vec2::px(105, 110));
        let open: Vec<_> =
            (0..40).filter(|&x| screen.image().get(x, 10) == Some(Color::WHITE)).collect();
        assert_eq!(open, [1, 2, 3, 4, 5, 6, 7, 8]);
    }
}
