//! The rules of the collision world, through its public API.
//!
//! The property tests are seeded. `JOSTLE_CASES=1000000` runs that many cases of each.

mod against_model;
mod crowds;
mod exact;
mod flow;
mod games;
mod guarantees;
mod limits;
mod model;
mod queries;
mod rooms;
mod rules;
mod short_cuts;
mod state;
