//! The games that the command carries.

use jostle::App;

use crate::failure::Outcome;

/// In the order of the menu.
fn all() -> Vec<App> {
    vec![jostle_wander::app(), jostle_tanks::reboot(), jostle_tanks::zero_day(), jostle_wick::app()]
}

pub(crate) fn find(name: &str) -> Option<App> {
    all().into_iter().find(|game| game.name() == name)
}

/// Their names, for a message.
pub(crate) fn names() -> String {
    all().iter().map(App::name).collect::<Vec<_>>().join(", ")
}

pub(crate) fn menu() -> Outcome {
    Ok(jostle::cli::play_menu("jostle", &all())?)
}
