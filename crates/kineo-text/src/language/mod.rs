//! Messages in the player's language. Games reach them through `cx.language`.

mod number;
mod preference;

pub use preference::Preference;

use kineo_core::assets::Assets;
use kineo_core::misuse;
use kineo_pack::Message;
use kineo_pack::Translations;
use kineo_pack::language::{Argument, LanguageData, MAX_ARGUMENTS, Part, VariantKey};
use number::Number;
use std::borrow::Cow;
use std::fmt::{self, Display};

/// A message with its arguments. It displays in whatever language is current at the time, without
/// allocating.
#[derive(Clone)]
#[must_use]
pub struct Phrase<'a> {
    assets: Assets,
    preference: Preference,
    source: Source,
    /// In place of the preference.
    language: Option<Cow<'a, str>>,
    arguments: [Option<(&'static str, Value<'a>)>; MAX_ARGUMENTS],
}

#[derive(Clone, Copy)]
enum Source {
    Message(Message),
    Row(Translations, u32),
}

/// An argument of a [`Phrase`]: any number, text or `bool` converts into one.
#[derive(Clone)]
pub struct Value<'a>(Kind<'a>);

#[derive(Clone)]
enum Kind<'a> {
    Number(Number),
    Text(Cow<'a, str>),
}

impl<'a> Phrase<'a> {
    #[doc(hidden)]
    pub fn new(assets: &Assets, preference: &Preference, message: Message) -> Phrase<'a> {
        Phrase::of(assets, preference, Source::Message(message))
    }

    #[doc(hidden)]
    #[track_caller]
    pub fn find(
        assets: &Assets,
        preference: &Preference,
        translations: Translations,
        key: &str,
    ) -> Option<Phrase<'a>> {
        let row =
            assets.translations(translations).keys.binary_search_by(|own| own.as_str().cmp(key)).ok()?;
        Some(Phrase::of(assets, preference, Source::Row(translations, row as u32)))
    }

    fn of(assets: &Assets, preference: &Preference, source: Source) -> Phrase<'a> {
        let (assets, preference) = (assets.clone(), preference.clone());
        Phrase { assets, preference, source, language: None, arguments: Default::default() }
    }

    /// Gives `$name` a value. One that is never given shows as `{$name}`, and takes a choice's default.
    ///
    /// # Panics
    /// On the ninth argument.
    #[track_caller]
    pub fn arg(mut self, name: &'static str, value: impl Into<Value<'a>>) -> Phrase<'a> {
        self.set(name, value.into());
        self
    }

    #[track_caller]
    fn set(&mut self, name: &'static str, value: Value<'a>) {
        match self.arguments.iter_mut().find(|slot| slot.as_ref().is_none_or(|given| given.0 == name)) {
            Some(slot) => *slot = Some((name, value)),
            None => misuse("a message takes at most 8 arguments"),
        }
    }

    /// Keeps it in one language, as for the entries of a menu of languages.
    pub fn in_language(self, tag: impl Into<Cow<'a, str>>) -> Phrase<'a> {
        Phrase { language: Some(tag.into()), ..self }
    }

    fn value(&self, argument: &Argument) -> Option<&Kind<'a>> {
        self.arguments.iter().flatten().find(|given| given.0 == argument.name).map(|given| &given.1.0)
    }

    fn write(&self, parts: &[Part], language: &LanguageData, out: &mut fmt::Formatter) -> fmt::Result {
        parts.iter().try_for_each(|part| match part {
            Part::Text(text) => out.write_str(text),
            Part::Argument(argument) => match self.value(argument) {
                Some(Kind::Text(text)) => out.write_str(text),
                Some(Kind::Number(number)) => number.rounded(argument).write(argument, language.numbers, out),
                None => ["{$", &argument.name, "}"].iter().try_for_each(|text| out.write_str(text)),
            },
            Part::Choice(argument, variants, default) => {
                let rules = if argument.is_ordinal { &language.ordinal } else { &language.cardinal };
                let (name, number) = match self.value(argument) {
                    Some(Kind::Text(text)) => (&**text, None),
                    Some(Kind::Number(number)) => (number.rounded(argument).category(rules), Some(number)),
                    None => ("", None),
                };
                let chosen = variants.iter().find(|(key, _)| match key {
                    VariantKey::Name(own) => own == name,
                    VariantKey::Number(own) => number.is_some_and(|number| number.equals(*own)),
                });
                self.write(&chosen.unwrap_or(&variants[*default as usize]).1, language, out)
            }
        })
    }
}

impl Display for Phrase<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (translations, row) = match self.source {
            Source::Row(translations, row) => (translations, row),
            Source::Message(message) => {
                let message = self.assets.message(message);
                (message.translations, message.row)
            }
        };
        let data = self.assets.translations(translations);
        let language = match &self.language {
            Some(tag) => preference::nearest(tag, &data.languages).unwrap_or(&data.languages[0]),
            None => self.preference.choose(&data.languages),
        };
        // A reload can remove a message that was found by its key.
        self.write(language.messages.get(row as usize).map_or(&[], |parts| parts), language, out)
    }
}

macro_rules! from_integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Value<'_> {
            fn from(integer: $integer) -> Self {
                let wide = integer as i128;
                Value(Kind::Number(Number { is_negative: wide < 0, whole: wide.unsigned_abs() as u64, fraction: 0.0 }))
            }
        }
    )*};
}
from_integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl From<f64> for Value<'_> {
    fn from(number: f64) -> Self {
        let size = number.abs();
        match number {
            _ if number.is_nan() => "NaN".into(),
            f64::INFINITY => "inf".into(),
            f64::NEG_INFINITY => "-inf".into(),
            _ => Value(Kind::Number(Number {
                is_negative: number < 0.0,
                whole: size as u64,
                fraction: size.fract(),
            })),
        }
    }
}

impl From<f32> for Value<'_> {
    fn from(number: f32) -> Self {
        f64::from(number).into()
    }
}

/// As the text `true` or `false`.
impl From<bool> for Value<'_> {
    fn from(truth: bool) -> Self {
        if truth { "true" } else { "false" }.into()
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Value(Kind::Text(text.into()))
    }
}

impl<'a> From<&'a String> for Value<'a> {
    fn from(text: &'a String) -> Self {
        text.as_str().into()
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Value(Kind::Text(text.into()))
    }
}

/// As its text in the present language.
impl From<Phrase<'_>> for Value<'_> {
    fn from(phrase: Phrase<'_>) -> Self {
        phrase.to_string().into()
    }
}
