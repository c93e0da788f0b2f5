//! The editor, from its files to its widgets.

mod disk;
mod formats;
mod picture;
mod support;
mod tools;
mod undo;
