use serde::{Deserialize, Serialize};

/// One of the eight ways to lay a picture down, by mirroring and quarter turns.
///
/// The diagonal flip comes first, then the two mirrors, as in Tiled. The methods each add one
/// more step, so `Flip::NONE.flip_x().turn(1)` mirrors and then turns, as Pyxel Edit does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Flip {
    /// Swaps x and y.
    pub diagonal: bool,
    /// Swaps left and right.
    pub x: bool,
    /// Swaps top and bottom.
    pub y: bool,
}

impl Flip {
    /// The picture as it is.
    pub const NONE: Self = Self { diagonal: false, x: false, y: false };

    /// Then swaps left and right.
    pub const fn flip_x(self) -> Self {
        Self { x: !self.x, ..self }
    }

    /// Then swaps top and bottom.
    pub const fn flip_y(self) -> Self {
        Self { y: !self.y, ..self }
    }

    /// Then turns clockwise by so many quarters, or the other way if negative.
    pub const fn turn(self, quarters: i32) -> Self {
        let Self { diagonal, x, y } = self;
        match quarters.rem_euclid(4) {
            0 => self,
            1 => Self { diagonal: !diagonal, x: !y, y: x },
            2 => Self { diagonal, x: !x, y: !y },
            _ => Self { diagonal: !diagonal, x: y, y: !x },
        }
    }

    /// Then flips by `next`.
    pub const fn then(self, next: Self) -> Self {
        let (x, y) = if next.diagonal { (self.y, self.x) } else { (self.x, self.y) };
        Self { diagonal: self.diagonal ^ next.diagonal, x: x ^ next.x, y: y ^ next.y }
    }
}
