//! A Tiled file as a tree in the shape of TMX, whether it was saved as XML or as JSON.

use super::{json, schema};
use crate::import::map::color;
use crate::importer::{Importer, Text};
use crate::{Error, Place, Result};
use std::borrow::Cow;
use std::path::Path;
use std::str::FromStr;

pub(super) const MEND: &str = "mend it here, or save the file again in Tiled";

pub(super) struct Element<'a> {
    pub name: &'a str,
    pub attributes: Vec<Attribute<'a>>,
    pub children: Vec<Element<'a>>,
    pub content: Cow<'a, str>,
    pub source: &'a Text,
    /// The part of the source that starts where the element does.
    pub at: &'a str,
}

pub(super) struct Attribute<'a> {
    pub name: Cow<'a, str>,
    pub value: Cow<'a, str>,
    pub at: &'a str,
}

/// Gives `read` the tree of `file`, which must be a `kind`: a map, a tileset or a template.
pub(super) fn read_file<T>(
    cx: &mut Importer,
    file: &Path,
    kind: &'static str,
    read: impl FnOnce(&mut Importer, &Element) -> Result<T>,
) -> Result<T> {
    let text = cx.text(file)?;
    read_text(&text, kind, |root| {
        check(cx, root)?;
        read(cx, root)
    })
}

/// Refuses what Kineo does not know. An editor keeps it, and so gets only a warning.
pub(super) fn check(cx: &mut Importer, root: &Element) -> Result<()> {
    match schema::check(root) {
        Err(unknown) if cx.is_editing => {
            root.warn(cx, format!("{}, so a game will not build with it", unknown.message()), MEND);
            Ok(())
        }
        checked => checked,
    }
}

/// Gives `read` the tree of `text`, which must be a `kind`.
pub(super) fn read_text<T>(
    text: &Text,
    kind: &'static str,
    read: impl FnOnce(&Element) -> Result<T>,
) -> Result<T> {
    let document;
    let root = if text.content.trim_start().starts_with('{') {
        json::root(text, kind)?
    } else {
        document = text.xml()?;
        Element::from_xml(text, document.root_element())
    };
    if root.name != kind {
        return Err(root
            .error(format!("this is a Tiled {}, where a {kind} is needed", root.name))
            .help("refer to another file"));
    }
    read(&root)
}

impl<'a> Element<'a> {
    pub fn new(name: &'a str, source: &'a Text, at: &'a str) -> Element<'a> {
        Element { name, attributes: Vec::new(), children: Vec::new(), content: Cow::Borrowed(""), source, at }
    }

    fn from_xml(source: &'a Text, node: roxmltree::Node<'a, 'a>) -> Element<'a> {
        let mut element = Element::new(node.tag_name().name(), source, &source.content[node.range()]);
        // An attribute in a namespace, such as `xsi:schemaLocation`, is not Tiled's.
        for attribute in node.attributes().filter(|attribute| attribute.namespace().is_none()) {
            element.attributes.push(Attribute {
                name: attribute.name().into(),
                value: attribute.value().into(),
                at: &source.content[attribute.range().start..],
            });
        }
        for child in node.children() {
            match child.text().filter(|_| child.is_text()) {
                // The space between elements.
                Some(_) if !element.children.is_empty() => {}
                Some(text) if element.content.is_empty() => element.content = text.into(),
                Some(text) => element.content.to_mut().push_str(text),
                None if child.is_element() => element.children.push(Element::from_xml(source, child)),
                None => {}
            }
        }
        element
    }

    pub fn file(&self) -> &'a Path {
        &self.source.file
    }

    pub fn place(&self) -> Place {
        self.source.place_of(self.at)
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::new(message).help(MEND).at(self.place())
    }

    /// Puts an error that has no place, or lies in another file, at this element.
    pub fn blame<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.at(self.place()))
    }

    pub fn warn(&self, cx: &mut Importer, message: String, help: &str) {
        cx.warn(self.file(), Error::new(message).help(help), &|| self.place());
    }

    pub fn child(&self, name: &str) -> Option<&Element<'a>> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Element<'a>> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute<'a>> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    /// Tiled treats an empty attribute as a missing one.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.attribute(name).map(|attribute| &*attribute.value).filter(|value| !value.is_empty())
    }

    pub fn string(&self, name: &str) -> String {
        self.text(name).unwrap_or_default().to_owned()
    }

    /// Tiled 1.9 alone saves the class of a tile or an object as `class`.
    pub fn class(&self) -> Option<&str> {
        self.text("class").or(self.text("type"))
    }

    /// The attribute `name` as `convert` reads it, which is an error if that gives nothing.
    pub fn convert<T>(&self, name: &str, convert: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        let Some(text) = self.text(name) else { return Ok(None) };
        convert(text.trim()).map(Some).ok_or_else(|| self.invalid(name))
    }

    pub fn invalid(&self, name: &str) -> Error {
        let (value, at) =
            self.attribute(name).map_or(("", self.at), |attribute| (&attribute.value, attribute.at));
        let value = &value[..value.floor_char_boundary(60)];
        Error::new(format!("{value:?} is not a valid `{name}`")).help(MEND).at(self.source.place_of(at))
    }

    pub fn get<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.convert(name, |text| text.parse().ok())
    }

    pub fn require<T: FromStr>(&self, name: &str) -> Result<T> {
        self.get(name)?.ok_or_else(|| self.error(format!("this {} has no `{name}`", self.name)))
    }

    pub fn number(&self, name: &str, default: f32) -> Result<f32> {
        Ok(self.convert(name, finite)?.unwrap_or(default))
    }

    pub fn pair(&self, [x, y]: [&str; 2], default: [f32; 2]) -> Result<[f32; 2]> {
        Ok([self.number(x, default[0])?, self.number(y, default[1])?])
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool> {
        Ok(self.convert(name, boolean)?.unwrap_or(default))
    }

    /// The value that goes with the word in the attribute `name`.
    pub fn choice<T: Copy>(&self, name: &str, options: &[(&str, T)]) -> Result<Option<T>> {
        let find = |text: &str| options.iter().find(|(word, _)| *word == text).map(|&(_, value)| value);
        self.convert(name, find).map_err(|error| {
            error.suggest(self.text(name).unwrap_or_default(), options.iter().map(|(word, _)| *word))
        })
    }

    /// Tiled shows a map as if a colour that it cannot read were not there.
    pub fn color(&self, cx: &mut Importer, name: &str) -> Option<[u8; 4]> {
        let text = self.text(name)?;
        color(text).or_else(|| {
            self.warn(
                cx,
                format!("a `{name}` that is not a colour is left out, as in Tiled"),
                "write it as \"#RRGGBB\" or \"#AARRGGBB\"",
            );
            None
        })
    }
}

pub(super) fn finite(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.is_finite())
}

pub(super) fn boolean(text: &str) -> Option<bool> {
    match text {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}
