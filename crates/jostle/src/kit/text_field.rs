//! One line of text that the player types.

use jostle_collide::{Fx, Rect, Vec2};
use jostle_draw::{Canvas, Color, Pen};
use serde::{Deserialize, Serialize};

use crate::{Button, Controls, Key, Tick, Typed};

/// The caret shows for this many ticks, and then hides for as many.
const BLINK: u32 = 30;
/// The room between the frame and the text, in pixels.
const MARGIN: i32 = 3;
/// What up and down go through on a gamepad.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-.' ";

/// One line of text that the player types, such as a name.
///
/// While a game [reads](Self::read) it at every tick, keys type and press no buttons, and a phone
/// shows its keyboard. On a gamepad, up and down change the last letter, right adds one, and left
/// takes one away.
///
/// ```
/// # use jostle::*;
/// #[derive(Clone, Hash)]
/// struct Naming(TextField);
///
/// impl Game for Naming {
///     fn update(&mut self, tick: &mut Tick) -> Result {
///         if self.0.read(tick) == Some(TextEvent::Done) {
///             tick.quit();
///         }
///         Ok(())
///     }
///
///     fn draw(&self, screen: &mut Canvas) {
///         self.0.draw(screen, Color::WHITE, Color::hex(0xffd166));
///     }
/// }
///
/// let mut run = Run::new(Naming(TextField::new(Rect::px(110, 60, 100, 18), 12)));
/// run.keys("type='Zoëy':1 type=Backspace:1")?;
/// assert_eq!(run.game.0.text(), "Zoë");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TextField {
    area: Rect,
    /// The most characters that it takes.
    limit: usize,
    text: String,
    /// How many characters stand before the caret.
    caret: usize,
    /// What an input method has not yet finished. It shows at the caret.
    composition: String,
    /// Ticks since the caret last moved. `None` until the field is first read.
    idle: Option<u32>,
}

/// What the player did in a [`TextField`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TextEvent {
    /// The text changed.
    Changed,
    /// Enter, `a` or `start` was pressed.
    Done,
    /// Esc or `b` was pressed. The text stays as it is.
    Back,
}

impl TextField {
    /// An empty field that fills `area` of the screen, and takes at most `limit` characters.
    pub const fn new(area: Rect, limit: usize) -> Self {
        Self { area, limit, text: String::new(), caret: 0, composition: String::new(), idle: None }
    }

    /// Starts with as much of this text as the limit allows.
    #[must_use]
    pub fn with_text(self, text: &str) -> Self {
        let mut field = Self::new(self.area, self.limit);
        text.chars().filter(|it| !it.is_control()).for_each(|it| _ = field.insert(it));
        field
    }

    /// The text so far.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Reads the keyboard and every player's buttons for one tick.
    pub fn read(&mut self, tick: &mut Tick) -> Option<TextEvent> {
        // The press that opened the field must not close it too.
        let buttons = if self.idle.is_some() { tick.anyone() } else { Controls::default() };
        self.idle = Some(self.idle.map_or(0, |ticks| ticks.wrapping_add(1)));
        self.caret = self.caret.min(self.length());

        let (mut changed, mut end) = (false, None);
        for typed in tick.typed(self.area) {
            match typed {
                _ if end.is_some() => {}
                Typed::Key(Key::Enter) => end = Some(TextEvent::Done),
                Typed::Key(Key::Escape) => end = Some(TextEvent::Back),
                Typed::Key(key) => changed |= self.edit(key),
                Typed::Char(character) => changed |= self.insert(character),
            }
        }
        changed |= self.spell(buttons);
        tick.composing().clone_into(&mut self.composition);

        if buttons.pressed(Button::A) || buttons.pressed(Button::Start) {
            // A phone's keyboard composes each word, and does not know of the game's buttons.
            tick.composing().chars().for_each(|it| _ = self.insert(it));
            end = Some(TextEvent::Done);
        } else if buttons.pressed(Button::B) {
            end = Some(TextEvent::Back);
        }
        if end.is_some() {
            self.composition.clear();
            self.idle = None;
        }
        end.or(changed.then_some(TextEvent::Changed))
    }

    /// Draws the text with `pen`, which should be set from the left. The frame, the caret and the
    /// line under a composition are in `highlight`. Text that is too long scrolls.
    pub fn draw<'a>(&self, screen: &mut Canvas, pen: impl Into<Pen<'a>>, highlight: Color) {
        let pen = pen.into();
        let width = |text: &str| pen.measure(text).x;
        let (before, after) = self.text.split_at(self.offset(self.caret));

        // The composition has the first claim to the room, then what is before it, then the rest.
        let mut room = self.area.w - 2 * MARGIN - 3;
        let mut fit = |text, cut: fn(&mut std::str::Chars) -> Option<char>| {
            let mut rest = str::chars(text);
            while width(rest.as_str()) > room && cut(&mut rest).is_some() {}
            room -= width(rest.as_str());
            rest.as_str()
        };
        let composition = fit(&self.composition, |rest| rest.next());
        let before = fit(before, |rest| rest.next());
        let after = fit(after, |rest| rest.next_back());

        screen.stroke_rect(self.area, highlight);
        let height = pen.measure("X").y;
        let top = self.area.y + ((self.area.h - height) / 2).floor();
        // Each part starts a pixel after the last, which leaves room for the caret.
        let mut x = self.area.x + MARGIN;
        let mut write = |text: &str| {
            screen.text(text, Vec2::new(x, top), pen);
            x += width(text) + i32::from(!text.is_empty());
            x - 1
        };
        let [start, caret, _] = [before, composition, after].map(&mut write);
        if caret > start {
            screen.fill_rect(Rect::new(start + 1, top + height, caret - start, Fx::ONE), highlight);
        }
        if self.idle.is_some_and(|ticks| ticks % (2 * BLINK) < BLINK) {
            screen.fill_rect(Rect::new(caret, top - 1, Fx::ONE, height + 2), highlight);
        }
    }

    fn length(&self) -> usize {
        self.text.chars().count()
    }

    /// Where a character starts in the text, in bytes.
    fn offset(&self, character: usize) -> usize {
        self.text.char_indices().nth(character).map_or(self.text.len(), |(at, _)| at)
    }

    fn move_caret(&mut self, to: usize) {
        self.caret = to.min(self.length());
        self.idle = self.idle.map(|_| 0);
    }

    /// This and the three below say whether the text changed.
    fn insert(&mut self, character: char) -> bool {
        let has_room = self.length() < self.limit;
        if has_room {
            self.text.insert(self.offset(self.caret), character);
            self.move_caret(self.caret + 1);
        }
        has_room
    }

    fn remove(&mut self, character: usize) -> bool {
        let exists = character < self.length();
        if exists {
            self.text.remove(self.offset(character));
            self.move_caret(character);
        }
        exists
    }

    fn edit(&mut self, key: Key) -> bool {
        match key {
            Key::Backspace => return self.caret > 0 && self.remove(self.caret - 1),
            Key::Delete => return self.remove(self.caret),
            Key::ArrowLeft => self.move_caret(self.caret.saturating_sub(1)),
            Key::ArrowRight => self.move_caret(self.caret + 1),
            Key::Home => self.move_caret(0),
            Key::End => self.move_caret(usize::MAX),
            _ => {}
        }
        false
    }

    /// Spells with the direction buttons, as on an arcade machine.
    fn spell(&mut self, buttons: Controls) -> bool {
        let last = self.text.chars().take(self.caret).last();
        let place = LETTERS.iter().position(|&letter| Some(letter.into()) == last);
        let step = match [Button::Up, Button::Down].map(|it| buttons.pressed(it)) {
            [true, false] => LETTERS.len() - 1,
            [false, true] => 1,
            _ if buttons.pressed(Button::Left) => return self.edit(Key::Backspace),
            _ if buttons.pressed(Button::Right) => {
                return self.insert(if last.is_some_and(char::is_alphabetic) { 'a' } else { 'A' });
            }
            _ => return false,
        };
        self.edit(Key::Backspace);
        self.insert(LETTERS[place.map_or(0, |place| (place + step) % LETTERS.len())].into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Script;

    const AREA: Rect = Rect::px(10, 10, 60, 16);

    fn after(field: TextField, keys: &str) -> (TextField, Vec<TextEvent>) {
        let (mut field, mut tick, script) = (field, Tick::new(), keys.parse::<Script>().unwrap());
        let events = script.inputs([0, 0]).filter_map(|it| field.read(tick.advance(it))).collect();
        (field, events)
    }

    fn typed(limit: usize, keys: &str) -> String {
        after(TextField::new(AREA, limit), keys).0.text
    }

    #[test]
    fn keys_edit_at_the_caret_by_whole_characters() {
        assert_eq!(typed(20, "type='Ça 日本'+type=Backspace+type=Left+type='語':1"), "Ça 語日");
        assert_eq!(typed(20, "type='éab'+type=Home+type=Delete+type=End+type='c':1"), "abc");
        assert_eq!(typed(20, "type=Backspace+type=Delete+type=Left+type=Right+type='a':1"), "a");
    }

    #[test]
    fn the_limit_counts_characters() {
        assert_eq!(typed(3, "type='日本語です':1"), "日本語");
        assert_eq!(TextField::new(AREA, 3).with_text("é\nabc").text(), "éab");
        assert_eq!(typed(0, ":1 type='a':1 down:1 right:1"), "");
    }

    #[test]
    fn enter_and_escape_end_the_typing_and_what_follows_them_is_dropped() {
        use TextEvent::{Back, Changed, Done};
        let keys = "type='a':1 type=Left:1 type='b'+type=Enter+type='c':1 type=Escape:1";
        let (field, events) = after(TextField::new(AREA, 9), keys);
        assert_eq!((field.text(), &events[..]), ("ba", &[Changed, Done, Back][..]));
    }

    #[test]
    fn the_press_that_opened_the_field_does_not_close_it() {
        let events = after(TextField::new(AREA, 9), "a:2 :1 p4_a:1 b:1 :1 b:1").1;
        assert_eq!(events, [TextEvent::Done, TextEvent::Back]);
    }

    #[test]
    fn a_composition_is_no_text_until_it_is_typed_or_a_button_takes_it() {
        assert_eq!(typed(9, "compose='にほ':5"), "");
        assert_eq!(typed(9, "compose='にほ':5 type='日本':1 a:1"), "日本");
        assert_eq!(typed(3, "compose='Adam':5 a:1"), "Ada");
    }

    #[test]
    fn a_gamepad_spells_a_name() {
        let keys = ":1 down:1 :1 down:1 right:1 up:1 right:1 :1 right:1 left:1";
        assert_eq!(typed(9, keys), "BZa");
    }

    #[test]
    fn long_text_stays_in_the_frame_with_its_caret_in_sight() {
        let long = "type='The quick brown fox jumps over':1";
        for more in ["", "type=Home:1", "compose='a very long composition':1"] {
            let mut screen = Canvas::new(100, 40);
            let field = after(TextField::new(AREA, 99), &format!("{long} {more}")).0;
            field.draw(&mut screen, Color::WHITE, Color::hex(0xff0000));
            let inside = screen.image().crop(11, 11, 58, 14);
            let count = |image: &crate::Image, color| {
                image.pixels().iter().filter(|&&it| it == color).count()
            };
            assert!(count(&inside, Color::WHITE) > 50);
            assert_eq!(count(&inside, Color::WHITE), count(screen.image(), Color::WHITE));
            assert!(count(&inside, Color::hex(0xff0000)) >= 8, "the caret");
        }
    }

    #[test]
    fn a_saved_field_with_its_caret_out_of_range_still_works() {
        let mut saved = serde_json::to_value(TextField::new(AREA, 9).with_text("ab")).unwrap();
        saved["caret"] = u32::MAX.into();
        let field: TextField = serde_json::from_value(saved).unwrap();
        field.draw(&mut Canvas::new(8, 8), Color::WHITE, Color::WHITE);
        assert_eq!(after(field, "type=Backspace:1").0.text(), "a");
    }
}
