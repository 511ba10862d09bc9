//! The colours of the art that the code paints with too.

use jostle::Color;

use crate::rules::SEATS;

pub(super) const INK: Color = Color::hex(0x211a35);
pub(super) const DUSK: Color = Color::hex(0x382d52);
pub(super) const SKY: Color = Color::hex(0x46b0d2);
pub(super) const SURF: Color = Color::hex(0x84dcde);
pub(super) const FOAM: Color = Color::hex(0xe9fbf6);
pub(super) const LEAF: Color = Color::hex(0x66b654);
pub(super) const LIME: Color = Color::hex(0xd0ec86);
pub(super) const WOOD: Color = Color::hex(0xa66a44);
pub(super) const CREAM: Color = Color::hex(0xf8e8b6);
pub(super) const GOLD: Color = Color::hex(0xffe26b);
pub(super) const AMBER: Color = Color::hex(0xf3aa3c);
pub(super) const CORAL: Color = Color::hex(0xf6805c);
pub(super) const RED: Color = Color::hex(0xd9454f);
pub(super) const PINK: Color = Color::hex(0xe986b0);
pub(super) const LILAC: Color = Color::hex(0xb18ee3);
pub(super) const VIOLET: Color = Color::hex(0x8059bd);
pub(super) const STONE: Color = Color::hex(0x979bb0);

/// Each player's colour: of their hero's outline, their cards and their corner of the screen.
pub(super) const PLAYERS: [Color; SEATS] = [Color::WHITE, SURF, LIME, PINK];
