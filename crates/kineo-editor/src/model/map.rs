//! A whole map: reading it, writing it, and finding its parts.

use super::cell_data::Encoder;
use super::element::{Element, Key, edit};
use super::{Cells, json, xml};
use kineo_bake::importer::Text;
use kineo_bake::{Error, Result, Workbench};
use std::path::Path;
use std::sync::Arc;

/// How a map is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// TMX.
    Xml,
    /// TMJ.
    Json,
}

impl Format {
    /// The format that a new file of this name gets, if Tiled has one for it.
    pub fn of(path: &Path) -> Option<Format> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "tmx" | "xml" => Some(Format::Xml),
            "tmj" | "json" => Some(Format::Json),
            _ => None,
        }
    }
}

/// A Tiled map. A clone is cheap, and an edit copies only what it touches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(super) root: Arc<Element>,
    pub(super) format: Format,
    /// What comes before the root, with any byte order mark, and after it.
    pub(super) margins: [Arc<str>; 2],
    pub(super) newline: &'static str,
}

/// The most that differs between two versions of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difference {
    /// At most the cells of tile layers.
    Cells,
    /// The objects in object layers too.
    Objects,
    /// Anything else.
    Structure,
}

impl Map {
    /// Reads the bytes of `file`, as XML or as JSON by what they hold. No other file is read.
    pub fn parse(file: &Path, bytes: Vec<u8>) -> Result<Map> {
        let mark = if bytes.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
        let text = Text::new(file, bytes)?;
        // This also checks the syntax and the limits, and its errors have their places.
        let cells = Workbench::cells(&text).map_err(|error| error.in_file(file))?;
        let content: Arc<str> = text.content.as_str().into();
        let trimmed = content.trim();
        let (root, format, range) = if trimmed.starts_with('{') {
            let root = json::Reader(&content).element("map", trimmed);
            let start = content.len() - content.trim_start().len();
            let root =
                root.map_err(|why| Error::new(format!("this is not a Tiled map: {why}")).in_file(file))?;
            (root, Format::Json, start..start + trimmed.len())
        } else {
            let document = text.xml()?;
            (xml::read(&content, document.root_element()), Format::Xml, document.root_element().range())
        };
        let (mut root, mut cells) = (Arc::new(root), cells.iter().map(Cells::from_baked));
        if root.tag() != "map" || !attach_cells(&mut root, &mut cells) || cells.next().is_some() {
            let error = Error::new("the layers of this map are not laid out as Tiled saves them");
            return Err(error.help("save the file again in Tiled").in_file(file));
        }
        let margins = [format!("{mark}{}", &content[..range.start]).into(), content[range.end..].into()];
        let has_returns = content.find('\n').is_some_and(|end| content[..end].ends_with('\r'));
        Ok(Map { root, format, margins, newline: if has_returns { "\r\n" } else { "\n" } })
    }

    /// The text to save. Whatever was not edited is as it was read, to the byte.
    pub fn text(&self) -> String {
        let mut map = self.clone();
        let encoder = Encoder { format: self.format, is_infinite: self.is_infinite(), newline: self.newline };
        for layer in self.layers().iter().filter(|row| row.layer.cells().is_some_and(|cells| cells.is_edited))
        {
            map.get_mut(layer.layer.key).into_iter().for_each(|layer| encoder.store(layer));
        }
        map.write()
    }

    /// The text of a map that differs in having no cells, each object's [`Key`] as its id, and one
    /// more tile layer in front, so that it has one to tell its grid.
    pub fn skeleton(&self) -> String {
        fn strip(element: &mut Element) {
            element.children.retain(|child| !matches!(child.tag(), "data" | "chunk"));
            match element.tag() {
                "object" => _ = element.set_number("id", element.key.0),
                "layer" => _ = element.unset("data").unset("chunks"),
                _ => {}
            }
            let is_part = |child: &&mut Arc<Element>| child.is_layer() || child.tag() == "object";
            element.children.iter_mut().filter(is_part).for_each(|child| strip(edit(child)));
        }
        let mut map = self.clone();
        map.add_layer(super::LayerKind::Tiles, "", None);
        strip(edit(&mut map.root));
        map.margins[0] = map.margins[0].trim_start_matches('\u{feff}').into();
        map.write()
    }

    /// The same map, as if every part had been edited and put back: the hardest case for a save.
    pub fn rewritten(&self) -> Map {
        fn touch(element: &mut Element) {
            element.cells.iter_mut().for_each(|cells| cells.is_edited = true);
            let is_editable = |child: &&mut Arc<Element>| {
                let tags =
                    ["object", "properties", "property", "polygon", "polyline", "ellipse", "point", "text"];
                child.is_layer() || tags.contains(&child.tag())
            };
            element.children.iter_mut().filter(is_editable).for_each(|child| touch(edit(child)));
            if element.child("properties").is_some() {
                element.unset("propertytypes");
            }
        }
        let mut map = self.clone();
        touch(edit(&mut map.root));
        map
    }

    fn write(&self) -> String {
        let mut text = self.margins[0].to_string();
        match self.format {
            Format::Xml => xml::write(&mut text, &self.root, self.newline),
            Format::Json => json::write(&mut text, &self.root, self.newline),
        }
        text + &self.margins[1]
    }

    /// How it is saved.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The element of the map itself.
    pub fn root(&self) -> &Element {
        &self.root
    }

    /// Whether its layers have no edges.
    pub fn is_infinite(&self) -> bool {
        self.root.flag("infinite") == Some(true)
    }

    /// Whether one is a clone of the other, and neither has been edited since.
    pub fn is_same(&self, other: &Map) -> bool {
        Arc::ptr_eq(&self.root, &other.root)
    }

    /// How much differs from `other`. It costs only as much as the two do not share.
    pub fn difference(&self, other: &Map) -> Difference {
        difference(&self.root, &other.root)
    }

    /// The map itself, or one of its layers or objects.
    pub fn get(&self, key: Key) -> Option<&Element> {
        Some(self.path(key)?.iter().fold(&*self.root, |element, &row| &element.children[row]))
    }

    /// The same, to edit.
    pub fn get_mut(&mut self, key: Key) -> Option<&mut Element> {
        let path = self.path(key)?;
        Some(self.follow(&path))
    }

    /// The map, group or object layer that holds a layer or an object.
    pub fn parent(&self, key: Key) -> Option<&Element> {
        Some(self.path(key)?.split_last()?.1.iter().fold(&*self.root, |element, &row| &element.children[row]))
    }

    /// Deletes a layer or an object, and gives it.
    pub fn remove(&mut self, key: Key) -> Option<Arc<Element>> {
        let (parent, row) = self.place_mut(key)?;
        Some(parent.children.remove(row))
    }

    /// The parent of an element, to edit, and the element's row among its children.
    pub(super) fn place_mut(&mut self, key: Key) -> Option<(&mut Element, usize)> {
        let mut path = self.path(key)?;
        let row = path.pop()?;
        Some((self.follow(&path), row))
    }

    fn follow(&mut self, path: &[usize]) -> &mut Element {
        path.iter().fold(edit(&mut self.root), |element, &row| edit(&mut element.children[row]))
    }

    /// The rows of the children that lead from the root to `key`.
    fn path(&self, key: Key) -> Option<Vec<usize>> {
        fn search(element: &Element, key: Key) -> Option<Vec<usize>> {
            if let Some(row) = element.children.iter().position(|child| child.key == key) {
                return Some(vec![row]);
            }
            let mut layers = element.children.iter().enumerate().filter(|(_, child)| child.is_layer());
            layers.find_map(|(row, layer)| Some([vec![row], search(layer, key)?].concat()))
        }
        if key == self.root.key { Some(Vec::new()) } else { search(&self.root, key) }
    }

    /// Hands out the next id of the counter `nextlayerid` or `nextobjectid`, above any in `used`.
    pub(super) fn next_id(&mut self, counter: &str, used: Option<u32>) -> u32 {
        let root = edit(&mut self.root);
        let id = root.number(counter).unwrap_or(1).max(used.map_or(1, |used: u32| used.saturating_add(1)));
        root.set_number(counter, id.saturating_add(1));
        id
    }
}

/// Gives each tile layer the next of `cells`. False if they run out.
fn attach_cells(element: &mut Arc<Element>, cells: &mut impl Iterator<Item = Cells>) -> bool {
    let element = Arc::make_mut(element);
    match element.tag() {
        "layer" => cells.next().map(|own| element.cells = Some(own)).is_some(),
        "map" | "group" => element.children.iter_mut().all(|child| attach_cells(child, cells)),
        _ => true,
    }
}

fn difference(new: &Arc<Element>, old: &Arc<Element>) -> Difference {
    fn settings(element: &Element) -> impl Iterator<Item = &(Arc<str>, super::element::Value)> {
        element.fields.iter().filter(|(name, _)| &**name != "nextobjectid")
    }
    fn parts(element: &Element) -> impl Iterator<Item = &Arc<Element>> {
        element.children.iter().filter(|child| child.tag() != "object")
    }
    if Arc::ptr_eq(new, old) {
        return Difference::Cells;
    }
    let is_alike = new.key == old.key && new.content == old.content && settings(new).eq(settings(old));
    if !is_alike || parts(new).count() != parts(old).count() {
        return Difference::Structure;
    }
    let own = if new.tag() == "objectgroup" { Difference::Objects } else { Difference::Cells };
    parts(new).zip(parts(old)).map(|(new, old)| difference(new, old)).fold(own, Difference::max)
}
