//! The eight ways that a tank can face.

use jostle::{Angle, Fx, Vec2};

/// Eighths of a turn, clockwise from up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Heading(u8);

const AXES: [[i32; 2]; 8] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

impl Heading {
    pub(crate) const UP: Self = Self(0);
    pub(crate) const RIGHT: Self = Self(2);
    pub(crate) const DOWN: Self = Self(4);
    pub(crate) const LEFT: Self = Self(6);

    pub(crate) const STRAIGHT: [Self; 4] = [Self::UP, Self::RIGHT, Self::DOWN, Self::LEFT];
    pub(crate) const DIAGONAL: [Self; 4] = [Self(1), Self(3), Self(5), Self(7)];
    pub(crate) const ALL: [Self; 8] =
        [Self::UP, Self::RIGHT, Self::DOWN, Self::LEFT, Self(1), Self(3), Self(5), Self(7)];

    /// The heading nearest to a direction, unless that is zero.
    pub(crate) fn toward(direction: Vec2) -> Option<Self> {
        let eighths = ((direction.angle() + Angle::degrees(90)).to_degrees() / 45).round();
        (direction != Vec2::ZERO).then(|| Self::UP.turn(eighths))
    }

    pub(crate) fn eighths(self) -> usize {
        self.0.into()
    }

    pub(crate) fn turn(self, eighths: i32) -> Self {
        Self((i32::from(self.0) + eighths).rem_euclid(8) as u8)
    }

    /// A vector of this length, on a diagonal too.
    pub(crate) fn times(self, length: impl Into<Fx>) -> Vec2 {
        Vec2::from(AXES[self.eighths()]).with_length(length)
    }

    pub(crate) fn is_vertical(self) -> bool {
        self == Self::UP || self == Self::DOWN
    }

    /// A diagonal becomes one of the two headings beside it: `preferred`, if that is one of them.
    pub(crate) fn straighten(self, preferred: Self) -> Self {
        match self.turn(1) {
            _ if Self::STRAIGHT.contains(&self) => self,
            clockwise if clockwise == preferred => clockwise,
            _ => self.turn(-1),
        }
    }
}
