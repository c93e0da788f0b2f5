//! The game's own kinds of object, from the nearest `kinds.toml`.

use crate::model::{Property, PropertyKind, Shape};
use kineo_bake::importer::Text;
use kineo_bake::{Asset, Error, Result, Workbench};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const FILE_NAME: &str = "kinds.toml";
/// The table that describes the properties of the map itself, and not a kind.
pub const OF_MAP: &str = "map";

/// Something that the user can place.
#[derive(Clone, Debug, Default)]
pub struct Kind {
    /// The class of its objects.
    pub class: String,
    /// The table of `kinds.toml` that it is one of, or nothing.
    pub group: String,
    /// What it is for.
    pub about: String,
    /// The geometry of its objects, with no points yet.
    pub shape: Shape,
    /// Their size, unless one is dragged out.
    pub size: Option<[f32; 2]>,
    /// The colour of their outlines.
    pub color: Option<[u8; 4]>,
    /// An image or a sheet that stands for them.
    pub icon: Option<Asset>,
    /// The name of the layer that they go on.
    pub layer: Option<String>,
    /// What they start with, each with the values to choose from, if it has any.
    pub properties: Vec<(Property, Vec<String>)>,
}

/// The kinds that a game declares.
#[derive(Default)]
pub struct Palette {
    /// By group, then by class.
    pub kinds: Vec<Kind>,
    /// What was wrong in the files, and left out.
    pub problems: Vec<String>,
    /// The files that were read, or looked for.
    pub files: Vec<PathBuf>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    #[serde(default)]
    about: String,
    #[serde(default)]
    shape: ShapeName,
    size: Option<[f32; 2]>,
    color: Option<String>,
    image: Option<String>,
    layer: Option<String>,
    each_of: Option<String>,
    #[serde(default)]
    properties: BTreeMap<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ShapeName {
    #[default]
    Point,
    Rectangle,
    Ellipse,
    Polygon,
    Path,
}

/// A property that is given as more than its default.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Described {
    #[serde(rename = "type")]
    kind: Option<String>,
    default: Option<Value>,
    #[serde(default)]
    one_of: Vec<String>,
    keys_of: Option<String>,
}

/// Reads `#rrggbb` or `#aarrggbb`, as Tiled writes them.
pub fn parse_color(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().trim_start_matches('#');
    let value = u32::from_str_radix(digits, 16).ok().filter(|_| matches!(digits.len(), 6 | 8))?;
    let [alpha, red, green, blue] = value.to_be_bytes();
    Some([red, green, blue, if digits.len() == 6 { 255 } else { alpha }])
}

/// Writes `#aarrggbb`.
pub fn color_text([red, green, blue, alpha]: [u8; 4]) -> String {
    format!("#{alpha:02x}{red:02x}{green:02x}{blue:02x}")
}

impl Palette {
    /// The palette in the folder of `map` or above it, within the game. Its icons go in `workbench`.
    pub fn find(map: &Path, workbench: &mut Workbench) -> Palette {
        let mut palette = Palette::default();
        for folder in map.ancestors().skip(1) {
            let file = folder.join(FILE_NAME);
            palette.files.push(file.clone());
            if file.is_file() {
                let tables: Result<BTreeMap<String, Table>> = palette.read(&file);
                for (name, table) in palette.note(tables, &file, "").unwrap_or_default() {
                    let kinds = palette.kinds_of(&file, &name, &table, workbench);
                    palette
                        .note(kinds, &file, &name)
                        .into_iter()
                        .for_each(|kinds| palette.kinds.extend(kinds));
                }
            }
            if file.is_file() || folder.join("Cargo.toml").is_file() {
                break;
            }
        }
        palette.kinds.sort_by(|a, b| a.group.cmp(&b.group));
        palette
    }

    /// The kind whose objects have this class.
    pub fn kind(&self, class: &str) -> Option<&Kind> {
        self.kinds.iter().find(|kind| kind.class == class)
    }

    fn note<T>(&mut self, result: Result<T>, file: &Path, table: &str) -> Option<T> {
        let within = if table.is_empty() { String::new() } else { format!("in [{table}]: ") };
        let show = |error: Error| error.in_file(file).to_string().replacen("error: ", &within, 1);
        result.map_err(|error| self.problems.push(show(error))).ok()
    }

    fn read<T: DeserializeOwned>(&mut self, file: &Path) -> Result<T> {
        self.files.push(file.to_owned());
        let bytes = std::fs::read(file)
            .map_err(|why| Error::new(format!("cannot read the file: {why}")).in_file(file))?;
        let text = Text::new(file, bytes)?;
        if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            return text.json();
        }
        toml::from_str(&text.content)
            .map_err(|why| Error::new(why.message()).at(text.place(why.span().map_or(0, |span| span.start))))
    }

    /// The entries of the table that `file.toml` or `file.toml#outer.inner` names.
    fn entries(&mut self, from: &Path, reference: &str) -> Result<serde_json::Map<String, Value>> {
        let (path, tables) = reference.split_once('#').unwrap_or((reference, ""));
        let whole: Value = self.read(&from.with_file_name(path.replace('\\', "/")))?;
        let part = tables.split('.').filter(|name| !name.is_empty()).fold(&whole, |outer, name| &outer[name]);
        part.as_object().cloned().ok_or_else(|| Error::new(format!("{reference:?} is not a table")))
    }

    fn kinds_of(
        &mut self,
        file: &Path,
        name: &str,
        table: &Table,
        workbench: &mut Workbench,
    ) -> Result<Vec<Kind>> {
        let color = |text: &String| {
            parse_color(text)
                .ok_or_else(|| Error::new(format!("{text:?} is not a colour")).help("write \"#rrggbb\""))
        };
        let properties = table.properties.iter().map(|(name, value)| self.property(file, name, value));
        let common = Kind {
            properties: properties.collect::<Result<_>>()?,
            group: table.each_of.as_ref().map_or("", |_| name).to_owned(),
            about: table.about.clone(),
            size: table.size,
            color: table.color.as_ref().map(color).transpose()?,
            layer: table.layer.clone(),
            shape: match table.shape {
                ShapeName::Point => Shape::Point,
                ShapeName::Rectangle => Shape::Rectangle,
                ShapeName::Ellipse => Shape::Ellipse,
                ShapeName::Polygon => Shape::Polygon(Vec::new()),
                ShapeName::Path => Shape::Path(Vec::new()),
            },
            ..Kind::default()
        };
        let entries = match &table.each_of {
            Some(reference) => self.entries(file, reference)?,
            None => [(name.to_owned(), Value::Null)].into_iter().collect(),
        };
        let mut kinds = Vec::new();
        for (class, entry) in entries {
            let fill = |pattern: &String| {
                let fields = entry.as_object().into_iter().flatten();
                let put = |text: String, (field, value): (&String, &Value)| {
                    text.replace(&format!("{{{field}}}"), &plain(value))
                };
                fields.fold(pattern.replace("{}", &class), put)
            };
            let icon = table
                .image
                .as_ref()
                .and_then(|image| self.note(workbench.asset(file, &fill(image)), file, name));
            kinds.push(Kind { about: fill(&table.about), class, icon, ..common.clone() });
        }
        Ok(kinds)
    }

    fn property(&mut self, file: &Path, name: &str, value: &Value) -> Result<(Property, Vec<String>)> {
        let wrong = |why: &dyn std::fmt::Display| Error::new(format!("the property `{name}`: {why}"));
        let described = match value {
            Value::Object(_) => Described::deserialize(value).map_err(|why| wrong(&why))?,
            _ => Described { kind: None, default: Some(value.clone()), one_of: Vec::new(), keys_of: None },
        };
        let mut choices = described.one_of;
        if let Some(reference) = &described.keys_of {
            choices.extend(self.entries(file, reference)?.into_iter().map(|(key, _)| key));
        }
        let word = described.kind.as_deref().unwrap_or(match &described.default {
            Some(Value::Bool(_)) => "bool",
            Some(Value::Number(number)) if number.is_f64() => "float",
            Some(Value::Number(_)) => "int",
            Some(Value::Array(_) | Value::Object(_)) => "list",
            _ => "string",
        });
        let Some(&(kind, _, usual)) = PropertyKind::PLAIN.iter().find(|plain| plain.1 == word) else {
            return Err(wrong(&format!("its type cannot be {word:?}"))
                .suggest(word, PropertyKind::PLAIN.map(|plain| plain.1)));
        };
        let default =
            described.default.as_ref().map(plain).or(choices.first().cloned()).unwrap_or(usual.to_owned());
        let property = Property::new(name, kind, default);
        if !property.is_valid() || kind == PropertyKind::Color && parse_color(&property.value).is_none() {
            return Err(wrong(&format!("{:?} is not a valid {word}", property.value)));
        }
        Ok((property, choices))
    }
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
