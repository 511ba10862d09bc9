//! The game as it will most likely be a few ticks after the last sealed one.

use std::collections::VecDeque;

use jostle_net::{Client, Inputs};

use super::seat_input;
use super::sounds::Sounds;
use crate::session::Moment;

#[derive(Default)]
pub(crate) struct Prediction {
    /// The state after all of `guesses`. With none, the sealed state shows.
    pub(super) moment: Option<Moment>,
    /// The inputs that the ticks after the last sealed one were run with.
    guesses: VecDeque<Inputs>,
    /// How many predictions were wrong, and how many ticks each of them had.
    pub(super) rollbacks: u32,
    #[cfg(test)]
    pub(super) depths: Vec<usize>,
    pub(crate) sounds: Sounds,
}

impl Prediction {
    /// Takes the tick that has just been sealed with these inputs.
    pub(super) fn seal(&mut self, sealed: &Moment, inputs: Inputs) {
        if self.guesses.pop_front_if(|guess| *guess == inputs).is_some() {
            self.sounds.confirm(sealed.tick.count);
            return;
        }
        self.rollbacks += u32::from(!self.guesses.is_empty());
        #[cfg(test)]
        self.depths.extend(Some(self.guesses.len()).filter(|&depth| depth > 0));
        self.discard();
        self.sounds.hear(&sealed.tick);
    }

    /// Runs ahead to the tick that the player should see.
    pub(super) fn run(&mut self, sealed: &Moment, client: &Client) {
        for tick in sealed.tick.count + self.guesses.len() as u32 + 1..=client.shown_tick() {
            let moment = self.moment.get_or_insert_with(|| sealed.clone());
            if moment.tick.quit {
                return;
            }
            let guess = client.predict(tick);
            // A failure counts only once its tick is sealed, and then the session meets it too.
            if moment.step(seat_input::to_input(guess)).is_err() {
                return self.discard();
            }
            self.guesses.push_back(guess);
            self.sounds.predict(&moment.tick);
        }
    }

    fn discard(&mut self) {
        self.moment = None;
        self.guesses.clear();
        self.sounds.undo();
    }
}
