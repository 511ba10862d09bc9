//! A cursor over a few choices.

use std::fmt::Display;

use jostle_collide::Vec2;
use jostle_draw::{Canvas, Color, Pen};

use crate::{Button, Controls};

/// A held direction moves the cursor again after this many ticks, and then every so many.
const REPEAT_AFTER: u32 = 24;
const REPEAT_EVERY: u32 = 8;
/// The room between two lines that [`Menu::draw`] draws, in pixels.
const LINE_GAP: i32 = 3;

/// A cursor over a few choices, in a column or a row. It wraps round at the ends.
///
/// ```
/// # use jostle::*;
/// # fn update(menu: &mut Menu, tick: &mut Tick) {
/// # const BLIP: Sound = Sound::tone(Wave::Square, 880, 40);
/// match menu.update(tick.player(0)) {
///     Some(MenuEvent::Moved) => tick.play(&BLIP),
///     Some(MenuEvent::Chosen(1) | MenuEvent::Back) => tick.quit(),
///     _ => {}
/// }
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Menu {
    choices: usize,
    selected: usize,
    /// The buttons that move the cursor back and on.
    moves: [Button; 2],
    /// How long one of them has been held since it was pressed in this menu.
    held: Option<u32>,
}

/// What the player did in a [`Menu`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MenuEvent {
    /// The cursor moved.
    Moved,
    /// `a` or `start` picked this choice, counted from 0.
    Chosen(usize),
    /// `b` was pressed.
    Back,
}

impl Menu {
    /// Choices one above the other, with the first selected.
    pub const fn column(choices: usize) -> Self {
        Self { choices, selected: 0, moves: [Button::Up, Button::Down], held: None }
    }

    /// Choices side by side, with the first selected.
    pub const fn row(choices: usize) -> Self {
        Self { moves: [Button::Left, Button::Right], ..Self::column(choices) }
    }

    /// Puts the cursor on a choice, or on the last if there are fewer.
    pub fn select(&mut self, choice: usize) {
        self.selected = choice.min(self.choices.saturating_sub(1));
    }

    /// The choice that the cursor is on, counted from 0.
    pub const fn selected(&self) -> usize {
        self.selected
    }

    /// Reads a player's buttons for one tick.
    pub fn update(&mut self, player: Controls) -> Option<MenuEvent> {
        if player.pressed(Button::B) {
            return Some(MenuEvent::Back);
        }
        let last = self.choices.checked_sub(1)?;
        if player.pressed(Button::A) || player.pressed(Button::Start) {
            return Some(MenuEvent::Chosen(self.selected));
        }

        let [back, on] = self.moves;
        self.held = if player.held(back) == player.held(on) {
            None
        } else if player.pressed(back) || player.pressed(on) {
            Some(0)
        } else {
            self.held.map(|ticks| ticks.wrapping_add(1))
        };
        let ticks = self.held?;
        if ticks > 0 && (ticks < REPEAT_AFTER || !ticks.is_multiple_of(REPEAT_EVERY)) {
            return None;
        }
        self.selected = (self.selected + if player.held(on) { 1 } else { last }) % self.choices;
        Some(MenuEvent::Moved)
    }

    /// Draws a column of labels, centred below `top`. The selected one is in `highlight`.
    pub fn draw<'a>(
        &self,
        screen: &mut Canvas,
        labels: impl IntoIterator<Item = impl Display>,
        top: Vec2,
        pen: impl Into<Pen<'a>>,
        highlight: Color,
    ) {
        let pen = pen.into().centered();
        let line = Vec2::new(0, pen.measure("X").y + LINE_GAP);
        for (index, label) in labels.into_iter().enumerate() {
            let at = top + line * index as i32;
            if index == self.selected {
                screen.text(format_args!("> {label} <"), at, pen.color(highlight));
            } else {
                screen.text(label, at, pen);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Tick;
    use crate::input::Script;

    fn events(menu: &mut Menu, keys: &str) -> Vec<MenuEvent> {
        let (mut tick, script) = (Tick::new(), keys.parse::<Script>().unwrap());
        script
            .inputs([0, 0])
            .filter_map(|input| menu.update(tick.advance(input).player(0)))
            .collect()
    }

    #[test]
    fn the_cursor_wraps_and_a_choice_counts_once() {
        let seen = events(&mut Menu::column(3), "up:5 left:1 a:9 b:1");
        assert_eq!(seen, [MenuEvent::Moved, MenuEvent::Chosen(2), MenuEvent::Back]);
    }

    #[test]
    fn a_held_direction_repeats_after_a_wait() {
        let mut menu = Menu::row(10);
        events(&mut menu, "right:24");
        assert_eq!(menu.selected(), 1);
        events(&mut menu, "right:41");
        assert_eq!(menu.selected(), 5);
    }

    #[test]
    fn an_empty_menu_can_only_be_left() {
        assert_eq!(events(&mut Menu::column(0), "down:1 a:1 b:1"), [MenuEvent::Back]);
    }
}
