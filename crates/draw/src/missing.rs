//! Tells of the clips that a sheet was asked for and lacks.

use std::sync::{Mutex, OnceLock, PoisonError};

/// More names than this would only bury the first ones.
const MOST_NAMES: usize = 32;

static SHOW: OnceLock<fn(&str)> = OnceLock::new();

/// Sends warnings to `show` in place of standard error. The engine's page needs it. It is no part
/// of the API.
#[doc(hidden)]
pub fn show_warnings_with(show: fn(&str)) {
    _ = SHOW.set(show);
}

/// The names that have been reported. Nothing that is drawn or hashed depends on them.
#[derive(Debug, Default)]
pub(crate) struct Missing(Mutex<Vec<String>>);

impl Missing {
    /// Warns of a clip, unless that has been done. Its whole name is `name` and then `suffix`.
    #[cold]
    pub(crate) fn report(&self, name: &str, suffix: &str, known: &dyn Fn() -> String) {
        let mut names = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if names.len() == MOST_NAMES
            || names.iter().any(|old| old.strip_prefix(name) == Some(suffix))
        {
            return;
        }
        names.push([name, suffix].concat());
        let message = format!("a sheet has no clip `{name}{suffix}`. Its clips are: {}", known());
        match SHOW.get() {
            Some(show) => show(&message),
            #[cfg(not(target_family = "wasm"))]
            None => {
                use std::io::Write;
                // With standard error closed, there is no one to tell.
                _ = std::io::stderr().write_all(format!("warning: {message}\n").as_bytes());
            }
            #[cfg(target_family = "wasm")]
            None => {}
        }
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
