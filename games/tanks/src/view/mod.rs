//! What the player sees and hears. Nothing here changes the course of a game.

mod art;
mod board;
mod effects;
mod help;
mod hud;
mod palette;
mod screens;
mod vehicles;

use jostle::{Canvas, Rect, Vec2};

pub(crate) use self::art::Art;
pub(crate) use self::effects::Effects;
use crate::Tanks;
use crate::game::{AFTERMATH, Screen};
use crate::layout::FIELD;

/// Five of these fill the height of a 1080p display.
pub(crate) const WIDTH: i32 = 320;
pub(crate) const HEIGHT: i32 = 216;
/// Where the field is on the screen, between the two panels.
pub(crate) const WINDOW: Rect = Rect::at(Vec2::px(56, 4), FIELD.size());

pub(crate) fn draw(game: &Tanks, screen: &mut Canvas) {
    match &game.screen {
        Screen::Title(choices) => return screens::title(game, choices, screen),
        Screen::Upgrade(menu, offers) => return screens::upgrade(game, menu, offers, screen),
        _ => {}
    }
    screen.set_clip(WINDOW);
    screen.set_camera(&game.effects.camera);
    battle(game, screen);
    screen.reset_camera();
    game.effects.draw_glare(screen);
    match &game.screen {
        Screen::Briefing => screens::briefing(game, screen),
        Screen::Battle => screens::player_out(game, screen),
        Screen::Cleared => screens::cleared(game, screen),
        Screen::Tally(menu) => screens::tally(game, menu, screen),
        Screen::Won(choices) => screens::won(game, choices, screen),
        Screen::Lost(choices) if game.age >= AFTERMATH => screens::lost(game, choices, screen),
        _ => {}
    }
    screen.reset_clip();
    hud::draw(game, screen);
    if let Screen::Paused(choices) = &game.screen {
        screens::paused(game, choices, screen);
    }
}

/// The field, from the bottom up.
fn battle(game: &Tanks, screen: &mut Canvas) {
    let Tanks { art, battle, effects, .. } = game;
    // Each level lies on another part of the board, and each third of a game on another colour.
    let offset = 8 + game.level as i32 * 40 % 96;
    let color = battle.rules.boards[game.level * 3 / battle.rules.stages.len()];
    board::floor(art, color, Vec2::px(-offset, -4), battle.clock, screen);
    effects.draw_scorches(art, screen);
    board::walls(art, battle, screen);
    vehicles::tanks(art, battle, screen);
    board::wires(art, battle, screen);
    vehicles::pickups(art, battle, screen);
    vehicles::traces(art, battle, screen);
    vehicles::shots(art, battle, screen);
    effects.draw(art, screen);
}
