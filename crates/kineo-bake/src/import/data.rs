//! JSON and TOML tables, as tokens that a game reads with no parser.

use crate::importer::{Importer, Text};
use crate::{Error, Result, limits};
use kineo_pack::Data;
use kineo_pack::data::Token;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::collections::HashSet;
use std::path::Path;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) fn import(cx: &mut Importer, file: &Path) -> Result<Data> {
    let text = cx.text(file)?;
    let mut table = Vec::new();
    Token::Text(&file.file_name().unwrap_or_default().to_string_lossy()).write(&mut table);
    if super::extension(file) == "toml" {
        let root = DeTable::parse(&text.content).map_err(|error| {
            let place = text.place(error.span().map_or(0, |span| span.start));
            Error::new(format!("invalid TOML: {}", error.message())).help("mend it here").at(place)
        })?;
        write_toml(&text, &Spanned::new(root.span(), DeValue::Table(root.into_inner())), 0, &mut table)?;
    } else {
        table.extend(text.json::<JsonTokens>()?.0);
    }
    Ok(Data(cx.add_bytes(table, None)))
}

fn write_toml(text: &Text, value: &Spanned<DeValue>, depth: usize, table: &mut Vec<u8>) -> Result<()> {
    let error = |message: &str, help: &str| Error::new(message).help(help).at(text.place(value.span().start));
    let out_of_range = || error("this number is out of range", "write it as a string");
    if depth > limits::NESTING {
        return Err(error(
            &format!("values nest deeper than the limit of {}", limits::NESTING),
            "flatten them",
        ));
    }
    match value.get_ref() {
        DeValue::String(string) => Token::Text(string).write(table),
        DeValue::Boolean(value) => Token::Bool(*value).write(table),
        DeValue::Datetime(date) => Token::Text(&date.to_string()).write(table),
        DeValue::Float(number) => {
            Token::Float(number.as_str().parse().map_err(|_| out_of_range())?).write(table)
        }
        DeValue::Integer(number) => {
            let number = i64::from_str_radix(number.as_str(), number.radix()).map_err(|_| out_of_range())?;
            integer(number).write(table);
        }
        DeValue::Array(values) => {
            Token::List.write(table);
            values.iter().try_for_each(|value| write_toml(text, value, depth + 1, table))?;
            Token::End.write(table);
        }
        DeValue::Table(entries) => {
            // In the file's order, whichever features another crate turned on in the parser.
            let mut entries: Vec<_> = entries.iter().collect();
            entries.sort_by_key(|(key, _)| key.span().start);
            Token::Table.write(table);
            for (key, value) in entries {
                Token::Text(key.get_ref()).write(table);
                write_toml(text, value, depth + 1, table)?;
            }
            Token::End.write(table);
        }
    }
    Ok(())
}

fn integer(number: i64) -> Token<'static> {
    u64::try_from(number).map_or(Token::Signed(number), Token::Unsigned)
}

struct JsonTokens(Vec<u8>);

impl<'de> Deserialize<'de> for JsonTokens {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<JsonTokens, D::Error> {
        let mut table = Vec::new();
        Writer(&mut table).deserialize(deserializer)?;
        Ok(JsonTokens(table))
    }
}

/// Appends whatever value it is shown.
struct Writer<'a>(&'a mut Vec<u8>);

impl Writer<'_> {
    fn write<E>(self, token: Token) -> Result<(), E> {
        token.write(self.0);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Writer<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Writer<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.write(Token::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.write(Token::Bool(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.write(Token::Unsigned(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.write(Token::Signed(value))
    }

    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        // JSON has one kind of number, and spreadsheets write 3 as `3.0`.
        let whole = value as i32;
        self.write(if f64::from(whole) == value { integer(whole.into()) } else { Token::Float(value) })
    }

    fn visit_str<E>(self, value: &str) -> Result<(), E> {
        self.write(Token::Text(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        Token::List.write(self.0);
        while list.next_element_seed(Writer(self.0))?.is_some() {}
        self.write(Token::End)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        Token::Table.write(self.0);
        let mut keys = HashSet::new();
        while let Some(key) = entries.next_key::<String>()? {
            Token::Text(&key).write(self.0);
            if let Some(key) = keys.replace(key) {
                return Err(de::Error::custom(format!("the key {key:?} appears twice")));
            }
            entries.next_value_seed(Writer(self.0))?;
        }
        self.write(Token::End)
    }
}
