//! An engine for top-down pixel-art games, built on exact collision.

mod files;

pub use files::write_file;
