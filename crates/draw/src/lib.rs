//! A CPU frame buffer with sprites, text and a camera, for pixel-art games.
