//! The code in the README and the manual, as doc tests. They are here because a crate that is
//! packaged cannot reach those files.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
