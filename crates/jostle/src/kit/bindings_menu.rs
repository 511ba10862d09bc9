//! The screen on which a player changes keys and gamepad buttons.

use jostle_collide::{Rect, Vec2};
use jostle_draw::{Canvas, Color, Facing, Pen};
use serde::{Deserialize, Serialize};

use super::menu::BAND_ALPHA;
use crate::{Binding, Bindings, Button, Device, Key, Labels, Menu, MenuEvent, Press, Tick, Timer};

/// The menu waits this many ticks for a press, since a gamepad has no button left to cancel with.
const PATIENCE: u32 = 300;
/// The room at each end of a row, in pixels.
const MARGIN: i32 = 5;

/// A menu that lists a game's actions, each with its key and its gamepad button, and then "Reset"
/// and "Back".
///
/// Choosing an action waits for any key or gamepad button, and
/// [rebinds](Bindings::rebind) to that. Esc, a click, a tap or five seconds cancel the wait.
///
/// ```
/// # use jostle::*;
/// const BINDINGS: Save<Bindings> = Save::new("bindings", 1);
/// const ACTIONS: &[(Button, &str)] = &[(Button::A, "Sword"), (Button::B, "Shield")];
///
/// #[derive(Clone, Hash)]
/// struct Options {
///     bindings: Bindings,
///     menu: BindingsMenu,
/// }
///
/// impl Game for Options {
///     fn update(&mut self, tick: &mut Tick) -> Result {
///         match self.menu.read(tick, &mut self.bindings) {
///             Some(MenuEvent::Changed) => tick.save(BINDINGS, &self.bindings),
///             Some(MenuEvent::Back) => tick.quit(),
///             _ => {}
///         }
///         Ok(())
///     }
///
///     fn draw(&self, screen: &mut Canvas) {
///         self.menu.draw(screen, &self.bindings, Color::WHITE, Color::hex(0xffd166));
///     }
///
///     fn bindings(&self) -> &[Binding] {
///         &self.bindings
///     }
/// }
///
/// let menu = BindingsMenu::new(Rect::px(60, 50, 200, 80), ACTIONS);
/// let mut run = Run::new(Options { bindings: Bindings::default(), menu });
/// run.keys("a:1 press=F:1")?;
/// assert!(run.saved(BINDINGS).unwrap().contains(&Binding::new(Key::KeyF, Button::A)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BindingsMenu {
    menu: Menu,
    area: Rect,
    actions: Vec<Action>,
    player: usize,
    defaults: Bindings,
    /// The prompt, "Reset" and "Back".
    words: [String; 3],
    /// It runs while the selected action waits for a press.
    wait: Timer,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Action {
    name: String,
    /// These two are as in a [`Binding`].
    button: Button,
    aims: bool,
}

impl BindingsMenu {
    /// A menu of the first player's `actions`, each a button and its name, that fills `area` of the
    /// screen.
    pub fn new(area: Rect, actions: &[(Button, &str)]) -> Self {
        let menu = Self {
            menu: Menu::column(0),
            area,
            actions: Vec::new(),
            player: 0,
            defaults: Bindings::default(),
            words: ["Press a key or button", "Reset", "Back"].map(str::to_owned),
            wait: Timer::default(),
        };
        menu.list(actions.iter().copied(), false)
    }

    /// Lists these ways of the right stick too, for a game that [aims](Binding::aim) with keys.
    #[must_use]
    pub fn aims(self, ways: &[(Facing, &str)]) -> Self {
        self.list(ways.iter().map(|&(way, name)| (Button::toward(way), name)), true)
    }

    /// Changes this player's bindings, counted from 0.
    #[must_use]
    pub fn player(self, player: usize) -> Self {
        Self { player, ..self }
    }

    /// What "Reset" goes back to, for all players. The default is [`Binding::ONE_PLAYER`].
    #[must_use]
    pub fn defaults(self, bindings: &[Binding]) -> Self {
        Self { defaults: Bindings::new(bindings), ..self }
    }

    /// The menu's own words, in place of "Press a key or button", "Reset" and "Back".
    #[must_use]
    pub fn words(self, prompt: &str, reset: &str, back: &str) -> Self {
        Self { words: [prompt, reset, back].map(str::to_owned), ..self }
    }

    /// Reads every player's buttons and the pointer for one tick.
    ///
    /// The event is `Chosen` as an action starts to wait, `Changed` when `bindings` should be
    /// saved, and `Back` for the last row too.
    pub fn read(&mut self, tick: &mut Tick, bindings: &mut Bindings) -> Option<MenuEvent> {
        if self.wait.is_running() {
            return self.await_press(tick, bindings);
        }
        match self.menu.read(tick)? {
            MenuEvent::Chosen(row) if row < self.actions.len() => {
                // Asking now keeps the very next key from pressing a button.
                tick.any_press();
                self.wait = Timer::new(PATIENCE);
                Some(MenuEvent::Chosen(row))
            }
            MenuEvent::Chosen(row) if row == self.actions.len() => {
                bindings.clone_from(&self.defaults);
                Some(MenuEvent::Changed)
            }
            MenuEvent::Chosen(_) => Some(MenuEvent::Back),
            other => Some(other),
        }
    }

    /// Draws each action's name, key and gamepad button. The selected row is in `highlight`.
    pub fn draw<'a>(
        &self,
        screen: &mut Canvas,
        bindings: &[Binding],
        pen: impl Into<Pen<'a>>,
        highlight: Color,
    ) {
        let (pen, [prompt, reset, back]) = (pen.into(), &self.words);
        let half_line = pen.measure("X").y.floor() / 2;
        let names = self.actions.iter().map(|action| &action.name).chain([reset, back]);
        for (row, name) in names.enumerate() {
            let (area, is_selected) = (self.menu.area(row), row == self.menu.selected());
            let pen = if is_selected { pen.color(highlight) } else { pen };
            if is_selected {
                screen.fill_rect(area.grow(-1), highlight.alpha(BAND_ALPHA));
            }
            let at = |x| Vec2::new(area.x + x, area.center().y - half_line);
            screen.text(name, at(MARGIN), pen);
            let Some(&Action { button, aims, .. }) = self.actions.get(row) else { continue };
            let width = area.w.round();
            if is_selected && self.wait.is_running() {
                screen.text(prompt, at(width - MARGIN), pen.right());
                continue;
            }
            let label = |on| Labels::new(on, bindings).player(self.player).name(button, aims);
            screen.text(label(Device::Keyboard), at(width * 3 / 5), pen.centered());
            screen.text(label(Device::Gamepad), at(width - MARGIN), pen.right());
        }
    }

    fn list<'a>(mut self, actions: impl Iterator<Item = (Button, &'a str)>, aims: bool) -> Self {
        let action = |(button, name): (_, &str)| Action { name: name.to_owned(), button, aims };
        self.actions.extend(actions.map(action));
        Self { menu: Menu::column(self.actions.len() + 2).within(self.area), ..self }
    }

    fn await_press(&mut self, tick: &mut Tick, bindings: &mut Bindings) -> Option<MenuEvent> {
        self.wait.tick();
        let press = tick.any_press();
        // Only a touch screen can press `b` meanwhile.
        let backs_out = tick.pointer_buttons().pressed(Button::A) || tick.pressed(Button::B);
        if press.is_none() && !backs_out && self.wait.is_running() {
            return None;
        }
        self.wait = Timer::default();
        // The menu has not seen the pointer move meanwhile, and must not follow it now.
        self.menu = self.menu.within(self.area);
        let press = press.filter(|&press| press != Press::Key(Key::Escape))?;
        let &Action { button, aims, .. } = self.actions.get(self.menu.selected())?;
        bindings.replace(Binding { aims, ..Binding::pressing(press, button).player(self.player) });
        Some(MenuEvent::Changed)
    }
}

#[cfg(test)]
mod tests {
    use super::MenuEvent::{Back, Changed, Chosen, Moved};
    use super::*;
    use crate::GamepadButton;
    use crate::input::Script;

    /// Its rows begin at y = 0, 20, 40 and 60.
    fn menu() -> BindingsMenu {
        BindingsMenu::new(Rect::px(0, 0, 200, 80), &[(Button::A, "Sword"), (Button::B, "Shield")])
    }

    fn after(mut menu: BindingsMenu, keys: &str) -> (Bindings, Vec<MenuEvent>) {
        let (mut tick, mut bindings) = (Tick::new(), Bindings::default());
        let script: Script = keys.parse().unwrap();
        let events = script.inputs([0, 0]);
        let events = events.filter_map(|it| menu.read(tick.advance(it), &mut bindings)).collect();
        (bindings, events)
    }

    #[test]
    fn an_action_takes_a_key_or_a_gamepad_button() {
        let (bindings, events) = after(menu(), "a:1 :9 press=F:1 down:1 a:1 press=gamepad_rt:1");
        assert_eq!(events, [Chosen(0), Changed, Moved, Chosen(1), Changed]);
        let mut expected = Bindings::default();
        expected.rebind(0, Button::A, Key::KeyF);
        expected.rebind(0, Button::B, GamepadButton::RightTrigger);
        assert_eq!(bindings, expected);
    }

    #[test]
    fn escape_a_click_b_or_five_seconds_cancel_the_wait_and_do_nothing_else() {
        for cancel in ["press=Escape:1", "@9,70+click:2 :1", "b:1", ":300"] {
            let seen = after(menu(), &format!("a:1 {cancel} press=F:1"));
            assert_eq!(seen, (Bindings::default(), vec![Chosen(0)]), "{cancel}");
        }
        assert_eq!(after(menu(), "a:1 :299 press=F:1").1, [Chosen(0), Changed]);
    }

    #[test]
    fn the_last_two_rows_reset_and_go_back() {
        let keys = "a:1 press=F:1 @9,50+click:1 :1 down:1 a:1";
        let (bindings, events) = after(menu().defaults(Binding::TWIN_STICK), keys);
        assert_eq!(events, [Chosen(0), Changed, Moved, Changed, Moved, Back]);
        assert_eq!(*bindings, *Binding::TWIN_STICK);
    }

    #[test]
    fn another_players_aim_can_be_bound() {
        let menu = menu().aims(&[(Facing::Left, "Aim left")]).player(3);
        let bindings = after(menu, "down:1 :1 down:1 a:1 press=Numpad4:1").0;
        assert_eq!(bindings.last(), Some(&Binding::aim(Key::Numpad4, Facing::Left).player(3)));
    }
}
