//! cocos2d's property lists, formats 0 to 3.

use super::{Atlas, Frame, lying, polygon_error};
use crate::importer::{Importer, Text};
use crate::{Error, Result};
use roxmltree::Node;
use std::path::Path;

pub(super) fn read(cx: &mut Importer, file: &Path) -> Result<Atlas> {
    let bytes = cx.bytes(file)?;
    if bytes.starts_with(b"bplist") {
        return Err(
            Error::new("binary property lists are not supported").help("convert it: `plutil -convert xml1`")
        );
    }
    let text = Text::new(file, bytes)?;
    let document = text.xml()?;
    let root =
        Dict { text: &text, node: document.root_element().first_element_child().unwrap_or(document.root()) };
    let frames = root.dict("frames").ok_or_else(|| {
        Error::new("this property list is not a sprite atlas: it has no `frames`")
            .help("add \"#as=bytes\" to ship its bytes as they are")
    })?;
    let metadata = root.dict("metadata");
    let setting = |key| metadata.as_ref()?.get(key);

    let mut atlas = Atlas::default();
    let name = setting("realTextureFileName").or(setting("textureFileName"));
    let page = atlas.add_page(cx, file, name.and_then(|name| name.text()));
    let page = page.map_err(|error| error.at(text.place_of_node(name.unwrap_or(root.node))))?;
    page.is_premultiplied = setting("premultiplyAlpha").is_some_and(|value| value.has_tag_name("true"));
    for (name, node) in frames.entries() {
        let entry = Dict { text: &text, node };
        let frame = entry.frame(name)?;
        let aliases =
            entry.get("aliases").into_iter().flat_map(|list| list.children()).filter(Node::is_element);
        atlas.frames.extend(
            aliases.map(|alias| Frame { name: alias.text().unwrap_or_default().to_owned(), ..frame.clone() }),
        );
        atlas.frames.push(frame);
    }
    atlas.sort_by_name();
    atlas.list_frames();
    Ok(atlas)
}

struct Dict<'a> {
    text: &'a Text,
    node: Node<'a, 'a>,
}

impl<'a> Dict<'a> {
    fn entries(&self) -> impl Iterator<Item = (&'a str, Node<'a, 'a>)> + use<'a> {
        let keys = self.node.children().filter(|node| node.has_tag_name("key"));
        keys.filter_map(|key| Some((key.text().unwrap_or_default(), key.next_sibling_element()?)))
    }

    fn get(&self, key: &str) -> Option<Node<'a, 'a>> {
        self.entries().find(|&(name, _)| name == key).map(|(_, value)| value)
    }

    fn dict(&self, key: &str) -> Option<Dict<'a>> {
        self.get(key).map(|node| Dict { text: self.text, node })
    }

    /// The numbers in a value such as `12` or `{{2,2},{48,40}}`.
    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[f32; N]>> {
        let Some(node) = self.get(key) else { return Ok(None) };
        let value = node.text().unwrap_or_default();
        let parts = value.split(',').map(|part| part.trim_matches(['{', '}', ' ', '\t', '\n']).parse().ok());
        let numbers = parts.collect::<Option<Vec<f32>>>().and_then(|numbers| numbers.try_into().ok());
        numbers.map(Some).ok_or_else(|| {
            let error =
                Error::new(format!("{value:?} is not a valid `{key}`")).help("export the atlas again");
            error.at(self.text.place_of_node(node))
        })
    }

    /// A pair that each format names in its own way: two names for it whole, two for its halves.
    fn pair(&self, [new, old, x, y]: [&str; 4]) -> Result<Option<[f32; 2]>> {
        let halves = self.numbers(x)?.zip(self.numbers(y)?).map(|([x], [y])| [x, y]);
        Ok(self.numbers(new)?.or(self.numbers(old)?).or(halves))
    }

    fn frame(&self, name: &str) -> Result<Frame> {
        let here = |error: Error| error.at(self.text.place_of_node(self.node));
        if self.get("triangles").is_some() {
            return Err(here(polygon_error(name)));
        }
        let mut rect = self.numbers("textureRect")?.or(self.numbers("frame")?);
        if let (Some([x]), Some([y]), Some([width]), Some([height])) =
            (self.numbers("x")?, self.numbers("y")?, self.numbers("width")?, self.numbers("height")?)
        {
            rect = Some([x, y, width, height]);
        }
        let no_rect = || {
            here(Error::new(format!("the frame {name:?} has no rectangle")).help("export the atlas again"))
        };
        let [x, y, width, height] = rect.ok_or_else(no_rect)?;
        let size = self.pair(["spriteSourceSize", "sourceSize", "originalWidth", "originalHeight"])?;
        let size = size.unwrap_or([width, height]).map(f32::abs);
        // From the untrimmed frame's centre to the trimmed one's, with y up.
        let [right, up] = self.pair(["spriteOffset", "offset", "offsetX", "offsetY"])?.unwrap_or_default();
        let offset = [(size[0] - width) / 2.0 + right, (size[1] - height) / 2.0 - up];
        let is_rotated = self
            .get("textureRotated")
            .or(self.get("rotated"))
            .is_some_and(|value| value.has_tag_name("true"));
        Ok(Frame {
            name: name.to_owned(),
            rect: lying(x as u32, y as u32, [width as u32, height as u32], is_rotated),
            is_rotated,
            size: size.map(|side| side as u32),
            offset: offset.map(|edge| edge.floor() as i32),
            pivot: self.numbers("anchor")?.map(|[x, y]| [x, 1.0 - y]),
            ..Frame::default()
        })
    }
}
