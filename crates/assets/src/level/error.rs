//! Why a change to a level was refused.

use std::fmt;

/// Why a change to a [`Level`](crate::Level) was refused. The level is then as it was.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LevelError {
    /// The map has no layer of this name or number.
    NoSuchLayer(String),
    /// The layer has no cell at this column and row.
    NoSuchCell([i32; 2]),
    /// No tileset of the map has this tile.
    NoSuchTile(u32),
    /// The map has no object with this index.
    NoSuchObject(usize),
    /// The collision world refused a shape, or the game has removed one of the map's grids from it.
    Collision(jostle_collide::Error),
}

impl From<jostle_collide::Error> for LevelError {
    fn from(error: jostle_collide::Error) -> Self {
        Self::Collision(error)
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchLayer(layer) => write!(f, "the map has no layer {layer}"),
            Self::NoSuchCell([column, row]) => {
                write!(f, "the layer has no cell at column {column}, row {row}")
            }
            Self::NoSuchTile(tile) => write!(f, "the map has no tile {tile}"),
            Self::NoSuchObject(index) => write!(f, "the map has no object {index}"),
            Self::Collision(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for LevelError {}
