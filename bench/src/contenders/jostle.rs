//! jostle as it is in this checkout.

#[path = "adapter/mod.rs"]
mod adapter;

#[cfg(feature = "maps")]
use jostle_assets as assets;
use {jostle_collide as collide, jostle_draw as draw};

pub use self::adapter::Jostle;

const NAME: &str = "jostle";
