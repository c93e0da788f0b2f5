//! Checks that the game's fonts can show its translations.

use crate::{Error, Place};
use kineo_pack::font::{BUILT_IN, FontData, is_invisible};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// How `#fonts=` names the built-in font.
const BUILT_IN_NAME: &str = "built-in";
/// A language's error names this many characters, and counts the rest.
const LISTED: usize = 8;

/// What the fonts and the translations of one bake have, gathered in any order.
#[derive(Default)]
pub(crate) struct Coverage {
    fonts: BTreeMap<PathBuf, BTreeSet<char>>,
    /// By the default language's file.
    demands: BTreeMap<PathBuf, Demand>,
}

#[derive(Default)]
struct Demand {
    alphabets: Vec<Alphabet>,
    /// Each list that a `#fonts=` gave.
    lists: BTreeSet<String>,
}

/// One language's characters, each with the first key that has it.
pub(super) struct Alphabet {
    pub tag: String,
    pub file: PathBuf,
    pub characters: BTreeMap<char, String>,
}

impl Coverage {
    pub fn add_font(&mut self, file: &Path, font: &FontData) {
        self.fonts.entry(file.to_owned()).or_default().extend(font.glyphs.iter().map(|glyph| glyph.0));
    }

    pub(super) fn add_alphabet(&mut self, default: &Path, alphabet: Alphabet) {
        self.demands.entry(default.to_owned()).or_default().alphabets.push(alphabet);
    }

    pub(super) fn choose_fonts(&mut self, default: &Path, list: &str) {
        self.demands.entry(default.to_owned()).or_default().lists.insert(list.to_owned());
    }

    /// An error for each language that has a character which none of its fonts has.
    pub fn check(&self) -> Vec<Error> {
        let mut errors = Vec::new();
        for (file, Demand { alphabets, lists }) in &self.demands {
            let mut lists: Vec<Option<&str>> = lists.iter().map(|list| Some(list.as_str())).collect();
            lists.extend(lists.is_empty().then_some(None));
            for list in lists {
                match self.offered(list) {
                    Ok(offered) => {
                        errors.extend(alphabets.iter().filter_map(|alphabet| alphabet.check(&offered)))
                    }
                    Err(error) => errors.push(error.in_file(file)),
                }
            }
        }
        errors
    }

    /// The fonts in `list`; with none, all of the game's; and if it has none, the built-in one.
    fn offered(&self, list: Option<&str>) -> Result<Offered, Error> {
        let name = |file: &Path| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let own: Vec<String> = self.fonts.keys().map(|file| name(file)).collect();
        let names: Vec<&str> = match list {
            Some(list) => list.split(',').map(str::trim).collect(),
            None if own.is_empty() => vec![BUILT_IN_NAME],
            None => own.iter().map(String::as_str).collect(),
        };
        let mut characters = BTreeSet::new();
        for &wanted in &names {
            let mut found = self.fonts.iter().filter(|(file, _)| file.ends_with(wanted)).peekable();
            if wanted == BUILT_IN_NAME {
                let font: FontData = kineo_pack::decode(BUILT_IN).map_err(|why| Error::new(why.0))?;
                characters.extend(font.glyphs.iter().map(|glyph| glyph.0));
            } else if found.peek().is_none() {
                let error = Error::new(format!("no `asset!` names a font {wanted:?}"));
                return Err(error.suggest(wanted, own.iter().map(String::as_str).chain([BUILT_IN_NAME])));
            }
            characters.extend(found.flat_map(|(_, characters)| characters));
        }
        Ok(Offered { names: names.join(", "), characters })
    }
}

struct Offered {
    names: String,
    characters: BTreeSet<char>,
}

impl Alphabet {
    fn check(&self, offered: &Offered) -> Option<Error> {
        let shown = || self.characters.iter().filter(|&(&c, _)| !c.is_whitespace() && !is_invisible(c));
        let describe = |(&c, key): (&char, &String)| format!("{c:?} (U+{:04X}) in {key:?}", u32::from(c));
        let lacking: Vec<String> =
            shown().filter(|(c, _)| !offered.characters.contains(c)).map(describe).collect();
        let error = if !lacking.is_empty() {
            let more = lacking.len().saturating_sub(LISTED);
            let rest = if more > 0 { format!(", and {more} more") } else { String::new() };
            let list = lacking[..lacking.len() - more].join(", ");
            Error::new(format!("the language {} has characters that the fonts lack: {list}{rest}", self.tag)).help(format!(
                "the fonts are {}: add one that has them, or list the fonts that show these messages, as in \
                 asset!(\"en.ftl#fonts=body.ttf,{BUILT_IN_NAME}\")",
                offered.names
            ))
        } else {
            let first = describe(shown().find(|&(&c, _)| needs_shaping(c))?);
            Error::new(format!("the language {} has a script that Kineo cannot set: {first}", self.tag))
                .help("text runs left to right, with no joined or reordered letters: leave this language out")
        };
        Some(error.at(Place::file(&self.file)))
    }
}

/// Hebrew to Sinhala, Tibetan, Myanmar, Khmer, Mongolian, and the Hebrew and Arabic presentation forms.
fn needs_shaping(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{dff}' | '\u{f00}'..='\u{109f}' | '\u{1780}'..='\u{18af}')
        || matches!(character, '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefe}')
}
