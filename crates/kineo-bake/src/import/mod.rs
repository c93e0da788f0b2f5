//! Chooses the reader for a file, by its extension and, for JSON and XML, by what it holds.

pub(crate) mod aseprite;
mod atlas;
mod binary;
mod data;
mod font;
mod grid;
pub(crate) mod language;
mod ldtk;
mod map;
pub(crate) mod shader;
mod sheet;
mod sound;
pub(crate) mod tiled;

use crate::importer::{Importer, Text};
use crate::{Asset, Error, Result};
use kineo_pack::RawFile;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::path::Path;

/// What a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Picture,
    TiledMap,
    TiledWorld,
    TiledTileset,
    TiledTemplate,
    Ldtk,
    Atlas(atlas::Descriptor),
    Aseprite,
    BitmapFont,
    OutlineFont,
    Fluent,
    Sound,
    Shader,
    Data,
    Raw,
}

pub(crate) fn import(cx: &mut Importer, file: &Path, selector: Option<&str>) -> Result<Asset> {
    let (format, selector) = match selector {
        Some("as=bytes") => (Format::Raw, None),
        Some("as=data") => (Format::Data, None),
        _ => (*cx.shared(file, "", |cx| identify(cx, file))?, selector),
    };
    match format {
        Format::Picture => match selector {
            None => cx.add_image_file(file).map(Asset::Image),
            Some(cells) => grid::import(cx, file, cells).map(Asset::Sheet),
        },
        Format::TiledMap => no_selector(selector).and_then(|()| tiled::import_map(cx, file)).map(Asset::Map),
        Format::TiledWorld => tiled::import_world(cx, file, selector).map(Asset::Map),
        Format::TiledTileset => {
            no_selector(selector).and_then(|()| tiled::import_tileset(cx, file)).map(Asset::Tileset)
        }
        Format::Ldtk => ldtk::import(cx, file, selector).map(Asset::Map),
        Format::TiledTemplate => {
            Err(Error::new("a Tiled template is not an asset by itself").help("refer to a map that uses it"))
        }
        Format::Atlas(descriptor) => atlas::import(cx, file, descriptor, selector),
        Format::Aseprite => aseprite::import(cx, file, selector),
        Format::BitmapFont => {
            no_selector(selector).and_then(|()| font::bitmap::import(cx, file)).map(Asset::Font)
        }
        Format::OutlineFont => font::outline::import(cx, file, selector).map(Asset::Font),
        Format::Fluent => language::import(cx, file, selector),
        Format::Sound => no_selector(selector).and_then(|()| sound::import(cx, file)).map(Asset::Sound),
        Format::Shader => shader::import(cx, file, selector),
        Format::Data => no_selector(selector).and_then(|()| data::import(cx, file)).map(Asset::Data),
        Format::Raw => {
            no_selector(selector)?;
            let bytes = cx.bytes(file)?;
            cx.note_characters(str::from_utf8(&bytes).unwrap_or_default());
            Ok(Asset::RawFile(RawFile(cx.add_bytes(bytes, None))))
        }
    }
}

/// Whether the file must be imported after all others, because they decide which of its glyphs ship.
pub(crate) fn is_outline_font(file: &Path) -> bool {
    matches!(extension(file).as_str(), "ttf" | "otf")
}

/// For formats that have no parts to choose from.
fn no_selector(selector: Option<&str>) -> Result<()> {
    selector.map_or(Ok(()), |selector| {
        Err(Error::new(format!("this file has no part called {selector:?}"))
            .help(format!("remove \"#{selector}\"")))
    })
}

/// In lower case.
fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn identify(cx: &mut Importer, file: &Path) -> Result<Format> {
    let extension = extension(file);
    let unsupported = |better: &str| {
        Error::new(format!(".{extension} files are not supported"))
            .help(format!("export it as {better}, or add \"#as=bytes\" to ship its bytes as they are"))
    };
    Ok(match extension.as_str() {
        "png" | "jpg" | "jpeg" | "webp" => Format::Picture,
        "tmx" | "tmj" => Format::TiledMap,
        "world" => Format::TiledWorld,
        "tsx" | "tsj" => Format::TiledTileset,
        "tx" | "tj" => Format::TiledTemplate,
        "ldtk" | "ldtkl" => Format::Ldtk,
        "plist" => Format::Atlas(atlas::Descriptor::Plist),
        "ase" | "aseprite" => Format::Aseprite,
        "fnt" => Format::BitmapFont,
        _ if is_outline_font(file) => Format::OutlineFont,
        "ftl" => Format::Fluent,
        "wav" | "ogg" | "oga" | "mp3" => Format::Sound,
        "frag" | "fs" | "fsh" | "vert" | "vs" | "vsh" | "glsl" => Format::Shader,
        "toml" => Format::Data,
        "json" => identify_json(&cx.text(file)?)?,
        "xml" => identify_xml(&cx.text(file)?)?,
        "gif" | "bmp" | "tga" | "tif" | "tiff" | "psd" | "svg" | "avif" => return Err(unsupported("PNG")),
        "flac" | "m4a" | "aac" | "opus" | "aif" | "aiff" => {
            return Err(unsupported("Ogg Vorbis, MP3 or WAV"));
        }
        "woff" | "woff2" | "ttc" => return Err(unsupported("TTF or OTF")),
        _ => Format::Raw,
    })
}

fn identify_json(text: &Text) -> Result<Format> {
    if !text.content.trim_start().starts_with('{') {
        return Ok(Format::Data);
    }
    let fields: BTreeMap<String, &RawValue> = text.json()?;
    let has = |key: &str| fields.contains_key(key);
    let mentions = |key: &str, inner: &str| fields.get(key).is_some_and(|value| value.get().contains(inner));
    let is = |kind: &str| fields.get("type").is_some_and(|value| value.get().trim_matches('"') == kind);
    Ok(if has("layers") && has("tilewidth") && has("orientation") {
        Format::TiledMap
    } else if is("world") && (mentions("maps", "\"fileName\"") || has("patterns")) {
        Format::TiledWorld
    } else if is("tileset") && has("tilewidth") {
        Format::TiledTileset
    } else if is("template") && has("object") {
        Format::TiledTemplate
    } else if has("jsonVersion") && has("defs") {
        Format::Ldtk
    } else if mentions("frames", "\"frame\"") && mentions("frames", "\"w\"")
        || mentions("textures", "\"frames\"") && mentions("textures", "\"image\"")
    {
        Format::Atlas(atlas::Descriptor::Json)
    } else {
        Format::Data
    })
}

fn identify_xml(text: &Text) -> Result<Format> {
    let document = text.xml()?;
    let root = document.root_element();
    Ok(match root.tag_name().name() {
        "map" if root.has_attribute("tilewidth") => Format::TiledMap,
        "tileset" if root.has_attribute("tilewidth") => Format::TiledTileset,
        "TextureAtlas" => Format::Atlas(atlas::Descriptor::Starling),
        "plist" => Format::Atlas(atlas::Descriptor::Plist),
        "font" if root.children().any(|node| node.has_tag_name("common")) => Format::BitmapFont,
        _ => Format::Raw,
    })
}
