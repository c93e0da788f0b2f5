//! Objects, and the templates that they are made from.

use super::element::{Element, finite, read_file};
use super::properties;
use super::tileset::{Baked, Tilesets};
use crate::import::map::Budget;
use crate::importer::Importer;
use crate::{Result, limits};
use kineo_pack::map::{Align, Grid, Layout, ObjectData, ObjectLook, Outline, Properties, TextData, Tile};
use std::path::Path;
use std::rc::Rc;

/// An object as its file has it, before it is placed on a map.
#[derive(Clone, Default)]
struct Draft {
    object: ObjectData,
    /// The tile's flags, its tileset and its number there.
    tile: Option<(Tile, Rc<Baked>, u32)>,
}

pub(super) struct ObjectReader {
    /// What the objects lie on.
    pub grid: Grid,
    /// Templates and tiles are copied into each object that uses them.
    bytes: Budget,
}

impl ObjectReader {
    pub fn new(grid: Grid) -> ObjectReader {
        ObjectReader { grid, bytes: Budget::new(limits::OBJECT_BYTES, "bytes of objects in a map") }
    }

    /// The object's y as it was saved, and the object. It has `inherited` unless it overrides them.
    pub fn read(
        &mut self,
        cx: &mut Importer,
        element: &Element,
        tilesets: &mut Tilesets,
        inherited: &Properties,
    ) -> Result<(f32, ObjectData)> {
        let base = match element.text("template") {
            Some(path) => {
                element.blame(cx.resolve(element.file(), path).and_then(|file| template(cx, &file)))?
            }
            None => Rc::default(),
        };
        let Draft { mut object, tile } = draft(cx, element, tilesets, &base)?;
        let mut inherited = inherited;
        if let Some((flags, tileset, number)) = &tile {
            let data = tileset.data.tile(*number).expect("a draft's tile was found in this tileset");
            object.look = ObjectLook::Tile(flags.with_id(element.blame(tilesets.adopt(tileset, *number))?));
            object.size =
                [0, 1].map(
                    |axis| if object.size[axis] == 0.0 { data.size[axis].into() } else { object.size[axis] },
                );
            let is_isometric = matches!(self.grid.layout, Layout::Isometric { .. });
            object.pivot = tileset.alignment.unwrap_or([if is_isometric { 0.5 } else { 0.0 }, 1.0]);
            if let Some(details) = &data.details {
                inherited = &details.properties;
                if object.class.is_empty() {
                    object.class.clone_from(&details.class);
                }
            }
        }
        object.properties = properties::merge([inherited, &object.properties]);
        element.blame(self.bytes.spend(kineo_pack::encode(&object).len() as u64))?;
        let saved_y = object.position[1];
        self.project(&mut object);
        Ok((saved_y, object))
    }

    /// Tiled saves objects as if seen from above. Tiles and text stay upright; shapes lie flat.
    fn project(&self, object: &mut ObjectData) {
        let [width, height] = self.grid.cell_size;
        let unit = match self.grid.layout {
            Layout::Isometric { .. } => [height, height],
            Layout::Oblique { .. } => [width, height],
            _ => return,
        };
        let [origin, column, row] = self.grid.lattice();
        let (across, down) = (column.map(|step| step / unit[0]), row.map(|step| step / unit[1]));
        let [x, y] = object.position;
        object.position = [0, 1].map(|axis| origin[axis] + x * across[axis] + y * down[axis]);
        if object.look == ObjectLook::None {
            object.projection = [across, down];
        }
    }
}

fn template(cx: &mut Importer, file: &Path) -> Result<Rc<Draft>> {
    cx.shared(file, "", |cx| {
        read_file(cx, file, "template", |cx, root| {
            let element = root.child("object").ok_or_else(|| root.error("this template has no object"))?;
            let tilesets = Tilesets::read(cx, root)?;
            let base = match element.text("template") {
                Some(path) => element.blame(cx.resolve(file, path).and_then(|file| template(cx, &file)))?,
                None => Rc::default(),
            };
            draft(cx, element, &tilesets, &base)
        })
    })
}

/// `base`, with whatever `element` overrides.
fn draft(cx: &mut Importer, element: &Element, tilesets: &Tilesets, base: &Draft) -> Result<Draft> {
    let old = &base.object;
    let size = element.pair(["width", "height"], [0.0; 2])?;
    let object = ObjectData {
        id: element.get::<u32>("id")?.map_or_else(String::new, |id| id.to_string()),
        name: element.text("name").unwrap_or(&old.name).to_owned(),
        class: element.class().unwrap_or(&old.class).to_owned(),
        properties: properties::merge([&old.properties, &properties::read(cx, element)?]),
        position: element.pair(["x", "y"], [0.0; 2])?,
        rotation: element.convert("rotation", finite)?.map_or(old.rotation, f32::to_radians),
        size: if size == [0.0; 2] { old.size } else { size },
        visible: element.flag("visible", old.visible)?,
        opacity: element.number("opacity", old.opacity)?.clamp(0.0, 1.0),
        outline: outline(element)?.unwrap_or_else(|| old.outline.clone()),
        look: match element.child("text") {
            Some(words) => ObjectLook::Text(text(cx, words)?.into()),
            None => old.look.clone(),
        },
        ..ObjectData::default()
    };
    let tile = match element.get("gid")?.map(Tile::from_bits).filter(|tile| !tile.is_empty()) {
        Some(tile) => {
            let (tileset, data) =
                tilesets.find(tile).ok_or_else(|| tilesets.unknown(element, tile, "this object"))?;
            Some((tile, tileset.clone(), data.number))
        }
        None => base.tile.clone(),
    };
    Ok(Draft { object, tile })
}

fn outline(object: &Element) -> Result<Option<Outline>> {
    let points = |shape: &Element| {
        let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some([finite(x)?, finite(y)?]));
        shape
            .convert("points", |list| list.split_ascii_whitespace().map(point).collect())
            .map(Option::unwrap_or_default)
    };
    let shapes = object.children.iter().filter_map(|shape| match shape.name {
        "ellipse" => Some(Ok(Outline::Ellipse)),
        "capsule" => Some(Ok(Outline::Capsule)),
        "point" => Some(Ok(Outline::Point)),
        "polygon" => Some(points(shape).map(Outline::Polygon)),
        "polyline" => Some(points(shape).map(Outline::Polyline)),
        _ => None,
    });
    { shapes }.next().transpose()
}

fn text(cx: &mut Importer, text: &Element) -> Result<TextData> {
    let message = "text objects are not drawn by default".to_owned();
    text.warn(cx, message, "to draw them in one of the game's fonts, call `show_map_text` on the map's node");
    let across = [
        ("left", Align::Start),
        ("center", Align::Center),
        ("right", Align::End),
        ("justify", Align::Justify),
    ];
    let down = [("top", Align::Start), ("center", Align::Center), ("bottom", Align::End)];
    Ok(TextData {
        text: text.content.to_string(),
        font_family: text.text("fontfamily").unwrap_or("sans-serif").to_owned(),
        size: text.number("pixelsize", 16.0)?,
        color: text.color(cx, "color").unwrap_or([0, 0, 0, 255]),
        align: [text.choice("halign", &across)?, text.choice("valign", &down)?]
            .map(|align| align.unwrap_or(Align::Start)),
        wrap: text.flag("wrap", false)?,
        bold: text.flag("bold", false)?,
        italic: text.flag("italic", false)?,
        underline: text.flag("underline", false)?,
        strikeout: text.flag("strikeout", false)?,
        kerning: text.flag("kerning", true)?,
    })
}
