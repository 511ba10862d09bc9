//! What the benchmark of the crates shares with that of the npm and Python packages.

pub mod data;
pub mod table;
