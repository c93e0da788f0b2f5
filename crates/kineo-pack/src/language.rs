//! Translations, with every reference between messages already resolved.

use serde::{Deserialize, Serialize};

/// The most arguments that one message can take.
pub const MAX_ARGUMENTS: usize = 8;

/// The same messages in several languages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TranslationsData {
    /// The messages' names, in order. An attribute is `message.attribute`.
    pub keys: Vec<String>,
    /// The default language, and then the others in the order of their tags.
    pub languages: Vec<LanguageData>,
}

/// What a [`Message`](crate::Message) stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MessageData {
    /// The translations that hold it.
    pub translations: crate::Translations,
    /// Its row of their keys.
    pub row: u32,
}

/// One language's messages, and how it counts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LanguageData {
    /// Its BCP 47 tag, such as `pt-BR`.
    pub tag: String,
    /// How it writes numbers.
    pub numbers: NumberSigns,
    /// The plural categories of amounts. The first rule that holds decides; if none, it is "other".
    pub cardinal: Vec<PluralRule>,
    /// Likewise for places in an order.
    pub ordinal: Vec<PluralRule>,
    /// One for each key.
    pub messages: Vec<Vec<Part>>,
}

/// How a language separates digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NumberSigns {
    /// Before the fraction.
    pub decimal: char,
    /// Between groups of digits.
    pub group: char,
    /// A whole part with fewer digits is not grouped.
    pub fewest_grouped: u8,
    /// The digits in each group but the last, which has three.
    pub group_size: u8,
}

/// When a number is in a plural category.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PluralRule {
    /// `zero`, `one`, `two`, `few` or `many`.
    pub category: String,
    /// It is if all the relations of any one list hold.
    pub any: Vec<Vec<Relation>>,
}

/// A test of a number, as Unicode's plural rules write them: `i % 10 = 2..4`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Relation {
    /// The letter of the operand.
    pub operand: u8,
    /// What it is divided by first; 0 for nothing.
    pub modulus: u32,
    /// Whether it must be in one of the ranges, or else in none.
    pub is_in: bool,
    /// The first and last of each range.
    pub ranges: Vec<[u32; 2]>,
}

/// A piece of a message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    /// Shown as it is.
    Text(String),
    /// A value that the game gives.
    Argument(Argument),
    /// The first variant whose key matches the argument, or else the one in this row.
    Choice(Argument, Vec<(VariantKey, Vec<Part>)>, u32),
}

/// A value's name, and how it is written if it is a number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Argument {
    /// Without its `$`.
    pub name: String,
    /// Zeros pad the whole part to this many digits.
    pub whole_digits: u8,
    /// The fewest and the most digits after the decimal sign; at most 9.
    pub fraction_digits: [u8; 2],
    /// Whether thousands are set apart.
    pub is_grouped: bool,
    /// Whether it is a place in an order, not an amount.
    pub is_ordinal: bool,
}

/// What chooses a variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum VariantKey {
    /// This text, or a number in the plural category of this name.
    Name(String),
    /// Exactly this number.
    Number(f64),
}
