use alloc::vec::Vec;

use super::polygon;
use crate::{Circle, Error, Mask, Rect, Vec2, limits};

/// The shape of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Hitbox {
    /// A box. The body's position is its top left corner.
    Rect(Rect),
    /// A circle. The body's position is its centre.
    Circle(Circle),
}

impl Hitbox {
    /// The smallest box that holds the hitbox.
    #[inline]
    pub fn bounds(self) -> Rect {
        match self {
            Self::Rect(rect) => rect,
            Self::Circle(circle) => circle.bounds(),
        }
    }

    #[inline]
    pub(crate) fn check(self) -> Result<Self, Error> {
        match self {
            Self::Rect(rect) => {
                limits::point(rect.position())?;
                limits::size("the width", rect.w)?;
                limits::size("the height", rect.h)?;
            }
            Self::Circle(circle) => {
                limits::point(circle.center)?;
                limits::size("the radius", circle.radius)?;
            }
        }
        Ok(self)
    }
}

impl From<Rect> for Hitbox {
    fn from(rect: Rect) -> Self {
        Self::Rect(rect)
    }
}

impl From<Circle> for Hitbox {
    fn from(circle: Circle) -> Self {
        Self::Circle(circle)
    }
}

/// The shape of something that stands still: a wall, or a tile's hitbox.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Shape {
    /// A box.
    Rect(Rect),
    /// A disc.
    Circle(Circle),
    /// The inside of an outline, in either winding. It may be concave, but may not meet itself.
    Polygon(Vec<Vec2>),
    /// Lines of no thickness from each point to the next, which block on both sides.
    Chain(Vec<Vec2>),
    /// Pixels, each of which blocks like a cell of a grid.
    Mask {
        /// Where the top left corner is.
        at: Vec2,
        /// The pixels.
        mask: Mask,
    },
}

impl Shape {
    /// The smallest box that holds the shape.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Rect(rect) => *rect,
            Self::Circle(circle) => circle.bounds(),
            Self::Polygon(points) | Self::Chain(points) => {
                let corner = |pick: fn(_, _) -> _| {
                    let both = |a: Vec2, b: Vec2| Vec2::new(pick(a.x, b.x), pick(a.y, b.y));
                    points.iter().copied().reduce(both).unwrap_or_default()
                };
                Rect::at(corner(Ord::min), corner(Ord::max) - corner(Ord::min))
            }
            Self::Mask { at, mask } => {
                Rect::at(*at, Vec2::px(mask.width() as i32, mask.height() as i32))
            }
        }
    }

    /// Checks the limits, and brings the points of a polygon or a chain into their standard form.
    pub(crate) fn tidy(&mut self) -> Result<(), Error> {
        match self {
            Self::Rect(rect) => Hitbox::Rect(*rect).check().map(drop),
            Self::Circle(circle) => Hitbox::Circle(*circle).check().map(drop),
            Self::Polygon(points) => {
                check_outline(points, points.len())?;
                polygon::tidy(points)
            }
            Self::Chain(points) => {
                points.dedup();
                check_outline(points, points.len().saturating_sub(1))?;
                if points.len() < 2 { Err(Error::TooFewPoints) } else { Ok(()) }
            }
            Self::Mask { at, .. } => limits::point(*at),
        }
    }
}

fn check_outline(points: &[Vec2], edges: usize) -> Result<(), Error> {
    points.iter().copied().try_for_each(limits::point)?;
    polygon::edges(points).take(edges).try_for_each(|[from, to]| {
        let edge = Vec2::from_raw(to) - Vec2::from_raw(from);
        limits::distance("an edge's width", edge.x.abs())?;
        limits::distance("an edge's height", edge.y.abs())
    })
}

impl From<Hitbox> for Shape {
    fn from(hitbox: Hitbox) -> Self {
        match hitbox {
            Hitbox::Rect(rect) => Self::Rect(rect),
            Hitbox::Circle(circle) => Self::Circle(circle),
        }
    }
}

impl From<Rect> for Shape {
    fn from(rect: Rect) -> Self {
        Self::Rect(rect)
    }
}

impl From<Circle> for Shape {
    fn from(circle: Circle) -> Self {
        Self::Circle(circle)
    }
}
