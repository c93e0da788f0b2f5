//! Reads and writes TMX.

use super::element::{Element, Source, Spacing, Value};
use roxmltree::Node;
use std::ops::Range;
use std::sync::Arc;

/// What Tiled leaves out of XML, though its JSON must have it.
const DEFAULTS: [(&str, &str); 6] =
    [("opacity", "1"), ("visible", "1"), ("locked", "0"), ("rotation", "0"), ("width", "0"), ("height", "0")];

/// The element for `node`, which was parsed from the same text as `file`.
pub(super) fn read(file: &Arc<str>, node: Node) -> Element {
    let range = node.range();
    let text = &file[range.clone()];
    let tag = text[1..].split([' ', '\t', '\r', '\n', '/', '>']).next().unwrap_or_default();
    let mut element = Element { source: Source::new(file, range.clone()), ..Element::new(tag) };
    let is_inherited = |space: &&roxmltree::Namespace| {
        node.parent_element().is_some_and(|parent| parent.namespaces().any(|outer| outer == *space))
    };
    for space in node.namespaces().filter(|space| !is_inherited(space)) {
        let name = space.name().map_or("xmlns".into(), |prefix| format!("xmlns:{prefix}"));
        element.fields.push((name.into(), Value::Text(space.uri().into())));
    }
    for attribute in node.attributes() {
        element.fields.push((file[attribute.range_qname()].into(), Value::Text(attribute.value().into())));
    }
    // No attribute's value can hold a `<`, and no `>` comes between the last one and the tag's end.
    let after_fields = node.attributes().next_back().map_or(range.start, |last| last.range().end);
    let inner_start = file[after_fields..range.end].find('>').map_or(range.end, |at| after_fields + at + 1);
    let inner_end = file[inner_start..range.end].rfind('<').map_or(inner_start, |at| inner_start + at);
    read_inner(file, node, inner_start..inner_end, &mut element);
    element
}

fn read_inner(file: &Arc<str>, node: Node, inner: Range<usize>, element: &mut Element) {
    // The cells themselves are in the layer's `Cells`.
    let holds_cells = matches!(element.tag(), "data" | "chunk");
    let holds_words = matches!(element.tag(), "property" | "text") && node.first_element_child().is_none();
    if holds_words {
        let words: String = node.children().filter(Node::is_text).filter_map(|text| text.text()).collect();
        element.content = (!words.is_empty()).then(|| Value::Text(words.into()));
    }
    let carried = |range| Arc::new(Element { source: Source::new(file, range), ..Element::new("") });
    let mut end = inner.start;
    let mut between = None;
    let is_kept = |child: &Node| !(child.is_text() || holds_cells && child.has_tag_name("tile"));
    for child in node.children().filter(is_kept).map(Some).chain([None]) {
        let range = child.map_or(inner.end..inner.end, |child| child.range());
        let gap = &file[end..range.start];
        if !gap.trim().is_empty() && !holds_cells && !holds_words {
            let start = range.start - gap.trim_start().len();
            element.children.push(carried(start..start + gap.trim().len()));
        }
        let space = &gap[gap.trim_end().len()..];
        match child {
            Some(child) if child.is_element() => element.children.push(read(file, child).into()),
            Some(_) => element.children.push(carried(range.clone())),
            None => {
                element.spacing = between.take().map(|between| {
                    Arc::new(Spacing {
                        open: String::new(),
                        between,
                        colon: String::new(),
                        close: space.into(),
                    })
                });
            }
        }
        between.get_or_insert_with(|| space.to_owned());
        end = range.end;
    }
}

/// Appends `element`. `indent` is the line break and the spaces that came before it.
pub(super) fn write(out: &mut String, element: &Element, indent: &str) {
    if let Some(text) = element.source.text() {
        return out.push_str(text);
    }
    out.extend(["<", element.tag()]);
    // An object that has a template must say even a default, to override the template.
    let may_omit = matches!(element.tag(), "object" | "layer" | "objectgroup" | "imagelayer" | "group")
        && element.text("template").is_none();
    for (name, value) in &element.fields {
        let text = match value {
            Value::Text(text) | Value::Raw(text) => text,
            Value::Flag(true) => "1",
            Value::Flag(false) => "0",
            Value::Nested(_) => continue,
        };
        if may_omit && !matches!(value, Value::Text(_)) && DEFAULTS.contains(&(name, text)) {
            continue;
        }
        out.extend([" ", name, "=\""]);
        escape(out, text, true);
        out.push('"');
    }
    if element.children.is_empty() && element.content.is_none() {
        return out.push_str("/>");
    }
    out.push('>');
    let deeper = format!("{indent} ");
    let (between, close) =
        element.spacing.as_ref().map_or((&*deeper, indent), |own| (&own.between, &own.close));
    // Round words, white space would become part of them.
    let has_words = matches!(element.content, Some(Value::Text(_)));
    for child in &element.children {
        out.push_str(if has_words { "" } else { between });
        write(out, child, between);
    }
    match &element.content {
        Some(Value::Text(text)) => escape(out, text, false),
        Some(Value::Raw(text)) => out.push_str(text),
        _ => out.push_str(close),
    }
    out.extend(["</", element.tag(), ">"]);
}

fn escape(out: &mut String, text: &str, is_attribute: bool) {
    for character in text.chars() {
        match character {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '\r' => out.push_str("&#13;"),
            '"' if is_attribute => out.push_str("&quot;"),
            '\n' if is_attribute => out.push_str("&#10;"),
            '\t' if is_attribute => out.push_str("&#9;"),
            _ => out.push(character),
        }
    }
}
