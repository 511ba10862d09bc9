//! Reboot and Zero Day: two tank games on a circuit board, made with jostle.
//!
//! They are one program with two sets of `Rules`. A `Battle` plays one level and knows nothing of
//! pictures or sound; [`Tanks`] strings battles and screens together; `view` shows them.
//!
//! ```
//! use jostle::{Game, Run, Start};
//!
//! let mut run = Run::new(jostle_tanks::Tanks::reboot(&Start::new(0).level(1))?);
//! run.keys("up:16")?;
//! assert_eq!(run.game.status().player.map(|tank| tank.y.round()), Some(180));
//! # Ok::<(), jostle::Error>(())
//! ```

mod battle;
mod bot;
mod game;
mod heading;
mod layout;
mod menus;
mod rules;
mod saved;
mod sounds;
mod stages;
mod team;
mod upgrade;
mod view;

use jostle::{App, Button};

pub use game::Tanks;

use crate::rules::{REBOOT, Rules, ZERO_DAY};

/// Raise it with each change to the rules or the state, and keep the old rules behind
/// `Start::recorded_before`, so that older replays still end as they did.
const RULES_VERSION: u32 = 2;
/// The words on a phone's buttons.
const TOUCH_LABELS: &[(Button, &str)] =
    &[(Button::A, "Fire"), (Button::B, "Dash"), (Button::Start, "Pause")];

/// Reboot: guard a CPU core from malware, alone or with a friend.
pub fn reboot() -> App {
    app(&REBOOT).touch_buttons(Button::A | Button::Start)
}

/// Zero Day: a run of arenas, with an upgrade after each and a boss in every fifth.
pub fn zero_day() -> App {
    app(&ZERO_DAY).touch_buttons(Button::A | Button::B | Button::Start)
}

fn app(rules: &'static Rules) -> App {
    App::new(rules.name, move |start| Tanks::new(rules, start))
        .title(rules.title)
        .version(env!("CARGO_PKG_VERSION"))
        .rules_version(RULES_VERSION)
        .size(view::WIDTH as u32, view::HEIGHT as u32)
        .levels(rules.stages.len() as u32)
        .players(2)
        .takes_map()
        .touch_labels(TOUCH_LABELS)
        .merge_saved(saved::BEST, u32::max)
        .merge_saved(saved::PROGRESS, saved::further)
}
