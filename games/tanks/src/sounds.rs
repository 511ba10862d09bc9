//! Every sound and tune.

use jostle::Wave::{Noise, Pulse, Saw, Sine, Square, Triangle};
use jostle::{Sound, Track};

pub(crate) const FIRE: Sound = Sound::slide(Pulse, 1100, 240, 110).volume(60).voices(2);
pub(crate) const ENEMY_FIRE: Sound = Sound::slide(Square, 380, 140, 90).volume(25).voices(2);
pub(crate) const CRUMBLE: Sound = Sound::slide(Noise, 900, 200, 110).volume(45).voices(2);
pub(crate) const CLINK: Sound = Sound::slide(Triangle, 2100, 1700, 60).volume(55).voices(1);
pub(crate) const BOUNCE: Sound = Sound::slide(Sine, 700, 1500, 60).volume(45).voices(2);
pub(crate) const CANCEL: Sound = Sound::slide(Square, 1800, 900, 70).volume(40).voices(1);
pub(crate) const ABSORB: Sound = Sound::slide(Sine, 300, 900, 160).voices(1);
pub(crate) const DENT: Sound = Sound::slide(Saw, 520, 260, 80).volume(70).voices(2);
pub(crate) const EXPLODE: Sound = Sound::slide(Noise, 520, 40, 420).voices(2);
pub(crate) const DISASTER: Sound = Sound::slide(Noise, 300, 14, 1200).voices(1);
pub(crate) const THUD: Sound = Sound::slide(Triangle, 150, 35, 280).voices(2);
pub(crate) const ARRIVE: Sound = Sound::slide(Sine, 180, 720, 350).volume(35).voices(1);
pub(crate) const DASH: Sound = Sound::slide(Noise, 500, 2600, 170).volume(55).voices(1);
pub(crate) const WIND_UP: Sound = Sound::slide(Saw, 70, 420, 750).volume(80).voices(1);
pub(crate) const CURSOR: Sound = Sound::tone(Pulse, 990, 45).volume(50);

pub(crate) const CHOOSE: Sound = Sound::tune(1300, &[Track::new(Pulse, "A5 E6").volume(55)]);
pub(crate) const PAUSE: Sound = Sound::tune(900, &[Track::new(Triangle, "E6 A5 E5")]);
pub(crate) const TRACED: Sound = Sound::tune(900, &[Track::new(Pulse, "F6 B5 F6 B5")]).volume(60);
pub(crate) const DROPPED: Sound = Sound::tune(1200, &[Track::new(Triangle, "D6 A6 D6 A6")]);
pub(crate) const COLLECT: Sound =
    Sound::tune(1500, &[Track::new(Pulse, "A4 E5 A5 C#6 E6 A6 -").volume(65)]);
pub(crate) const EXTRA_LIFE: Sound =
    Sound::tune(800, &[Track::new(Square, "D5 A5 F#5 D6 B5 F#6 A6 -").volume(55)]);

pub(crate) const BRIEFING: Sound = Sound::tune(
    600,
    &[
        Track::new(Pulse, ". . A4 . A4 E5 . D5 | E5 . G5 . A5 - - -").volume(55),
        Track::new(Triangle, ". . A2 - - C3 - - | D3 - E3 - A2 - - -"),
    ],
);
pub(crate) const CLEARED: Sound = Sound::tune(
    640,
    &[
        Track::new(Pulse, "F5 A5 C6 . G5 B5 D6 . | E6 - C#6 E6 A6 - - -").volume(55),
        Track::new(Triangle, "F3 - - . G3 - - . | A3 - - - A2 - - -"),
    ],
);
pub(crate) const WON: Sound = Sound::tune(
    480,
    &[
        Track::new(Pulse, "E5 - A5 B5 C#6 - A5 - | D6 - C#6 B5 A5 - F#5 - | G5 - B5 D6 G6 - F#6 - | E6 - - - A6 - - -")
            .volume(55),
        Track::new(Square, "C#5 - - - E5 - - - | F#5 - - - D5 - - - | D5 - - - B5 - - - | C#6 - - - - - - -")
            .volume(25),
        Track::new(Triangle, "A2 . A3 . A2 . A3 . | D3 . D4 . D3 . D4 . | G2 . G3 . G2 . G3 . | A2 - E3 - A3 - - -"),
    ],
);
pub(crate) const LOST: Sound = Sound::tune(
    300,
    &[
        Track::new(Square, ". . . . E5 C5 B4 F4 | E4 - D#4 - A3 - - -").volume(45),
        Track::new(Triangle, ". . . . A2 - D3 - | E3 - E2 - A1 - - -"),
    ],
);

const BEAT: Track =
    Track::new(Noise, "C2 . C8 . C5 . C8 C8 | C2 . C8 C2 C5 . C8 .").decay(55).volume(40);

pub(crate) const IDLE_THEME: Sound = Sound::tune(
    380,
    &[
        Track::new(
            Pulse,
            "A4 E5 B5 C6 E5 B5 C6 E6 | F4 C5 G5 A5 C5 G5 A5 E6 |
             D4 A4 E5 F5 A4 E5 F5 C6 | E4 B4 E5 A5 B4 E5 G#5 B5",
        )
        .decay(200)
        .volume(40),
        Track::new(
            Triangle,
            "A2 - - - - - A2 - | F2 - - - - - F2 - | D2 - - - - - D3 - | E2 - - - E3 - E2 -",
        ),
    ],
)
.volume(60);

pub(crate) const REBOOT_THEME: Sound = Sound::tune(
    500,
    &[
        Track::new(
            Pulse,
            "A4 - . A4 C5 . E5 . | D5 - C5 . D5 E5 - . | G4 - . G4 B4 . D5 . | C5 - B4 . G4 - - . |
             F4 - . F4 A4 . C5 . | F5 - E5 . C5 A4 - . | B4 - . B4 D5 . E5 . | G#5 - - - E5 - - . |
             A5 - - . E5 . A5 . | G5 - E5 . D5 E5 - . | D5 - - . B4 . D5 . | G5 - D5 . B4 - - . |
             C5 . F5 . A5 - G5 F5 | E5 - C5 . A4 C5 - . | B4 . E5 . D5 . B4 . | G#4 - - - . . . .",
        )
        .volume(40),
        Track::new(
            Triangle,
            "A2 . A2 A3 . A2 E3 . | A2 . A2 A3 . A2 C3 . | G2 . G2 G3 . G2 D3 . | G2 . G2 G3 . G2 B2 . |
             F2 . F2 F3 . F2 C3 . | F2 . F2 F3 . F2 A2 . | E2 . E2 E3 . E2 B2 . | E2 . E3 . D3 . B2 .",
        ),
        BEAT,
    ],
)
.volume(50);

pub(crate) const ZERO_DAY_THEME: Sound = Sound::tune(
    580,
    &[
        Track::new(
            Square,
            "D5 - - F5 - - A5 - | G5 - F5 - E5 - C5 - | D5 - - F5 - - Bb5 - | A5 - - - - - . . |
             G5 - - Bb5 - - D6 - | C6 - Bb5 - A5 - F5 - | E5 - - G5 - - A5 - | C#5 - - - - - . . |
             . . D6 . A5 . F5 A5 | . . D6 . E6 . F6 - | . . D6 . Bb5 . F5 Bb5 | . . D6 . C6 . Bb5 - |
             . . Bb5 . G5 . D5 G5 | . . Bb5 . C6 . D6 - | E6 - - C#6 - - A5 - | G5 - E5 - C#5 - A4 -",
        )
        .volume(28),
        Track::new(
            Saw,
            "D2 D2 D3 D2 D2 D3 D2 C3 | D2 D2 D3 D2 D2 D3 C3 A2 | Bb1 Bb1 Bb2 Bb1 Bb1 Bb2 Bb1 F2 |
             Bb1 Bb1 Bb2 Bb1 Bb1 Bb2 A2 F2 | G2 G2 G3 G2 G2 G3 G2 D3 | G2 G2 G3 G2 G2 G3 F3 D3 |
             A1 A1 A2 A1 A1 A2 A1 E2 | A1 A1 A2 A1 G2 E2 C#2 A1",
        )
        .decay(130)
        .volume(70),
        BEAT,
    ],
)
.volume(50);

pub(crate) const BOSS_THEME: Sound = Sound::tune(
    660,
    &[
        Track::new(
            Pulse,
            "E5 - - F5 - - E5 - | Bb5 - - A5 - - G5 F5 | E5 - - F5 - - E5 - | D5 - - D#5 - - B4 - |
             E6 . E6 . F6 . E6 . | Bb5 . Bb5 . B5 . G5 . | C6 - B5 - Bb5 - A5 - | G5 - F5 - D#5 - B4 -",
        )
        .volume(40),
        Track::new(Saw, "E2 E2 E3 E2 F2 E2 E3 E2 | E2 E2 E3 E2 Bb2 A2 G2 F2").decay(120).volume(75),
        BEAT,
    ],
)
.volume(55);
