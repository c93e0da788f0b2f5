//! Everything that Tiled, up to 1.12, may save. Anything else could change the picture, so it is refused.

use super::element::Element;
use crate::{Error, Result};

const LAYER: &str = "id name class x y width height opacity visible locked tintcolor offsetx offsety parallaxx parallaxy mode";
const LAYERS: &str = "layer objectgroup imagelayer group";

/// They help with painting, and change nothing that has been painted.
pub(super) const EDITOR_ONLY: [&str; 5] =
    ["editorsettings", "transformations", "wangsets", "terraintypes", "terrains"];

/// The attributes and the children that an element may have.
fn allowed(element: &str) -> ([&'static str; 2], [&'static str; 2]) {
    let (attributes, children) = match element {
        "map" => {
            let attributes = "version tiledversion class orientation renderorder compressionlevel width height \
                tilewidth tileheight hexsidelength staggeraxis staggerindex skewx skewy parallaxoriginx \
                parallaxoriginy backgroundcolor nextlayerid nextobjectid infinite";
            return ([attributes, ""], ["properties tileset", LAYERS]);
        }
        "layer" => return ([LAYER, "startx starty"], ["properties data", ""]),
        "objectgroup" => return ([LAYER, "color draworder"], ["properties object", ""]),
        "imagelayer" => return ([LAYER, "repeatx repeaty"], ["properties image", ""]),
        "group" => return ([LAYER, ""], ["properties", LAYERS]),
        "tileset" => (
            "version tiledversion firstgid source name class tilewidth tileheight spacing margin tilecount columns \
             objectalignment tilerendersize fillmode backgroundcolor",
            "properties image tileoffset grid tile",
        ),
        "tile" => (
            "id gid type class terrain probability x y width height",
            "properties image objectgroup animation",
        ),
        "template" => ("version tiledversion", "tileset object"),
        "tileoffset" => ("x y", ""),
        "grid" => ("orientation width height", ""),
        "image" => ("id format source trans width height", "data"),
        "animation" => ("", "frame"),
        "frame" => ("tileid duration", ""),
        "data" => ("encoding compression", "tile chunk"),
        "chunk" => ("x y width height", "tile"),
        "object" => (
            "id name type class x y width height rotation opacity gid visible template",
            "properties ellipse capsule point polygon polyline text",
        ),
        "polygon" | "polyline" => ("points", ""),
        "text" => {
            ("fontfamily pixelsize wrap color bold italic underline strikeout kerning halign valign", "")
        }
        "properties" => ("", "property"),
        "property" | "item" => ("name type propertytype value", "properties item"),
        _ => ("", ""),
    };
    ([attributes, ""], [children, ""])
}

pub(super) fn check(element: &Element) -> Result<()> {
    let (attributes, children) = allowed(element.name);
    let find = |name: &str, known: [&'static str; 2], at: &str| {
        let known = || known.into_iter().flat_map(str::split_ascii_whitespace);
        if known().any(|known| known == name) {
            return Ok(());
        }
        let error = Error::new(format!("`{name}` is not supported in a Tiled {}", element.name));
        let help = match crate::error::closest(name, known()) {
            Some(close) => format!("did you mean `{close}`?"),
            None => "remove it, or make it a custom property: Kineo reads what Tiled saves up to 1.12".into(),
        };
        Err(error.help(help).at(element.source.place_of(at)))
    };
    for attribute in &element.attributes {
        find(&attribute.name, attributes, attribute.at)?;
    }
    for child in element.children.iter().filter(|child| !EDITOR_ONLY.contains(&child.name)) {
        find(child.name, children, child.at)?;
        check(child)?;
    }
    Ok(())
}
