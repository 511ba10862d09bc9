//! The server of online play.
