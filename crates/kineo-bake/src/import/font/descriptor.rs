//! BMFont's text, XML and binary descriptors.

use crate::import::binary::Cursor;
use crate::importer::{Rect, Text};
use crate::{Error, Place, Result};
use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

#[derive(Default)]
pub(super) struct Descriptor {
    /// Negative where the font was fitted by character height.
    pub size: i32,
    pub line_height: i32,
    pub base: i32,
    pub pages: BTreeMap<u32, String>,
    pub characters: Vec<Character>,
    /// The first character, the second, and the amount.
    pub kerning: Vec<(u32, u32, i16)>,
    pub distance_field: Option<DistanceField>,
    /// The file, unless it is binary.
    text: Option<Text>,
}

pub(super) struct Character {
    /// -1 for the glyph that stands for missing ones.
    pub id: i64,
    pub rect: Rect,
    pub offset: [i32; 2],
    pub advance: i32,
    pub page: u32,
    /// A bit each for blue, green, red and alpha.
    pub channels: u8,
    /// Where its line or element starts.
    pub at: usize,
}

#[derive(Clone, Copy)]
pub(super) struct DistanceField {
    pub has_three_channels: bool,
    /// The texels between a value of 0 and one of 255.
    pub range: f32,
}

/// A line of a text descriptor, or an element of an XML one.
struct Record<'a> {
    text: &'a Text,
    at: usize,
    tag: &'a str,
    fields: Vec<(&'a str, &'a str)>,
}

impl Descriptor {
    pub fn parse(file: &Path, bytes: Vec<u8>) -> Result<Descriptor> {
        if bytes.starts_with(b"BMF") {
            return binary(Cursor::new(&bytes));
        }
        let text = Text::new(file, bytes)?;
        let mut font = if text.content.trim_start().starts_with('<') {
            let document = text.xml()?;
            from_records(document.descendants().filter(|node| node.is_element()).map(|node| Record {
                text: &text,
                at: node.range().start,
                tag: node.tag_name().name(),
                fields: node.attributes().map(|field| (field.name(), field.value())).collect(),
            }))?
        } else {
            from_records(text.content.lines().map(|line| Record::from_line(&text, line)))?
        };
        font.text = Some(text);
        Ok(font)
    }

    /// Puts `error` at a place in the file, where the file has lines.
    pub fn locate(&self, error: Error, place: impl FnOnce(&Text) -> Place) -> Error {
        match &self.text {
            Some(text) => error.at(place(text)),
            None => error,
        }
    }
}

fn from_records<'a>(records: impl Iterator<Item = Record<'a>>) -> Result<Descriptor> {
    let mut font = Descriptor::default();
    let mut has_common = false;
    let mut promised = [0; 2];
    let mut spare = 0;
    let mut is_xml = false;
    for record in records {
        // Some exporters count one too many.
        spare = usize::from(record.text.content.ends_with('\n'));
        is_xml |= record.tag == "font";
        match record.tag {
            "info" => font.size = record.optional::<f32>("size")?.unwrap_or_default().round() as i32,
            "common" => {
                (font.line_height, font.base, has_common) =
                    (record.pixels("lineHeight")?, record.pixels("base")?, true)
            }
            "page" => drop(font.pages.insert(record.get("id")?, record.get("file")?)),
            "chars" => promised[0] = record.optional("count")?.unwrap_or(0),
            "kernings" => promised[1] = record.optional("count")?.unwrap_or(0),
            "char" => font.characters.push(Character {
                id: record.get("id")?,
                rect: Rect::new(
                    record.get("x")?,
                    record.get("y")?,
                    record.get("width")?,
                    record.get("height")?,
                ),
                offset: [record.pixels("xoffset")?, record.pixels("yoffset")?],
                advance: record.pixels("xadvance")?,
                page: record.optional("page")?.unwrap_or(0),
                channels: record.optional("chnl")?.unwrap_or(0),
                at: record.at,
            }),
            "kerning" => font.kerning.push((
                record.get("first")?,
                record.get("second")?,
                record.pixels("amount")? as i16,
            )),
            "distanceField" => {
                let has_three_channels = matches!(&*record.get::<String>("fieldType")?, "msdf" | "mtsdf");
                font.distance_field =
                    Some(DistanceField { has_three_channels, range: record.get("distanceRange")? });
            }
            _ => {}
        }
    }
    if !has_common {
        return Err(Error::new("this is not a BMFont descriptor: it has no `common` line or element")
            .help("export the font in BMFont's text, XML or binary format"));
    }
    // Only the counts show that a text file was cut between lines.
    if !is_xml && (font.characters.len() + spare < promised[0] || font.kerning.len() + spare < promised[1]) {
        return Err(Error::new(
            "the file is cut off: it lists fewer characters or kerning pairs than it counts",
        )
        .help("export it again, or correct `count`"));
    }
    Ok(font)
}

impl<'a> Record<'a> {
    fn from_line(text: &'a Text, line: &'a str) -> Record<'a> {
        let word = |text: &'a str| text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (tag, mut rest) = word(line.trim_start());
        let mut fields = Vec::new();
        while let Some((key, after)) = rest.split_once('=') {
            let value;
            (value, rest) = match after.strip_prefix('"') {
                // A value may itself be a quotation mark, as in `letter="""`.
                Some(quoted) => {
                    quoted.split_once("\" ").unwrap_or((quoted.trim_end().trim_end_matches('"'), ""))
                }
                None => word(after),
            };
            fields.push((key.trim(), value));
        }
        Record { text, at: line.as_ptr().addr() - text.content.as_ptr().addr(), tag, fields }
    }

    fn optional<T: FromStr>(&self, key: &str) -> Result<Option<T>> {
        let Some((_, value)) = self.fields.iter().find(|(name, _)| *name == key) else { return Ok(None) };
        value.parse().map(Some).map_err(|_| self.error(format!("{value:?} is not a valid `{key}`")))
    }

    fn get<T: FromStr>(&self, key: &str) -> Result<T> {
        self.optional(key)?.ok_or_else(|| self.error(format!("this `{}` has no `{key}`", self.tag)))
    }

    /// Some exporters write fractions of a pixel.
    fn pixels(&self, key: &str) -> Result<i32> {
        self.get::<f32>(key).map(|value| i32::from(value.round() as i16))
    }

    fn error(&self, message: String) -> Error {
        Error::new(message).help("export the font again").at(self.text.place(self.at))
    }
}

fn binary(mut file: Cursor) -> Result<Descriptor> {
    file.expect(b"BMF\x03", "only version 3 of the binary format is supported")?;
    let mut font = Descriptor::default();
    while !file.rest.is_empty() {
        let (kind, length) = (file.u8()?, file.u32()?);
        let mut block = file.section(length as usize)?;
        match kind {
            1 => font.size = block.i16()?.into(),
            2 => (font.line_height, font.base) = (block.u16()?.into(), block.u16()?.into()),
            3 => {
                let names = block.rest.split(|&byte| byte == 0).filter(|name| !name.is_empty());
                font.pages =
                    (0..).zip(names.map(|name| String::from_utf8_lossy(name).into_owned())).collect();
            }
            4 => {
                while !block.rest.is_empty() {
                    font.characters.push(Character {
                        id: block.i32()?.into(),
                        rect: Rect::new(
                            block.u16()?.into(),
                            block.u16()?.into(),
                            block.u16()?.into(),
                            block.u16()?.into(),
                        ),
                        offset: [block.i16()?.into(), block.i16()?.into()],
                        advance: block.i16()?.into(),
                        page: block.u8()?.into(),
                        channels: block.u8()?,
                        at: 0,
                    });
                }
            }
            5 => {
                while !block.rest.is_empty() {
                    font.kerning.push((block.u32()?, block.u32()?, block.i16()?));
                }
            }
            _ => return Err(block.damaged("a block is of an unknown kind")),
        }
    }
    Ok(font)
}
