//! What names and properties say about blocking.

use super::{Layer, Object, Properties};
use crate::source::RulesVersion;

const SOLID_WORDS: &[&str] = &[
    "collision",
    "collisions",
    "collider",
    "colliders",
    "collisionbox",
    "blocking",
    "blocker",
    "solid",
    "solids",
];
/// From version 2 of the rules on, these count as [`SOLID_WORDS`].
const LATER_SOLID_WORDS: &[&str] = &[
    "collide",
    "collides",
    "collidable",
    "collidables",
    "colliding",
    "blockers",
    "impassable",
    "unwalkable",
];
/// On a layer these count as [`WALL_WORDS`]. One object so called more often frames the map.
const BOUNDARY_WORDS: &[&str] = &["boundary", "boundaries", "barrier", "barriers"];
const FLOOR_WORDS: &[&str] = &["terrain", "floor", "floors", "ground"];
const WALL_WORDS: &[&str] = &["wall", "walls", "obstacle", "obstacles"];
const OVERLAY_WORDS: &[&str] = &["overlay", "above", "over"];
const SORTED_WORDS: &[&str] = &["sorted"];
const OPEN_WORDS: &[&str] = &["nonblocking", "nonsolid", "nocollision", "noncolliding"];
/// Before a word that blocks, one of these turns it round: `non_blocking`, `NoCollision`.
const DENIALS: &[&str] = &["no", "non", "not"];

const SOLID_PROPERTIES: &[&str] =
    &["collides", "collision", "collidable", "solid", "blocked", "ge collide"];
const OPEN_PROPERTIES: &[&str] = &["passable", "walkable"];

/// What the name, class and properties of one layer, tile or object say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    /// A property says that it blocks.
    pub(crate) solid_property: bool,
    /// It has a word such as `collision`.
    pub(crate) solid_word: bool,
    /// It has a word such as `wall`.
    pub(crate) wall_word: bool,
    pub(crate) water: bool,
    /// It is marked as not blocking, which silences its words.
    pub(crate) open: bool,
    pub(crate) overlay: bool,
    /// It has the word `top`, `foreground`, or one such as `floor`.
    pub(crate) top: bool,
    pub(crate) foreground: bool,
    pub(crate) floor: bool,
    /// It has a word such as `boundary`, which is not said of the camera.
    pub(crate) boundary: bool,
    pub(crate) bridge: bool,
    /// It has the word or the true property `sorted`.
    pub(crate) sorted: bool,
}

impl Marks {
    pub(crate) fn of(names: &[&str], properties: &Properties, version: RulesVersion) -> Self {
        let (mut marks, is_later) = (Self::default(), version != RulesVersion::One);
        for name in names {
            let mut previous = "";
            for word in words(name) {
                let denied = is_one_of(previous, DENIALS);
                let solid = is_one_of(word, SOLID_WORDS)
                    || (is_later && is_one_of(word, LATER_SOLID_WORDS));
                let wall = is_one_of(word, WALL_WORDS);
                marks.solid_word |= solid;
                marks.wall_word |= wall;
                marks.water |= is_one_of(word, &["water"]) && !denied;
                marks.open |= is_one_of(word, OPEN_WORDS) || (denied && (solid || wall));
                marks.overlay |= is_one_of(word, OVERLAY_WORDS);
                marks.top |= is_one_of(word, &["top"]);
                let fore = is_one_of(previous, &["fore"]) && is_one_of(word, &["ground"]);
                marks.foreground |= fore || is_one_of(word, &["foreground"]);
                marks.floor |= !fore && is_one_of(word, FLOOR_WORDS);
                marks.boundary |= is_later
                    && is_one_of(word, BOUNDARY_WORDS)
                    && !denied
                    && !words(name).any(|word| is_one_of(word, &["camera", "cam"]));
                marks.bridge |= is_one_of(word, &["bridge", "bridges"]);
                marks.sorted |= is_one_of(word, SORTED_WORDS) && !denied;
                previous = word;
            }
        }
        for (name, flag) in properties.iter().filter_map(|(name, v)| Some((name, v.as_flag()?))) {
            let name = words(name).skip_while(|word| is_one_of(word, &["is", "has"]));
            let name = name.collect::<Vec<_>>().join(" ");
            let (solid, open) =
                (is_one_of(&name, SOLID_PROPERTIES), is_one_of(&name, OPEN_PROPERTIES));
            marks.solid_property |= if flag { solid } else { open };
            marks.open |= if flag { open } else { solid };
            marks.water |= flag && is_one_of(&name, &["water"]);
            marks.sorted |= flag && is_one_of(&name, SORTED_WORDS);
        }
        marks.open &= !marks.solid_property;
        marks.solid_word &= !marks.open;
        marks.wall_word &= !marks.open;
        marks.boundary &= !marks.open;
        marks
    }

    /// Adds what the group round this layer says, unless the layer itself says otherwise.
    pub(crate) fn within(self, group: Self) -> Self {
        let heed = |mark: bool| mark && !self.open;
        Self {
            solid_property: self.solid_property || heed(group.solid_property),
            solid_word: self.solid_word || heed(group.solid_word),
            wall_word: self.wall_word || heed(group.wall_word),
            water: self.water || group.water,
            open: self.open || (group.open && !self.solid_property && !self.named()),
            overlay: self.overlay || group.overlay,
            top: self.top || group.top,
            foreground: self.foreground || group.foreground,
            floor: self.floor || group.floor,
            boundary: self.boundary || heed(group.boundary),
            bridge: self.bridge || group.bridge,
            sorted: self.sorted || group.sorted,
        }
    }

    /// Whether a word says that it blocks.
    pub(crate) fn named(self) -> bool {
        self.solid_word || self.wall_word
    }

    /// Whether it is water that stops a walker.
    pub(crate) fn deep(self) -> bool {
        self.water && !self.open
    }
}

impl Object {
    pub(crate) fn marks(&self, version: RulesVersion) -> Marks {
        // With a class of its own, such as `event`, its name is only a description.
        let by_class = Marks::of(&[&self.class], &self.properties, version);
        if version != RulesVersion::One && !self.class.is_empty() && !by_class.named() {
            return Marks { open: self.all_marks(version).open, ..by_class };
        }
        self.all_marks(version)
    }

    fn all_marks(&self, version: RulesVersion) -> Marks {
        Marks::of(&[&self.name, &self.class], &self.properties, version)
    }
}

impl Layer {
    pub(crate) fn marks(&self, version: RulesVersion) -> Marks {
        let mut own = Marks::of(&[&self.name, &self.class], &self.properties, version);
        own.wall_word |= own.boundary;
        own.within(self.inherited)
    }
}

/// Which sides of a tile block, by properties such as `ge_collide_left`: clockwise from the top.
pub(crate) fn solid_sides(properties: &Properties) -> [bool; 4] {
    const SIDES: [&[&str]; 4] = [&["up", "top"], &["right"], &["down", "bottom"], &["left"]];
    let mut sides = [false; 4];
    for (name, _) in properties.iter().filter(|(_, value)| value.as_flag() == Some(true)) {
        let words: Vec<_> = words(name).collect();
        if let [mark @ .., side] = &words[..]
            && is_one_of(&mark.join(" "), SOLID_PROPERTIES)
            && let Some(index) = SIDES.iter().position(|names| is_one_of(side, names))
        {
            sides[index] = true;
        }
    }
    sides
}

pub(crate) fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

/// Splits a name at whatever is not a letter, and at camel-case humps: `topUIWall2` has the words
/// `top`, `UI` and `Wall`.
pub(crate) fn words(name: &str) -> impl Iterator<Item = &str> {
    let mut rest = name;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|letter: char| !letter.is_alphabetic());
        let mut previous = rest.chars().next()?;
        let ends_here = |&(at, letter): &(usize, char)| {
            let lower_follows = rest[at..].chars().nth(1).is_some_and(char::is_lowercase);
            let hump = letter.is_uppercase() && (!previous.is_uppercase() || lower_follows);
            previous = letter;
            hump || !letter.is_alphabetic()
        };
        let end = rest.char_indices().skip(1).find(ends_here).map_or(rest.len(), |(at, _)| at);
        let word;
        (word, rest) = rest.split_at(end);
        Some(word)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_split_at_spaces_signs_digits_and_humps() {
        let split: Vec<_> = words("2topUIWall3b_é-WALLS stoneÉtage").collect();
        assert_eq!(split, ["top", "UI", "Wall", "b", "é", "WALLS", "stone", "Étage"]);
    }

    #[test]
    fn only_whole_words_that_are_not_denied_are_marks() {
        let named = |name| Marks::of(&[name], &Properties::default(), RulesVersion::Two).named();
        for name in ["Collisions", "SolidColliders", "trees_blocking", "wall2", "CollisionBox"] {
            assert!(named(name), "{name}");
        }
        for name in ["nonblocking", "collectables", "non-blocking", "NoCollision", "wallpaper"] {
            assert!(!named(name), "{name}");
        }
    }
}
