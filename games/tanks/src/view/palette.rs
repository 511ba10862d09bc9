//! The colours that are drawn with directly. All are from the palette of the pictures.

use jostle::Color;

pub(super) const INK: Color = Color::hex(0x070b14);
pub(super) const NIGHT: Color = Color::hex(0x141a2c);
pub(super) const SLATE: Color = Color::hex(0x3a4666);
pub(super) const STEEL: Color = Color::hex(0x62729a);
pub(super) const SILVER: Color = Color::hex(0xa3b2d2);
pub(super) const WHITE: Color = Color::hex(0xf0f7ff);
pub(super) const GOLD: Color = Color::hex(0xf7c548);
pub(super) const ORANGE: Color = Color::hex(0xf2662c);
pub(super) const RED: Color = Color::hex(0xc9302f);
pub(super) const MAROON: Color = Color::hex(0x82192e);
pub(super) const BLUE: Color = Color::hex(0x1c8ad4);
pub(super) const CYAN: Color = Color::hex(0x55dcf2);
pub(super) const MAGENTA: Color = Color::hex(0xc23fb4);
pub(super) const PINK: Color = Color::hex(0xff8ad8);
pub(super) const GREEN: Color = Color::hex(0x52b844);
pub(super) const LIME: Color = Color::hex(0xbdf262);

/// Each player's.
pub(super) const SEATS: [Color; 2] = [CYAN, GOLD];
