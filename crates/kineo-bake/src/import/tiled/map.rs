//! A map and its layers.

use super::element::{Element, check, read_file, read_text};
use super::object::ObjectReader;
use super::tileset::Tilesets;
use super::{cells, image, properties};
use crate::import::map::{Budget, cell_range, stem};
use crate::importer::{Importer, Text};
use crate::{Result, limits};
use kineo_pack::Map;
use kineo_pack::map::{
    CellRange, Cells, Content, Grid, LayerBlend, LayerData, Layout, MapData, Properties, RenderOrder,
    Stagger, TileLayerData,
};
use std::num::NonZeroU16;
use std::path::Path;
use std::rc::Rc;

const BLENDS: [(&str, LayerBlend); 13] = [
    ("normal", LayerBlend::Normal),
    ("add", LayerBlend::Add),
    ("multiply", LayerBlend::Multiply),
    ("screen", LayerBlend::Screen),
    ("overlay", LayerBlend::Overlay),
    ("darken", LayerBlend::Darken),
    ("lighten", LayerBlend::Lighten),
    ("color-dodge", LayerBlend::ColorDodge),
    ("color-burn", LayerBlend::ColorBurn),
    ("hard-light", LayerBlend::HardLight),
    ("soft-light", LayerBlend::SoftLight),
    ("difference", LayerBlend::Difference),
    ("exclusion", LayerBlend::Exclusion),
];

/// The map in `file`, and its bounds.
pub(super) fn load(cx: &mut Importer, file: &Path) -> Result<(Map, [f32; 4])> {
    let bake = |cx: &mut Importer| {
        let map = read_file(cx, file, "map", read)?;
        Ok((Map(cx.add_blob(&map)), map.bounds))
    };
    cx.shared(file, "", bake).map(|baked| *baked)
}

/// The map in `text`, which need not be on the disk.
pub(crate) fn read_map(cx: &mut Importer, text: &Text) -> Result<MapData> {
    read_text(text, "map", |root| check(cx, root).and_then(|()| read(cx, root)))
}

/// The cells of each tile layer in `text`.
pub(crate) fn read_cells(text: &Text) -> Result<Vec<Cells>> {
    fn collect(parent: &Element, layers: &mut Vec<Cells>) -> Result<()> {
        for child in &parent.children {
            match child.name {
                "layer" => layers.push(cells::decode(child)?),
                "group" => collect(child, layers)?,
                _ => {}
            }
        }
        Ok(())
    }
    read_text(text, "map", |root| {
        check_cell_count(root)?;
        let mut layers = Vec::new();
        collect(root, &mut layers).map(|()| layers)
    })
}

fn read(cx: &mut Importer, root: &Element) -> Result<MapData> {
    let size = [root.require("width")?, root.require("height")?];
    let is_infinite = root.flag("infinite", false)?;
    let mut range = if is_infinite { CellRange::default() } else { root.blame(cell_range([0, 0], size))? };
    check_cell_count(root)?;
    let grid = grid(root, size[1])?;
    let mut reader = Reader {
        grid,
        parallax_origin: root.pair(["parallaxoriginx", "parallaxoriginy"], [0.0; 2])?,
        tilesets: Tilesets::read(cx, root)?,
        objects: ObjectReader::new(grid),
        layers: Vec::new(),
    };
    reader.read_layers(cx, root, None)?;
    if is_infinite {
        for layer in &reader.layers {
            if let Content::Tiles(layer) = &layer.content {
                range = range.union(cells::extent(&layer.tiles));
            }
        }
    }
    Ok(MapData {
        name: stem(root.file()),
        class: root.string("class"),
        properties: properties::read(cx, root)?,
        bounds: grid.bounds(if range.is_empty() { CellRange { min: [0, 0], max: [1, 1] } } else { range }),
        background: root.color(cx, "backgroundcolor"),
        hexagonal: grid.is_hexagonal(),
        tilesets: reader.tilesets.handles(),
        layers: reader.layers,
        levels: Vec::new(),
    })
}

/// Every claim is added up before any is unpacked.
fn check_cell_count(map: &Element) -> Result<()> {
    count_cells(map, &mut Budget::new(limits::MAP_CELLS, "cells in all the layers of a map"))
}

fn count_cells(parent: &Element, budget: &mut Budget) -> Result<()> {
    for layer in parent.all("layer") {
        for (part, range) in cells::parts(layer)? {
            part.blame(budget.spend(cells::area(range) as u64))?;
        }
    }
    parent.all("group").try_for_each(|group| count_cells(group, budget))
}

fn grid(map: &Element, rows: u32) -> Result<Grid> {
    let [width, height] =
        [map.require::<NonZeroU16>("tilewidth")?.get(), map.require::<NonZeroU16>("tileheight")?.get()];
    let order = |leftwards, upwards| RenderOrder { leftwards, upwards };
    let orders = [
        ("right-down", order(false, false)),
        ("right-up", order(false, true)),
        ("left-down", order(true, false)),
        ("left-up", order(true, true)),
    ];
    let order = map.choice("renderorder", &orders)?.unwrap_or_default();
    let stagger = Stagger {
        columns: map.choice("staggeraxis", &[("x", true), ("y", false)])?.unwrap_or(false),
        even: map.choice("staggerindex", &[("even", true), ("odd", false)])?.unwrap_or(false),
    };
    let skew = map.pair(["skewx", "skewy"], [0.0; 2])?;
    let side = map.number("hexsidelength", 0.0)?;
    let layouts = [
        ("orthogonal", Layout::Orthogonal(order)),
        ("oblique", Layout::Oblique { skew, order }),
        ("isometric", Layout::Isometric { origin_x: (u64::from(rows) * u64::from(width) / 2) as f32 }),
        ("staggered", Layout::Staggered(stagger)),
        ("hexagonal", Layout::Hexagonal { stagger, side }),
    ];
    let layout =
        map.choice("orientation", &layouts)?.ok_or_else(|| map.error("this map has no `orientation`"))?;
    // Tiled rounds staggered cells down to even sizes, so that half a cell is whole pixels.
    let is_staggered = matches!(layout, Layout::Staggered(_) | Layout::Hexagonal { .. });
    let cell_size = [width, height].map(|side| f32::from(if is_staggered { side & !1 } else { side }));
    let is_flat = match layout {
        Layout::Oblique { .. } => skew[0] * skew[1] == cell_size[0] * cell_size[1],
        Layout::Hexagonal { .. } => cell_size[usize::from(!stagger.columns)] + side < 2.0,
        _ => false,
    };
    if is_flat || cell_size.contains(&0.0) {
        return Err(map
            .error("the cells of this map have no area")
            .help("change its tile size, skew or side length"));
    }
    Ok(Grid { cell_size, layout })
}

struct Reader {
    grid: Grid,
    parallax_origin: [f32; 2],
    tilesets: Tilesets,
    objects: ObjectReader,
    layers: Vec<LayerData>,
}

impl Reader {
    fn read_layers(&mut self, cx: &mut Importer, group: &Element, parent: Option<u32>) -> Result<()> {
        for element in &group.children {
            let Some(content) = self.content(cx, element)? else { continue };
            let name = element.string("name");
            let blend = element.choice("mode", &BLENDS)?.unwrap_or(LayerBlend::Normal);
            if blend != LayerBlend::Normal {
                let message =
                    format!("layer {name:?} is drawn without its blend mode, {}", element.string("mode"));
                element.warn(cx, message, "set its mode to Normal in Tiled to see it as the game will");
            }
            // Before Tiled 0.15, an image layer's offset was its x and y.
            let old_offset =
                if element.name == "imagelayer" { element.pair(["x", "y"], [0.0; 2])? } else { [0.0; 2] };
            self.layers.push(LayerData {
                class: element.string("class"),
                properties: properties::read(cx, element)?,
                parent,
                offset: element.pair(["offsetx", "offsety"], old_offset)?,
                visible: element.flag("visible", true)?,
                opacity: element.number("opacity", 1.0)?.clamp(0.0, 1.0),
                tint: element.color(cx, "tintcolor").unwrap_or([255; 4]),
                parallax: element.pair(["parallaxx", "parallaxy"], [1.0; 2])?,
                parallax_origin: self.parallax_origin,
                blend,
                ..LayerData::new(name, content)
            });
            if element.name == "group" {
                self.read_layers(cx, element, Some(self.layers.len() as u32 - 1))?;
            }
        }
        Ok(())
    }

    /// What `element` holds, if it is a layer.
    fn content(&mut self, cx: &mut Importer, element: &Element) -> Result<Option<Content>> {
        Ok(Some(match element.name {
            "group" => Content::Group,
            "layer" => Content::Tiles(Rc::new(TileLayerData {
                tiles: cells::read(element, &self.tilesets)?,
                ..TileLayerData::new(self.grid)
            })),
            "imagelayer" => match image::find(element) {
                Some(picture) => Content::Image {
                    image: image::add(cx, picture)?,
                    repeat: [element.flag("repeatx", false)?, element.flag("repeaty", false)?],
                },
                None => Content::Group,
            },
            "objectgroup" => {
                let sort_by_y =
                    element.choice("draworder", &[("topdown", true), ("index", false)])?.unwrap_or(true);
                let read = |object| self.objects.read(cx, object, &mut self.tilesets, Properties::EMPTY);
                let mut objects = element.all("object").map(read).collect::<Result<Vec<_>>>()?;
                if sort_by_y {
                    objects.sort_by(|(a, _), (b, _)| a.total_cmp(b));
                }
                Content::Objects {
                    objects: objects.into_iter().map(|(_, object)| object).collect(),
                    sort_by_y,
                }
            }
            _ => return Ok(None),
        }))
    }
}
