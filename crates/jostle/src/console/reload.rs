//! Hot reload: letting a game take in files that were saved while it runs.

use std::any::Any;
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use super::{Console, Rewind};
use crate::session::Session;
use crate::{App, AssetError, Game, Map, MapOptions, MapWatcher, MapWorld, Result};

pub(crate) type Reloader = Rc<RefCell<dyn FnMut(&mut dyn Any) -> Option<Result>>>;

impl App {
    /// In a window, calls `reload` ten times a second, even while the game is paused. It may bring
    /// the game up to date with files that have changed, as a [`MapWatcher`]
    /// reports them.
    ///
    /// It returns `None` if nothing has changed. An error shows over the game until a reload
    /// succeeds. Rewind does not go back past a reload, and a replay ends at the first one that
    /// changes the game's state.
    #[must_use]
    pub fn hot_reload<G: Game>(
        mut self,
        mut reload: impl FnMut(&mut G) -> Option<Result> + 'static,
    ) -> Self {
        let any_game = move |game: &mut dyn Any| reload(game.downcast_mut()?);
        self.reloaders.push(Rc::new(RefCell::new(any_game)));
        self
    }

    /// In a window, calls `enter` with the map at `path` each time that it, its tilesets or its
    /// side file are saved. It is [`hot_reload`](Self::hot_reload) for one map: call it for each.
    ///
    /// A browser has no files, so there it does nothing.
    #[must_use]
    pub fn watch_map<G: Game>(
        self,
        path: impl Into<PathBuf>,
        enter: impl FnMut(&mut G, &Map) -> Result + 'static,
    ) -> Self {
        self.watch(path, MapWatcher::read, MapWatcher::poll, enter)
    }

    /// Like [`watch_map`](Self::watch_map), for every level of an LDtk project or a Tiled world.
    #[must_use]
    pub fn watch_world<G: Game>(
        self,
        path: impl Into<PathBuf>,
        enter: impl FnMut(&mut G, &MapWorld) -> Result + 'static,
    ) -> Self {
        self.watch(path, MapWatcher::read_world, MapWatcher::poll_world, enter)
    }

    fn watch<G: Game, T>(
        self,
        path: impl Into<PathBuf>,
        read: impl FnOnce(&mut MapWatcher) -> Result<T, AssetError>,
        poll: impl Fn(&mut MapWatcher) -> Option<Result<T, AssetError>> + 'static,
        mut enter: impl FnMut(&mut G, &T) -> Result + 'static,
    ) -> Self {
        if cfg!(target_family = "wasm") {
            return self;
        }
        let mut watcher = MapWatcher::new(path, MapOptions::new());
        // The game has this version already. Reading it only finds the files to watch.
        _ = read(&mut watcher);
        self.hot_reload(move |game| {
            Some(poll(&mut watcher)?.map_err(Into::into).and_then(|new| enter(game, &new)))
        })
    }
}

impl Console {
    /// Gives the game a chance to reload. Says whether there is anything new to show.
    #[cfg_attr(target_family = "wasm", allow(dead_code, reason = "a page has no files to watch"))]
    pub(crate) fn reload(&mut self) -> bool {
        let Session { app, now, .. } = &mut self.session;
        // One at a time: any other change is still there at the next call.
        match app.reloaders.iter().find_map(|reloader| reloader.borrow_mut()(&mut *now.game)) {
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
