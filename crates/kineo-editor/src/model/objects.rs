//! Edits to objects.

use super::element::{Element, Key, Value, edit, writable};
use super::{Format, Map, Property};
use kineo_pack::map::Tile;
use std::collections::HashMap;
use std::sync::Arc;

/// The geometry of a new object.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Shape {
    /// Its box.
    #[default]
    Rectangle,
    /// The ellipse in its box.
    Ellipse,
    /// Its position alone.
    Point,
    /// A closed figure, from its position.
    Polygon(Vec<[f32; 2]>),
    /// An open path, from its position.
    Path(Vec<[f32; 2]>),
    /// A tile, stretched over its box.
    Tile(Tile),
}

/// An object to add. Its lengths are as Tiled saves them: on an isometric map, as if seen from above.
#[derive(Clone, Debug, Default)]
pub struct NewObject {
    /// Its class, or nothing.
    pub class: String,
    /// Where it lies in its layer.
    pub position: [f32; 2],
    /// Width and height.
    pub size: [f32; 2],
    /// Its geometry.
    pub shape: Shape,
    /// Its custom properties.
    pub properties: Vec<Property>,
}

impl Element {
    /// Sets two fields, such as `x` and `y`, to a thousandth.
    pub fn set_pair(&mut self, names: [&str; 2], pair: [f32; 2]) -> &mut Self {
        self.set_number(names[0], rounded(pair[0])).set_number(names[1], rounded(pair[1]))
    }

    /// Moves an object, in the coordinates that it is saved in.
    pub fn move_by(&mut self, [across, down]: [f32; 2]) {
        let [x, y]: [f32; 2] = ["x", "y"].map(|name| self.number(name).unwrap_or(0.0));
        self.set_pair(["x", "y"], [x + across, y + down]);
    }

    /// Makes an object a polygon, or else a path, through these points.
    pub fn set_points(&mut self, points: &[[f32; 2]], is_closed: bool) -> &mut Self {
        let [tag, other] = if is_closed { ["polygon", "polyline"] } else { ["polyline", "polygon"] };
        self.children.retain(|child| child.tag() != other);
        let finite = points.iter().filter(|point| point.iter().all(|value| value.is_finite()));
        let pairs: Vec<String> = finite.map(|&[x, y]| format!("{},{}", rounded(x), rounded(y))).collect();
        self.child_or_insert(tag, self.children.len()).set_text("points", &pairs.join(" "));
        self
    }
}

/// Drops the noise of arithmetic, and the sign of a zero.
fn rounded(value: f32) -> f32 {
    ((f64::from(value) * 1000.0).round() / 1000.0) as f32 + 0.0
}

impl Map {
    /// Adds an object in front of the others of an object layer.
    pub fn add_object(&mut self, layer: Key, new: &NewObject) -> Option<Key> {
        let mut object = Element::new("object");
        object.set_number("id", 0);
        if self.format == Format::Json {
            object.set_text("name", "");
        }
        if self.format == Format::Json || !new.class.is_empty() {
            object.set_text(self.object_class_field(), &new.class);
        }
        match &new.shape {
            Shape::Rectangle => {}
            Shape::Ellipse => _ = object.child_or_insert("ellipse", 0),
            Shape::Point => _ = object.child_or_insert("point", 0),
            Shape::Polygon(points) => _ = object.set_points(points, true),
            Shape::Path(points) => _ = object.set_points(points, false),
            Shape::Tile(tile) => _ = object.set_number("gid", tile.bits()),
        }
        object.set_pair(["x", "y"], new.position).set_pair(["width", "height"], new.size);
        object.set_number("rotation", 0).set_flag("visible", true);
        new.properties.iter().for_each(|property| object.set_property(self.format, &[], property));
        self.add_copies(layer, &[object]).pop()
    }

    /// Adds copies of objects of this map to a layer, with new ids.
    pub fn add_copies(&mut self, layer: Key, objects: &[Element]) -> Vec<Key> {
        if self.get(layer).is_none_or(|layer| layer.tag() != "objectgroup") {
            return Vec::new();
        }
        let mut copies: Vec<Arc<Element>> = objects.iter().cloned().map(Arc::new).collect();
        self.renumber_objects(copies.iter_mut().collect());
        let keys = copies.iter().map(|copy| copy.key).collect();
        self.get_mut(layer).into_iter().for_each(|layer| layer.children.append(&mut copies));
        keys
    }

    /// Gives copies new keys and ids. Those that referred to one another still do.
    pub(super) fn renumber_objects(&mut self, mut copies: Vec<&mut Arc<Element>>) {
        let layers = self.layers();
        let used = layers
            .iter()
            .flat_map(|row| row.layer.all("object"))
            .filter_map(|object| object.number("id"))
            .max();
        let mut new_ids = HashMap::new();
        for copy in copies.iter_mut().map(|copy| edit(copy)) {
            let id = self.next_id("nextobjectid", used);
            new_ids.extend(copy.text("id").filter(|&old| old != "0").map(|old| (old.to_owned(), id)));
            copy.set_number("id", id).key = Key::fresh();
        }
        for copy in copies {
            for mut property in
                copy.properties().into_iter().filter(|own| own.kind == super::PropertyKind::Object)
            {
                if let Some(id) = new_ids.get(&property.value) {
                    property.value = id.to_string();
                    edit(copy).set_property(self.format, &[], &property);
                }
            }
        }
    }

    /// Moves an object to the front or the back of an object layer, which may be its own.
    pub fn move_object(&mut self, key: Key, layer: Key, to_front: bool) {
        let has_tag = |key, tag| self.get(key).is_some_and(|element| element.tag() == tag);
        if has_tag(key, "object")
            && has_tag(layer, "objectgroup")
            && let Some(object) = self.remove(key)
            && let Some(Element { children, .. }) = self.get_mut(layer)
        {
            let first = children.iter().position(|child| child.tag() == "object").filter(|_| !to_front);
            children.insert(first.unwrap_or(children.len()), object);
        }
    }

    /// Sets the class of the map, a layer or an object.
    pub fn set_class(&mut self, key: Key, class: &str) {
        let usual = self.object_class_field();
        let Some(element) = self.get_mut(key) else { return };
        let saved = ["class", "type"].into_iter().find(|name| element.field(name).is_some());
        element.set_text(if element.tag() == "object" { saved.unwrap_or(usual) } else { "class" }, class);
    }

    /// Tiled 1.9 alone saves the class of an object as `class`.
    fn object_class_field(&self) -> &'static str {
        if self.root.text("version") == Some("1.9") { "class" } else { "type" }
    }

    /// Sets the words of a text object that has its own.
    pub fn set_words(&mut self, key: Key, words: &str) {
        let format = self.format;
        let Some(object) = self.get_mut(key).filter(|object| object.child("text").is_some()) else { return };
        let text = object.child_or_insert("text", 0);
        match format {
            Format::Xml => text.content = Some(Value::Text(writable(words))),
            Format::Json => _ = text.set_text("text", words),
        }
    }
}
