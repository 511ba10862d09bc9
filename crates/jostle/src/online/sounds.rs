//! Which sounds to play, where a rollback runs the same ticks again.
//!
//! A sound plays as soon as a predicted tick asks for it. If a rollback undoes that tick, the sound
//! most often comes again, in the same tick or in one near it, and has been heard already.

use crate::{Sound, Tick};

/// An undone sound is looked out for this many ticks, from when the room has the player's inputs
/// that may have led to it.
const PATIENCE: u32 = 30;

/// What a tick asks of the effects that play once.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effect {
    Play(Sound),
    Stop(Sound),
}

impl Effect {
    /// Whether two are the same but for volume, pan and pitch, which a rollback may change.
    fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Play(one), Self::Play(other)) | (Self::Stop(one), Self::Stop(other)) => {
                one.is_same_play(&other)
            }
            _ => false,
        }
    }
}

/// An effect that was carried out for a predicted tick.
struct Early {
    effect: Effect,
    tick: u32,
    /// How many ticks it has been looked out for, since it was undone.
    waited: u32,
}

#[derive(Default)]
pub(crate) struct Sounds {
    /// The effects of the prediction that stands.
    predicted: Vec<Early>,
    /// Those of predictions that were wrong, which have not come again.
    undone: Vec<Early>,
    /// The effects for the mixer to carry out, in order.
    pub(crate) due: Vec<Effect>,
}

impl Sounds {
    /// Takes the effects of a predicted tick.
    pub(super) fn predict(&mut self, tick: &Tick) {
        self.hear(tick);
        self.predicted.extend(effects(tick).map(|effect| Early {
            effect,
            tick: tick.count,
            waited: 0,
        }));
    }

    /// Takes the effects of a sealed tick that was not predicted, or wrongly.
    pub(super) fn hear(&mut self, tick: &Tick) {
        for effect in effects(tick) {
            if self.undone.extract_if(.., |early| early.effect.is_like(effect)).next().is_none() {
                self.due.push(effect);
            }
        }
    }

    /// The prediction was right up to this tick.
    pub(super) fn confirm(&mut self, tick: u32) {
        self.predicted.retain(|early| early.tick > tick);
    }

    /// The rest of the prediction was wrong.
    pub(super) fn undo(&mut self) {
        self.undone.append(&mut self.predicted);
    }

    /// Lets a tick of play pass. The room has the player's inputs for all ticks before `delivered`.
    pub(super) fn wait(&mut self, delivered: u32) {
        self.undone.retain_mut(|early| {
            early.waited += u32::from(early.tick < delivered);
            early.waited <= PATIENCE
        });
    }
}

fn effects(tick: &Tick) -> impl Iterator<Item = Effect> {
    let stops = tick.sound.stopped.iter().copied().map(Effect::Stop);
    stops.chain(tick.sound.played.iter().copied().map(Effect::Play))
}
