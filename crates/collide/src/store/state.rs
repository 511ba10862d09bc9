//! The part of a body that every move reads.

use super::TileCache;
use crate::geometry::{Bounds, Hull};
use crate::model::{BodyConfig, Key};
use crate::{BodyId, Fx, Groups, Response, Vec2};

/// One slot of the bodies, in one line of the CPU's cache. The rest is in its [`BodyConfig`].
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct BodyState {
    pub(crate) hull: Hull,
    pub(crate) velocity: Vec2,
    pub(crate) generation: u32,
    pub(crate) cache: TileCache,
    /// The body's groups, and those that block it. The first is empty if it takes more than these two
    /// to tell how it meets another: it is unstoppable, attached, a floor, or in an ignored pair.
    pub(crate) masks: [Groups; 2],
    pub(crate) flags: Flags,
    pub(crate) class: u8,
    /// The place of the body's config in [`Space::shared`](super::Space), if it is there.
    pub(super) shared: u8,
}

/// Facts about a body. Those up to `SLIDES` follow from its config, and the rest are caches.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Flags(u16);

impl Flags {
    pub(crate) const NONE: Self = Self(0);
    /// The slot holds a body.
    pub(crate) const EXISTS: Self = Self(1);
    /// The body is switched on, and so is any body that carries it.
    pub(crate) const ACTIVE: Self = Self(1 << 1);
    pub(crate) const ATTACHED: Self = Self(1 << 2);
    /// Another body is attached to this one.
    pub(crate) const CARRIES: Self = Self(1 << 3);
    /// The body is a box that only slides, perhaps with a nudge: it has no mass, and is not unstoppable.
    pub(crate) const PLAIN: Self = Self(1 << 4);
    /// The body is soft, and not unstoppable.
    pub(crate) const SOFT: Self = Self(1 << 5);
    /// The body may leave the box of its move: it is round, soft or attached, or has a mass.
    pub(crate) const ROAMS: Self = Self(1 << 6);
    pub(crate) const UNSTOPPABLE: Self = Self(1 << 7);
    pub(crate) const NUDGES: Self = Self(1 << 8);
    /// The body has opted out of events.
    pub(crate) const SILENT: Self = Self(1 << 9);
    pub(crate) const ROUND: Self = Self(1 << 10);
    /// The body slides along all that blocks it.
    pub(crate) const SLIDES: Self = Self(1 << 11);
    /// What the body has entered, of walls and tiles, is what it overlaps.
    pub(crate) const SENSED: Self = Self(1 << 12);
    /// A move within the tile cache has no other effect: the body is `SENSED`, carries nothing, has
    /// entered no body, and no floor and no body that it could meet can be in the cache's range.
    pub(crate) const ALONE: Self = Self(1 << 13);
    /// The body has lately had others near it, so it does not try to be `ALONE`. This is only a hint.
    pub(crate) const CROWDED: Self = Self(1 << 14);
    /// The body's path is a long slant, and only the bodies along it are paired with it. Only the rows of
    /// a step have this.
    pub(crate) const LONG: Self = Self(1 << 15);

    #[inline(always)]
    pub(crate) fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, flag: Self, to: bool) {
        self.0 = self.0 & !flag.0 | (flag.0 * u16::from(to));
    }

    /// The flags that follow from an existing body's own shape and config.
    pub(crate) fn of(hull: Hull, config: &BodyConfig) -> Self {
        let (is_attached, is_soft) = (config.carrier.is_some(), config.soft > Fx::ZERO);
        let turns = hull.radius > 0 || is_attached;
        let pushes = config.mass > 0 || config.unstoppable;
        let mut flags = Self::EXISTS;
        flags.set(Self::ATTACHED, is_attached);
        flags.set(Self::PLAIN, !turns && !pushes && !config.may(Response::Bounce));
        flags.set(Self::SOFT, is_soft && !config.unstoppable);
        flags.set(Self::ROAMS, turns || is_soft || config.mass > 0);
        flags.set(Self::UNSTOPPABLE, config.unstoppable);
        flags.set(Self::NUDGES, config.nudge > Fx::ZERO);
        flags.set(Self::SILENT, !config.has_events);
        flags.set(Self::SLIDES, !config.may(Response::Bounce));
        flags.set(Self::ROUND, hull.radius > 0);
        flags
    }
}

impl BodyState {
    pub(super) const VACANT: Self = Self {
        hull: Hull { bounds: Bounds::ORIGIN, radius: 0 },
        velocity: Vec2::ZERO,
        generation: 0,
        cache: TileCache::NONE,
        masks: [Groups::NONE; 2],
        flags: Flags::NONE,
        class: 0,
        shared: u8::MAX,
    };

    #[inline(always)]
    pub(crate) fn id(&self, slot: u32) -> BodyId {
        BodyId(Key { slot, generation: self.generation })
    }

    /// The box that the body can be anywhere in without its neighbours being told.
    #[inline]
    pub(crate) fn claim(&self) -> Bounds {
        if self.flags.has(Flags::ALONE) { self.cached_area() } else { self.hull.bounds }
    }

    /// The box that the body stays in, over the range of its tile cache.
    #[inline]
    pub(crate) fn cached_area(&self) -> Bounds {
        let bounds = self.hull.bounds;
        self.cache.range(bounds.min).spread(Bounds { min: [0; 2], max: bounds.size() })
    }

    /// Forgets all that the body knows of walls and tiles.
    #[inline]
    pub(crate) fn forget_solids(&mut self) {
        self.cache = TileCache::NONE;
        self.flags.set(Flags::SENSED, false);
        self.flags.set(Flags::ALONE, false);
    }
}
