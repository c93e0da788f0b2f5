//! Tiled and LDtk.

mod bad_input;
mod ldtk;
mod tiled;

use crate::support::{Pack, Package, noise, png};
use base64::Engine;
use kineo_bake::Asset;
use kineo_bake::importer::Picture;
use kineo_pack::Map;
use kineo_pack::map::{Content, MapData, ObjectData, TileLayerData, TilesetData};
use std::io::Write;

/// Between them they use every part of both formats.
const FILES: [(&str, &str); 9] = [
    ("all.tmx", include_str!("files/all.tmx")),
    ("all.tmj", include_str!("files/all.tmj")),
    ("tiles.tsx", include_str!("files/tiles.tsx")),
    ("tiles.tsj", include_str!("files/tiles.tsj")),
    ("crate.tx", include_str!("files/crate.tx")),
    ("crate.tj", include_str!("files/crate.tj")),
    ("land.world", include_str!("files/land.world")),
    ("cave.ldtk", include_str!("files/cave.ldtk")),
    ("cave/Depths.ldtkl", include_str!("files/Depths.ldtkl")),
];

fn original(name: &str) -> &'static str {
    FILES.iter().find(|(file, _)| *file == name).unwrap().1
}

fn sheet() -> Picture {
    let mut sheet = noise(32, 16, 1);
    sheet.pixels[33] = [255, 0, 255, 255];
    sheet
}

fn package() -> Package {
    let package = Package::new();
    for (name, text) in FILES {
        package.asset(name, text);
    }
    package.asset("tiles.png", png(&sheet()));
    package
}

/// The package, with the first `old` in one file replaced.
#[track_caller]
fn changed(name: &str, old: &str, new: &str) -> Package {
    assert!(original(name).contains(old), "{name} has no {old:?}");
    let package = package();
    package.asset(name, original(name).replacen(old, new, 1));
    package
}

fn warnings(package: &Package, name: &str) -> String {
    kineo_bake::bake_file(package.path("assets").join(name), None).unwrap().warnings.join("\n")
}

/// A TMX file of 8 by 8 cells that has `tiles.tsx`.
fn tmx(attributes: &str, layers: &str) -> String {
    format!(
        r#"<map tilewidth="8" tileheight="8" {attributes}><tileset firstgid="1" source="tiles.tsx"/>{layers}</map>"#
    )
}

fn base64(bytes: &[u8], compression: &str) -> String {
    let level = flate2::Compression::fast();
    let mut packed = Vec::new();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut packed, level).write_all(bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut packed, level).write_all(bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(bytes, &mut packed, ruzstd::encoding::CompressionLevel::Fastest),
        _ => packed = bytes.to_vec(),
    }
    base64::prelude::BASE64_STANDARD.encode(packed)
}

impl Pack {
    fn map(&self) -> MapData {
        let Some(Asset::Map(map)) = self.asset else { panic!("{:?} is no map", self.asset) };
        self.level(map)
    }

    fn level(&self, map: Map) -> MapData {
        MapData::decode(self.blob(map.0)).unwrap()
    }

    fn tileset(&self, position: usize) -> TilesetData {
        kineo_pack::decode(self.blob(self.map().tilesets[position].1.0)).unwrap()
    }
}

fn tiles(map: &MapData, layer: usize) -> &TileLayerData {
    let Content::Tiles(tiles) = &map.layers[layer].content else { panic!("layer {layer} has no tiles") };
    tiles
}

fn objects(map: &MapData, layer: usize) -> &[ObjectData] {
    let Content::Objects { objects, .. } = &map.layers[layer].content else {
        panic!("layer {layer} has no objects")
    };
    objects
}
