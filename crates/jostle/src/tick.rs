//! What `update` is given: this tick's input, and a way to ask the shell for things.

use jostle_collide::Vec2;
use jostle_draw::Camera;

use crate::input::{PLAYERS, SHARED_KEYBOARD};
use crate::listen::Listening;
use crate::save::Saved;
use crate::sound::Requests;
use crate::{Button, Controls, Device, Input, Sound};

/// The width and height of a game's screen, unless it asks for another.
pub(crate) const DEFAULT_SIZE: [u32; 2] = [320, 180];

/// One tick's input, and the requests that a game makes in it.
///
/// Requests are only values. A window carries them out, and a test can read them from a
/// [`Run`](crate::Run).
#[derive(Clone, Debug)]
pub struct Tick {
    pub(crate) count: u32,
    pub(crate) input: Input,
    before: Input,
    /// The size of the screen, which a place in the world depends on.
    screen: [u32; 2],
    /// The seat of this program's player in an online match. No game can read it here.
    pub(crate) seat: Option<usize>,
    pub(crate) listening: Listening,
    /// What an input method is composing.
    pub(crate) composition: String,
    pub(crate) sound: Requests,
    pub(crate) muted: bool,
    full_screen: bool,
    pub(crate) shows_cursor: bool,
    /// The values that the run started with, as its ticks have changed them so far.
    pub(crate) saved: Saved,
    /// What this tick has saved and deleted.
    pub(crate) saves: Saved,
    pub(crate) quit: bool,
}

impl Tick {
    /// The moment before the first tick.
    pub(crate) fn new() -> Self {
        Self {
            count: 0,
            input: Input::default(),
            before: Input::default(),
            screen: DEFAULT_SIZE,
            seat: None,
            listening: Listening::default(),
            composition: String::new(),
            sound: Requests::new(),
            muted: false,
            full_screen: false,
            shows_cursor: true,
            saved: Saved::default(),
            saves: Saved::default(),
            quit: false,
        }
    }

    /// The same, on a screen of this size.
    pub(crate) fn on_screen(self, screen: [u32; 2]) -> Self {
        Self { screen, ..self }
    }

    /// Becomes the next tick. Music, volumes and switches last, and other requests are dropped.
    pub(crate) fn advance(&mut self, input: Input) -> &mut Self {
        self.count = self.count.saturating_add(1);
        self.before = std::mem::replace(&mut self.input, input);
        self.input.devices = input.devices.or(self.before.devices);
        self.input.seats = input.seats.or(self.before.seats);
        self.listen_anew();
        self.sound.advance();
        self.muted ^= input.toggles_mute;
        self.full_screen ^= input.toggles_full_screen;
        self.saves.clear();
        self
    }

    /// The buttons, sticks and pointer of a player from 0 to 3. Any other player holds nothing.
    pub fn player(&self, index: usize) -> Controls {
        let device = self.input.devices.unwrap_or(SHARED_KEYBOARD).get(index).copied().flatten();
        Controls {
            now: self.input.pad(index),
            before: self.before.pad(index).buttons,
            device,
            pointer: self.input.pointer_of(index),
            pointer_before: self.before.pointer_of(index),
            screen: self.screen,
        }
    }

    /// Which seats of an online match have a player in this tick, or `None` if this is no such
    /// match. A seat's controls are those of the [`player`](Self::player) of its number.
    ///
    /// A seat is empty until its player has caught up, and while their connection is lost.
    pub fn seats(&self) -> Option<[bool; 4]> {
        self.input.seats
    }

    /// The buttons of all players as those of one.
    pub(crate) fn anyone(&self) -> Controls {
        (1..PLAYERS).fold(self.player(0), |all, index| all.or(self.player(index)))
    }

    /// What the first player plays with. [`Labels`](crate::Labels) names its controls.
    pub fn device(&self) -> Device {
        self.player(0).device().unwrap_or_default()
    }

    /// Whether the first player holds `button`.
    pub fn held(&self, button: Button) -> bool {
        self.player(0).held(button)
    }

    /// Whether the first player's `button` went down in this tick.
    pub fn pressed(&self, button: Button) -> bool {
        self.player(0).pressed(button)
    }

    /// Where the first player wants to go, with a length of at most 1.
    pub fn direction(&self) -> Vec2 {
        self.player(0).direction()
    }

    /// Where the first player aims, with a length of at most 1: the right stick, or the arrows
    /// under [`Binding::TWIN_STICK`](crate::Binding::TWIN_STICK).
    pub fn aim(&self) -> Vec2 {
        self.player(0).aim()
    }

    /// Where the first player's mouse or finger is, in pixels of the screen.
    pub fn pointer(&self) -> Vec2 {
        self.player(0).pointer()
    }

    /// Where the first player's mouse or finger is, in the world that `camera` looks at.
    pub fn pointer_in(&self, camera: &Camera) -> Vec2 {
        self.player(0).pointer_in(camera)
    }

    /// The first player's [`pointer_buttons`](Controls::pointer_buttons).
    pub fn pointer_buttons(&self) -> Controls {
        self.player(0).pointer_buttons()
    }

    /// Whether the player has just come back from another window or page. No tick ran meanwhile;
    /// a game may open its pause screen, so that they can get ready.
    pub fn interrupted(&self) -> bool {
        self.input.interrupted
    }

    /// Plays a sound once.
    pub fn play(&mut self, sound: &Sound) {
        self.sound.played.push(*sound);
    }

    /// Plays a sound that only one seat of an online match hears, such as one that is panned for
    /// that player's camera. A screen with no [seat](crate::Canvas::seat) hears those of seat 0.
    pub fn play_for(&mut self, seat: usize, sound: &Sound) {
        if seat == self.seat.unwrap_or(0) {
            self.play(sound);
        }
    }

    /// Stops every play of this effect that has its [`id`](Sound::id), whatever its volume, pan
    /// and pitch.
    pub fn stop(&mut self, sound: &Sound) {
        self.sound.stop(sound);
    }

    /// Loops an effect, such as a fire or an engine, for as long as every tick asks for it. Its
    /// volume, pan and pitch may change from tick to tick.
    ///
    /// Asking twice in a tick plays it twice, up to its [`voices`](Sound::voices). Where such
    /// copies come and go, an [`id`](Sound::id) keeps each with its own place in the sound.
    pub fn keep_playing(&mut self, sound: &Sound) {
        self.sound.looped.push(*sound);
    }

    /// Loops a sound until another takes its place. Asking for the one that plays does not start it
    /// again, even with another volume, pan or pitch.
    pub fn music(&mut self, music: &Sound) {
        self.fade_to_music(music, 0);
    }

    /// As [`music`](Self::music), but it fades in over so many milliseconds, while the music before
    /// it fades out. Asking again does not start the fade again.
    pub fn fade_to_music(&mut self, music: &Sound, millis: u16) {
        self.sound.set_music(Some(*music), millis);
    }

    /// Stops the music.
    pub fn stop_music(&mut self) {
        self.fade_out_music(0);
    }

    /// Fades the music out over so many milliseconds.
    pub fn fade_out_music(&mut self, millis: u16) {
        self.sound.set_music(None, millis);
    }

    /// Sets the volume of all sound from now on, from 0 to 100.
    pub fn set_volume(&mut self, percent: u8) {
        self.sound.volume = percent.min(100);
    }

    /// Sets the volume of the music from now on, from 0 to 100.
    pub fn set_music_volume(&mut self, percent: u8) {
        self.sound.music_volume = percent.min(100);
    }

    /// Sets the volume of all but the music from now on, from 0 to 100.
    pub fn set_effects_volume(&mut self, percent: u8) {
        self.sound.effects_volume = percent.min(100);
    }

    /// Whether the sound is switched off, for a menu to show. The engine has one such switch, and
    /// remembers it between runs. The M key and the page's button work it too.
    ///
    /// A replay holds each change of it, so a game may keep it in its state.
    pub fn is_muted(&self) -> bool {
        self.muted
    }

    /// Switches the sound off or on, as the player asked in a menu.
    pub fn set_muted(&mut self, muted: bool) {
        self.muted = muted;
    }

    /// Whether the game fills the screen, for a menu to show. F11, the page's button and the system
    /// can change it too. On the desktop, the engine remembers it between runs.
    ///
    /// A replay holds each change of it, so a game may keep it in its state.
    pub fn is_full_screen(&self) -> bool {
        self.full_screen
    }

    /// Fills the screen, or goes back to a window, as the player asked in a menu.
    ///
    /// A browser agrees only just after a key, a click or a tap. If it refuses,
    /// [`is_full_screen`](Self::is_full_screen) soon turns false again.
    pub fn set_full_screen(&mut self, full_screen: bool) {
        self.full_screen = full_screen;
    }

    /// Shows or hides the mouse's cursor over the game from now on.
    pub fn show_cursor(&mut self, shown: bool) {
        self.shows_cursor = shown;
    }

    /// Ends the run after this tick. A page starts the game again.
    pub fn quit(&mut self) {
        self.quit = true;
    }
}
