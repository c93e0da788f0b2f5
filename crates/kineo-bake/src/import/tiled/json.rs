//! Rearranges Tiled's JSON into the shape of TMX, so that one reader serves both.
//!
//! Values stay slices of the file: that keeps their positions, and a layer's millions of numbers
//! are never held one by one.

use super::element::{Attribute, Element, MEND};
use super::schema::EDITOR_ONLY;
use crate::importer::Text;
use crate::{Error, Result, limits};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::BTreeMap;

type Json<'a> = &'a RawValue;
type Fields<'a> = BTreeMap<String, Json<'a>>;

const LAYER_KINDS: [(&str, &str); 4] = [
    ("tilelayer", "layer"),
    ("objectgroup", "objectgroup"),
    ("imagelayer", "imagelayer"),
    ("group", "group"),
];

/// The root or a layer. Its layers are split in the same pass, since they are most of a large file.
#[derive(Default)]
struct Outer<'a> {
    fields: Fields<'a>,
    layers: Vec<Outer<'a>>,
}

impl<'a> Deserialize<'a> for Outer<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Outer<'a>, D::Error> {
        deserializer.deserialize_map(Outer::default())
    }
}

impl<'a> Visitor<'a> for Outer<'a> {
    type Value = Outer<'a>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Outer<'a>, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if key == "layers" {
                self.layers = map.next_value()?;
            } else if let Some(value) = map.next_value()? {
                self.fields.insert(key, value);
            }
        }
        Ok(self)
    }
}

/// The tree of a file that should be a `kind`.
pub(super) fn root<'a>(source: &'a Text, kind: &'static str) -> Result<Element<'a>> {
    let mut root: Outer = source.json()?;
    match root.fields.remove("type").map(|said| said.get().trim_matches('"')) {
        Some(other) if other != kind => Ok(Element::new(other, source, other)),
        _ => Reader { source, depth: 0 }.outer(kind, root, source.content.trim_start()),
    }
}

/// The custom properties of something that has no TMX form.
pub(super) fn properties<'a>(source: &'a Text, properties: Json<'a>) -> Result<Element<'a>> {
    let mut owner = Element::new("world", source, properties.get());
    owner.children.push(Reader { source, depth: 0 }.properties(properties, None)?);
    Ok(owner)
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    source: &'a Text,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn parse<T: Deserialize<'a>>(self, json: Json<'a>) -> Result<T> {
        self.source.json_part(json.get())
    }

    fn list(self, json: Json<'a>) -> Result<Vec<Json<'a>>> {
        self.parse(json)
    }

    fn fields(self, json: Json<'a>) -> Result<Fields<'a>> {
        let mut fields: Fields = self.parse(json)?;
        fields.retain(|_, value| value.get() != "null");
        Ok(fields)
    }

    fn deeper(self, at: &str) -> Result<Reader<'a>> {
        if self.depth < limits::NESTING {
            return Ok(Reader { depth: self.depth + 1, ..self });
        }
        let error = Error::new(format!("values nest deeper than the limit of {}", limits::NESTING));
        Err(error.help("flatten them").at(self.source.place_of(at)))
    }

    fn scalar(self, json: Json<'a>) -> Result<Cow<'a, str>> {
        Ok(match json.get().strip_prefix('"') {
            Some(text) if text.contains('\\') => Cow::Owned(self.parse(json)?),
            Some(text) => Cow::Borrowed(&text[..text.len() - 1]),
            None => Cow::Borrowed(json.get()),
        })
    }

    fn attribute(self, name: impl Into<Cow<'a, str>>, json: Json<'a>) -> Result<Attribute<'a>> {
        Ok(Attribute { name: name.into(), value: self.scalar(json)?, at: json.get() })
    }

    fn child(self, name: &'a str, json: Json<'a>) -> Result<Element<'a>> {
        self.element(name, self.fields(json)?, json.get())
    }

    fn children(self, name: &'a str, json: Json<'a>) -> Result<Vec<Element<'a>>> {
        self.list(json)?.into_iter().map(|json| self.child(name, json)).collect()
    }

    fn element(self, name: &'a str, mut fields: Fields<'a>, at: &'a str) -> Result<Element<'a>> {
        let reader = self.deeper(at)?;
        let mut element = Element::new(name, self.source, at);
        if matches!(name, "tileset" | "objectgroup") {
            fields.remove("type");
        }
        element.children.extend(reader.take_grouped(name, &mut fields, at)?);
        for (key, json) in fields {
            let children = &mut element.children;
            match (name, key.as_str()) {
                (_, key) if EDITOR_ONLY.contains(&key) => {}
                (_, "tilesets") => children.extend(reader.children("tileset", json)?),
                (_, "objects") => children.extend(reader.children("object", json)?),
                (_, "tileset") => children.push(reader.child("tileset", json)?),
                (_, "object") => children.push(reader.child("object", json)?),
                (_, "objectgroup") => children.push(reader.child("objectgroup", json)?),
                (_, "tileoffset") => children.push(reader.child("tileoffset", json)?),
                (_, "grid") => children.push(reader.child("grid", json)?),
                (_, "chunks") => children.extend(reader.children("chunk", json)?),
                ("object", "text") => children.push(reader.child("text", json)?),
                (_, "animation") => children.push(Element {
                    children: reader.children("frame", json)?,
                    ..Element::new("animation", self.source, json.get())
                }),
                (_, "polygon") => children.push(reader.points("polygon", json)?),
                (_, "polyline") => children.push(reader.points("polyline", json)?),
                (_, "ellipse" | "capsule" | "point") => {
                    let shape = ["ellipse", "capsule", "point"].into_iter().find(|shape| *shape == key);
                    if let (true, Some(shape)) = (reader.parse(json)?, shape) {
                        children.push(Element::new(shape, self.source, json.get()));
                    }
                }
                ("text", "text") | ("data" | "chunk", "data") => {
                    let list = json.get().strip_prefix('[').and_then(|list| list.strip_suffix(']'));
                    element.content = list.map_or_else(|| reader.scalar(json), |list| Ok(list.into()))?;
                }
                _ => element.attributes.push(reader.attribute(key, json)?),
            }
        }
        Ok(element)
    }

    /// Takes the fields that together make one child in TMX.
    fn take_grouped(self, name: &str, fields: &mut Fields<'a>, at: &'a str) -> Result<Vec<Element<'a>>> {
        let mut children = Vec::new();
        let types = fields.remove("propertytypes");
        if let Some(properties) = fields.remove("properties") {
            children.push(self.properties(properties, types)?);
        }
        let mut take = |names: &[(&str, &str)]| -> Fields<'a> {
            names.iter().filter_map(|(key, new)| Some((new.to_string(), fields.remove(*key)?))).collect()
        };
        let image = take(&[
            ("image", "source"),
            ("imagewidth", "width"),
            ("imageheight", "height"),
            ("transparentcolor", "trans"),
        ]);
        if let Some(at) = image.get("source").map(|source| source.get()) {
            children.push(self.element("image", image, at)?);
        }
        if name == "layer" {
            let data = take(&["encoding", "compression", "data", "chunks"].map(|key| (key, key)));
            let at = data.get("data").map_or(at, |data| data.get());
            let mut data = self.element("data", data, at)?;
            if data.text("encoding").is_none() {
                data.attributes.insert(0, Attribute { name: "encoding".into(), value: "csv".into(), at });
            }
            children.push(data);
        }
        if name == "tileset" {
            children.extend(self.tiles(fields)?);
        }
        Ok(children)
    }

    fn outer(self, name: &'a str, outer: Outer<'a>, at: &'a str) -> Result<Element<'a>> {
        let mut element = self.element(name, outer.fields, at)?;
        for mut layer in outer.layers {
            let said = layer.fields.remove("type").map_or(at, RawValue::get);
            let kind = said.strip_prefix('"').and_then(|said| said.strip_suffix('"')).unwrap_or_default();
            let Some(&(_, name)) = LAYER_KINDS.iter().find(|(word, _)| *word == kind) else {
                let error = Error::new(format!("{kind:?} is not a type of layer"));
                return Err(error
                    .suggest(kind, LAYER_KINDS.map(|(word, _)| word))
                    .at(self.source.place_of(said)));
            };
            element.children.push(self.outer(name, layer, said)?);
        }
        Ok(element)
    }

    fn tiles(self, fields: &mut Fields<'a>) -> Result<Vec<Element<'a>>> {
        if let Some(list) = fields.get("tiles").copied().filter(|tiles| tiles.get().starts_with('[')) {
            fields.remove("tiles");
            return self.children("tile", list);
        }
        // Before Tiled 1.2, three tables were each keyed by the tile's id.
        let mut tiles = BTreeMap::<String, (Fields, &str)>::new();
        for (table, key) in
            [("tiles", ""), ("tileproperties", "properties"), ("tilepropertytypes", "propertytypes")]
        {
            for (id, json) in
                fields.remove(table).map(|table| self.fields(table)).transpose()?.unwrap_or_default()
            {
                let (tile, _) = tiles.entry(id).or_insert((Fields::new(), json.get()));
                tile.extend(if key.is_empty() { self.fields(json)? } else { [(key.into(), json)].into() });
            }
        }
        let tile = |(id, (fields, at)): (String, (Fields<'a>, &'a str))| {
            let mut tile = self.element("tile", fields, at)?;
            tile.attributes.push(Attribute { name: "id".into(), value: id.into(), at });
            Ok(tile)
        };
        tiles.into_iter().map(tile).collect()
    }

    fn points(self, name: &'a str, json: Json<'a>) -> Result<Element<'a>> {
        #[derive(Deserialize)]
        struct Point {
            x: f32,
            y: f32,
        }
        let points: Vec<Point> = self.parse(json)?;
        let value: String = points.iter().map(|Point { x, y }| format!("{x},{y} ")).collect();
        let attributes = vec![Attribute { name: "points".into(), value: value.into(), at: json.get() }];
        Ok(Element { attributes, ..Element::new(name, self.source, json.get()) })
    }

    /// Reads a list of properties, or a table of values as in a class or before Tiled 1.2.
    fn properties(self, json: Json<'a>, types: Option<Json<'a>>) -> Result<Element<'a>> {
        let mut element = Element::new("properties", self.source, json.get());
        if json.get().starts_with('[') {
            for property in self.list(json)? {
                element.children.push(self.property("property", self.fields(property)?, property.get())?);
            }
            return Ok(element);
        }
        let types = types.map(|types| self.fields(types)).transpose()?.unwrap_or_default();
        for (name, value) in self.fields(json)? {
            let mut fields = Fields::from([("value".into(), value)]);
            fields.extend(types.get(&name).map(|&kind| ("type".into(), kind)));
            let mut property = self.property("property", fields, value.get())?;
            property.attributes.push(Attribute { name: "name".into(), value: name.into(), at: value.get() });
            element.children.push(property);
        }
        Ok(element)
    }

    fn property(self, name: &'a str, mut fields: Fields<'a>, at: &'a str) -> Result<Element<'a>> {
        let reader = self.deeper(at)?;
        let Some(value) = fields.remove("value") else {
            return Err(Error::new("this property has no `value`").help(MEND).at(self.source.place_of(at)));
        };
        let mut element = reader.element(name, fields, at)?;
        let kind = match value.get().as_bytes()[0] {
            b'{' => {
                element.children.push(reader.properties(value, None)?);
                "class"
            }
            b'[' => {
                for item in reader.list(value)? {
                    let fields = if item.get().starts_with('{') {
                        reader.fields(item)?
                    } else {
                        [("value".into(), item)].into()
                    };
                    element.children.push(reader.property("item", fields, item.get())?);
                }
                "list"
            }
            first => {
                element.attributes.push(reader.attribute("value", value)?);
                match first {
                    b'"' => "string",
                    b't' | b'f' => "bool",
                    _ if value.get().parse::<i64>().is_ok() => "int",
                    _ => "float",
                }
            }
        };
        // The members of a class carry no type of their own.
        if element.text("type").is_none() {
            element.attributes.insert(0, Attribute { name: "type".into(), value: kind.into(), at });
        }
        Ok(element)
    }
}
