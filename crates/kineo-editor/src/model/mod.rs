//! A Tiled map as its file has it, with no user interface.
//!
//! A [`Map`] is a tree of [`Element`]s in the shape of TMX, whichever format it came from. Each
//! element keeps the text that it was read from until it is edited, and then all its fields and
//! children, known or not. Clones share whatever they have in common, so undo keeps whole maps.

mod cell_data;
mod cells;
mod document;
mod element;
mod history;
mod json;
mod layers;
mod map;
mod objects;
mod properties;
mod recovery;
mod setup;
mod tileset;
mod xml;

pub use cells::Cells;
pub use document::{Document, SaveError, write_new};
pub use element::{Element, Key};
pub use history::History;
pub use layers::{LayerKind, LayerRow};
pub use map::{Difference, Format, Map};
pub use objects::{NewObject, Shape};
pub use properties::{Property, PropertyKind};
pub use recovery::Recovery;
pub use setup::{NewMap, NewTileset, ORIENTATIONS, reference};
pub use tileset::{Sheet, Sides, Terrain};
