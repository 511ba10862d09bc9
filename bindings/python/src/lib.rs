//! `jostle-collide` as a Python module. `python/jostle_collide/_native.pyi` has its types.
//!
//! The doc comments of the methods are their docstrings.

mod bodies;
mod cells;
mod check;
mod crowds;
mod errors;
mod groups;
mod labels;
mod moves;
mod options;
mod queries;
mod results;
mod shapes;
mod solids;
mod state;
mod world;

/// The native part of `jostle_collide`.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::world::World;
}
