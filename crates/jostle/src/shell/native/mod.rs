//! The shells of a program with files and a command line: a window, and headless.

mod command;
#[cfg(feature = "desktop")]
mod desktop;
mod files;
mod menu;
#[cfg(feature = "online")]
mod online;
mod play;
#[cfg(feature = "online")]
mod socket;
#[cfg(windows)]
mod terminal;

use crate::RunError;
use crate::console::Console;
use crate::error::warn;

pub(crate) use command::run;
pub use files::write_file;
pub use menu::play_menu;
pub use play::{LevelChoice, PlayOptions, show_replay, start_replay};

/// Is asked when a run in a window ends, and gives the run that follows it there, if any.
type Next<'a> = dyn FnMut(&Console) -> Result<Option<Console>, RunError> + 'a;

/// What stands for the desktop shell in a build without it.
#[cfg(not(feature = "desktop"))]
mod desktop {
    use crate::RunError;
    use crate::console::Console;
    use crate::console::store::Store;

    pub(super) fn store(_: &crate::App) -> Store {
        Store::default()
    }

    pub(super) fn show(_: &mut Console, _: &mut super::Next) -> Result<(), RunError> {
        Err(RunError::Window("this build is without jostle's `desktop` feature".to_owned()))
    }
}
