//! Serde's view of a run of tokens. It follows the conventions of JSON.

use super::{DataError, Token};
use crate::Damaged;
use serde::de::value::{BorrowedStrDeserializer, MapAccessDeserializer};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::forward_to_deserialize_any;

const DAMAGED: Damaged = Damaged("a data table in the pack is damaged");
/// More than the baker lets through, and little enough for the stack.
const DEEPEST: u32 = 256;

type Result<T> = std::result::Result<T, DataError>;

pub(super) struct Reader<'a> {
    rest: &'a [u8],
    depth: u32,
}

impl<'a> Reader<'a> {
    pub fn new(table: &'a [u8]) -> Reader<'a> {
        Reader { rest: table, depth: 0 }
    }

    pub fn text(&mut self) -> Result<&'a str> {
        match self.next()? {
            Token::Text(text) => Ok(text),
            _ => Err(DAMAGED.into()),
        }
    }

    fn next(&mut self) -> Result<Token<'a>> {
        let token;
        (token, self.rest) = postcard::take_from_bytes(self.rest).map_err(|_| DAMAGED)?;
        Ok(token)
    }

    fn peek(&self) -> Result<Token<'a>> {
        Reader::new(self.rest).next()
    }

    /// Reads the inside of a list or table, which `visit` must use up.
    fn inside<T>(&mut self, visit: impl FnOnce(Items<'_, 'a>) -> Result<T>) -> Result<T> {
        if self.depth == DEEPEST {
            return Err(DAMAGED.into());
        }
        self.depth += 1;
        let value = visit(Items { reader: self, count: 0, key: "" })?;
        self.depth -= 1;
        match self.next()? {
            Token::End => Ok(value),
            _ => Err(Error::custom("too many values")),
        }
    }
}

impl<'a> Deserializer<'a> for &mut Reader<'a> {
    type Error = DataError;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.next()? {
            Token::Null => visitor.visit_unit(),
            Token::Bool(value) => visitor.visit_bool(value),
            Token::Unsigned(value) => visitor.visit_u64(value),
            Token::Signed(value) => visitor.visit_i64(value),
            Token::Float(value) => visitor.visit_f64(value),
            Token::Text(text) => visitor.visit_borrowed_str(text),
            Token::List => self.inside(|items| visitor.visit_seq(items)),
            Token::Table => self.inside(|items| visitor.visit_map(items)),
            Token::End => Err(DAMAGED.into()),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.peek()? {
            Token::Null => self.next().and_then(|_| visitor.visit_none()),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        match self.next()? {
            Token::Text(name) => visitor.visit_enum(BorrowedStrDeserializer::new(name)),
            Token::Table => self.inside(|items| visitor.visit_enum(MapAccessDeserializer::new(items))),
            _ => Err(Error::custom("expected the name of a variant, or a table with one as its key")),
        }
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

struct Items<'r, 'a> {
    reader: &'r mut Reader<'a>,
    count: usize,
    key: &'a str,
}

impl<'a> SeqAccess<'a> for Items<'_, 'a> {
    type Error = DataError;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if matches!(self.reader.peek()?, Token::End) {
            return Ok(None);
        }
        let value =
            seed.deserialize(&mut *self.reader).map_err(|error| error.inside(&format!("[{}]", self.count)));
        self.count += 1;
        value.map(Some)
    }
}

impl<'a> MapAccess<'a> for Items<'_, 'a> {
    type Error = DataError;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        match self.reader.peek()? {
            Token::End => Ok(None),
            Token::Text(_) => {
                self.key = self.reader.text()?;
                seed.deserialize(Key(self.key)).map(Some)
            }
            _ => {
                self.key = "[…]";
                seed.deserialize(&mut *self.reader).map(Some)
            }
        }
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(&mut *self.reader).map_err(|error| error.inside(self.key))
    }
}

/// A key that is text. It may be read as whole numbers or as variants.
struct Key<'a>(&'a str);

macro_rules! whole_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
            match (self.0.parse(), self.0.parse()) {
                (Ok(unsigned), _) => visitor.visit_u64(unsigned),
                (_, Ok(signed)) => visitor.visit_i64(signed),
                _ => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'a> Deserializer<'a> for Key<'a> {
    type Error = DataError;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_borrowed_str(self.0)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        visitor.visit_enum(BorrowedStrDeserializer::new(self.0))
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    whole_numbers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i128 u128 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map struct identifier ignored_any
    }
}
