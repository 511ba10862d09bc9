//! A game with its name and its screen, ready to be run by any shell.

use std::fmt;
use std::num::NonZeroU32;
use std::process::ExitCode;
use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::console::Reloader;
use crate::game::AnyGame;
use crate::input::PLAYERS;
use crate::save::MergeRules;
use crate::tick::DEFAULT_SIZE;
use crate::{Binding, Button, Buttons, Game, Image, Key, Result, RunError, Save, Start};

/// The longest side of a screen, in pixels.
const LONGEST_SIDE: u32 = 4096;
/// The longest side of an icon, in pixels.
const ICON_SIDE: u32 = 256;

type Constructor = dyn Fn(&Start) -> Result<Box<dyn AnyGame>>;

/// A [`Game`] with its name and its screen, ready to run in a window, headless or in a browser.
#[derive(Clone)]
pub struct App {
    pub(crate) name: String,
    id: Option<String>,
    pub(crate) title: String,
    pub(crate) version: String,
    pub(crate) rules_version: NonZeroU32,
    pub(crate) size: [u32; 2],
    #[cfg_attr(
        not(any(feature = "desktop", target_family = "wasm")),
        allow(dead_code, reason = "a headless run has no window")
    )]
    pub(crate) icon: Option<Rc<Image>>,
    pub(crate) starts_full_screen: bool,
    /// The engine's own keys that are turned off.
    pub(crate) keys_off: Vec<Key>,
    pub(crate) escape: Option<Binding>,
    #[cfg_attr(
        not(target_family = "wasm"),
        allow(dead_code, reason = "only a page has a touch pad")
    )]
    pub(crate) touch_buttons: Buttons,
    #[cfg_attr(
        not(target_family = "wasm"),
        allow(dead_code, reason = "only a page has a touch pad")
    )]
    pub(crate) touch_labels: Vec<(Button, String)>,
    #[cfg_attr(
        not(target_family = "wasm"),
        allow(dead_code, reason = "only a page has a touch pad")
    )]
    pub(crate) touch_aim: bool,
    pub(crate) merge_rules: MergeRules,
    pub(crate) reloaders: Vec<Reloader>,
    pub(crate) levels: u32,
    #[cfg_attr(not(feature = "online"), allow(dead_code, reason = "only a room has seats"))]
    pub(crate) players: u8,
    pub(crate) takes_map: bool,
    new: Rc<Constructor>,
}

impl App {
    /// A game that `new` makes from a [`Start`].
    ///
    /// `name` marks its replays and names the folder of its saved data, so keep it short, in lower
    /// case, and the same in every release.
    pub fn new<G: Game>(name: &str, new: impl Fn(&Start) -> Result<G> + 'static) -> Self {
        Self {
            name: name.to_owned(),
            id: None,
            title: name.to_owned(),
            version: String::new(),
            rules_version: NonZeroU32::MIN,
            size: DEFAULT_SIZE,
            icon: None,
            starts_full_screen: false,
            keys_off: Vec::new(),
            escape: None,
            touch_buttons: Button::A | Button::B | Button::Select | Button::Start,
            touch_labels: Vec::new(),
            touch_aim: false,
            merge_rules: MergeRules::default(),
            reloaders: Vec::new(),
            levels: 1,
            players: 1,
            takes_map: false,
            new: Rc::new(move |start| Ok(Box::new(new(start)?))),
        }
    }

    /// The name that it was made with.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Keeps the game's saved data apart from that of other games with its name. That matters on
    /// a host such as itch.io, where all games share one storage. Any random text will do.
    ///
    /// Give it before the first release, and never change it: what was saved under another id, or
    /// under none, is not read.
    #[must_use]
    pub fn id(self, id: impl Into<String>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    /// What the window or page is called. The default is the name.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The icon of the window, and of the page's tab. A small picture is enlarged by a whole
    /// number, so that the system does not blur it.
    ///
    /// macOS and Wayland do not ask the program, but its bundle or its `.desktop` file.
    #[must_use]
    pub fn icon(self, picture: &Image) -> Self {
        let side = picture.width().max(picture.height()).max(1);
        let scaled = if side < ICON_SIDE { ICON_SIDE / side * side } else { ICON_SIDE };
        // A picture that is not square lies in the middle.
        let source = |at: u32, length: u32| (at * side / scaled).checked_sub((side - length) / 2);
        let pixel = |x, y| picture.get(source(x, picture.width())?, source(y, picture.height())?);
        let icon = Image::from_fn(scaled, scaled, |x, y| pixel(x, y).unwrap_or_default());
        Self { icon: Some(Rc::new(icon)), ..self }
    }

    /// Opens the window in full screen, until the player chooses otherwise. A page cannot start so.
    #[must_use]
    pub fn starts_full_screen(self) -> Self {
        Self { starts_full_screen: true, ..self }
    }

    /// The game's version, such as `env!("CARGO_PKG_VERSION")`. A replay that no longer fits says
    /// which version made it.
    #[must_use]
    pub fn version(self, version: impl Into<String>) -> Self {
        Self { version: version.into(), ..self }
    }

    /// The version of the game's rules and state, counted from 1, which is the default. Raise it
    /// with each change that would make an older replay differ.
    ///
    /// Such a replay then plays to its end without the hash checks, and
    /// [`Start::recorded_before`] lets the game keep the old rules for it.
    #[must_use]
    pub fn rules_version(self, version: u32) -> Self {
        Self { rules_version: NonZeroU32::new(version).unwrap_or(NonZeroU32::MIN), ..self }
    }

    /// The screen's size in pixels, each kept from 1 to 4,096. The default is 320 × 180.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: [width, height].map(|side| side.clamp(1, LONGEST_SIDE)), ..self }
    }

    /// How many levels the game has, so that a [`Start::level`] past them is refused. The default
    /// is 1. A game without end has `u32::MAX`.
    #[must_use]
    pub fn levels(self, count: u32) -> Self {
        Self { levels: count, ..self }
    }

    /// How many players the game takes online, kept from 1 to 4. The default is 1, and anyone more
    /// can watch. Each seat is one [`Tick::player`](crate::Tick::player).
    #[must_use]
    pub fn players(self, count: u32) -> Self {
        Self { players: count.clamp(1, PLAYERS as u32) as u8, ..self }
    }

    /// Says that the game reads [`Start::map`]. Otherwise `--map` is refused.
    #[must_use]
    pub fn takes_map(self) -> Self {
        Self { takes_map: true, ..self }
    }

    /// Which buttons a phone shows beside the direction pad. The default is `a`, `b`, `select`
    /// and `start`.
    #[must_use]
    pub fn touch_buttons(self, buttons: impl Into<Buttons>) -> Self {
        Self { touch_buttons: buttons.into(), ..self }
    }

    /// The words on a phone's buttons, such as `&[(Button::A, "Fire")]`. A button without one shows
    /// its own name. [`touch_buttons`](Self::touch_buttons) says which buttons there are.
    #[must_use]
    pub fn touch_labels(self, labels: &[(Button, &str)]) -> Self {
        let owned = labels.iter().map(|&(button, label)| (button, label.to_owned()));
        Self { touch_labels: owned.collect(), ..self }
    }

    /// Gives a phone a second stick, under the right thumb, for [`Tick::aim`](crate::Tick::aim).
    #[must_use]
    pub fn touch_aim(self) -> Self {
        Self { touch_aim: true, ..self }
    }

    /// Says how a value that the game saves is merged with the one that is stored, which another
    /// window or tab may have written meanwhile. Without a rule, the last to be saved is kept.
    ///
    /// `merge(stored, new)` is called whenever the value changes, so it must not count a value
    /// twice: take the greater of two scores or the union of two sets, and never a sum. The rule
    /// holds for each of the value's slots too.
    ///
    /// ```
    /// # use jostle::{App, Save};
    /// const BEST: Save<u32> = Save::new("best", 1);
    ///
    /// fn with_records(app: App) -> App {
    ///     app.merge_saved(BEST, u32::max)
    /// }
    /// ```
    #[must_use]
    pub fn merge_saved<T>(mut self, slot: Save<T>, merge: fn(T, T) -> T) -> Self
    where
        T: Serialize + DeserializeOwned + 'static,
    {
        self.merge_rules.insert(slot, merge);
        self
    }

    /// Turns off the debug view, stepping and rewind, for a release in which they would be cheats.
    #[must_use]
    pub fn without_debug_keys(self) -> Self {
        self.without_keys(&[Key::F1, Key::F2, Key::F3, Key::F4])
    }

    /// Turns off these of the engine's own keys, such as F12, which is Steam's screenshot key.
    /// They are F1 to F4, F9, F11, F12, M, `-`, `=` and Esc. A game can still bind them.
    #[must_use]
    pub fn without_keys(mut self, keys: &[Key]) -> Self {
        self.keys_off.extend_from_slice(keys);
        self
    }

    /// Makes Esc press a button of the first player's, such as the one that opens the pause menu,
    /// and no longer leave the game. It adds to [`Game::bindings`], unless those have Esc.
    #[must_use]
    pub fn escape_presses(self, button: Button) -> Self {
        Self { escape: Some(Binding::new(Key::Escape, button)), ..self }
    }

    /// Runs the game. Call it from `main`, and return what it returns.
    ///
    /// On the desktop it reads `--headless`, `--keys`, `--record`, `--replay` and the other flags
    /// that `--help` lists. In a browser it hands the game to the page.
    #[must_use = "return it from `main`"]
    pub fn run(self) -> ExitCode {
        crate::shell::run(self)
    }

    /// What the game's folder, or its part of the browser's storage, is called.
    #[cfg_attr(not(feature = "desktop"), allow(dead_code, reason = "a headless run saves nothing"))]
    pub(crate) fn storage_name(&self) -> String {
        self.id.as_ref().map_or_else(|| self.name.clone(), |id| format!("{}-{id}", self.name))
    }

    /// Whether the engine may act on this key, if it is one of its own.
    pub(crate) fn has_key(&self, key: Key) -> bool {
        !self.keys_off.contains(&key)
    }

    /// Makes the game.
    pub(crate) fn begin(&self, start: &Start) -> Result<Box<dyn AnyGame>, RunError> {
        let name = &self.name;
        let refusal = match (start.level, self.levels) {
            (Some(0), _) => "levels are counted from 1".to_owned(),
            (Some(level), last) if level > last => {
                format!("{name} has no level {level}: its last is {last}")
            }
            _ if start.map.is_some() && !self.takes_map => format!("{name} does not take --map"),
            _ => return (self.new)(start).map_err(RunError::Game),
        };
        Err(RunError::Usage(refusal))
    }
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("App").field("name", &self.name).finish_non_exhaustive()
    }
}
