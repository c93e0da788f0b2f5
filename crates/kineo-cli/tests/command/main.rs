//! The command as its users meet it, down to their games in a real browser and a real window.

mod fonts;
mod render;
mod site;
mod support;
mod toolchain;
