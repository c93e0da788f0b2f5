//! The pipeline, through its public API.

mod aseprite;
mod atlases;
mod bad_input;
mod data;
mod fonts;
mod images;
mod maps;
mod packages;
mod shaders;
mod sounds;
mod support;
