//! The rules of the collision world, through its public API.
//!
//! The property tests are seeded. `JOSTLE_CASES=1000000` runs that many cases of each.

// Without the feature, `state.rs` would silently leave out its checks of the caches.
#[cfg(not(feature = "_testing"))]
compile_error!("the crate's dev-dependency on itself must turn `_testing` on");

mod against_model;
mod crowds;
mod embedding;
mod exact;
mod floors;
mod flow;
mod games;
mod guarantees;
mod limits;
mod model;
mod queries;
mod queues;
mod rooms;
mod rules;
mod sensors;
mod short_cuts;
mod single_moves;
mod state;
#[cfg(feature = "parallel")]
mod threads;
