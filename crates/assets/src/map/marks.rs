//! What names and properties say about blocking.

use super::{Layer, Object, Properties};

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
const WALL_WORDS: &[&str] = &["wall", "walls", "obstacle", "obstacles"];
const OVERLAY_WORDS: &[&str] = &["overlay", "above", "over", "top"];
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
}

impl Marks {
    pub(crate) fn of(names: &[&str], properties: &Properties) -> Self {
        let mut marks = Self::default();
        for name in names {
            let mut denied = false;
            for word in words(name) {
                let (solid, wall) = (is_one_of(word, SOLID_WORDS), is_one_of(word, WALL_WORDS));
                marks.solid_word |= solid;
                marks.wall_word |= wall;
                marks.water |= is_one_of(word, &["water"]) && !denied;
                marks.open |= is_one_of(word, OPEN_WORDS) || (denied && (solid || wall));
                marks.overlay |= is_one_of(word, OVERLAY_WORDS);
                denied = is_one_of(word, DENIALS);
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
        }
        marks.open &= !marks.solid_property;
        marks.solid_word &= !marks.open;
        marks.wall_word &= !marks.open;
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
    pub(crate) fn marks(&self) -> Marks {
        Marks::of(&[&self.name, &self.class], &self.properties)
    }
}

impl Layer {
    pub(crate) fn marks(&self) -> Marks {
        Marks::of(&[&self.name, &self.class], &self.properties).within(self.inherited)
    }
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
        let named = |name| Marks::of(&[name], &Properties::default()).named();
        for name in ["Collisions", "SolidColliders", "trees_blocking", "wall2", "CollisionBox"] {
            assert!(named(name), "{name}");
        }
        for name in ["nonblocking", "collectables", "non-blocking", "NoCollision", "wallpaper"] {
            assert!(!named(name), "{name}");
        }
    }
}
