//! Data tables: a JSON or TOML file as a run of tokens that any `Deserialize` type can read.

mod entries;
mod read;

pub use entries::Entries;

use serde::de::{self, Deserialize, Expected, Unexpected};
use std::fmt;

/// One step of a table. A table is the [`Text`](Token::Text) of its file's name, then one value.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Token<'a> {
    /// JSON's `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A whole number from 0 up.
    Unsigned(u64),
    /// A whole number below 0.
    Signed(i64),
    /// Any other number.
    Float(f64),
    /// A string, or a TOML date.
    Text(&'a str),
    /// Values follow, until [`End`](Token::End).
    List,
    /// Keys, each with its value, follow until [`End`](Token::End). Only a save has keys that are not text.
    Table,
    /// Closes a list or table.
    End,
}

impl Token<'_> {
    /// Appends the token to a table.
    pub fn write(self, table: &mut Vec<u8>) {
        // `expect` would link the text of every error.
        postcard::to_extend(&self, table).unwrap_or_else(|_| unreachable!());
    }
}

/// Reads a baked table as a `T`, which may borrow its strings.
pub fn read<'a, T: Deserialize<'a>>(table: &'a [u8]) -> Result<T, DataError> {
    let mut reader = read::Reader::new(table);
    let file = reader.text(&"a file name").map_err(|fault| *fault.0)?;
    T::deserialize(&mut reader).map_err(|fault| DataError { file: file.to_owned(), ..*fault.0 })
}

/// Why a table does not fit the type that it was read as.
#[derive(Clone, PartialEq, Eq)]
pub struct DataError {
    /// The table's file name.
    pub file: String,
    /// The way to the value, such as `enemies[2].speed`. Empty for the whole table.
    pub field: String,
    /// What is wrong with it.
    pub message: String,
}

impl DataError {
    /// Notes that the error lies inside the key or `[position]` called `step`.
    fn inside(mut self, step: &str) -> DataError {
        if !self.field.is_empty() && !self.field.starts_with('[') {
            self.field.insert(0, '.');
        }
        self.field.insert_str(0, step);
        self
    }
}

impl From<crate::Damaged> for DataError {
    fn from(why: crate::Damaged) -> DataError {
        de::Error::custom(why)
    }
}

impl fmt::Display for DataError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for place in [&self.file, &self.field].into_iter().filter(|place| !place.is_empty()) {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl fmt::Debug for DataError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for DataError {}

impl serde::ser::Error for DataError {
    fn custom<T: fmt::Display>(message: T) -> DataError {
        de::Error::custom(message)
    }
}

impl de::Error for DataError {
    fn custom<T: fmt::Display>(message: T) -> DataError {
        DataError { file: String::new(), field: String::new(), message: message.to_string() }
    }

    // Serde's own wording would link in the formatting of floats.
    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> DataError {
        let found: &dyn fmt::Display = match &found {
            Unexpected::Bool(value) => value,
            Unexpected::Unsigned(value) => value,
            Unexpected::Signed(value) => value,
            Unexpected::Str(text) => &["\"", text, "\""].concat(),
            Unexpected::Float(_) => &"a decimal number",
            Unexpected::Seq => &"a list",
            Unexpected::Map => &"a table",
            Unexpected::Unit => &"null",
            _ => &"something else",
        };
        de::Error::custom(format_args!("expected {expected}, found {found}"))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> DataError {
        DataError::invalid_type(found, expected)
    }
}
