//! A cursor over a few choices.

use std::fmt::Display;
use std::hash::{Hash, Hasher};
use std::num::NonZeroUsize;

use jostle_collide::{Fx, Rect, Vec2};
use jostle_draw::{Canvas, Color, Pen};
use serde::{Deserialize, Serialize};

use crate::{Button, Controls, Tick, Timer};

/// A held direction moves the cursor again after this many ticks, and then every so many.
const REPEAT_AFTER: u32 = 24;
const REPEAT_EVERY: u32 = 8;
/// A guarded menu takes `a` once it has been up for this many ticks, which no tapping allows.
const REST: u32 = 40;
/// How opaque the band behind the selected label is, out of 255.
pub(super) const BAND_ALPHA: u8 = 40;
/// The room between two lines that [`Menu::draw`] draws, in pixels.
const LINE_GAP: i32 = 3;

/// A cursor over a few choices, in a column, a row or a grid. It wraps round at the ends.
///
/// ```
/// # use jostle::*;
/// # const BLIP: Sound = Sound::tone(Wave::Square, 880, 40);
/// const MENU: Menu = Menu::column(2).within(Rect::px(110, 70, 100, 40));
///
/// fn update(menu: &mut Menu, tick: &mut Tick) {
///     match menu.read(tick) {
///         Some(MenuEvent::Moved) => tick.play(&BLIP),
///         Some(MenuEvent::Chosen(1) | MenuEvent::Back) => tick.quit(),
///         _ => {}
///     }
/// }
///
/// fn draw(menu: &Menu, screen: &mut Canvas) {
///     menu.draw_labels(screen, ["Play", "Quit"], Color::WHITE, Color::hex(0xffd166));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Menu {
    choices: usize,
    selected: usize,
    /// The buttons that move the cursor back and on.
    moves: [Button; 2],
    /// How long one of them has been held since it was pressed in this menu.
    held: Option<u32>,
    place: Option<Place>,
    /// While it runs, `a` chooses nothing.
    guard: Timer,
    /// How many columns it has, if it is a grid. All four directions then move the cursor.
    columns: Option<NonZeroUsize>,
}

/// Where a menu is on the screen, and what the pointer has done there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Place {
    area: Rect,
    /// Where the pointer was in the last tick. One that lies still leaves the cursor alone.
    pointer: Option<Vec2>,
    /// Whether the pointer went down on a choice, and is still down.
    is_pressed: bool,
}

/// A column or row with no place and no guard hashes as it did in 0.1.0, since replays rest on that.
impl Hash for Menu {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { choices, selected, moves, held, place, guard, columns } = self;
        (choices, selected, moves, held).hash(hasher);
        if place.is_some() || guard.is_running() {
            (place, guard).hash(hasher);
        }
        columns.iter().for_each(|columns| columns.hash(hasher));
    }
}

/// What the player did in a [`Menu`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MenuEvent {
    /// The cursor moved.
    Moved,
    /// `a`, `start`, a tap or a click picked this choice, counted from 0.
    Chosen(usize),
    /// `b` was pressed.
    Back,
    /// A [`BindingsMenu`](crate::BindingsMenu) changed the bindings.
    Changed,
}

impl Menu {
    /// Choices one above the other, with the first selected.
    pub const fn column(choices: usize) -> Self {
        let moves = [Button::Up, Button::Down];
        Self {
            choices,
            selected: 0,
            moves,
            held: None,
            place: None,
            guard: Timer::new(0),
            columns: None,
        }
    }

    /// Choices side by side, with the first selected.
    pub const fn row(choices: usize) -> Self {
        Self { moves: [Button::Left, Button::Right], ..Self::column(choices) }
    }

    /// Choices in rows of `columns`, counted as text is read, with the first selected. The last row
    /// may be short.
    pub const fn grid(choices: usize, columns: usize) -> Self {
        Self { columns: NonZeroUsize::new(columns), ..Self::column(choices) }
    }

    /// Puts the menu on the screen, where the choices share `area` equally and answer the pointer.
    ///
    /// A phone shows a screen of 320 pixels about 5 cm wide, so give a choice 18 pixels or more.
    #[must_use]
    pub const fn within(self, area: Rect) -> Self {
        Self { place: Some(Place { area, pointer: None, is_pressed: false }), ..self }
    }

    /// Makes the menu ignore `a` until that has been left alone for two thirds of a second.
    ///
    /// It is for a menu that opens in mid-play, where the player may still be tapping `a` to fire.
    #[must_use]
    pub const fn guarded(self) -> Self {
        Self { guard: Timer::new(REST), ..self }
    }

    /// Whether `a` would choose now. It is false only while a [guarded](Self::guarded) menu waits.
    pub const fn is_ready(&self) -> bool {
        !self.guard.is_running()
    }

    /// A choice's share of the area that the menu is [`within`](Self::within), to draw a card in.
    /// It is empty if the menu has no such area or no such choice.
    pub fn area(&self, choice: usize) -> Rect {
        let Some(Place { area, .. }) = self.place.filter(|_| choice < self.choices) else {
            return Rect::px(0, 0, 0, 0);
        };
        // Edges fall on whole pixels, counted from the area's corner.
        let share = |length: i32, part: usize, parts: usize| {
            let edge = |at: usize| (i128::from(length) * at as i128 / parts as i128) as i32;
            (edge(part), edge(part + 1) - edge(part))
        };
        let columns = self.width();
        let (x, width) = share(area.w.round(), choice % columns, columns);
        let (y, height) = share(area.h.round(), choice / columns, self.choices.div_ceil(columns));
        Rect::new(area.x + x, area.y + y, width, height)
    }

    /// The choice whose share of `area` holds a point. It undoes the sums of [`area`](Self::area).
    fn choice_at(&self, area: Rect, at: Vec2) -> Option<usize> {
        let part = |from: Fx, length: Fx, at: Fx, parts: usize| {
            let pixel =
                (i128::from(at.raw()) - i128::from(from.raw())).div_euclid(Fx::ONE.raw().into());
            let part =
                ((pixel + 1) * parts as i128 - 1).checked_div_euclid(length.round().into())?;
            usize::try_from(part).ok().filter(|&part| part < parts)
        };
        let columns = self.width();
        let column = part(area.x, area.w, at.x, columns)?;
        let row = part(area.y, area.h, at.y, self.choices.div_ceil(columns))?;
        (row * columns).checked_add(column).filter(|&choice| choice < self.choices)
    }

    /// How many choices stand side by side.
    fn width(&self) -> usize {
        let is_row = self.moves[0] == Button::Left;
        self.columns.map_or(if is_row { self.choices } else { 1 }, NonZeroUsize::get)
    }

    /// Puts the cursor on a choice, or on the last if there are fewer.
    pub fn select(&mut self, choice: usize) {
        self.selected = choice.min(self.choices.saturating_sub(1));
    }

    /// The choice that the cursor is on, counted from 0.
    pub const fn selected(&self) -> usize {
        self.selected
    }

    /// Reads every player's buttons and pointer for one tick.
    ///
    /// The pointer selects the choice that it moves over, and chooses as it comes up. So a finger
    /// that lands on the wrong choice can slide to the right one, or off the menu.
    pub fn read(&mut self, tick: &Tick) -> Option<MenuEvent> {
        let pressed = self.update(tick.anyone());
        let player = pointing_player(tick, self.place.and_then(|place| place.pointer));
        pressed.or(self.follow_pointer(player, pressed.is_none()))
    }

    /// Reads one player's buttons and pointer for one tick, for a menu that is theirs alone.
    pub fn read_player(&mut self, player: Controls) -> Option<MenuEvent> {
        let pressed = self.update(player);
        pressed.or(self.follow_pointer(player, pressed.is_none()))
    }

    fn follow_pointer(&mut self, player: Controls, may_act: bool) -> Option<MenuEvent> {
        let before = self.place?;
        let (at, buttons) = (player.pointer(), player.pointer_buttons());
        let over = self.choice_at(before.area, at);
        let went_down = buttons.pressed(Button::A) && over.is_some();
        let is_pressed = went_down || (before.is_pressed && buttons.held(Button::A));
        self.place = Some(Place { pointer: Some(at), is_pressed, ..before });

        let over = over.filter(|_| may_act)?;
        let came_up = before.is_pressed && buttons.released(Button::A);
        let has_moved = before.pointer.is_some_and(|last| last != at);
        let event = match over != self.selected && (went_down || has_moved) {
            _ if came_up => MenuEvent::Chosen(over),
            true => MenuEvent::Moved,
            false => return None,
        };
        self.selected = over;
        Some(event)
    }

    /// Reads one player's buttons for one tick, and not the pointer.
    pub fn update(&mut self, player: Controls) -> Option<MenuEvent> {
        let is_ready = self.is_ready();
        self.guard.tick();
        if !is_ready && player.held(Button::A) {
            *self = self.guarded();
        }
        if player.pressed(Button::B) {
            return Some(MenuEvent::Back);
        }
        self.selected = self.selected.min(self.choices.checked_sub(1)?);
        if (is_ready && player.pressed(Button::A)) || player.pressed(Button::Start) {
            return Some(MenuEvent::Chosen(self.selected));
        }

        let [back, on] = if self.columns.is_some() { self.turn(player) } else { self.moves };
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
        self.selected = self.neighbour(back == Button::Left, player.held(on));
        Some(MenuEvent::Moved)
    }

    /// Makes a grid's cursor follow the pair of directions that was pressed last.
    fn turn(&mut self, player: Controls) -> [Button; 2] {
        let pairs = [[Button::Up, Button::Down], [Button::Left, Button::Right]];
        let pressed = pairs.into_iter().find(|pair| pair.iter().any(|&it| player.pressed(it)));
        self.moves = pressed.unwrap_or(self.moves);
        self.moves
    }

    /// The choice before or after the selected one, in its row or in its column.
    fn neighbour(&self, in_row: bool, after: bool) -> usize {
        let step = |at: usize, count: usize| match after {
            true => (at + 1) % count,
            false => at.checked_sub(1).unwrap_or(count - 1),
        };
        let columns = self.width();
        let (row, column) = (self.selected / columns, self.selected % columns);
        if in_row {
            row * columns + step(column, columns.min(self.choices - row * columns))
        } else {
            // Below the end of a short row, the cursor goes to the last choice.
            let first = step(row, self.choices.div_ceil(columns)) * columns;
            first.saturating_add(column).min(self.choices - 1)
        }
    }

    /// Draws each label in the middle of its choice's [`area`](Self::area). The selected one is in
    /// `highlight`, and lies on a band of that colour once the menu [is ready](Self::is_ready).
    pub fn draw_labels<'a>(
        &self,
        screen: &mut Canvas,
        labels: impl IntoIterator<Item = impl Display>,
        pen: impl Into<Pen<'a>>,
        highlight: Color,
    ) {
        let pen = pen.into().centered();
        let half_line = Vec2::px(0, pen.measure("X").y.floor() / 2);
        for (choice, label) in (0..self.choices).zip(labels) {
            let area = self.area(choice);
            if choice != self.selected {
                screen.text(label, area.center() - half_line, pen);
                continue;
            }
            if self.is_ready() {
                screen.fill_rect(area.grow(-1), highlight.alpha(BAND_ALPHA));
            }
            screen.text(
                format_args!("> {label} <"),
                area.center() - half_line,
                pen.color(highlight),
            );
        }
    }

    /// Draws a close column of labels, centred below `top`, for a column that is not
    /// [`within`](Self::within) an area. The selected one is in `highlight`.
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

/// Whose pointer a menu follows online: one that clicks, or else one that moves, or else the one
/// that it has followed to `last`.
fn pointing_player(tick: &Tick, last: Option<Vec2>) -> Controls {
    let seats = tick.seats().into_iter().flatten().enumerate();
    let players = seats.filter(|&(_, is_taken)| is_taken).map(|(seat, _)| tick.player(seat));
    let claim = |it: &Controls| {
        let clicks = (it.pointer.buttons | it.pointer_before.buttons).contains(Button::A);
        (clicks, it.pointer != it.pointer_before, Some(it.pointer()) == last)
    };
    players.max_by_key(claim).unwrap_or(tick.player(0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Script;
    use crate::state_hash;

    /// Its rows begin at y = 20, 40 and 60.
    const PLACED: Menu = Menu::column(3).within(Rect::px(10, 20, 100, 60));

    fn events(menu: &mut Menu, keys: &str) -> Vec<MenuEvent> {
        let (mut tick, script) = (Tick::new(), keys.parse::<Script>().unwrap());
        script.inputs([0, 0]).filter_map(|input| menu.read(tick.advance(input))).collect()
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
    fn either_player_works_the_menu_whatever_the_other_holds() {
        let seen = events(&mut Menu::column(3), "p2_down:1 a:1 a+p2_a:1 a:1 p2_start:1");
        assert_eq!(seen[0], MenuEvent::Moved);
        assert_eq!(seen[1..], [MenuEvent::Chosen(1); 3]);
    }

    #[test]
    fn a_tap_chooses_where_the_finger_comes_up() {
        use MenuEvent::{Chosen, Moved};
        let tap = |keys| events(&mut { PLACED }, keys);
        assert_eq!(tap("@50,39+click:1 :1"), [Chosen(0)]);
        assert_eq!(tap("@50,40+click:9 :9"), [Moved, Chosen(1)]);
        assert_eq!(tap("@50,45+click:1 @50,70+click:1 :1"), [Moved, Moved, Chosen(2)]);
        assert_eq!(tap("@50,25+click:1 @50,80+click:1 :1"), [], "it slid off");
        assert_eq!(tap("@9,25+click:1 @50,25+click:1 :1"), [], "it went down outside");
        assert_eq!(tap("@50,25+right_click:1 :1"), []);
    }

    #[test]
    fn a_click_that_began_before_the_menu_opened_chooses_nothing() {
        let (mut tick, mut menu) = (Tick::new(), PLACED);
        for input in "@50,25+click:2 :1".parse::<Script>().unwrap().inputs([0, 0]) {
            if tick.advance(input).count > 1 {
                assert_eq!(menu.read(&tick), None);
            }
        }
    }

    #[test]
    fn only_a_mouse_that_moves_takes_the_cursor() {
        let selected = |keys| {
            let mut menu = PLACED;
            events(&mut menu, keys);
            menu.selected()
        };
        assert_eq!(selected("@50,70:9"), 0);
        assert_eq!(selected("@50,70:1 @51,70:1"), 2);
        assert_eq!(selected("@50,70:1 @51,70:1 up:1 :9"), 1);
    }

    #[test]
    fn the_choices_share_the_area_in_whole_pixels() {
        let row = Menu::row(3).within(Rect::px(5, 7, 100, 30));
        let expected = [(5, 33), (38, 33), (71, 34)].map(|(x, w)| Rect::px(x, 7, w, 30));
        assert_eq!([0, 1, 2].map(|choice| row.area(choice)), expected);
        assert_eq!([row.area(3), Menu::row(3).area(0)], [Rect::px(0, 0, 0, 0); 2]);
    }

    #[test]
    fn a_grid_wraps_in_each_row_and_column_and_its_last_row_may_be_short() {
        // 0 1 2
        // 3 4 5
        // 6 7
        let selected = |keys: &str| {
            let mut menu = Menu::grid(8, 3);
            events(&mut menu, &keys.replace(' ', ":1 :1 "));
            menu.selected()
        };
        assert_eq!(["right down ", "left ", "up ", "down left "].map(selected), [4, 2, 6, 5]);
        assert_eq!(["up left ", "up right right ", "left up "].map(selected), [7, 6, 7]);
    }

    #[test]
    fn a_grid_repeats_the_direction_that_was_pressed_last() {
        let mut menu = Menu::grid(100, 10);
        events(&mut menu, "p3_right:5 p3_right+p3_down:33");
        assert_eq!(menu.selected(), 31);
    }

    #[test]
    fn a_grid_shares_its_area_and_answers_the_pointer() {
        let mut menu = Menu::grid(5, 3).within(Rect::px(10, 20, 90, 40));
        assert_eq!(menu.area(4), Rect::px(40, 40, 30, 20));
        let seen = events(&mut menu, "@80,50+click:1 :1 @50,50+click:1 :1");
        assert_eq!(seen, [MenuEvent::Moved, MenuEvent::Chosen(4)], "the sixth place is empty");
        assert_ne!(state_hash(&Menu::grid(6, 2)), state_hash(&Menu::grid(6, 3)));
    }

    #[test]
    fn the_pointer_is_over_the_choice_whose_area_holds_it() {
        let area = Rect::new(Fx::ratio(7, 2), -2, 17, 11);
        for (choices, columns) in (0..30).flat_map(|n| [1, 3, 7, 40].map(|columns| (n, columns))) {
            for menu in [Menu::grid(choices, columns).within(area), Menu::row(choices).within(area)]
            {
                for at in (0..25).flat_map(|x| (-4..12).map(move |y| Vec2::px(x, y))) {
                    let holder = (0..choices).find(|&choice| menu.area(choice).contains(at));
                    assert_eq!(menu.choice_at(area, at), holder, "{menu:?} {at:?}");
                }
            }
        }
    }

    #[test]
    fn a_menu_survives_saving() {
        let mut menu = Menu::grid(5, 3).within(Rect::px(10, 20, 90, 40)).guarded();
        events(&mut menu, "@50,50+click+right:2");
        let text = serde_json::to_string(&menu).unwrap();
        assert_eq!(serde_json::from_str::<Menu>(&text).unwrap(), menu);
    }

    #[test]
    fn a_guarded_menu_takes_a_only_after_a_rest() {
        let tapping = "a:3 :39 ".repeat(20);
        let after = |keys| events(&mut PLACED.guarded(), &format!("{tapping} {keys}"));
        assert_eq!(after("a:200 :1 a:1"), []);
        assert_eq!(after(":1 a:1 :1 a:1"), [MenuEvent::Chosen(0); 2]);
        assert_eq!(after("a:1 start:1"), [MenuEvent::Chosen(0)]);
        assert_eq!(after("a+@50,25+click:1 :1"), [MenuEvent::Chosen(0)]);
    }

    #[test]
    fn a_plain_menu_hashes_as_its_first_four_fields() {
        let mut menu = Menu::column(3);
        events(&mut menu, "@50,25+click:1 down:2");
        let fields = (3_usize, 1_usize, [Button::Up, Button::Down], Some(1_u32));
        assert_eq!(state_hash(&menu), state_hash(&fields));
        assert_ne!(state_hash(&menu.guarded()), state_hash(&menu));
        assert_ne!(state_hash(&PLACED), state_hash(&Menu::column(3)));
    }

    #[test]
    fn an_empty_menu_can_only_be_left() {
        assert_eq!(events(&mut Menu::column(0), "down:1 a:1 b:1"), [MenuEvent::Back]);
    }
}
