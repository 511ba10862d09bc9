//! The effects and the tune, all synthesized.

use jostle::Wave::{Noise, Pulse, Sine, Square, Triangle};
use jostle::{Sound, Track};

pub(crate) const CURSOR: Sound = Sound::tone(Pulse, 880, 50).volume(45);
pub(crate) const CONFIRM: Sound = Sound::tune(900, &[Track::new(Pulse, "G5 D6 -").volume(50)]);
pub(crate) const DASH: Sound = Sound::slide(Noise, 2400, 700, 170).volume(50);
pub(crate) const SWITCH: Sound = Sound::slide(Triangle, 300, 1200, 160);
pub(crate) const REFUSE: Sound = Sound::tune(700, &[Track::new(Square, "D3 C#3").volume(40)]);
pub(crate) const SPLASH: Sound = Sound::slide(Noise, 900, 3000, 220).volume(35).voices(1);
pub(crate) const SCRAPE: Sound = Sound::tone(Noise, 140, 130).volume(45).voices(1);
pub(crate) const THUD: Sound = Sound::slide(Triangle, 170, 50, 120).voices(1);
pub(crate) const HOP: Sound = Sound::slide(Sine, 180, 420, 110).volume(50).voices(2);
pub(crate) const SQUEAK: Sound = Sound::slide(Pulse, 2300, 1500, 110).volume(25).voices(1);
pub(crate) const DEFEAT: Sound = Sound::slide(Square, 700, 90, 200).volume(55);
pub(crate) const HURT: Sound = Sound::tune(
    1100,
    &[Track::new(Square, "A4 F4 C#4 A3").volume(60), Track::new(Noise, "C4 - . .")],
);
pub(crate) const GEM: Sound = Sound::tune(
    960,
    &[
        Track::new(Pulse, "G5 B5 D6 G6 - - -").decay(380).volume(50),
        Track::new(Sine, ". . G5 B5 D6 - -").decay(300).volume(50),
    ],
);

pub(crate) const WON: Sound = Sound::tune(
    520,
    &[
        Track::new(Pulse, "D5 G5 B5 D6 - B5 C6 - E6 - D6 F#6 G6 - - - - -").volume(55),
        Track::new(Square, "B4 D5 G5 B5 - G5 E5 - C6 - A5 D6 B5 - - - - -").volume(25),
        Track::new(Triangle, "G3 - - G3 - - C3 - - - D3 - G2 - - - - -"),
    ],
);

pub(crate) const LOST: Sound = Sound::tune(
    260,
    &[
        Track::new(Pulse, "B4 A4 G4 F#4 E4 - - -").volume(45),
        Track::new(Triangle, "C3 - B2 - E2 - - -"),
    ],
);

/// Sixteen bars in G major, at 116 beats a minute and two steps to the beat.
pub(crate) const TUNE: Sound = Sound::tune(
    232,
    &[
        Track::new(Pulse, MELODY).decay(900).volume(55),
        Track::new(Sine, HARP).decay(320).volume(50),
        Track::new(Triangle, BASS).volume(80),
        Track::new(Noise, "C3 . C8 . C6 . C8 C8").decay(45).volume(22),
    ],
)
.volume(55);

const MELODY: &str = "
    D5 - G5 A5 B5 - A5 G5  | E5 - - G5 B4 - . .    | C5 - E5 G5 A5 - G5 E5 | F#5 - E5 D5 A4 - . . |
    D5 - G5 A5 B5 - C6 B5  | D6 - - B5 F#5 - . .   | E5 G5 C6 B5 A5 - F#5 A5 | G5 - - - . . G5 F#5 |
    E5 - - G5 C6 - B5 G5   | A5 - - F#5 D5 - . E5  | F#5 - - A5 D6 - B5 A5 | G5 - - B5 E5 - . .   |
    C5 E5 A5 - C6 - B5 A5  | F#5 - A5 - D5 - . .   | E5 - G5 E5 C5 - E5 G5 | A5 - - - F#5 - E5 .";

const HARP: &str = "
    G4 B4 D5 B4 G4 B4 D5 B4 | E4 G4 B4 G4 E4 G4 B4 G4 | E4 G4 C5 G4 E4 G4 C5 G4 | D4 F#4 A4 F#4 D4 F#4 A4 F#4 |
    G4 B4 D5 B4 G4 B4 D5 B4 | D4 F#4 B4 F#4 D4 F#4 B4 F#4 | E4 G4 C5 G4 D4 F#4 A4 F#4 | G4 B4 D5 B4 G4 D4 B3 D4 |
    E4 G4 C5 G4 E4 G4 C5 G4 | D4 F#4 A4 F#4 D4 F#4 A4 F#4 | D4 F#4 B4 F#4 D4 F#4 B4 F#4 | E4 G4 B4 G4 E4 G4 B4 G4 |
    E4 A4 C5 A4 E4 A4 C5 A4 | D4 F#4 A4 F#4 D4 F#4 A4 F#4 | E4 G4 C5 G4 E4 G4 C5 G4 | D4 F#4 A4 C5 D5 C5 A4 F#4";

const BASS: &str = "
    G2 - . G2 D3 - G2 . | E2 - . E2 B2 - E2 . | C3 - . C3 G2 - C3 . | D3 - . D3 A2 - F#2 . |
    G2 - . G2 D3 - G2 . | B2 - . B2 F#2 - B2 . | C3 - . C3 D3 - D2 . | G2 - . D3 G2 - A2 B2 |
    C3 - . C3 G2 - C3 . | D3 - . D3 A2 - D3 . | B2 - . B2 F#2 - B2 . | E2 - . E2 B2 - G2 . |
    A2 - . A2 E3 - A2 . | D3 - . D3 A2 - D3 . | C3 - . C3 G2 - C3 . | D3 - . D3 D2 - F#2 .";
