//! The music. Every piece is in D, so that one fades into the next, and the effects fit them all.

use jostle::Wave::{Noise, Pulse, Saw, Sine, Square, Triangle};
use jostle::{Sound, Track};

/// A lullaby in three time, for the menus.
pub(crate) const DUSK: Sound = Sound::tune(
    200,
    &[
        Track::new(Triangle, LULLABY).decay(1500).volume(90),
        Track::new(Sine, LULLABY_HARP).decay(500).volume(50),
        Track::new(Triangle, "D3----- Bb2----- F2----- C3----- D3----- G2----- A2----- D2-----")
            .volume(70),
    ],
)
.volume(60);

const LULLABY: &str = "
    D5 - F5 A5 - G5 | F5 - D5 Bb4 - - | C5 - F5 A5 - C6 | G5 - - E5 - . |
    D5 - F5 A5 - D6 | Bb5 - A5 G5 - D5 | E5 - G5 F5 - E5 | D5 - - - - .";
const LULLABY_HARP: &str = "
    D4 F4 A4 D5 A4 F4 | Bb3 D4 F4 Bb4 F4 D4 | C4 F4 A4 C5 A4 F4 | C4 E4 G4 C5 G4 E4 |
    D4 F4 A4 D5 A4 F4 | D4 G4 Bb4 D5 Bb4 G4 | C#4 E4 A4 C#5 A4 E4 | D4 F4 A4 D5 A4 F4";

/// The lullaby as a march of sixteen bars, at 126 beats a minute, until midnight.
pub(crate) const WATCH: Sound = Sound::tune(
    252,
    &[
        Track::new(Pulse, MARCH).decay(800).volume(50),
        Track::new(Sine, HARP).decay(260).volume(45),
        Track::new(Triangle, BASS).volume(80),
        Track::new(Noise, "C3 . C8 . C6 . C8 C8").decay(45).volume(22),
    ],
)
.volume(50);

/// The same march at 152 beats a minute, with a harder bass and drums, after midnight.
pub(crate) const SWARM: Sound = Sound::tune(
    304,
    &[
        Track::new(Square, MARCH).decay(700).volume(38),
        Track::new(Pulse, HARP).decay(150).volume(26),
        Track::new(Triangle, BASS).volume(90),
        Track::new(Saw, BASS).decay(160).volume(30),
        Track::new(Noise, "C2 C8 C6 C8 C2 C2 C6 C8 | C2 C8 C6 C8 C2 C6 C6 C6").decay(70).volume(30),
    ],
)
.volume(50);

const MARCH: &str = "
    D5 - - F5 A5 - G5 A5   | F5 - D5 - Bb4 - . .  | C5 - - F5 A5 - C6 A5 | G5 - - - E5 - . .    |
    D5 - - F5 A5 - D6 C6   | Bb5 - A5 - G5 - D5 - | E5 - G5 - F5 - E5 C#5 | D5 - - - . . D5 E5  |
    F5 - - Bb5 D6 - C6 Bb5 | C6 - - G5 E5 - . G5  | A5 - - C6 F6 - E6 C6 | D6 - - A5 F5 - . .   |
    G5 - Bb5 - D6 - Bb5 G5 | F5 - A5 - D6 - A5 F5 | E5 - G5 - Bb5 - A5 G5 | A5 - - - C#5 - E5 .";
const HARP: &str = "
    D4 F4 A4 F4 D4 F4 A4 F4   | D4 F4 Bb4 F4 D4 F4 Bb4 F4 | C4 F4 A4 F4 C4 F4 A4 F4   | C4 E4 G4 E4 C4 E4 G4 E4   |
    D4 F4 A4 F4 D4 F4 A4 F4   | D4 G4 Bb4 G4 D4 G4 Bb4 G4 | C#4 E4 A4 E4 C#4 E4 A4 E4 | D4 F4 A4 F4 D4 F4 A4 F4   |
    D4 F4 Bb4 F4 D4 F4 Bb4 F4 | E4 G4 C5 G4 E4 G4 C5 G4   | F4 A4 C5 A4 F4 A4 C5 A4   | F4 A4 D5 A4 F4 A4 D5 A4   |
    D4 G4 Bb4 G4 D4 G4 Bb4 G4 | D4 F4 A4 F4 D4 F4 A4 F4   | E4 G4 Bb4 G4 E4 G4 Bb4 G4 | C#4 E4 A4 E4 C#4 E4 G4 E4";
const BASS: &str = "
    D2 . D3 D2 . D2 A2 .      | Bb1 . Bb2 Bb1 . Bb1 F2 . | F2 . F3 F2 . F2 C3 . | C2 . C3 C2 . C2 E2 . |
    D2 . D3 D2 . D2 A2 .      | G2 . G3 G2 . G2 D2 .     | A1 . A2 A1 . A1 E2 . | D2 . D3 D2 . D2 C2 . |
    Bb1 . Bb2 Bb1 . Bb1 F2 .  | C2 . C3 C2 . C2 G2 .     | F2 . F3 F2 . F2 E2 . | D2 . D3 D2 . D2 F2 . |
    G2 . G3 G2 . G2 E2 .      | D2 . D3 D2 . D2 F2 .     | E2 . E3 E2 . E2 G2 . | A2 . A1 A2 . A1 C#2 .";

/// Eight heavy bars, while the giant walks.
pub(crate) const GIANT: Sound = Sound::tune(
    320,
    &[
        Track::new(Saw, GIANT_CALL).volume(36),
        Track::new(Pulse, "D5 A4 D5 A4 Eb5 A4 D5 A4").decay(110).volume(22),
        Track::new(Triangle, GIANT_STEPS),
        Track::new(Square, GIANT_STEPS).decay(140).volume(26),
        Track::new(Noise, "C1 . C6 C1 C1 . C6 C7").decay(110).volume(36),
    ],
)
.volume(52);

const GIANT_CALL: &str = "
    D4 - - - - - Eb4 - | D4 - - - A3 - . .  | D4 - - - F4 - G4 -  | G#4 - - - A4 - . . |
    D5 - - - - - Eb5 - | D5 - - - Bb4 - . . | A4 - G4 - F4 - Eb4 - | D4 - - - C#4 - . .";
const GIANT_STEPS: &str =
    "D2 D2 . D2 D2 . Eb2 . | D2 D2 . D2 D2 . C2 . | D2 D2 . D2 D2 . F2 . | A1 A1 . A1 A1 . C#2 .";
