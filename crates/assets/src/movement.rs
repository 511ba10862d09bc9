//! The three ways to get about on a map.

use jostle_collide::{Body, Groups, Hitbox, Response};
use serde::{Deserialize, Serialize};

/// How something gets about, which decides what on a map blocks it.
///
/// Each is one of the top three collision groups. A map's solids are in the groups of those that
/// they block: a wall in all three, water only in [`Walk`](Self::Walk)'s.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Movement {
    /// Blocked by walls and by water.
    #[default]
    Walk,
    /// Crosses water.
    Swim,
    /// Crosses water, and whatever else the side file leaves open to it.
    Fly,
}

impl Movement {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Walk, Self::Swim, Self::Fly];

    /// The groups of a wall, which blocks all three.
    pub const WALL: Groups = Self::Walk.group().union(Self::Swim.group()).union(Self::Fly.group());

    /// The group of the solids that block this movement.
    pub const fn group(self) -> Groups {
        Groups::bit(29 + self as u32)
    }

    /// A body that gets about in this way, and slides along what it hits.
    ///
    /// For another response, use [`body_with`](Self::body_with). [`Body::response`] is for every
    /// group, so after it water would block a swimmer too.
    pub fn body(self, hitbox: impl Into<Hitbox>) -> Body {
        self.body_with(hitbox, Response::Slide)
    }

    /// A body that gets about in this way, with this response to what it hits.
    ///
    /// ```
    /// # use jostle_assets::{Level, Map, Movement};
    /// # use jostle_collide::{Rect, Response, Vec2};
    /// # let json = r#"{"tileswide":3,"tileshigh":1,"tilewidth":8,"tileheight":8,
    /// #     "layers":[{"name":"water","tiles":[{"x":1,"y":0,"tile":5}]}]}"#;
    /// # let mut level: Level = Level::new(&Map::read("pond.json", [("pond.json", json)])?);
    /// let shot = Movement::Fly.body_with(Rect::px(0, 0, 2, 2), Response::Stop);
    /// let shot = level.world.add_body(shot)?;
    /// // Over the water at x = 8, to the map's edge.
    /// assert_eq!(level.world.move_body(shot, Vec2::px(44, 2))?.position, Vec2::px(22, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn body_with(self, hitbox: impl Into<Hitbox>, response: Response) -> Body {
        Body::new(hitbox).response(response).against(Self::WALL & !self.group(), Response::Ignore)
    }

    /// `walk`, `swim` or `fly`, as files and flags spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Swim => "swim",
            Self::Fly => "fly",
        }
    }

    /// The movement of that [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|movement| movement.name() == name)
    }
}
