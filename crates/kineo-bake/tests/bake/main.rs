//! The pipeline, through its public API.

mod images;
mod maps;
mod packages;
mod support;
