//! jostle as it was at the last release.

#[expect(clippy::duplicate_mod, reason = "one adapter is compiled against two versions")]
#[path = "adapter/mod.rs"]
mod adapter;

#[cfg(feature = "maps")]
use release_assets as assets;
use {release_collide as collide, release_draw as draw};

pub use self::adapter::Jostle as Release;

const NAME: &str = "release";

/// The release has neither turned sprites nor lights, so it sits those scenes out.
mod newer {
    use crate::contenders::Painter;
    use crate::data::{Lights, Sprites};

    pub fn turning(_: &Sprites) -> Option<Box<dyn Painter>> {
        None
    }

    pub fn lighting(_: &Lights) -> Option<Box<dyn Painter>> {
        None
    }
}
