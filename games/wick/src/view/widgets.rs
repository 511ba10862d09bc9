//! The boxes and bars that the display and the menus are made of.

use jostle::{Angle, Canvas, Color, Fx, Pen, Rect};

use super::palette::{CREAM, DUSK, INK};

/// For words that lie over the island.
pub(super) const PEN: Pen = Pen::new(CREAM).outline(INK);

/// A dark box, with a frame if it is `selected`.
pub(super) fn panel(screen: &mut Canvas, rect: Rect, selected: Option<Color>) {
    rounded_rect(screen, rect, INK);
    match selected {
        Some(color) => {
            for (inset, color) in [(1, color), (3, INK), (4, DUSK)] {
                rounded_rect(screen, rect.grow(-inset), color);
            }
        }
        None => rounded_rect(screen, rect.grow(-1), DUSK),
    }
}

pub(super) fn rounded_rect(screen: &mut Canvas, Rect { x, y, w, h }: Rect, color: Color) {
    screen.fill_rect(Rect::new(x + 1, y, w - 2, 1), color);
    screen.fill_rect(Rect::new(x, y + 1, w, h - 2), color);
    screen.fill_rect(Rect::new(x + 1, y + h - 1, w - 2, 1), color);
}

/// Fills `share` of a rectangle from the left, and frames it.
pub(super) fn bar(screen: &mut Canvas, rect: Rect, share: Fx, color: Color) {
    rounded_rect(screen, rect.grow(1), INK);
    screen.fill_rect(rect, DUSK);
    let filled = Rect { w: Fx::px((rect.w * share.min(Fx::ONE)).ceil()), ..rect };
    screen.fill_rect(filled, color);
    screen.fill_rect(Rect { y: rect.bottom() - 1, h: Fx::ONE, ..filled }, INK.alpha(60));
}

/// Swings from -1 to 1 and back, once in each `period` of ticks.
pub(super) fn sway(ticks: u32, period: u32) -> Fx {
    Angle::turns((ticks % period) as i32, period as i32).sin()
}
