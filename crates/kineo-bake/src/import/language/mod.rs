//! Fluent files. The one that a game names is its default language, and those beside it are the others.

mod cldr;
mod compile;
mod coverage;
mod source;

pub(crate) use coverage::Coverage;

use crate::importer::Importer;
use crate::{Asset, Error, Place, Result};
use compile::Compiler;
use coverage::Alphabet;
use kineo_pack::language::{LanguageData, MAX_ARGUMENTS, MessageData, Part, TranslationsData};
use kineo_pack::{Message, Translations};
use source::Definitions;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// An error names this many missing keys, and counts the rest.
const LISTED: usize = 20;

pub(super) fn import(cx: &mut Importer, file: &Path, selector: Option<&str>) -> Result<Asset> {
    let mut is_first = false;
    let baked = cx.shared(file, "", |cx| {
        is_first = true;
        bake(cx, file)
    });
    let (translations, keys) = match &baked {
        Ok(baked) => (baked.0, &baked.1),
        Err(error) if is_first => return Err(error.clone()),
        // The build fails already, and each of a game's messages would repeat why.
        Err(_) => return Ok(Asset::Message(Message(0))),
    };
    let Some(key) = selector else { return Ok(Asset::Translations(translations)) };
    if let Some(fonts) = key.strip_prefix("fonts=") {
        cx.coverage.choose_fonts(file, fonts);
        return Ok(Asset::Translations(translations));
    }
    let row = keys.binary_search_by(|own| own.as_str().cmp(key)).map_err(|_| {
        Error::new(format!("there is no message {key:?}")).suggest(key, keys.iter().map(String::as_str))
    })?;
    Ok(Asset::Message(Message(cx.add_blob(&MessageData { translations, row: row as u32 }))))
}

fn bake(cx: &mut Importer, file: &Path) -> Result<(Translations, Vec<String>)> {
    let sources = source::read_all(cx, file)?;
    let parsed = sources.iter().map(|(tag, text)| Ok((tag.as_str(), source::parse(text)?)));
    let parsed: BTreeMap<&str, Definitions> = parsed.collect::<Result<_>>()?;
    let default = &parsed[sources[0].0.as_str()];
    let keys: Vec<String> = default.keys().filter(|key| !key.starts_with('-')).cloned().collect();

    let mut languages: Vec<LanguageData> = Vec::new();
    for (tag, text) in &sources {
        // A regional file need only say what differs from its language's.
        let mut definitions = Definitions::new();
        for (key, definition) in cldr::lineage(tag).filter_map(|wider| parsed.get(wider)).flatten() {
            definitions.entry(key.clone()).or_insert_with(|| definition.clone());
        }
        check_keys(tag, &keys, &definitions).map_err(|error| error.at(Place::file(&text.file)))?;
        let mut language = LanguageData {
            tag: tag.clone(),
            numbers: cldr::number_signs(tag),
            cardinal: cldr::plural_rules("cardinal", tag),
            ordinal: cldr::plural_rules("ordinal", tag),
            messages: Vec::new(),
        };
        let mut compiler = Compiler::new(&definitions, &language);
        language.messages = keys.iter().map(|key| compiler.message(key)).collect::<Result<_>>()?;

        let mut characters = BTreeMap::new();
        for (row, (key, parts)) in keys.iter().zip(&language.messages).enumerate() {
            let original = &languages.first().unwrap_or(&language).messages[row];
            check_arguments(key, parts, original, &default[key].comment)
                .map_err(|error| error.at(definitions[key].place()))?;
            visit(parts, &mut |part| {
                if let Part::Text(text) = part {
                    text.chars().for_each(|c| _ = characters.entry(c).or_insert_with(|| key.clone()));
                }
            });
        }
        cx.characters.extend(characters.keys().chain([&language.numbers.group]));
        cx.coverage.add_alphabet(file, Alphabet { tag: tag.clone(), file: text.file.clone(), characters });
        languages.push(language);
    }
    Ok((Translations(cx.add_blob(&TranslationsData { keys: keys.clone(), languages })), keys))
}

fn check_keys(tag: &str, keys: &[String], definitions: &Definitions) -> Result<()> {
    let missing: Vec<&String> = keys.iter().filter(|key| !definitions.contains_key(*key)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let listed: Vec<String> = missing.iter().take(LISTED).map(|key| format!("{key:?}")).collect();
    let more = missing.len() - listed.len();
    let rest = if more > 0 { format!(", and {more} more") } else { String::new() };
    Err(Error::new(format!("the language {tag} lacks {}{rest}", listed.join(", ")))
        .help("translate every message of the default language"))
}

/// A translation may use the arguments that the default language's message uses or its comment names.
fn check_arguments(key: &str, parts: &[Part], original: &[Part], comment: &str) -> Result<()> {
    let names = |parts| {
        let mut names = BTreeSet::new();
        visit(parts, &mut |part| {
            if let Part::Argument(argument) | Part::Choice(argument, ..) = part {
                names.insert(argument.name.as_str());
            }
        });
        names
    };
    let mut known = names(original);
    let is_outside_name = |c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_';
    known.extend(comment.split('$').skip(1).filter_map(|rest| rest.split(is_outside_name).next()));
    let used = names(parts);
    if let Some(name) = used.difference(&known).next() {
        return Err(Error::new(format!("{key:?} uses ${name}, which it does not in the default language"))
            .help(format!(
                "correct it, or if the game gives it, name ${name} in a comment above the default message"
            )));
    }
    if used.len() > MAX_ARGUMENTS {
        let message = format!("{key:?} has more than the limit of {MAX_ARGUMENTS} arguments");
        return Err(Error::new(message).help("split the message"));
    }
    Ok(())
}

fn visit<'a>(parts: &'a [Part], each: &mut dyn FnMut(&'a Part)) {
    for part in parts {
        each(part);
        if let Part::Choice(_, variants, _) = part {
            variants.iter().for_each(|(_, inner)| visit(inner, each));
        }
    }
}
