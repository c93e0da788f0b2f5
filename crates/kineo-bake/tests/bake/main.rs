//! The pipeline, through its public API.

mod images;
mod packages;
mod support;
