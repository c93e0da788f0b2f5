//! Text and languages. Games use them through the `kineo` crate.
#![forbid(unsafe_code)]

/// The names that most games use.
pub mod prelude {}
