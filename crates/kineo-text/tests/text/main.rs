//! Text and languages, from the files that a game names to its pixels.

mod drawing;
mod languages;
mod layout;
mod support;
