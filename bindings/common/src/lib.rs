//! What the npm package and the Python package share.

#![no_std]

extern crate alloc;

pub mod bulk;
pub mod ids;
mod last_step;

pub use last_step::LastStep;
