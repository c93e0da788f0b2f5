//! Custom properties.

use super::element::{Element, boolean};
use crate::Result;
use crate::import::map::{color, file_value};
use crate::importer::Importer;
use kineo_pack::map::{Properties, Value};
use std::collections::BTreeMap;

const TYPES: [&str; 9] = ["string", "int", "float", "bool", "color", "file", "object", "class", "list"];

/// The properties of `owner`, in name order.
pub(super) fn read(cx: &mut Importer, owner: &Element) -> Result<Properties> {
    let mut properties = BTreeMap::new();
    for property in owner.all("properties").flat_map(|list| &list.children) {
        properties.insert(property.string("name"), value(cx, property)?);
    }
    Ok(properties.into_iter().collect())
}

/// The properties of all the `sources`. A later one overrides an earlier.
pub(super) fn merge(sources: [&Properties; 2]) -> Properties {
    let merged: BTreeMap<_, _> = sources.into_iter().flat_map(Properties::iter).collect();
    merged.into_iter().map(|(name, value)| (name.to_owned(), value.clone())).collect()
}

fn value(cx: &mut Importer, property: &Element) -> Result<Value> {
    // Text of several lines is saved as the element's content.
    let text = property.attribute("value").map_or(&property.content, |attribute| &attribute.value);
    let kind = property.choice("type", &TYPES.map(|kind| (kind, kind)))?.unwrap_or("string");
    let word = text.trim();
    let value = match kind {
        "string" => Some(Value::String(text.to_string())),
        "int" => word.parse().ok().map(Value::Int),
        "float" => word.parse().ok().map(Value::Float),
        "bool" => boolean(word).map(Value::Bool),
        "color" | "object" if matches!(word, "" | "0") => Some(Value::Null),
        "color" => color(word).map(Value::Color),
        "object" => {
            word.parse::<u32>().ok().map(|id| Value::Object { id: id.to_string(), level: String::new() })
        }
        "file" => Some(file_value(cx, property.file(), text, || property.place())?),
        "class" => Some(Value::Class { name: property.string("propertytype"), members: read(cx, property)? }),
        _ => Some(Value::List(property.all("item").map(|item| value(cx, item)).collect::<Result<_>>()?)),
    };
    value.ok_or_else(|| {
        property.error(format!("{:?} is not a valid {kind}", &word[..word.floor_char_boundary(60)]))
    })
}
