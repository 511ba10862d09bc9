//! The sound effects, all synthesized.

use jostle::Wave::{Noise, Pulse, Saw, Sine, Square, Triangle};
use jostle::{Sound, Track};

pub(crate) const CURSOR: Sound = Sound::tone(Pulse, 880, 50).volume(45);
pub(crate) const CONFIRM: Sound = Sound::tune(900, &[Track::new(Pulse, "A5 D6 -").volume(50)]);

// The weapons, which fire all night and so are quiet.
pub(crate) const FEATHER: Sound = Sound::slide(Noise, 3600, 1800, 70).volume(22).voices(2);
pub(crate) const SHARD: Sound = Sound::slide(Triangle, 1400, 2200, 70).volume(35).voices(2);
pub(crate) const BLADE: Sound = Sound::slide(Noise, 600, 2400, 150).volume(26).voices(2);
pub(crate) const BOULDER: Sound = Sound::slide(Noise, 110, 45, 600).volume(55).voices(1);
pub(crate) const CRATE: Sound = Sound::slide(Triangle, 190, 60, 110).volume(90).voices(1);
pub(crate) const WAVE: Sound = Sound::slide(Noise, 500, 1700, 420).volume(26).voices(1);
pub(crate) const BOMB: Sound = Sound::slide(Sine, 320, 900, 200).volume(40).voices(1);
pub(crate) const BELL: Sound = Sound::tune(
    100,
    &[
        Track::new(Sine, "D5").decay(600).volume(70),
        Track::new(Sine, "A6").decay(300).volume(30),
        Track::new(Triangle, "F6").decay(140).volume(25),
    ],
)
.voices(2);

// The horde.
pub(crate) const HIT: Sound = Sound::slide(Noise, 1500, 600, 35).volume(26).voices(2);
pub(crate) const POP: Sound = Sound::slide(Triangle, 620, 160, 70).volume(55);
pub(crate) const PING: Sound = Sound::tone(Sine, 2349, 50).volume(25).voices(2);
pub(crate) const SLAM: Sound = Sound::slide(Triangle, 150, 50, 80).volume(80).voices(2);
pub(crate) const SPLASH: Sound = Sound::slide(Noise, 900, 3000, 180).volume(25).voices(2);
pub(crate) const BLAST: Sound = Sound::slide(Noise, 420, 35, 420).volume(70).voices(2);
pub(crate) const CRUMBLE: Sound = Sound::slide(Noise, 240, 70, 240).volume(60).voices(2);
pub(crate) const STOMP: Sound =
    Sound::tune(110, &[Track::new(Noise, "D1").decay(540), Track::new(Triangle, "D2").decay(400)]);
/// A loop of many small feet.
pub(crate) const SKITTER: Sound = Sound::tune(
    1500,
    &[Track::new(Noise, "C7 E7 . A6 D7 . F7 B6 C7 . G7 . A6 E7 D7 . B6").decay(22)],
);
pub(crate) const HORN: Sound = Sound::tune(
    260,
    &[Track::new(Saw, "D3 - A3 - - -").volume(45), Track::new(Square, "A2 - D3 - - -").volume(25)],
);
pub(crate) const ROAR: Sound = Sound::tune(
    200,
    &[
        Track::new(Saw, "D2 Eb2 - D2 - C#2 - -").volume(70),
        Track::new(Saw, "G#2 A2 - G#2 - G2 - -").volume(40),
        Track::new(Noise, "C2 - - - A1 - - -").volume(60),
    ],
);

// The lantern.
pub(crate) const EMBER: Sound = Sound::tone(Sine, 1175, 55).volume(45);
pub(crate) const SIZZLE: Sound = Sound::slide(Noise, 5000, 2500, 140).volume(35).voices(1);
pub(crate) const FLARE: Sound = Sound::tune(
    1000,
    &[
        Track::new(Noise, "C3 G3 C4 G4 C5 - - -").decay(260).volume(50),
        Track::new(Triangle, "D4 A4 D5 F#5 A5 - - -").decay(300),
    ],
)
.voices(1);
/// A loop, while the flame is low.
pub(crate) const HEARTBEAT: Sound =
    Sound::tune(420, &[Track::new(Triangle, "A2 F2 . . . .").decay(130)]);

// The heroes.
pub(crate) const HURT: Sound = Sound::tune(
    1100,
    &[Track::new(Square, "A4 F4 C#4 A3").volume(60), Track::new(Noise, "C4 - . .")],
);
pub(crate) const DOWN: Sound = Sound::slide(Square, 520, 60, 600).volume(55);
pub(crate) const MEND: Sound =
    Sound::tune(800, &[Track::new(Sine, "F5 A5 C6 F6 -").decay(200).volume(70)]);
pub(crate) const LEVEL_UP: Sound = Sound::tune(
    860,
    &[
        Track::new(Pulse, "D5 F5 A5 D6 F6 A6 - - -").decay(380).volume(45),
        Track::new(Sine, ". . D5 F5 A5 D6 - - -").decay(380).volume(60),
    ],
)
.voices(1);
pub(crate) const CHIME: Sound = Sound::tune(
    420,
    &[
        Track::new(Sine, "A5 . E6 . A6 - - -").decay(600).volume(70),
        Track::new(Sine, ". D6 . G6 - - - -").decay(600).volume(50),
    ],
);

pub(crate) const WON: Sound = Sound::tune(
    400,
    &[
        Track::new(Pulse, "D5 F#5 A5 D6 - A5 B5 - D6 - C#6 E6 F#6 - - - - -").volume(55),
        Track::new(Square, "A4 D5 F#5 A5 - F#5 G5 - B5 - A5 C#6 D6 - - - - -").volume(25),
        Track::new(Triangle, "D3 - - D3 - - G2 - - - A2 - D2 - - - - -"),
    ],
);
pub(crate) const LOST: Sound = Sound::tune(
    200,
    &[
        Track::new(Pulse, "A4 G4 F4 E4 D4 - - -").volume(45),
        Track::new(Triangle, "Bb2 - A2 - D2 - - -"),
    ],
);
