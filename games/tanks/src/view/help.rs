//! Names the controls of the devices in use.

use std::fmt::Display;

use jostle::{Binding, Button, Canvas, Color, Device, Game, Labels, Pen, Vec2};

use super::WIDTH;
use super::palette::*;
use crate::{TOUCH_LABELS, Tanks};

/// The height of a line of small capitals, in pixels.
const LINE: i32 = 7;

/// One player's column of a table.
#[derive(Clone, Copy)]
struct Seat {
    name: &'static str,
    color: Color,
    labels: Labels<'static>,
}

/// What the player who looks from `seat` plays with. On a shared screen, that is the first player.
pub(super) fn device(game: &Tanks, seat: Option<usize>) -> Device {
    game.devices[seat.unwrap_or(0)].unwrap_or_default()
}

/// The name of one of that player's buttons.
pub(super) fn button(game: &Tanks, seat: Option<usize>, button: Button) -> impl Display {
    Labels::new(device(game, seat), game.bindings()).touch(TOUCH_LABELS).button(button)
}

/// A lone player, and then each of two. Online, a player has the controls of a lone one.
fn seats(game: &Tanks, looking: Option<usize>) -> [Seat; 3] {
    let seat = |name, color, player: usize, bindings| {
        let labels = Labels::new(game.devices[player].unwrap_or_default(), bindings);
        Seat { name, color, labels: labels.player(player).touch(TOUCH_LABELS).every_key() }
    };
    let pair = [
        seat("PLAYER 1", CYAN, 0, Binding::TWO_PLAYERS),
        seat("PLAYER 2", GOLD, 1, Binding::TWO_PLAYERS),
    ];
    let labels = Labels::new(device(game, looking), Binding::ONE_PLAYER);
    let alone =
        Seat { name: "ALONE", color: WHITE, labels: labels.touch(TOUCH_LABELS).every_key() };
    [looking.map_or(alone, |own| Seat { labels: alone.labels, ..pair[own] }), pair[0], pair[1]]
}

/// Those who are playing, but for a lone player on a touch screen, whose buttons bear their names.
fn playing(game: &Tanks, looking: Option<usize>) -> impl Iterator<Item = Seat> + use<> {
    let (first, count) = match game.battle.team.players.len() {
        2 if !game.is_online => (1, 2),
        _ => (0, usize::from(device(game, looking) != Device::Touch)),
    };
    seats(game, looking).into_iter().skip(first).take(count)
}

fn actions(game: &Tanks) -> &'static [&'static str] {
    match game.battle.rules.dash {
        true => &["DRIVE", "FIRE", "DASH", "PAUSE"],
        false => &["DRIVE", "FIRE", "PAUSE"],
    }
}

fn control(labels: Labels, action: &str, at: Vec2, pen: Pen, screen: &mut Canvas) {
    match action {
        "DRIVE" => screen.text(labels.directions(), at, pen),
        "FIRE" => screen.text(labels.button(Button::A), at, pen),
        "DASH" => screen.text(labels.button(Button::B), at, pen),
        // Two players at one keyboard share the first player's key.
        _ => screen.text(labels.player(0).button(Button::Start), at, pen),
    }
}

/// A table with a column for each of `seats`, or with none, what a touch screen's labels leave unsaid.
fn table(
    game: &Tanks,
    seats: impl Iterator<Item = Seat>,
    count: usize,
    y: i32,
    screen: &mut Canvas,
) {
    if count == 0 {
        let fire = button(game, screen.seat(), Button::A);
        let advice =
            format_args!("Slide a thumb on the pad to drive.\nHold {fire} to keep firing.");
        return screen.text(advice, Vec2::px(WIDTH / 2, y + 6), Pen::new(SILVER).centered());
    }
    let pen = Pen::new(STEEL).font(&game.art.font);
    let left = WIDTH / 2 - 20 - 32 * count as i32;
    let at = |column: i32, row: i32| Vec2::px(left + (column * 64).max(8), y + row * LINE);
    (1..).zip(actions(game)).for_each(|(row, action)| screen.text(action, at(0, row), pen));
    for (column, Seat { name, color, labels }) in (1..).zip(seats) {
        screen.text(name, at(column, 0), pen.centered().color(color));
        for (row, action) in (1..).zip(actions(game)) {
            control(labels, action, at(column, row), pen.centered().color(SILVER), screen);
        }
    }
}

/// The controls for each way to play.
pub(super) fn title(game: &Tanks, y: i32, screen: &mut Canvas) {
    let count = match game.devices {
        // While a room waits for its players, no tick has told the game that it is online.
        _ if game.is_online || screen.seat().is_some() => {
            usize::from(device(game, screen.seat()) != Device::Touch)
        }
        [Some(Device::Touch), None] => 0,
        [_, None] => 1,
        _ => 3,
    };
    table(game, seats(game, screen.seat()).into_iter().take(count), count, y, screen);
}

/// The controls of those who are playing, side by side.
pub(super) fn briefing(game: &Tanks, y: i32, screen: &mut Canvas) {
    let seat = screen.seat();
    table(game, playing(game, seat), playing(game, seat).count(), y, screen);
}

fn block_height(game: &Tanks) -> i32 {
    LINE * (actions(game).len() as i32 + 1) + 5
}

/// How much room [`pause`] takes, in pixels.
pub(super) fn pause_height(game: &Tanks, seat: Option<usize>) -> i32 {
    block_height(game) * playing(game, seat).count() as i32
}

/// The controls of those who are playing, one below the other.
pub(super) fn pause(game: &Tanks, corner: Vec2, screen: &mut Canvas) {
    let pen = Pen::new(STEEL).font(&game.art.font);
    for (block, Seat { name, color, labels }) in (0..).zip(playing(game, screen.seat())) {
        let at =
            |x: i32, row: i32| corner + Vec2::px(x, block * block_height(game) + 2 + row * LINE);
        let name = if game.battle.team.players.len() == 1 { "CONTROLS" } else { name };
        screen.text(name, at(0, 0), pen.color(color));
        for (row, action) in (1..).zip(actions(game)) {
            screen.text(action, at(0, row), pen);
            control(labels, action, at(32, row), pen.color(SILVER), screen);
        }
    }
}
