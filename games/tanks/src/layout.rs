//! A level as text: 13 rows of 13 signs.

use std::fmt;
use std::str::FromStr;

use jostle::{Rect, Vec2};

/// Tiles along each side of the field, and the side of one in pixels.
const TILES: usize = 13;
pub(crate) const TILE: i32 = 16;
pub(crate) const FIELD: Rect = Rect::px(0, 0, TILES as i32 * TILE, TILES as i32 * TILE);

const WHOLE: Rect = Rect::px(0, 0, TILE, TILE);
/// The part of its tile that each of the signs `1` to `9` fills, laid out as on a number pad.
const PARTS: [Rect; 9] = [
    Rect::px(0, 8, 8, 8),
    Rect::px(0, 8, 16, 8),
    Rect::px(8, 8, 8, 8),
    Rect::px(0, 0, 8, 16),
    Rect::px(4, 4, 8, 8),
    Rect::px(8, 0, 8, 16),
    Rect::px(0, 0, 8, 8),
    Rect::px(0, 0, 16, 8),
    Rect::px(8, 0, 8, 8),
];

/// What a bit of the field is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Bit {
    Floor,
    Firewall,
    Silicon,
    Coolant,
}

/// A level, read from text with [`str::parse`].
///
/// | Sign | Tile | Sign | Tile |
/// | --- | --- | --- | --- |
/// | `.` | floor | `@` | the core, if there is one |
/// | `F` | firewall | `P`, `Q` | the first player, and the second |
/// | `S` | silicon | `E` | an enemy spawn point |
/// | `C` | coolant | `W` | wires, which hide what drives under them |
/// | `1` to `9` | the part of a firewall tile that has this place on a number pad | | |
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub(crate) walls: Vec<(Bit, Rect)>,
    pub(crate) wires: Vec<Rect>,
    pub(crate) core: Option<Rect>,
    /// The first player's tile, and then any second player's.
    pub(crate) starts: Vec<Rect>,
    pub(crate) spawns: Vec<Rect>,
}

/// Where a text stops being a [`Layout`], and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LayoutError {
    /// Both are counted from 0.
    row: usize,
    column: usize,
    cause: String,
}

impl FromStr for Layout {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let mut lines = text.trim_start_matches('\u{feff}').trim_end().lines().map(str::trim_end);
        let (mut layout, mut players) = (Self::default(), [None; 2]);
        for row in 0..TILES {
            let fault = |column, cause| LayoutError { row, column, cause };
            let too_few = || fault(0, format!("the level has {row} rows, and needs {TILES}"));
            let line = lines.next().ok_or_else(too_few)?;
            for (column, sign) in line.chars().take(TILES).enumerate() {
                let tile = WHOLE.translate(Vec2::px(column as i32, row as i32) * TILE);
                layout.place(sign, tile, &mut players).map_err(|cause| fault(column, cause))?;
            }
            let signs = line.chars().count();
            if signs != TILES {
                let cause = format!("the row has {signs} signs, and needs {TILES}");
                return Err(fault(signs.min(TILES), cause));
            }
        }
        if let Some(blanks) = lines.position(|line| !line.is_empty()) {
            let cause = format!("the level goes on after its {TILES} rows");
            return Err(LayoutError { row: TILES + blanks, column: 0, cause });
        }
        if players[0].is_none() {
            let cause = "the level ends with no player: mark a tile with `P`".to_owned();
            return Err(LayoutError { row: TILES - 1, column: TILES - 1, cause });
        }
        Ok(Self { starts: players.into_iter().flatten().collect(), ..layout })
    }
}

impl Layout {
    fn place(
        &mut self,
        sign: char,
        tile: Rect,
        players: &mut [Option<Rect>; 2],
    ) -> Result<(), String> {
        let once = |slot: &mut Option<Rect>| match slot.replace(tile) {
            Some(_) => Err(format!("a second `{sign}`: a level has only one")),
            None => Ok(()),
        };
        match sign.to_ascii_uppercase() {
            '.' => {}
            'F' => self.walls.push((Bit::Firewall, tile)),
            'S' => self.walls.push((Bit::Silicon, tile)),
            'C' => self.walls.push((Bit::Coolant, tile)),
            'W' => self.wires.push(tile),
            'E' => self.spawns.push(tile),
            '@' => once(&mut self.core)?,
            'P' => once(&mut players[0])?,
            'Q' => once(&mut players[1])?,
            '1'..='9' => {
                let part = PARTS[sign as usize - '1' as usize];
                self.walls.push((Bit::Firewall, part.translate(tile.position())));
            }
            _ => {
                let sign = sign.escape_debug();
                return Err(format!("unknown sign `{sign}`: use . F S C W @ P Q E, or 1 to 9"));
            }
        }
        Ok(())
    }
}

impl fmt::Display for LayoutError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.row + 1, self.column + 1, self.cause)
    }
}

impl std::error::Error for LayoutError {}
