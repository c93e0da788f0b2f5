//! Finds and parses each language's Fluent file.

use super::cldr;
use crate::importer::{Importer, Text};
use crate::{Error, Place, Result, limits};
use fluent_syntax::ast::{Attribute, Entry, Pattern};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const NAME_IT: &str = "name the file for its language, as en.ftl or pt-BR.ftl, or its folder, as en/menu.ftl";

/// One language's messages, terms and their attributes, by `key`, `-term` or `key.attribute`.
pub(super) type Definitions<'a> = BTreeMap<String, Definition<'a>>;

#[derive(Clone)]
pub(super) struct Definition<'a> {
    pub pattern: Pattern<&'a str>,
    /// The comment above it, where Fluent files list a message's arguments.
    pub comment: String,
    text: &'a Text,
    name: &'a str,
}

impl Definition<'_> {
    pub fn place(&self) -> Place {
        self.text.place_of(self.name)
    }
}

/// The tag and text of `file`, and then of its translations in the order of their tags.
pub(super) fn read_all(cx: &mut Importer, file: &Path) -> Result<Vec<(String, Text)>> {
    let tag_of = |name: Option<&std::ffi::OsStr>| cldr::tag(name?.to_str()?);
    let folder = file.parent().unwrap_or(file);
    let is_fluent = |path: &PathBuf| path.extension().is_some_and(|own| own.eq_ignore_ascii_case("ftl"));
    let unnamed =
        |path: &Path| Error::new("this names no language that Kineo knows").help(NAME_IT).in_file(path);
    let mut files: Vec<(String, PathBuf)> = Vec::new();
    if tag_of(file.file_stem()).is_some() {
        for path in cx.files.walk(folder, 0).into_iter().filter(is_fluent) {
            files.push((tag_of(path.file_stem()).ok_or_else(|| unnamed(&path))?, path));
        }
    } else if tag_of(folder.file_name()).is_some() {
        let root = folder.parent().unwrap_or(folder);
        let mut folders: Vec<PathBuf> = cx
            .files
            .walk(root, 1)
            .into_iter()
            .filter(is_fluent)
            .filter_map(|path| Some(path.parent()?.into()))
            .collect();
        folders.dedup();
        for other in folders.into_iter().filter(|other| other != root) {
            let tag = tag_of(other.file_name()).ok_or_else(|| unnamed(&other))?;
            let path = cx.files.resolve(&other, &file.file_name().unwrap_or_default().to_string_lossy())?;
            files.push((tag, path));
        }
    } else {
        return Err(unnamed(file));
    }
    files.sort();
    if let Some([(tag, first), (_, second)]) = files.array_windows().find(|[a, b]| a.0 == b.0) {
        let message = format!("both this and {} are for the language {tag}", cx.files.show(first));
        return Err(Error::new(message).help("remove one of them").in_file(second));
    }
    files.sort_by_key(|(_, path)| path != file);
    let read = |(tag, path): (String, PathBuf)| {
        let mut text = cx.text(&path)?;
        text.content = text.content.replace("\r\n", "\n");
        Ok((tag, text))
    };
    files.into_iter().map(read).collect()
}

pub(super) fn parse(text: &Text) -> Result<Definitions<'_>> {
    check_nesting(text)?;
    let resource = fluent_syntax::parser::parse(text.content.as_str()).map_err(|(_, errors)| {
        let help = "write `key = words`, and indent further lines with spaces";
        Error::new(format!("this is not Fluent: {}", errors[0]))
            .help(help)
            .at(text.place(errors[0].pos.start))
    })?;
    let mut definitions = Definitions::new();
    for entry in resource.body {
        let (sign, id, value, attributes, comment) = match entry {
            Entry::Message(message) => ("", message.id, message.value, message.attributes, message.comment),
            Entry::Term(term) => ("-", term.id, Some(term.value), term.attributes, term.comment),
            _ => continue,
        };
        let comment = comment.map_or(String::new(), |comment| comment.content.join("\n"));
        let own = value.map(|pattern| (format!("{sign}{}", id.name), id.name, pattern));
        let attribute = |Attribute { id: inner, value }: Attribute<_>| {
            (format!("{sign}{}.{}", id.name, inner.name), inner.name, value)
        };
        for (key, name, pattern) in own.into_iter().chain(attributes.into_iter().map(attribute)) {
            let definition = Definition { pattern, comment: comment.clone(), text, name };
            if definitions.insert(key.clone(), definition).is_some() {
                let error = Error::new(format!("{key:?} is defined twice")).help("remove or rename one");
                return Err(error.at(text.place_of(name)));
            }
        }
    }
    Ok(definitions)
}

/// The parser recurses into braces and brackets, with no limit of its own.
fn check_nesting(text: &Text) -> Result<()> {
    let mut depth = 0_usize;
    for line in text.content.lines().filter(|line| !line.starts_with('#')) {
        if !line.starts_with(' ') && line.contains('=') {
            depth = 0;
        }
        for byte in line.bytes() {
            depth = match byte {
                b'{' | b'(' => depth + 1,
                b'}' | b')' => depth.saturating_sub(1),
                _ => depth,
            };
            if depth > limits::NESTING {
                let error = Error::new(format!("this is nested more than {} deep", limits::NESTING));
                return Err(error.help("split the message").at(text.place_of(line)));
            }
        }
    }
    Ok(())
}
