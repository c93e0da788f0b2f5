//! Text files, XML and JSON, with positions for errors.

use crate::{Error, Place, Result, limits};
use roxmltree::{Document, Node, ParsingOptions};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// A UTF-8 file without its byte order mark. Working out a place costs a pass over the text, so do
/// it only on the way out with an error.
#[derive(Clone, Debug)]
pub struct Text {
    /// Where it came from.
    pub file: PathBuf,
    /// What it says.
    pub content: String,
}

impl Text {
    /// Decodes the `bytes` of `file`.
    pub fn new(file: &Path, bytes: Vec<u8>) -> Result<Text> {
        let text = |content| Text { file: file.to_owned(), content };
        let mut content = String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let place = text(String::from_utf8_lossy(valid).into_owned()).place(valid.len());
            Error::new("the file is not UTF-8 text").help("save it with the UTF-8 encoding").at(place)
        })?;
        if content.starts_with('\u{feff}') {
            content.remove(0);
        }
        Ok(text(content))
    }

    /// The line and column of the byte at `offset`.
    pub fn place(&self, offset: usize) -> Place {
        let before = &self.content[..self.content.floor_char_boundary(offset)];
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Place { file: self.file.clone(), position: Some((line as u32, column as u32)) }
    }

    /// Where `part` lies, if it is borrowed from [`content`](Text::content), as a
    /// `&serde_json::value::RawValue` is; else where it first occurs; else the whole file.
    pub fn place_of(&self, part: &str) -> Place {
        let offset = part.as_ptr().addr().wrapping_sub(self.content.as_ptr().addr());
        let offset = if offset < self.content.len() { Some(offset) } else { self.content.find(part) };
        offset.map_or_else(|| Place::file(&self.file), |offset| self.place(offset))
    }

    /// Where an XML element starts.
    pub fn place_of_node(&self, node: Node) -> Place {
        self.place(node.range().start)
    }

    /// Parses the whole file as JSON.
    pub fn json<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        self.json_part(&self.content)
    }

    /// Parses `part`, which is borrowed from [`content`](Text::content), as JSON.
    pub fn json_part<'a, T: Deserialize<'a>>(&self, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| {
            let message = error.to_string();
            let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
            let line: usize =
                part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let offset = part.floor_char_boundary(line + error.column().saturating_sub(1));
            let help = if error.is_eof() { "the file is cut off: save it again" } else { MEND };
            Error::new(format!("invalid JSON: {message}")).help(help).at(self.place_of(&part[offset..]))
        })
    }

    /// Parses the file as XML, nested no deeper than [`limits::NESTING`].
    pub fn xml(&self) -> Result<Document<'_>> {
        self.check_xml_limits()?;
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        Document::parse_with_options(&self.content, options).map_err(|error| {
            use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
            let position = error.pos();
            let message = error.to_string().replace(&format!(" at {position}"), "");
            let invalid = Error::new(format!("invalid XML: {message}"));
            if matches!(error, UnclosedRootNode | UnexpectedEndOfStream) {
                invalid.help("the file is cut off: save it again").at(self.place(self.content.len()))
            } else {
                let position = Some((position.row, position.col));
                invalid.help(MEND).at(Place { file: self.file.clone(), position })
            }
        })
    }

    /// The value of an XML attribute, if `node` has it.
    pub fn attribute<T: FromStr>(&self, node: Node, name: &str) -> Result<Option<T>> {
        let Some(attribute) = node.attribute_node(name) else { return Ok(None) };
        let value = attribute.value();
        value.parse().or_else(|_| value.trim().parse()).map(Some).map_err(|_| {
            Error::new(format!("{value:?} is not a valid `{name}`"))
                .help(MEND)
                .at(self.place(attribute.range().start))
        })
    }

    /// The value of an XML attribute that `node` must have.
    pub fn required<T: FromStr>(&self, node: Node, name: &str) -> Result<T> {
        self.attribute(node, name)?.ok_or_else(|| {
            Error::new(format!("<{}> has no `{name}`", node.tag_name().name()))
                .help(MEND)
                .at(self.place_of_node(node))
        })
    }

    /// The parser recurses once per level and expands entities without bound, so this runs first.
    fn check_xml_limits(&self) -> Result<()> {
        let mut rest = self.content.as_str();
        let mut depth = 0_usize;
        while let Some(start) = rest.find('<') {
            let tag = &rest[start..];
            let after = |end: &str| tag.find(end).map_or("", |at| &tag[at + end.len()..]);
            if tag.starts_with("<!ENTITY") {
                let error = Error::new("XML entity declarations are not supported");
                return Err(error.help("write the text out in full").at(self.place_of(tag)));
            }
            rest = match tag.as_bytes() {
                [_, b'!', b'-', b'-', ..] => tag[4..].split_once("-->").map_or("", |(_, rest)| rest),
                [_, b'!', b'[', ..] => after("]]>"),
                [_, b'!', ..] => &tag[2..],
                [_, b'?', ..] => after("?>"),
                [_, b'/', ..] => {
                    depth = depth.saturating_sub(1);
                    &tag[2..]
                }
                bytes => {
                    let mut quote = None;
                    let end = bytes.iter().position(|&byte| {
                        match quote {
                            None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
                            Some(open) if open == byte => quote = None,
                            _ => {}
                        }
                        quote.is_none() && byte == b'>'
                    });
                    let Some(end) = end else { break };
                    depth += usize::from(bytes[end - 1] != b'/');
                    &tag[end..]
                }
            };
            if depth > limits::NESTING {
                let error = Error::new(format!("elements nest deeper than the limit of {}", limits::NESTING));
                return Err(error.help("flatten them").at(self.place_of(tag)));
            }
        }
        Ok(())
    }
}

/// The characters of `text` that are not ASCII, with those that Rust, JSON or TOML escape as `\u…`.
pub(crate) fn characters_beyond_ascii(text: &str) -> impl Iterator<Item = char> {
    let escaped = text.split("\\u").skip(1).filter_map(|rest| {
        let number = |digits| u32::from_str_radix(digits, 16).ok();
        match rest.strip_prefix('{') {
            Some(rest) => char::from_u32(number(rest.split_once('}')?.0)?),
            None => char::from_u32(number(rest.get(..4)?)?),
        }
    });
    let plain = if text.is_ascii() { "" } else { text };
    plain.chars().chain(escaped).filter(|character| !character.is_ascii())
}

const MEND: &str = "mend it here, or save the file again from the tool that made it";
