//! Tiled's objects and LDtk's entities.

use super::{Properties, Tile};
use crate::Image;
use serde::{Deserialize, Serialize};

/// A thing placed on a map, or a collision shape of a tile.
///
/// A point of its outline lands at `position + rotation * projection * (point - pivot * size)`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ObjectData {
    /// What [`Value::Object`](super::Value::Object) refers to: Tiled's id or LDtk's `iid`.
    pub id: String,
    /// Its name in Tiled, or its LDtk identifier.
    pub name: String,
    /// Its class in Tiled, or its LDtk identifier.
    pub class: String,
    /// An LDtk entity's tags.
    pub tags: Vec<String>,
    /// Its properties, with those inherited from its template and its tile; or an entity's fields.
    pub properties: Properties,
    /// Where its pivot lies in its layer.
    pub position: [f32; 2],
    /// Clockwise about `position`, in radians.
    pub rotation: f32,
    /// Width and height, before projection.
    pub size: [f32; 2],
    /// The point of its box that lies at `position`, as fractions of `size`.
    pub pivot: [f32; 2],
    /// Where an isometric or oblique map sends the outline's x axis and y axis.
    pub projection: [[f32; 2]; 2],
    /// Whether it starts shown.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Its geometry.
    pub outline: Outline,
    /// What the editor draws for it, other than its outline.
    pub look: ObjectLook,
}

impl Default for ObjectData {
    fn default() -> ObjectData {
        ObjectData {
            id: String::new(),
            name: String::new(),
            class: String::new(),
            tags: Vec::new(),
            properties: Properties::default(),
            position: [0.0; 2],
            rotation: 0.0,
            size: [0.0; 2],
            pivot: [0.0; 2],
            projection: [[1.0, 0.0], [0.0, 1.0]],
            visible: true,
            opacity: 1.0,
            outline: Outline::Rectangle,
            look: ObjectLook::None,
        }
    }
}

/// The geometry of an object. Its box runs from 0, 0 to the object's size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outline {
    /// Its box.
    Rectangle,
    /// The ellipse that fills its box.
    Ellipse,
    /// Its box, with the shorter sides rounded into half circles.
    Capsule,
    /// Its position alone.
    Point,
    /// A closed figure.
    Polygon(Vec<[f32; 2]>),
    /// An open path.
    Polyline(Vec<[f32; 2]>),
}

/// How an object appears.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ObjectLook {
    /// Not at all: it is a marker or an area.
    None,
    /// As a tile stretched over its box.
    Tile(Tile),
    /// As a picture with the same pivot as the object.
    Picture {
        /// The picture.
        image: Image,
        /// The size to stretch it to.
        size: [f32; 2],
    },
    /// As text in its box.
    Text(Box<TextData>),
}

/// The words and style of a Tiled text object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextData {
    /// The words.
    pub text: String,
    /// The name of a font on the author's computer.
    pub font_family: String,
    /// The font's size in pixels.
    pub size: f32,
    /// The colour of the letters.
    pub color: [u8; 4],
    /// Across and down the box.
    pub align: [Align; 2],
    /// Whether lines break at the edge of the box.
    pub wrap: bool,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// Whether it is underlined.
    pub underline: bool,
    /// Whether it is struck through.
    pub strikeout: bool,
    /// Whether pairs of letters are kerned.
    pub kerning: bool,
}

/// Where text lies along one axis of its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Align {
    /// At the left or the top.
    Start,
    /// In the middle.
    Center,
    /// At the right or the bottom.
    End,
    /// From edge to edge.
    Justify,
}
