//! The typed values that an editor attaches to maps, layers, tiles and objects.

use crate::{Image, Sound};
use serde::{Deserialize, Serialize};

/// Named values. Looking one up costs a step per value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Properties(Vec<(String, Value)>);

impl Properties {
    /// None at all.
    pub const EMPTY: &Properties = &Properties(Vec::new());

    /// The value called `name`.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// Every name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The value called `name`, if it is a boolean.
    pub fn bool(&self, name: &str) -> Option<bool> {
        self.get(name)?.as_bool()
    }

    /// The value called `name`, if it is a whole number.
    pub fn int(&self, name: &str) -> Option<i64> {
        self.get(name)?.as_int()
    }

    /// The value called `name`, if it is any number.
    pub fn float(&self, name: &str) -> Option<f32> {
        self.get(name)?.as_float()
    }

    /// The value called `name`, if it is text, an enum's value or a path.
    pub fn str(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_str()
    }

    /// The value called `name`, if it is an image file or a tile.
    pub fn image(&self, name: &str) -> Option<Image> {
        self.get(name)?.as_image()
    }

    /// The value called `name`, if it is a sound file.
    pub fn sound(&self, name: &str) -> Option<Sound> {
        self.get(name)?.as_sound()
    }

    /// The items of the list called `name`: none if there is no such list.
    pub fn list(&self, name: &str) -> &[Value] {
        match self.get(name) {
            Some(Value::List(items)) => items,
            _ => &[],
        }
    }
}

/// The names should be distinct: [`Properties::get`] finds only the first of each.
impl FromIterator<(String, Value)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(values: I) -> Properties {
        Properties(values.into_iter().collect())
    }
}

/// The value of a property or a field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// A field, colour, file or reference that was left unset.
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// Text, or the value of an enum.
    String(String),
    /// Red, green, blue and alpha.
    Color([u8; 4]),
    /// A file.
    File {
        /// As it was saved, with forward slashes.
        path: String,
        /// What was baked from it, if it is an image or a sound.
        asset: Option<FileAsset>,
    },
    /// Another object or entity.
    Object {
        /// Its [`id`](super::ObjectData::id).
        id: String,
        /// The [`id`](super::Level::id) of its LDtk level. Empty for Tiled.
        level: String,
    },
    /// An LDtk point: a column and a row of the entity's layer.
    Cell([i32; 2]),
    /// An LDtk tile field.
    Image(Image),
    /// A list or an array.
    List(Vec<Value>),
    /// An instance of a Tiled class.
    Class {
        /// The name of the class. Tiled's JSON leaves it out for a class within a class.
        name: String,
        /// The members that differ from their defaults.
        members: Properties,
    },
}

/// An asset that ships because a property names its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileAsset {
    /// A picture.
    Image(Image),
    /// A sound.
    Sound(Sound),
}

impl Value {
    /// It, if it is a boolean.
    pub fn as_bool(&self) -> Option<bool> {
        if let Value::Bool(value) = *self { Some(value) } else { None }
    }

    /// It, if it is a whole number.
    pub fn as_int(&self) -> Option<i64> {
        if let Value::Int(value) = *self { Some(value) } else { None }
    }

    /// It, if it is any number.
    pub fn as_float(&self) -> Option<f32> {
        match *self {
            Value::Int(value) => Some(value as f32),
            Value::Float(value) => Some(value as f32),
            _ => None,
        }
    }

    /// It, if it is text, an enum's value or a path.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Value::String(text) | Value::File { path: text, .. } => Some(text),
            _ => None,
        }
    }

    /// It, if it is an image file or a tile.
    pub fn as_image(&self) -> Option<Image> {
        match *self {
            Value::Image(image) | Value::File { asset: Some(FileAsset::Image(image)), .. } => Some(image),
            _ => None,
        }
    }

    /// It, if it is a sound file.
    pub fn as_sound(&self) -> Option<Sound> {
        if let Value::File { asset: Some(FileAsset::Sound(sound)), .. } = *self { Some(sound) } else { None }
    }
}
