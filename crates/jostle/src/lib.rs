//! An engine for top-down pixel-art games, built on exact collision.
