//! Maps and sprite sheets from pixel-art editors, as pictures and as collision.
