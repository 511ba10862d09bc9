//! A CPU frame buffer with sprites, text and a camera, for pixel-art games.
//!
//! Everything is drawn on a [`Canvas`]. An [`Image`] is plain pixels, and a [`Sprite`] is an image
//! made ready for fast drawing. A [`Sheet`] cuts sprites into timed clips, which an [`Animator`]
//! plays. After warm-up, drawing allocates nothing.
//!
//! ```
//! use jostle_collide::Vec2;
//! use jostle_draw::{Canvas, Color, Image, Sprite};
//!
//! let hero = Sprite::new(Image::filled(8, 8, Color::hex(0xf0c060)));
//! let mut screen = Canvas::new(320, 180);
//! screen.clear(Color::hex(0x203040));
//! screen.sprite(&hero, Vec2::px(40, 40));
//! screen.sprite(hero.look().flip_x().alpha(128), Vec2::px(60, 40));
//! screen.text(format_args!("Score {}", 120), Vec2::px(4, 4), Color::WHITE);
//! assert_eq!(screen.image().get(40, 40), Some(Color::hex(0xf0c060)));
//! ```

mod animator;
mod area;
mod blend;
mod blit;
mod breaks;
mod camera;
mod canvas;
mod color;
mod error;
mod facing;
mod flip;
mod font;
mod image;
mod light;
mod look;
mod missing;
mod nine_slice;
mod primitives;
mod runs;
#[doc(hidden)]
pub mod saved;
mod shapes;
mod sheet;
mod sprite;
mod style;
mod text;
mod transform;
mod view;

pub use animator::Animator;
pub use blend::Blend;
pub use camera::Camera;
pub use canvas::Canvas;
pub use color::Color;
pub use error::DrawError;
pub use facing::Facing;
pub use flip::Flip;
pub use font::Font;
#[doc(hidden)]
pub use font::Glyph;
pub use image::Image;
pub use light::Light;
pub use look::Look;
#[doc(hidden)]
pub use missing::show_warnings_with;
pub use sheet::Sheet;
pub use sprite::Sprite;
pub use text::Pen;

/// Ticks in a second, on any display. Rules, clips and animated tiles all count them.
pub const TICKS_PER_SECOND: u32 = 60;
