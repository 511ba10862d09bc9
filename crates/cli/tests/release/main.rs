//! What the release 0.1.0 wrote still opens, and gives the same results.
//!
//! The release itself made the files in `data/`. Never record them again to make a test pass.

mod replays;
mod world;
