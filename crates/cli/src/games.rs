//! The games that the command carries.

use jostle::App;

/// In the order of the menu.
pub(crate) fn all() -> Vec<App> {
    vec![]
}

pub(crate) fn find(name: &str) -> Option<App> {
    all().into_iter().find(|game| game.name() == name)
}

/// Their names, for a message.
pub(crate) fn names() -> String {
    all().iter().map(App::name).collect::<Vec<_>>().join(", ")
}
