//! Custom properties.

use super::element::{Element, Key, Value, edit};
use super::{Format, Map};

/// The type of a custom property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropertyKind {
    /// Text, or the value of an enum.
    String,
    /// A whole number.
    Int,
    /// Any number.
    Float,
    /// `true` or `false`.
    Bool,
    /// `#aarrggbb`, or nothing.
    Color,
    /// A path from the map's folder.
    File,
    /// The id of an object, or 0.
    Object,
    /// Other properties.
    Class,
    /// A list, or anything else that is kept but cannot be edited.
    Other,
}

impl PropertyKind {
    /// Those that a new property can have, each with its name in Tiled and its first value.
    pub const PLAIN: [(PropertyKind, &str, &str); 7] = [
        (PropertyKind::String, "string", ""),
        (PropertyKind::Int, "int", "0"),
        (PropertyKind::Float, "float", "0"),
        (PropertyKind::Bool, "bool", "false"),
        (PropertyKind::Color, "color", "#ffffffff"),
        (PropertyKind::File, "file", ""),
        (PropertyKind::Object, "object", "0"),
    ];
}

/// A custom property of a map, a layer or an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Property {
    /// Its name.
    pub name: String,
    /// Its type.
    pub kind: PropertyKind,
    /// Its value, as TMX spells it.
    pub value: String,
    /// The members of a class that differ from their defaults.
    pub members: Vec<Property>,
}

impl Property {
    /// A property with no members.
    pub fn new(name: &str, kind: PropertyKind, value: impl ToString) -> Property {
        Property { name: name.to_owned(), kind, value: value.to_string(), members: Vec::new() }
    }

    fn of(element: &Element) -> Property {
        let kind = match element.text("type").unwrap_or("string") {
            "class" => PropertyKind::Class,
            said => PropertyKind::PLAIN
                .iter()
                .find(|plain| plain.1 == said)
                .map_or(PropertyKind::Other, |plain| plain.0),
        };
        let value = match (&element.content, element.field("value")) {
            (Some(Value::Text(lines)), None) => lines,
            _ => element.text("value").unwrap_or_default(),
        };
        Property { members: element.properties(), ..Property::new(element.name(), kind, value) }
    }

    /// Whether its value fits its type.
    pub fn is_valid(&self) -> bool {
        self.saved_value().is_some()
    }

    /// The value to save, unless it does not fit the type.
    fn saved_value(&self) -> Option<Value> {
        let word = self.value.trim();
        let raw = match self.kind {
            PropertyKind::Int => word.parse::<i64>().ok()?.to_string(),
            PropertyKind::Object => word.parse::<u32>().ok()?.to_string(),
            PropertyKind::Float => word.parse::<f64>().ok().filter(|number| number.is_finite())?.to_string(),
            PropertyKind::Bool => matches!(word, "true" | "1").to_string(),
            PropertyKind::Class | PropertyKind::Other => return None,
            _ => return Some(Value::Text(super::element::writable(&self.value))),
        };
        Some(Value::Raw(raw.into()))
    }
}

impl Element {
    /// Its own custom properties, in the file's order.
    pub fn properties(&self) -> Vec<Property> {
        self.all("properties").flat_map(|list| list.all("property")).map(Property::of).collect()
    }

    /// The list that holds the property `name`, or would.
    fn list_for(&mut self, name: &str) -> &mut Element {
        // Old JSON keeps types beside a table. An edited list has them inside.
        self.unset("propertytypes");
        let holds =
            |list: &Element| list.tag() == "properties" && list.all("property").any(|own| own.name() == name);
        match self.children.iter().rposition(|child| holds(child)) {
            Some(row) => edit(&mut self.children[row]),
            None => self.child_or_insert("properties", 0),
        }
    }

    pub(super) fn set_property(&mut self, format: Format, classes: &[&str], property: &Property) {
        let (Some(value), name) = (property.saved_value(), *classes.first().unwrap_or(&&*property.name))
        else {
            return;
        };
        let list = self.list_for(name);
        let found = list.children.iter().rposition(|own| own.tag() == "property" && own.name() == name);
        if let Some((_, inner)) = classes.split_first() {
            found
                .into_iter()
                .for_each(|row| edit(&mut list.children[row]).set_property(format, inner, property));
            return;
        }
        let row = found.unwrap_or_else(|| {
            // Tiled keeps them in order of name.
            let later = list.children.iter().position(|own| own.name() > name);
            let (row, mut new) = (later.unwrap_or(list.children.len()), Element::new("property"));
            new.set_text("name", name);
            list.children.insert(row, new.into());
            row
        });
        let element = edit(&mut list.children[row]);
        if Property::of(element).kind != property.kind || found.is_none() {
            element.unset("propertytype").children.retain(|child| child.tag().is_empty());
            match PropertyKind::PLAIN.iter().find(|plain| plain.0 == property.kind) {
                Some((_, word, _)) if format == Format::Json || *word != "string" => {
                    element.set_text("type", word)
                }
                _ => element.unset("type"),
            };
        }
        element.set("value", value).content = None;
    }
}

impl Map {
    /// Sets a property of the map, a layer or an object, or a member of the nested `classes` there.
    /// A value that does not fit its type changes nothing.
    pub fn set_property(&mut self, owner: Key, classes: &[&str], property: &Property) {
        let format = self.format;
        self.get_mut(owner).into_iter().for_each(|owner| owner.set_property(format, classes, property));
    }

    /// Deletes a property of the map, a layer or an object.
    pub fn remove_property(&mut self, owner: Key, name: &str) {
        let has = |owner: &&mut Element| owner.properties().iter().any(|own| own.name == name);
        let Some(owner) = self.get_mut(owner).filter(has) else { return };
        owner.list_for(name).children.retain(|own| own.tag() != "property" || own.name() != name);
        owner.children.retain(|child| child.tag() != "properties" || !child.children.is_empty());
    }
}
