//! The command as its users meet it, down to their games in a real browser and a real window.

mod fonts;
mod gallery;
mod groups;
mod host;
mod input;
mod new_game;
mod page;
mod play;
mod render;
mod site;
mod size;
mod support;
mod toolchain;
mod window;
