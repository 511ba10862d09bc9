//! Saving and loading while the game runs.
//!
//! A tick never asks the disk. It sees the values of the [`Start`], which a replay holds, as its own
//! run has changed them. So a load gives the same in a replay and after a rewind.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::save::{MergeRules, Saved};
use crate::{Save, SaveError, Start, Tick, with_assets};

impl Tick {
    /// The moment before the first tick of a run from `start`.
    pub(crate) fn starting(start: &Start) -> Self {
        let mut tick = Self::new();
        tick.saved = start.saved.clone();
        tick
    }

    /// Keeps a value for later ticks and runs, where [`try_load`](Self::try_load) and
    /// [`Start::load`] give it back.
    ///
    /// # Panics
    ///
    /// Where [`save_with`](Self::save_with), given no assets, would fail.
    #[track_caller]
    pub fn save<T: Serialize>(&mut self, slot: Save<T>, value: &T) {
        let mut request = Saved::default();
        request.insert(slot, value);
        self.request(&request);
    }

    /// Saves a value that holds assets, such as the whole game.
    ///
    /// `assets` is any serde value that holds the game's maps, sheets, sprites, fonts and sound files.
    /// The save only refers to them: to a map by its name, and to the others by their field in `assets`.
    ///
    /// # Errors
    ///
    /// If the value holds a sheet, a font or a sound file that is not in `assets`, is nested over
    /// 120 deep, or its own `Serialize` fails. Nothing is saved then.
    pub fn save_with<T: Serialize>(
        &mut self,
        save: Save<T>,
        value: &T,
        assets: &impl Serialize,
    ) -> Result<(), SaveError> {
        let mut request = Saved::default();
        with_assets(assets, || request.try_insert(save, value))?;
        self.request(&request);
        Ok(())
    }

    /// What this run or an earlier one saved last, if anything.
    ///
    /// # Errors
    ///
    /// If the value is damaged, is of a newer version, or is of an older one and has no
    /// [upgrade](Save::upgrade). It stays where it is, and a copy is kept if it is replaced.
    pub fn try_load<T: DeserializeOwned>(&self, save: Save<T>) -> Result<Option<T>, SaveError> {
        self.saved.load(save)
    }

    /// Loads a value that holds assets, and takes those from `assets`, as in
    /// [`save_with`](Self::save_with).
    ///
    /// # Errors
    ///
    /// As [`try_load`](Self::try_load) does, or if an asset is gone, or a level's map has changed.
    pub fn load_with<T: DeserializeOwned>(
        &self,
        save: Save<T>,
        assets: &impl Serialize,
    ) -> Result<Option<T>, SaveError> {
        with_assets(assets, || self.try_load(save))
    }

    /// The numbers of the [slots](Save::slot) that are in use, from the lowest. One that cannot be
    /// read is among them, and loading it says why.
    pub fn slots<T>(&self, save: Save<T>) -> Vec<u32> {
        self.saved.slots(save)
    }

    /// Deletes a value or a [slot](Save::slot), in every version.
    pub fn delete<T>(&mut self, save: Save<T>) {
        self.request(&Saved::deletion(save));
    }

    fn request(&mut self, request: &Saved) {
        self.saved.overwrite(request);
        self.saves.merge(request, &MergeRules::default());
    }
}
