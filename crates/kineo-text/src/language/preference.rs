//! Which of a game's languages the player gets.

use kineo_pack::language::LanguageData;
use std::cell::RefCell;
use std::rc::Rc;

/// The languages that the player wants, best first. A clone shares them.
#[derive(Clone, Default)]
pub struct Preference(Rc<RefCell<Vec<String>>>);

impl Preference {
    /// Replaces the tags, and tells whether they differ.
    pub fn set(&self, tags: Vec<String>) -> bool {
        self.0.replace(tags) != *self.0.borrow()
    }

    /// The nearest of `languages` to the first tag that any is near to; or else the first.
    pub fn choose<'a>(&self, languages: &'a [LanguageData]) -> &'a LanguageData {
        self.0.borrow().iter().find_map(|tag| nearest(tag, languages)).unwrap_or(&languages[0])
    }
}

/// Of the same language, the one with the same script, then the same region, then none.
pub(super) fn nearest<'a>(tag: &str, languages: &'a [LanguageData]) -> Option<&'a LanguageData> {
    let (wanted, mut best) = (Tag::of(tag), (0, None));
    for language in languages {
        let own = Tag::of(&language.tag);
        let same = |a: &str, b: &str| u8::from(a.eq_ignore_ascii_case(b));
        let closeness = 4 * same(own.script, wanted.script) + 2 * same(own.region, wanted.region);
        let score = same(own.language, wanted.language) * (1 + closeness + u8::from(own.region.is_empty()));
        if score > best.0 {
            best = (score, Some(language));
        }
    }
    best.1
}

struct Tag<'a> {
    language: &'a str,
    script: &'a str,
    region: &'a str,
}

impl Tag<'_> {
    fn of(tag: &str) -> Tag<'_> {
        let mut subtags = tag.split(['-', '_']);
        let mut tag = Tag { language: subtags.next().unwrap_or_default(), script: "", region: "" };
        for subtag in subtags {
            match subtag.len() {
                4 => tag.script = subtag,
                2 | 3 => tag.region = subtag,
                _ => break,
            }
        }
        // Browsers name Chinese by its region, and games by its script.
        if tag.language.eq_ignore_ascii_case("zh") && tag.script.is_empty() {
            let is_traditional = ["TW", "HK", "MO"].iter().any(|own| own.eq_ignore_ascii_case(tag.region));
            tag.script = if is_traditional { "Hant" } else { "Hans" };
        } else if tag.language.eq_ignore_ascii_case("no") {
            tag.language = "nb";
        }
        tag
    }
}
