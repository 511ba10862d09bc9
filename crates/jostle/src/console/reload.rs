//! Hot reload: letting a game take in files that were saved while it runs.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use super::{Console, Rewind};
use crate::{App, Game, Result};

pub(crate) type Reloader = Rc<RefCell<dyn FnMut(&mut dyn Any) -> Option<Result<()>>>>;

impl App {
    /// In a window, calls `reload` ten times a second, even while the game is paused. It may bring
    /// the game up to date with files that have changed, as a [`MapWatcher`](crate::MapWatcher)
    /// reports them.
    ///
    /// It returns `None` if nothing has changed. An error shows over the game until a reload
    /// succeeds. Rewind does not go back past a reload, and a replay ends at the first one that
    /// changes the game's state.
    #[must_use]
    pub fn hot_reload<G: Game>(
        mut self,
        mut reload: impl FnMut(&mut G) -> Option<Result<()>> + 'static,
    ) -> Self {
        let any_game = move |game: &mut dyn Any| reload(game.downcast_mut()?);
        self.reloader = Some(Rc::new(RefCell::new(any_game)));
        self
    }
}

impl Console {
    /// Gives the game a chance to reload. Says whether there is anything new to show.
    pub(crate) fn reload(&mut self) -> bool {
        let Some(reloader) = self.session.app.reloader.clone() else { return false };
        match reloader.borrow_mut()(&mut *self.session.now.game) {
            None => return false,
            Some(Err(error)) => self.overlay.alert = Some(error.to_string()),
            Some(Ok(())) => {
                self.session.note_reload();
                self.rewind = Rewind::new(&self.session.now);
                self.overlay.alert = None;
                self.overlay.notify("Reloaded");
            }
        }
        true
    }
}
