//! Collision, paths and bags, through their public API.

mod bag;
mod bodies;
mod characters;
mod contacts;
mod maps;
mod paths;
mod queries;
mod reference;
mod sleep;
mod speed;
mod support;
