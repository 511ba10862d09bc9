//! What the rules have decided about a map, its layers and its tiles.

use std::collections::BTreeSet;
use std::fmt;

use jostle_collide::Groups;
use serde::{Deserialize, Serialize};

use crate::error::quote;

/// Which rule decided what blocks on a map: the first of these that the map has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BlockRule {
    /// The side file lists something that blocks, so only what it lists does.
    SideFile,
    /// Properties such as `collides`, shapes on tiles, and names such as `collision`.
    Marks,
    /// Tile layers with the word `wall` or `obstacle`.
    WallLayers,
    /// None of them, so only water blocks.
    #[default]
    Unmarked,
}

impl fmt::Display for BlockRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SideFile => "rule 1, the side file",
            Self::Marks => "rule 2, explicit marks",
            Self::WallLayers => "rule 3, tile layers named wall or obstacle",
            Self::Unmarked => "no rule, as nothing is marked",
        })
    }
}

/// Whom a tile blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum TileRule {
    #[default]
    AsLayer,
    /// These, on any layer: the side file or the game says so.
    Listed(Groups),
    /// Everyone, or only walkers on a layer of water.
    Solid,
    /// Walkers, except on a layer that is marked as not blocking.
    Water,
    /// As its layer, but it is dry land on a layer of water.
    Open,
}

/// Whom a layer blocks.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct LayerRule {
    /// What the side file says of it.
    pub(crate) listed: Option<Groups>,
    /// Its tiles only paint the values of another layer, and never block.
    pub(crate) paint_only: bool,
    pub(crate) blocks: Groups,
    pub(crate) water: bool,
    pub(crate) open: bool,
    /// The fully clear tiles in it, which count as empty.
    pub(crate) gaps: BTreeSet<u32>,
}

/// What a layer has to do with bridges: tiles that lie over water, and so make it dry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bridges {
    /// The side file's `bridge`.
    pub(crate) listed: Option<bool>,
    /// The layers whose tiles may make this one's water dry.
    pub(crate) above: Vec<usize>,
    /// By cell, as the files have them: whether its tile would make water under it dry. It is empty
    /// if the layer lies over no water.
    pub(crate) spans: Vec<bool>,
    /// The indices of the cells whose water is dry in the files, in order.
    pub(crate) dry: Vec<u32>,
}

/// Something that the rules took a map to mean, and may have got wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guess {
    /// What was guessed, in words.
    pub claim: String,
    /// The line that overrules it, at the top of the side file.
    pub overrule: String,
}

impl Guess {
    /// A guess about a layer, which `setting` overrules.
    pub(crate) fn of_layer(name: &str, claim: &str, setting: &str) -> Self {
        let escaped = |letter: char| match letter {
            '"' | '\\' => format!("\\{letter}"),
            _ if letter.is_control() => format!("\\u{:04X}", u32::from(letter)),
            _ => letter.into(),
        };
        let key: String = name.chars().map(escaped).collect();
        let claim = format!("layer {} {claim}", quote(name));
        Self { claim, overrule: format!("layers.\"{key}\".{setting}") }
    }
}
