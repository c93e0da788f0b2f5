//! Starling's and Sparrow's XML, which Adobe Animate also writes.

use super::{Atlas, Frame};
use crate::Result;
use crate::importer::{Importer, Rect};
use std::collections::HashMap;
use std::path::Path;

pub(super) fn read(cx: &mut Importer, file: &Path) -> Result<Atlas> {
    let text = cx.text(file)?;
    let document = text.xml()?;
    let root = document.root_element();
    let mut atlas = Atlas::default();
    atlas
        .add_page(cx, file, root.attribute("imagePath"))
        .map_err(|error| error.at(text.place_of_node(root)))?;
    // Animate gives a pivot only where it changes in a numbered series.
    let mut pivots = HashMap::new();
    for node in root.children().filter(|node| node.has_tag_name("SubTexture")) {
        let optional = |name| text.attribute::<f32>(node, name);
        let pixels = |name| text.required::<f32>(node, name).map(|value| value.round() as u32);
        let name: String = text.required(node, "name")?;
        let rect = Rect::new(pixels("x")?, pixels("y")?, pixels("width")?, pixels("height")?);
        let is_rotated = matches!(node.attribute("rotated"), Some("true" | "True" | "TRUE" | "1"));
        let mut size = if is_rotated { [rect.height, rect.width] } else { [rect.width, rect.height] };
        let mut offset = [0, 0];
        if let (Some(width @ 1.0..), Some(height @ 1.0..)) =
            (optional("frameWidth")?, optional("frameHeight")?)
        {
            size = [width, height].map(|side| side.round() as u32);
            offset =
                [optional("frameX")?, optional("frameY")?].map(|edge| -edge.unwrap_or(0.0).round() as i32);
        }
        let series = name.trim_end_matches(|c: char| c.is_ascii_digit());
        if let (Some(x), Some(y)) = (optional("pivotX")?, optional("pivotY")?) {
            pivots.insert(series.to_owned(), [x, y]);
        }
        let pivot = pivots.get(series).map(|[x, y]| [x / size[0].max(1) as f32, y / size[1].max(1) as f32]);
        atlas.frames.push(Frame { name, rect, is_rotated, size, offset, pivot, ..Frame::default() });
    }
    atlas.sort_by_name();
    atlas.list_frames();
    Ok(atlas)
}
