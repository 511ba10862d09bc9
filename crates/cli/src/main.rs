//! The jostle command: walk through a map, draw it, check it, or run a collision scene.

fn main() {}
