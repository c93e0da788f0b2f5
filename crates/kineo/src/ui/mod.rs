//! Menus and panels.

pub(crate) mod prelude {}
