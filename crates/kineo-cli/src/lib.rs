//! The parts of the `kineo` command.
//!
//! A [`Project`] is a game crate. [`web::build`] turns one into a [`Site`], using a [`Toolchain`]
//! that can compile to WebAssembly. A site is then written to a folder or handed to a [`Server`].

mod cargo;
mod conda;
#[cfg(feature = "editor")]
mod edit;
pub mod live;
mod new;
pub mod playtest;
mod process;
mod progress;
mod project;
pub mod render;
mod server;
pub mod ship;
mod site;
mod toolchain;
pub mod web;

#[cfg(feature = "editor")]
pub use edit::edit;
pub use new::{Starter, create_game};
pub use project::Project;
pub use server::{Reach, Server};
pub use site::{Site, SiteFile};
pub use toolchain::Toolchain;
