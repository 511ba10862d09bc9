//! The map, the sprites and the sounds.

use jostle::*;

/// The whole folder is built into the program, so it runs from any folder, and in a browser.
static FILES: &[(&str, &[u8])] = include_folder!("template/assets");

pub const CHIME: Sound = Sound::tune(900, &[Track::new(Wave::Pulse, "E6 G6 C7 -")]);
pub const OUCH: Sound = Sound::slide(Wave::Square, 330, 80, 250); // from 330 to 80 Hz in 250 ms

/// A clone is cheap: it shares the pixels.
#[derive(Clone, Hash)]
pub struct Assets {
    pub island: Map,
    pub fox: Sheet,
    pub slime: Sheet,
    pub things: Sheet,
}

impl Assets {
    pub fn read() -> Result<Self> {
        Ok(Self {
            island: Map::read("island.tmx", FILES)?,
            fox: read_sheet("fox.aseprite", FILES)?,
            slime: read_sheet("slime.aseprite", FILES)?,
            things: read_sheet("things.aseprite", FILES)?,
        })
    }
}
