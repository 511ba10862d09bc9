//! The ground: the circuit board, its walls and the core.

use jostle::{Canvas, Color, Rect, Vec2};

use super::Art;
use super::palette::{BLUE, GREEN, INK, MAGENTA};
use crate::battle::{BIT, BITS, Battle, Outcome};
use crate::layout::Bit;

/// The colour of the pulses on each board, and the length of one in pixels.
const GLOWS: [Color; 3] = [GREEN, BLUE, MAGENTA];
const PULSE: u8 = 14;
pub(super) const SHADOW: Color = INK.alpha(130);
/// A hardened shell flickers for its last so many ticks.
const WEARING_OFF: u32 = 180;

/// A whole board, with pulses that run along its tracks.
pub(super) fn floor(art: &Art, color: usize, at: Vec2, clock: u32, screen: &mut Canvas) {
    screen.sprite(&art.boards.frames()[color], at);
    for &(pixel, due) in &art.pulses {
        let since = (clock as u8).wrapping_sub(due);
        if since < PULSE {
            screen.point(at + pixel, GLOWS[color].alpha((PULSE - since) * 13));
        }
    }
}

pub(super) fn walls(art: &Art, battle: &Battle, screen: &mut Canvas) {
    let Battle { field, clock, hardened, .. } = battle;
    for port in &field.layout.spawns {
        screen.sprite(art.props.look("port", 0).alpha(170), port.position());
    }
    // Whatever a shadow falls on is to the right or below, and so is drawn later. Coolant lies
    // lower than walls, and goes first.
    let places = || (0..BITS).flat_map(|row| (0..BITS).map(move |column| [column, row]));
    for layer in [&[Bit::Coolant][..], &[Bit::Firewall, Bit::Silicon]] {
        for place in places().filter(|&place| layer.contains(&field.bit(place))) {
            bit(art, battle, field.bit(place), place, screen);
        }
    }
    if hardened.left() < WEARING_OFF && hardened.blinks(10) {
        for place in field.shell().filter(|&place| field.bit(place) == Bit::Silicon) {
            screen.sprite(art.wall(Bit::Firewall, place, 0, *clock), Vec2::from(place) * BIT);
        }
    }
    if let Some(core) = field.layout.core {
        let clip =
            if matches!(battle.outcome, Some(Outcome::CoreLost(_))) { "dead core" } else { "core" };
        screen.sprite(art.props.look(clip, *clock), core.position());
    }
}

fn bit(art: &Art, battle: &Battle, bit: Bit, place: [i32; 2], screen: &mut Canvas) {
    let [column, row] = place;
    let beside = [[column, row - 1], [column + 1, row], [column, row + 1], [column - 1, row]];
    let open =
        beside.iter().rev().fold(0, |open, &it| open * 2 + i32::from(battle.field.bit(it) != bit));
    let at = Vec2::from(place) * BIT;
    if bit != Bit::Coolant {
        screen.fill_rect(Rect::at(at + Vec2::px(2, 2), Vec2::px(BIT, BIT)), SHADOW);
    }
    screen.sprite(art.wall(bit, place, open, battle.clock), at);
}

pub(super) fn wires(art: &Art, battle: &Battle, screen: &mut Canvas) {
    let (wires, tiles) = (art.props.look("wires", 0), &battle.field.layout.wires);
    for (look, offset) in [(wires.flash(INK).alpha(SHADOW.a), Vec2::px(1, 2)), (wires, Vec2::ZERO)]
    {
        tiles.iter().for_each(|tile| screen.sprite(look, tile.position() + offset));
    }
    // A bundle ends in a plug.
    for tile in tiles {
        for (side, plug) in [
            (Vec2::LEFT, art.props.look("plug", 0)),
            (Vec2::RIGHT, art.props.look("plug", 0).flip_x()),
        ] {
            if !tiles.contains(&tile.translate(side * tile.w)) {
                screen.sprite(plug, tile.position());
            }
        }
    }
}
