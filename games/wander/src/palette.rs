//! The colours of the art that the code paints with too.

use jostle::Color;

pub(crate) const INK: Color = Color::hex(0x211a35);
pub(crate) const NIGHT: Color = Color::hex(0x382d52);
pub(crate) const SEA: Color = Color::hex(0x2c69ad);
pub(crate) const SURF: Color = Color::hex(0x84dcde);
pub(crate) const FOAM: Color = Color::hex(0xe9fbf6);
pub(crate) const CREAM: Color = Color::hex(0xf8e8b6);
pub(crate) const GOLD: Color = Color::hex(0xffe26b);
pub(crate) const AMBER: Color = Color::hex(0xf3aa3c);
pub(crate) const CORAL: Color = Color::hex(0xf6805c);
pub(crate) const RED: Color = Color::hex(0xd9454f);
pub(crate) const LILAC: Color = Color::hex(0xb18ee3);
pub(crate) const VIOLET: Color = Color::hex(0x8059bd);
pub(crate) const STONE: Color = Color::hex(0x979bb0);
