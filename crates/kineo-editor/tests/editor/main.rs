//! The editor, from its files to its widgets.

mod disk;
mod formats;
mod palette;
mod picture;
mod support;
mod tools;
mod undo;
mod widgets;
