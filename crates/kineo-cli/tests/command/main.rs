//! The command as its users meet it, down to their games in a real browser and a real window.

mod controls;
mod edit;
mod fonts;
mod gallery;
mod groups;
mod host;
mod input;
mod live;
mod materials;
mod new_game;
mod page;
mod play;
mod playtest;
mod render;
mod replay;
mod saves;
mod shipping;
mod site;
mod size;
mod sound;
mod support;
mod survival;
mod text;
mod toolchain;
mod window;
