//! The input that a game gets only while it asks: text, a bare press, and the wheel.
//!
//! To read it is to ask for it, and the request lasts one tick. So no mode has to be switched off,
//! and a rewind or a loaded game needs nothing restored.

use jostle_collide::Rect;

use crate::input::Stroke;
use crate::{Press, Tick, Typed};

/// What the game asked for in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Listening {
    /// Where on the screen text is being typed, if it is.
    pub(crate) text: Option<Rect>,
    pub(crate) press: bool,
    pub(crate) wheel: bool,
}

impl Listening {
    /// Whether keys are kept from the game's buttons.
    pub(crate) fn takes_keys(self) -> bool {
        self.text.is_some() || self.press
    }
}

impl Tick {
    /// What the player typed in this tick, in order. A [`TextField`](crate::TextField) does all that
    /// most games need with it.
    ///
    /// For as long as every tick asks, keys type: they press no button, and work none of the
    /// engine's keys but its function keys. Gamepads and touch buttons go on as before. `area` is
    /// where the text shows on the screen, so that an input method's window or a phone's keyboard
    /// keeps clear of it.
    ///
    /// A tick holds at most 4 characters or keys. More wait for the next ticks, up to 1,024.
    pub fn typed(&mut self, area: Rect) -> impl Iterator<Item = Typed> + use<> {
        self.listening.text = Some(area);
        self.input.strokes.iter().filter_map(|stroke| match stroke {
            Stroke::Type(typed) => Some(typed),
            _ => None,
        })
    }

    /// The text that an input method is still composing, to show at the caret: its first 64
    /// characters. Once it is finished, it is [typed](Self::typed).
    pub fn composing(&self) -> &str {
        &self.composition
    }

    /// The key or gamepad button that went down in this tick, whatever it is bound to: "press any
    /// key". A [`BindingsMenu`](crate::BindingsMenu) is a whole screen built on it.
    ///
    /// For as long as every tick asks, keys and gamepad buttons press nothing else, and none of the
    /// engine's keys works but its function keys. Of two presses in one tick, the first counts.
    pub fn any_press(&mut self) -> Option<Press> {
        self.listening.press = true;
        self.input.press
    }

    /// How many notches the mouse's wheel turned in this tick: to the right, and down the page.
    /// A touchpad's small moves add up to notches.
    ///
    /// Ask at every tick: turns count only while a game asks.
    pub fn wheel(&mut self) -> [i32; 2] {
        self.listening.wheel = true;
        self.input.wheel.map(i32::from)
    }

    /// Forgets the last tick's requests, and follows the composition. Call it with each new input.
    pub(crate) fn listen_anew(&mut self) {
        if std::mem::take(&mut self.listening).text.is_none() {
            self.composition.clear();
        }
        self.input.strokes.iter().for_each(|stroke| stroke.apply(&mut self.composition));
    }
}
