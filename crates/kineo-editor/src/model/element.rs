//! One node of a map's tree.

use super::Cells;
use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// Names an element for as long as the editor runs, through edits and undo. It is never saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub(crate) u32);

impl Key {
    pub(super) fn fresh() -> Key {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Key(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// An XML element or a JSON object: the map, a layer, an object, a property or anything else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    pub(super) key: Key,
    /// Its name in TMX. Empty for what is only carried along, such as a comment.
    pub(super) tag: Arc<str>,
    pub(super) fields: Vec<(Arc<str>, Value)>,
    pub(super) children: Vec<Arc<Element>>,
    /// In XML, what lies between its tags.
    pub(super) content: Option<Value>,
    pub(super) cells: Option<Cells>,
    pub(super) source: Source,
    pub(super) spacing: Option<Arc<Spacing>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Value {
    /// Escaped when it is written.
    Text(Arc<str>),
    /// Written as it is: a number, or any JSON.
    Raw(Arc<str>),
    /// `1` or `0` in XML.
    Flag(bool),
    /// In JSON, the place of the children that go under this name.
    Nested(Option<Arc<Spacing>>),
}

/// The white space that an element or a list was saved with. In JSON, `between` has the comma.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Spacing {
    pub open: String,
    pub between: String,
    pub colon: String,
    pub close: String,
}

/// The text of an element that has not been edited. It plays no part in comparisons.
#[derive(Clone, Default)]
pub(super) struct Source(Option<(Arc<str>, Range<usize>)>);

impl Source {
    pub fn new(file: &Arc<str>, range: Range<usize>) -> Source {
        Source(Some((file.clone(), range)))
    }

    pub fn text(&self) -> Option<&str> {
        self.0.as_ref().map(|(file, range)| &file[range.clone()])
    }
}

impl PartialEq for Source {
    fn eq(&self, _other: &Source) -> bool {
        true
    }
}

impl Eq for Source {}

impl std::fmt::Debug for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(if self.0.is_some() { "as read" } else { "edited" })
    }
}

/// The one way to change an element, since its text is then out of date.
pub(super) fn edit(element: &mut Arc<Element>) -> &mut Element {
    let element = Arc::make_mut(element);
    element.source = Source::default();
    element
}

impl Element {
    pub(super) fn new(tag: &str) -> Element {
        let (fields, children, content, cells, source, spacing) = Default::default();
        Element { key: Key::fresh(), tag: tag.into(), fields, children, content, cells, source, spacing }
    }

    /// What names it.
    pub fn key(&self) -> Key {
        self.key
    }

    /// Its name in TMX, such as `"object"`.
    pub fn tag(&self) -> &str {
        &self.tag
    }

    /// The cells of a tile layer.
    pub fn cells(&self) -> Option<&Cells> {
        self.cells.as_ref()
    }

    /// Its children with this tag, in the file's order.
    pub fn all<'a>(&'a self, tag: &'a str) -> impl DoubleEndedIterator<Item = &'a Element> {
        self.children.iter().map(|child| &**child).filter(move |child| child.tag() == tag)
    }

    /// Its first child with this tag.
    pub fn child(&self, tag: &str) -> Option<&Element> {
        self.children.iter().map(|child| &**child).find(|child| child.tag() == tag)
    }

    /// The first child with this tag, which is added at `place` if there is none.
    pub(super) fn child_or_insert(&mut self, tag: &str, place: usize) -> &mut Element {
        let found = self.children.iter().position(|child| child.tag() == tag).unwrap_or_else(|| {
            self.children.insert(place, Element::new(tag).into());
            place
        });
        edit(&mut self.children[found])
    }

    pub(super) fn field(&self, name: &str) -> Option<&Value> {
        self.fields.iter().rev().find(|(own, _)| &**own == name).map(|(_, value)| value)
    }

    /// A field as text. As in Tiled, an empty one counts as missing.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.field(name)? {
            Value::Text(text) => Some(&**text).filter(|text| !text.is_empty()),
            Value::Raw(text) => Some(&**text).filter(|&text| text != "null"),
            Value::Flag(flag) => Some(if *flag { "true" } else { "false" }),
            Value::Nested(_) => None,
        }
    }

    /// A field as a number.
    pub fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.text(name)?.trim().parse().ok()
    }

    /// A field as true or false.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.text(name).map(|text| matches!(text.trim(), "1" | "true"))
    }

    /// Its `name`, or nothing.
    pub fn name(&self) -> &str {
        self.text("name").unwrap_or_default()
    }

    pub(super) fn set(&mut self, name: &str, value: Value) -> &mut Self {
        match self.fields.iter_mut().rev().find(|(own, _)| &**own == name) {
            Some((_, own)) => *own = value,
            None => self.fields.push((name.into(), value)),
        }
        self
    }

    /// Sets a field to text. Control characters that XML cannot hold are left out.
    pub fn set_text(&mut self, name: &str, text: &str) -> &mut Self {
        self.set(name, Value::Text(writable(text)))
    }

    /// Sets a field to a number. One that is not finite leaves it as it was, and so does the same number.
    pub fn set_number(&mut self, name: &str, number: impl Display) -> &mut Self {
        let text = number.to_string();
        match text.parse::<f64>() {
            Ok(new) if new.is_finite() && self.number(name) != Some(new) => {
                self.set(name, Value::Raw(if new == 0.0 { "0".into() } else { text.into() }))
            }
            _ => self,
        }
    }

    /// Sets a field to true or false.
    pub fn set_flag(&mut self, name: &str, flag: bool) -> &mut Self {
        if self.flag(name) == Some(flag) { self } else { self.set(name, Value::Flag(flag)) }
    }

    /// Takes a field away.
    pub fn unset(&mut self, name: &str) -> &mut Self {
        self.fields.retain(|(own, _)| &**own != name);
        self
    }
}

pub(super) fn writable(text: &str) -> Arc<str> {
    let is_legal = |c: &char| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
    text.chars().filter(is_legal).collect::<String>().into()
}
