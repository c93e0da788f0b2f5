//! Kineo's asset pipeline. It runs at build time and never ships.
//!
//! A game's whole `build.rs` is:
//!
//! ```no_run
//! # #[allow(clippy::needless_doctest_main)]
//! fn main() {
//!     kineo_bake::build();
//! }
//! ```
//!
//! That finds every `asset!("…")` in the package's sources, follows each file's references, packs
//! what it reached and generates the macro. [`check`] does the same without cargo and writes
//! nothing, and [`bake_file`] bakes one file in memory. Readers of file formats build on
//! [`importer`].

mod baked;
mod build;
mod error;
mod files;
mod import;
pub mod importer;
pub mod limits;
mod manifest;
mod pack;
mod picture;
mod reference;
mod workbench;

pub use baked::{Asset, Baked, bake_file};
pub use build::{Build, Live, LiveFile, Rebake, build, check};
pub use error::{Error, Errors, Place, Result};
pub use import::shader::UniformAsset;
pub use manifest::{LeftOut, Manifest, ManifestFile, Shipped};
pub use workbench::Workbench;
