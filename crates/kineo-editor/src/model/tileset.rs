//! The columns and terrain sets of a map's tilesets, which the baker leaves out. They are only read.

use super::Map;
use kineo_bake::importer::Text;
use kineo_pack::map::Tile;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;

/// The terrain at a tile's top, then clockwise at each corner and side. 0 is none.
pub type Sides = [u8; 8];

/// One terrain of a set, and the tiles of that set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    /// Its name, with its set's.
    pub name: String,
    /// Its number in [`Sides`].
    pub number: u8,
    /// Which of the [`Sides`] the set uses.
    pub used: [bool; 8],
    /// Whether it is its set's only terrain and lies along sides, as walls and roads do.
    pub joins_cells: bool,
    /// Each tile of the set, by id.
    pub tiles: BTreeMap<u32, Sides>,
    /// The set's own picture, if it has no terrain on it: a piece that joins nothing.
    pub lone: Option<Tile>,
}

/// What a tileset says only for the sake of editors.
#[derive(Default)]
pub struct Sheet {
    /// The tiles in a row of its picture. A collection of images has none.
    pub columns: Option<u32>,
    /// The terrains of all its sets.
    pub terrains: Vec<Terrain>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tileset {
    columns: Option<u32>,
    imagewidth: u32,
    tilewidth: u32,
    wangsets: Vec<serde_json::Value>,
}

#[derive(Deserialize)]
struct Set {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    tile: i64,
    colors: Vec<Named>,
    wangtiles: Vec<Member>,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

#[derive(Deserialize)]
struct Member {
    tileid: u32,
    wangid: Sides,
}

fn read_xml(set: roxmltree::Node) -> Option<Set> {
    let all = |tag| set.children().filter(move |child| child.has_tag_name(tag));
    let name = |node: roxmltree::Node| node.attribute("name").unwrap_or_default().to_owned();
    let member = |node: roxmltree::Node| {
        let sides: Option<Vec<u8>> =
            node.attribute("wangid")?.split(',').map(|side| side.trim().parse().ok()).collect();
        Some(Member { tileid: node.attribute("tileid")?.parse().ok()?, wangid: sides?.try_into().ok()? })
    };
    Some(Set {
        name: name(set),
        kind: set.attribute("type")?.to_owned(),
        tile: set.attribute("tile")?.parse().ok()?,
        colors: all("wangcolor").map(|node| Named { name: name(node) }).collect(),
        wangtiles: all("wangtile").map(member).collect::<Option<_>>()?,
    })
}

/// Terrain sets from before Tiled 1.5 have another form, and are left out.
fn read(text: &Text) -> Option<(Option<u32>, Vec<Set>)> {
    if text.content.trim_start().starts_with('{') {
        let Tileset { columns, imagewidth, tilewidth, wangsets } = text.json().ok()?;
        let sets = wangsets.into_iter().filter_map(|set| Set::deserialize(set).ok());
        return Some((columns.or(imagewidth.checked_div(tilewidth)), sets.collect()));
    }
    let document = text.xml().ok()?;
    let root = document.root_element();
    let number = |node: roxmltree::Node, name| node.attribute(name)?.parse::<u32>().ok();
    let image = root.children().find(|child| child.has_tag_name("image"));
    let columns = image.and_then(|image| {
        number(root, "columns").or_else(|| number(image, "width")?.checked_div(number(root, "tilewidth")?))
    });
    Some((
        columns,
        root.descendants().filter(|node| node.has_tag_name("wangset")).filter_map(read_xml).collect(),
    ))
}

impl Map {
    /// How the tileset whose ids start at `first` is laid out. `file` is the map's.
    pub fn sheet(&self, file: &Path, first: u32) -> Sheet {
        let tileset = self.root.all("tileset").find(|tileset| tileset.number("firstgid") == Some(first));
        let bytes = tileset.and_then(|tileset| match tileset.text("source") {
            Some(source) => std::fs::read(file.with_file_name(source.replace('\\', "/"))).ok(),
            None => tileset.source.text().map(Vec::from),
        });
        let (columns, sets) = bytes.and_then(|bytes| read(&Text::new(file, bytes).ok()?)).unwrap_or_default();
        let mut terrains = Vec::new();
        for set in sets {
            let tiles: BTreeMap<_, _> =
                set.wangtiles.iter().map(|tile| (first.saturating_add(tile.tileid), tile.wangid)).collect();
            let picture = u32::try_from(set.tile).ok().map(|number| first.saturating_add(number));
            terrains.extend((1..=u8::MAX).zip(&set.colors).map(|(number, color)| Terrain {
                name: if set.colors.len() == 1 {
                    set.name.clone()
                } else {
                    format!("{}: {}", set.name, color.name)
                },
                number,
                used: std::array::from_fn(|side| set.kind != ["corner", "edge"][side % 2]),
                joins_cells: set.colors.len() == 1 && set.kind != "corner",
                tiles: tiles.clone(),
                lone: picture.filter(|id| !tiles.contains_key(id)).map(Tile::new),
            }));
        }
        Sheet { columns: columns.filter(|&columns| columns > 0), terrains }
    }
}
