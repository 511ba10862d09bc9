use jostle_collide::Vec2;
use serde::{Deserialize, Serialize};

/// One of the four directions in which an actor is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Facing {
    /// Toward the viewer.
    #[default]
    Down,
    /// Away from the viewer.
    Up,
    /// To the left.
    Left,
    /// To the right.
    Right,
}

impl Facing {
    /// The direction, with a length of one pixel.
    pub const fn vector(self) -> Vec2 {
        match self {
            Self::Down => Vec2::DOWN,
            Self::Up => Vec2::UP,
            Self::Left => Vec2::LEFT,
            Self::Right => Vec2::RIGHT,
        }
    }

    /// The facing nearest to `direction`. It stays as it is while it is nearly as good as any
    /// other, so a diagonal does not flicker between two, and no direction changes nothing.
    pub fn toward(self, direction: Vec2) -> Self {
        let [x, y] = [direction.x, direction.y].map(|value| i64::from(value.raw()));
        let fit = |facing| match facing {
            Self::Down => y,
            Self::Up => -y,
            Self::Left => -x,
            Self::Right => x,
        };
        let best =
            [Self::Down, Self::Up, Self::Left, Self::Right].into_iter().max_by_key(|f| fit(*f));
        best.filter(|best| 3 * fit(*best) > 4 * fit(self)).unwrap_or(self)
    }
}
