//! Reads and writes Tiled's JSON. What TMX has as children becomes children; the rest stay fields.

use super::element::{Element, Source, Spacing, Value};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Result;
use serde_json::value::RawValue;
use std::sync::Arc;

/// Each `type` of layer, and its tag.
pub(super) const LAYER_TYPES: [(&str, &str); 4] = [
    ("tilelayer", "layer"),
    ("objectgroup", "objectgroup"),
    ("imagelayer", "imagelayer"),
    ("group", "group"),
];
/// The tag of a layer until its `type` is read.
const ANY_LAYER: &str = "anylayer";
/// The fields that are lists of children, and the children's tags.
const LISTS: [(&str, &[&str]); 4] = [
    ("layers", &["layer", "objectgroup", "imagelayer", "group"]),
    ("objects", &["object"]),
    ("tilesets", &["tileset"]),
    ("chunks", &["chunk"]),
];

/// The keys and values of an object in their order, as slices of the file.
#[derive(Default)]
struct Entries<'a>(Vec<[&'a str; 2]>);

impl<'a> Deserialize<'a> for Entries<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> std::result::Result<Entries<'a>, D::Error> {
        deserializer.deserialize_map(Entries::default())
    }
}

impl<'a> Visitor<'a> for Entries<'a> {
    type Value = Entries<'a>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> std::result::Result<Entries<'a>, A::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0.push([key.get(), value.get()]);
        }
        Ok(self)
    }
}

/// Every `json` that it is given is a slice of the file.
pub(super) struct Reader<'a>(pub &'a Arc<str>);

impl<'a> Reader<'a> {
    pub fn element(&self, tag: &str, json: &'a str) -> Result<Element> {
        let Entries(entries) = serde_json::from_str(json)?;
        let mut element = Element { spacing: self.spacing(json, &entries), ..self.bare(tag, json) };
        let find =
            |name: &str| entries.iter().find(|[key, _]| key.trim_matches('"') == name).map(|entry| entry[1]);
        if tag == ANY_LAYER {
            let is_said =
                |(word, _): &&(&str, &str)| find("type").is_some_and(|said| said.trim_matches('"') == *word);
            element.tag = LAYER_TYPES.iter().find(is_said).map_or(ANY_LAYER, |(_, tag)| tag).into();
        }
        for &[key, json] in &entries {
            let name: String = serde_json::from_str(key)?;
            let value = self.field(&mut element, &name, json, find("propertytypes"))?;
            element.fields.push((name.into(), value));
        }
        Ok(element)
    }

    /// The value of a field. Any children that it holds are added to `owner`.
    fn field(&self, owner: &mut Element, name: &str, json: &'a str, types: Option<&'a str>) -> Result<Value> {
        let child = match (owner.tag(), name, json.as_bytes()[0]) {
            ("map" | "group", "layers", b'[') => return self.list(owner, ANY_LAYER, json),
            ("map", "tilesets", b'[') => return self.list(owner, "tileset", json),
            ("objectgroup", "objects", b'[') => return self.list(owner, "object", json),
            ("layer", "chunks", b'[') => return self.list(owner, "chunk", json),
            ("tileset", _, b'[' | b'{') => return Ok(Value::Raw(json.into())),
            (_, "properties", b'[') => {
                let mut list = self.bare("properties", json);
                if let Value::Nested(spacing) = self.list(&mut list, "property", json)? {
                    list.spacing = spacing;
                }
                list
            }
            (_, "properties", b'{') => self.table(json, types, false)?,
            ("property", "value", b'{') => self.table(json, None, true)?,
            ("object", "polygon" | "polyline", b'[') => {
                #[derive(Deserialize)]
                struct Point {
                    x: f64,
                    y: f64,
                }
                let points: Vec<Point> = serde_json::from_str(json)?;
                let points: Vec<String> = points.iter().map(|Point { x, y }| format!("{x},{y}")).collect();
                let fields = vec![("points".into(), Value::Text(points.join(" ").into()))];
                Element { fields, ..self.bare(name, json) }
            }
            ("object", "ellipse" | "capsule" | "point", b't') => self.bare(name, json),
            ("object", "text", b'{') => self.element("text", json)?,
            (_, _, b'"') => return Ok(Value::Text(serde_json::from_str::<String>(json)?.into())),
            _ => return Ok(Value::Raw(json.into())),
        };
        owner.children.push(child.into());
        Ok(Value::Nested(None))
    }

    fn list(&self, owner: &mut Element, tag: &str, json: &'a str) -> Result<Value> {
        let items: Vec<&RawValue> = serde_json::from_str(json)?;
        for item in &items {
            owner.children.push(self.element(tag, item.get())?.into());
        }
        let entries: Vec<_> = items.iter().map(|item| [item.get(); 2]).collect();
        Ok(Value::Nested(self.spacing(json, &entries)))
    }

    /// Properties by name: the members of a class, or any before Tiled 1.2.
    fn table(&self, json: &'a str, types: Option<&'a str>, is_class: bool) -> Result<Element> {
        let types: serde_json::Value = types.map(serde_json::from_str).transpose()?.unwrap_or_default();
        let mut table = self.bare("properties", json);
        for [key, json] in serde_json::from_str::<Entries>(json)?.0 {
            let name: String = serde_json::from_str(key)?;
            let kind = types[&name].as_str().unwrap_or(match json.as_bytes()[0] {
                b'{' => "class",
                b'[' => "list",
                b'"' => "string",
                b't' | b'f' => "bool",
                _ if !is_class && json.parse::<i64>().is_ok() => "int",
                _ => "float",
            });
            let mut property = Element::new("property");
            property.set("name", Value::Text(name.into())).set_text("type", kind);
            let value = self.field(&mut property, "value", json, None)?;
            property.set("value", value);
            table.children.push(property.into());
        }
        Ok(table)
    }

    fn offset(&self, json: &str) -> usize {
        json.as_ptr().addr() - self.0.as_ptr().addr()
    }

    fn bare(&self, tag: &str, json: &str) -> Element {
        let start = self.offset(json);
        Element { source: Source::new(self.0, start..start + json.len()), ..Element::new(tag) }
    }

    fn spacing(&self, json: &str, entries: &[[&str; 2]]) -> Option<Arc<Spacing>> {
        let (first, last) = (entries.first()?, entries.last()?);
        let end = |part: &str| self.offset(part) + part.len();
        let gap = |from: usize, to: usize| self.0.get(from..to).unwrap_or_default().to_owned();
        let open = gap(self.offset(json) + 1, self.offset(first[0]));
        let between =
            entries.get(1).map_or(format!(",{open}"), |next| gap(end(first[1]), self.offset(next[0])));
        let (colon, close) = (gap(end(first[0]), self.offset(first[1])), gap(end(last[1]), end(json) - 1));
        Some(Arc::new(Spacing { open, between, colon, close }))
    }
}

/// Appends `element`. `indent` is the line break and the spaces that came before it.
pub(super) fn write(out: &mut String, element: &Element, indent: &str) {
    if let Some(text) = element.source.text() {
        return out.push_str(text);
    }
    match element.tag() {
        "properties" => write_list(out, element.all("property"), element.spacing.as_deref(), indent),
        "ellipse" | "capsule" | "point" => out.push_str("true"),
        "polygon" | "polyline" => {
            let pairs =
                element.text("points").unwrap_or_default().split(' ').filter_map(|pair| pair.split_once(','));
            let points: Vec<String> = pairs.map(|(x, y)| format!("{{\"x\":{x}, \"y\":{y}}}")).collect();
            out.extend(["[", &points.join(", "), "]"]);
        }
        _ => write_object(out, element, indent),
    }
}

fn write_object(out: &mut String, element: &Element, indent: &str) {
    let open = format!("{indent} ");
    let usual = Spacing { between: format!(",{open}"), open, colon: ":".into(), close: indent.into() };
    let spacing = element.spacing.as_deref().unwrap_or(&usual);
    let inner = spacing.between.split_once(',').map_or("", |(_, indent)| indent);
    let place_of = |child: &Element| match LISTS.iter().find(|(_, tags)| tags.contains(&child.tag())) {
        Some((name, _)) => Arc::from(*name),
        None if element.tag() == "property" => Arc::from("value"),
        None => child.tag.clone(),
    };
    let mut fields = element.fields.clone();
    for place in element.children.iter().map(|child| place_of(child)) {
        match fields.iter_mut().find(|(name, _)| *name == place) {
            Some((_, Value::Nested(_))) => {}
            Some((_, null)) => *null = Value::Nested(None),
            None => fields.push((place, Value::Nested(None))),
        }
    }
    out.push('{');
    let mut separator = &spacing.open;
    for (name, value) in &fields {
        let mut children =
            element.children.iter().map(|child| &**child).filter(|child| place_of(child) == *name);
        let is_list = LISTS.iter().any(|(list, _)| list == &&**name);
        let only = (matches!(value, Value::Nested(_)) && !is_list).then(|| children.next());
        if only == Some(None) {
            continue;
        }
        out.extend([separator, &quote(name), &spacing.colon].map(String::as_str));
        separator = &spacing.between;
        match (value, only.flatten()) {
            (_, Some(members)) if element.tag() == "property" => write_table(out, members),
            (_, Some(child)) => write(out, child, inner),
            (Value::Nested(spacing), None) => write_list(out, children, spacing.as_deref(), inner),
            _ => write_plain(out, value),
        }
    }
    out.extend([&spacing.close, "}"]);
}

fn write_list<'a>(
    out: &mut String,
    items: impl Iterator<Item = &'a Element>,
    spacing: Option<&Spacing>,
    indent: &str,
) {
    let open = spacing.map_or_else(|| format!("{indent}       "), |own| own.open.clone());
    let between = spacing.map_or_else(|| format!(",{open}"), |own| own.between.clone());
    out.push('[');
    for (row, item) in items.enumerate() {
        out.push_str(if row == 0 { &open } else { &between });
        write(out, item, &open);
    }
    out.extend([spacing.map_or("", |own| &own.close), "]"]);
}

fn write_table(out: &mut String, members: &Element) {
    if let Some(text) = members.source.text() {
        return out.push_str(text);
    }
    out.push('{');
    for (row, member) in members.all("property").enumerate() {
        out.extend([if row == 0 { "" } else { ", " }, &quote(member.name()), ":"]);
        match (member.child("properties"), member.field("value")) {
            (Some(inner), _) => write_table(out, inner),
            (None, value) => write_plain(out, value.unwrap_or(&Value::Nested(None))),
        }
    }
    out.push('}');
}

fn write_plain(out: &mut String, value: &Value) {
    match value {
        Value::Text(text) => out.push_str(&quote(text)),
        Value::Raw(text) => out.push_str(text),
        Value::Flag(flag) => out.push_str(if *flag { "true" } else { "false" }),
        Value::Nested(_) => out.push_str("{}"),
    }
}

fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
