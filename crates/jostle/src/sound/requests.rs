//! What a game has asked to hear.
//!
//! The mixer gives nothing back, not even a handle. So a tick's requests follow from the game's
//! state alone, and are the same after a rewind and in a replay.

use super::Sound;

#[derive(Clone, Debug)]
pub(crate) struct Requests {
    /// The effects that this tick stops. They began in earlier ticks.
    pub(crate) stopped: Vec<Sound>,
    pub(crate) played: Vec<Sound>,
    pub(crate) looped: Vec<Sound>,
    pub(crate) music: Option<Sound>,
    /// How long the last change of the music takes.
    pub(super) fade_millis: u16,
    /// Each is in percent.
    pub(crate) volume: u8,
    pub(crate) music_volume: u8,
    pub(crate) effects_volume: u8,
}

impl Requests {
    pub(crate) fn new() -> Self {
        Self {
            stopped: Vec::new(),
            played: Vec::new(),
            looped: Vec::new(),
            music: None,
            fade_millis: 0,
            volume: 100,
            music_volume: 100,
            effects_volume: 100,
        }
    }

    /// Becomes the next tick's. The music and the volumes last.
    pub(crate) fn advance(&mut self) {
        self.stopped.clear();
        self.played.clear();
        self.looped.clear();
    }

    pub(crate) fn stop(&mut self, sound: &Sound) {
        self.played.retain(|other| !other.is_same_play(sound));
        self.looped.retain(|other| !other.is_same_play(sound));
        self.stopped.push(*sound);
    }

    pub(crate) fn set_music(&mut self, music: Option<Sound>, fade_millis: u16) {
        if self.music != music {
            (self.music, self.fade_millis) = (music, fade_millis);
        }
    }

    /// Why any of these sounds cannot be played.
    pub(crate) fn faults(&self) -> impl Iterator<Item = String> {
        self.played.iter().chain(&self.looped).chain(&self.music).filter_map(Sound::fault)
    }
}
