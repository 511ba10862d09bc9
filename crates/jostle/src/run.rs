//! A game driven by a test.

use serde::de::DeserializeOwned;

use crate::input::Script;
use crate::{Game, Input, Result, Save, Sound, Start, Tick};

/// A game driven by a test, through its own `update`.
///
/// ```
/// # use jostle::*;
/// #[derive(Clone, Hash)]
/// struct Jumps(u32);
///
/// impl Game for Jumps {
///     fn update(&mut self, tick: &mut Tick) -> Result {
///         self.0 += u32::from(tick.pressed(Button::A));
///         Ok(())
///     }
///     fn draw(&self, _: &mut Canvas) {}
/// }
///
/// let mut run = Run::new(Jumps(0));
/// run.keys("a:10 :1 a:1")?;
/// assert_eq!(run.game.0, 2);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Run<G> {
    /// The game, to look at or to set up.
    pub game: G,
    tick: Tick,
    heard: Vec<Sound>,
}

impl<G: Game> Run<G> {
    /// A run in which no tick has passed.
    pub fn new(game: G) -> Self {
        Self::from_start(game, &Start::default())
    }

    /// A run whose ticks can load the saved values of `start`.
    pub fn from_start(game: G, start: &Start) -> Self {
        Self { game, tick: Tick::starting(start), heard: Vec::new() }
    }

    /// What the next run would start from: all that is saved now, and a seed of 0.
    pub fn next_start(&self) -> Start {
        Start { saved: self.tick.saved.clone(), ..Start::default() }
    }

    /// Plays on a screen of the size that the game gives to [`App::size`](crate::App::size), for
    /// [`Tick::pointer_in`]. The default is 320×180.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { tick: self.tick.on_screen([width, height]), ..self }
    }

    /// Runs one tick.
    ///
    /// # Errors
    ///
    /// What the game's `update` returns, or why a sound that it asks for cannot be played.
    pub fn step(&mut self, input: impl Into<Input>) -> Result {
        self.heard.clear();
        self.advance(input.into())
    }

    /// Holds buttons for so many ticks, in turn, as `--keys` does: `right:30 up+a:10 :5`.
    ///
    /// A step joins any of these with `+`, and with none it waits.
    ///
    /// | Write | For |
    /// | --- | --- |
    /// | `up down left right a b x y l r select start` | The first player's buttons |
    /// | `aim_up aim_down aim_left aim_right` | The right stick, all the way |
    /// | `stick=64,0`, `aim=0,-127` | The left and the right stick, from -127 to 127 |
    /// | `p2_up`, `p4_aim_left` and so on | Another player |
    /// | `@160,90` | Puts the pointer on that pixel of the screen, where it stays |
    /// | `click`, `right_click`, `middle_click` | The pointer's buttons |
    /// | `keyboard`, `gamepad`, `touch` | The device in use from then on |
    /// | `p3_gamepad`, `p2_absent` and so on | That of one player |
    /// | `seats=1,3` | An online match, with these [seats](Tick::seats) taken from then on |
    ///
    /// These happen once, as the step begins. It lasts as long as its text needs.
    ///
    /// | Write | For |
    /// | --- | --- |
    /// | `type='Ada'`, `type=Enter` | [Typed](Tick::typed) text in either kind of quotes, or a key |
    /// | `compose='にほ'` | What an input method is [composing](Tick::composing) |
    /// | `press=F`, `press=gamepad_rt` | The answer to [`Tick::any_press`] |
    /// | `wheel=0,1` | Notches of the wheel, to the right and down |
    /// | `interrupt`, `mute`, `full_screen` | A lost focus, and the engine's two switches |
    ///
    /// # Errors
    ///
    /// If the script cannot be read, and then no tick runs. Or as [`step`](Self::step) does.
    #[track_caller]
    pub fn keys(&mut self, script: &str) -> Result {
        let script: Script = script.parse()?;
        self.heard.clear();
        script.inputs(self.tick.input.pointer.at).try_for_each(|input| self.advance(input))
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u32 {
        self.tick.count
    }

    /// The sounds that the game played in the last [`step`](Self::step) or [`keys`](Self::keys).
    pub fn sounds(&self) -> &[Sound] {
        &self.heard
    }

    /// The effects that the last tick [kept playing](Tick::keep_playing).
    pub fn loops(&self) -> &[Sound] {
        &self.tick.sound.looped
    }

    /// The music that plays.
    pub fn music(&self) -> Option<Sound> {
        self.tick.sound.music
    }

    /// The value that the game last saved.
    pub fn saved<T: DeserializeOwned>(&self, slot: Save<T>) -> Option<T> {
        self.tick.saved.get(slot)
    }

    fn advance(&mut self, input: Input) -> Result {
        self.game.update(self.tick.advance(input))?;
        if let Some(fault) = self.tick.sound.faults().next() {
            return Err(fault.into());
        }
        self.heard.extend(&self.tick.sound.played);
        Ok(())
    }
}
