use alloc::vec::Vec;

use super::BodyConfig;
use crate::{Groups, Response, Shape, Vec2};

/// How a wall or a tile acts on the bodies that meet it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Surface {
    pub(crate) groups: Groups,
    pub(crate) sensor: bool,
    /// The normal of the only side that blocks, or zero if every side does.
    pub(crate) one_way: Vec2,
}

impl Surface {
    pub(crate) const fn new(groups: Groups) -> Self {
        Self { groups, sensor: false, one_way: Vec2::ZERO }
    }

    /// What a body does on meeting this surface.
    #[inline]
    pub(crate) fn response(&self, body: &BodyConfig) -> Response {
        match body.response(self.groups) {
            response if self.sensor => response.min(Response::Cross),
            response if body.unstoppable && response > Response::Cross => Response::Ignore,
            response => response,
        }
    }
}

/// A shape that stands still, ready for [`World::add_wall`](crate::World::add_wall).
#[derive(Clone, Debug)]
#[must_use]
pub struct Wall<T = ()> {
    pub(crate) shape: Shape,
    pub(crate) surface: Surface,
    pub(crate) tag: T,
}

impl Wall {
    /// A wall of this shape, in [`Groups::DEFAULT`].
    pub fn new(shape: impl Into<Shape>) -> Self {
        Self { shape: shape.into(), surface: Surface::new(Groups::DEFAULT), tag: () }
    }
}

impl<T> Wall<T> {
    /// Gives it a value of your own, which comes back in events and from queries.
    pub fn tag<U>(self, tag: U) -> Wall<U> {
        Wall { shape: self.shape, surface: self.surface, tag }
    }

    /// Sets the groups that it is in.
    pub fn groups(mut self, groups: Groups) -> Self {
        self.surface.groups = groups;
        self
    }

    /// Makes it block nothing. A body that does not ignore it gets an event on entering and leaving.
    pub fn sensor(mut self) -> Self {
        self.surface.sensor = true;
        self
    }

    /// Makes it block only bodies that arrive from outside, on the side that `normal` points to.
    pub fn one_way(mut self, normal: impl Into<Vec2>) -> Self {
        self.surface.one_way = normal.into();
        self
    }
}

/// What one kind of cell in a [`Grid`](crate::Grid) blocks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Tile {
    /// The shapes of the hitbox, or `None` if it is the whole cell, whatever that cell's size.
    pub(crate) shapes: Option<Vec<Shape>>,
    pub(crate) surface: Surface,
}

impl Tile {
    /// A tile with no hitbox and no group. Give it groups for [`World::terrain`](crate::World::terrain) to
    /// find it.
    pub const fn empty() -> Self {
        Self { shapes: Some(Vec::new()), surface: Surface::new(Groups::NONE) }
    }

    /// A tile that blocks its whole cell, in [`Groups::DEFAULT`].
    pub const fn full() -> Self {
        Self { shapes: None, surface: Surface::new(Groups::DEFAULT) }
    }

    /// A tile whose hitbox is these shapes, measured from the cell's top left corner. They may reach outside
    /// the cell.
    pub fn shapes(shapes: impl IntoIterator<Item = impl Into<Shape>>) -> Self {
        Self { shapes: Some(shapes.into_iter().map(Into::into).collect()), ..Self::full() }
    }

    /// Sets the groups that it is in.
    pub fn groups(mut self, groups: Groups) -> Self {
        self.surface.groups = groups;
        self
    }

    /// Makes it block nothing. The sensor cells of one grid count as one sensor.
    pub fn sensor(mut self) -> Self {
        self.surface.sensor = true;
        self
    }

    /// Makes it block only bodies that arrive from outside, on the side that `normal` points to.
    pub fn one_way(mut self, normal: impl Into<Vec2>) -> Self {
        self.surface.one_way = normal.into();
        self
    }
}
