//! Every picture, and where things are in each.

use std::hash::{Hash, Hasher};

use jostle::{Font, Look, Result, Sheet, Sprite, Vec2, read_png};

use super::{HEIGHT, WIDTH};
use crate::battle::{BIT, Malware, PowerUp};
use crate::heading::Heading;
use crate::layout::{Bit, TILE};
use crate::upgrade::Upgrade;

/// Decodes a PNG of the `assets` folder, which is built into the program.
macro_rules! image {
    ($name:literal) => {
        read_png($name, include_bytes!(concat!("../../assets/", $name)))?
    };
}

/// The frames in which tracks come round to where they were.
const TRACK_FRAMES: usize = 3;

#[derive(Debug)]
pub(crate) struct Art {
    /// A row for each model, with the track frames of each heading in turn.
    tanks: Sheet,
    /// A row for each rank.
    boss: Sheet,
    /// Cut into bits. See [`Self::wall`].
    walls: Sheet,
    icons: Sheet,
    pub(super) props: Sheet,
    pub(super) effects: Sheet,
    /// Shots, and the little tanks of the panels.
    pub(super) pips: Sheet,
    /// The same circuit in three colours.
    pub(super) boards: Sheet,
    /// The pixels of the circuit's live tracks, and the tick, of 256, at which a pulse gets there.
    pub(super) pulses: Vec<(Vec2, u8)>,
    pub(super) bezel: Sprite,
    pub(super) fan: Sheet,
    pub(super) logos: Sheet,
    /// Small capitals and digits.
    pub(super) font: Font,
}

/// A row of `tanks.png`.
#[derive(Clone, Copy)]
pub(super) enum Model {
    Player { seat: usize, overclock: usize },
    Enemy { kind: Malware, dents: usize },
}

impl Art {
    pub(crate) fn load() -> Result<Self> {
        let pulses = image!("pulses.png");
        let places = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Vec2::px(x, y)));
        let live = places.zip(pulses.pixels()).filter(|(_, pixel)| pixel.a > 0);
        Ok(Self {
            tanks: Sheet::grid(&image!("tanks.png"), 20, 20)?,
            boss: Sheet::grid(&image!("boss.png"), 36, 36)?,
            walls: Sheet::grid(&image!("walls.png"), BIT as u32, BIT as u32)?,
            icons: Sheet::grid(&image!("icons.png"), 16, 16)?,
            props: Sheet::grid(&image!("props.png"), 16, 16)?
                .timed_clip("core", [(3, 500), (1, 100), (0, 100), (2, 150), (0, 150)])?
                .clip("dead core", [4], 1)?
                .clip("wires", [5], 1)?
                .clip("port", [6], 1)?
                .clip("scorch", [7], 1)?
                .clip("plug", [8], 1)?,
            effects: Sheet::grid(&image!("effects.png"), 32, 32)?
                .clip("blast", 0..9, 55)?
                .clip("spark", 9..13, 45)?
                .clip("zap", 13..17, 50)?
                .clip("arrive", 18..26, 100)?
                .clip("shield", 27..33, 50)?
                .clip("muzzle", 33..35, 35)?,
            pips: Sheet::grid(&image!("pips.png"), 8, 8)?
                .clip("shot", 0..2, 50)?
                .clip("enemy shot", 2..4, 50)?
                .clip("hot shot", 4..6, 50)?,
            boards: Sheet::grid(&image!("boards.png"), WIDTH as u32, HEIGHT as u32)?,
            pulses: live.map(|(at, pixel)| (at, pixel.r)).collect(),
            bezel: Sprite::new(image!("bezel.png")),
            fan: Sheet::grid(&image!("fan.png"), 38, 38)?.clip("spin", 0..4, 50)?,
            logos: Sheet::grid(&image!("logos.png"), 272, 56)?,
            font: Font::grid(
                &image!("font.png"),
                5,
                5,
                "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+/?-",
            )?
            .proportional(),
        })
    }

    /// `mileage` is how far its tracks have turned, in pixels.
    pub(super) fn tank(&self, model: Model, facing: Heading, mileage: usize) -> Look<'_> {
        let row = match model {
            Model::Player { seat, overclock } => seat * 4 + overclock,
            Model::Enemy { kind, dents } => 8 + kind as usize + dents,
        };
        let frame = (row * Heading::ALL.len() + facing.eighths()) * TRACK_FRAMES;
        self.tanks.frames()[frame + mileage / 2 % TRACK_FRAMES].look()
    }

    pub(super) fn boss(&self, rank: u32, mileage: usize) -> Look<'_> {
        self.boss.frames()[(rank as usize - 1) * TRACK_FRAMES + mileage / 2 % TRACK_FRAMES].look()
    }

    /// The picture of one bit of wall.
    ///
    /// `walls.png` has 16 tiles to a row: one for each set of `open` sides, with up as 1, right as
    /// 2, down as 4 and left as 8. A bit shows the piece of that tile that is at its own place. The
    /// rows are 8 frames of firewall, 8 of coolant, and silicon.
    pub(super) fn wall(&self, bit: Bit, place: [i32; 2], open: i32, clock: u32) -> &Sprite {
        const PIECES: i32 = TILE / BIT;
        let tile_row = match bit {
            Bit::Firewall => clock / 10 % 8,
            Bit::Coolant => 8 + clock / 12 % 8,
            Bit::Silicon | Bit::Floor => 16,
        };
        let [column, row] =
            [open * PIECES + place[0] % PIECES, tile_row as i32 * PIECES + place[1] % PIECES];
        &self.walls.frames()[(row * 16 * PIECES + column) as usize]
    }

    pub(super) fn upgrade(&self, upgrade: Upgrade) -> Look<'_> {
        self.icons.frames()[upgrade as usize].look()
    }

    pub(super) fn power_up(&self, power: PowerUp) -> Look<'_> {
        let frame = match power {
            PowerUp::Overclock => Upgrade::Overclock as usize,
            PowerUp::Life => Upgrade::Backup as usize,
            PowerUp::Patch => 12,
            PowerUp::Freeze => 13,
            PowerUp::Harden => 14,
            PowerUp::Clear => 15,
        };
        self.icons.frames()[frame].look()
    }

    pub(super) fn life_pip(&self, seat: usize) -> Look<'_> {
        self.pips.frames()[6 + seat].look()
    }

    pub(super) fn enemy_pip(&self, kind: Malware) -> Look<'_> {
        self.pips.frames()[8 + (kind as usize).min(Malware::Rootkit as usize)].look()
    }
}

/// Art is no part of the state, so repainting it spoils no replay.
impl Hash for Art {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// The top left of a square picture with this side, whose middle is to be at `center`.
pub(super) fn around(center: Vec2, side: i32) -> Vec2 {
    center - Vec2::px(side, side) / 2
}
