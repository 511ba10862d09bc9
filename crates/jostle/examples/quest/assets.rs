//! The rooms, the pictures and the sounds.

use jostle::*;

static FILES: &[(&str, &[u8])] = include_folder!("examples/quest/assets");

pub const SWISH: Sound = Sound::slide(Wave::Noise, 3000, 600, 110).volume(60);
pub const OUCH: Sound = Sound::slide(Wave::Square, 330, 80, 250);
pub const FANFARE: Sound = Sound::tune(720, &[Track::new(Wave::Pulse, "G5 C6 E6 G6 - E6 G6 - -")]);
const MELODY: &str = "G4 - B4 D5 | E5 - D5 B4 | C5 - A4 F#4 | G4 A4 B4 . | A4 C5 B4 A4 | G4 - - .";
const BASS: Track = Track::new(Wave::Triangle, "G2 . D3 . | E2 . B2 . | D2 . A2 .");
pub const DAY: Sound = Sound::tune(280, &[Track::new(Wave::Pulse, MELODY), BASS]);
pub const DARK: Sound = Sound::tune(120, &[Track::new(Wave::Pulse, ". A#4 . G4 . F#4"), BASS]);

/// A save refers to these, and holds none of their pixels.
#[saveable]
#[derive(Clone, Hash)]
pub struct Assets {
    pub land: MapWorld,
    pub fox: Sheet,
    pub slime: Sheet,
    pub sword: Sprite,
    pub lantern: Sprite,
    pub panel: Sprite,
}

impl Assets {
    pub fn read() -> Result<Self> {
        Ok(Self {
            land: MapWorld::read("land.world", FILES)?,
            fox: read_sheet("fox.aseprite", FILES)?,
            slime: read_sheet("slime.aseprite", FILES)?,
            sword: Sprite::new(read_image("sword.png", FILES)?),
            lantern: Sprite::new(read_image("lantern.png", FILES)?),
            panel: Sprite::new(read_image("panel.png", FILES)?),
        })
    }
}
