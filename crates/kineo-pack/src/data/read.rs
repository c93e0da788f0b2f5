//! Serde's view of a run of tokens. It follows the conventions of JSON.
//!
//! Whatever is generic here is copied for each type that a game reads. So each type is offered only
//! the kinds of value that it asks for, errors are one word, and all else is in plain functions.

use super::{DataError, Token};
use crate::Damaged;
use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, Expected, MapAccess, SeqAccess, Unexpected,
    VariantAccess, Visitor,
};
use serde::forward_to_deserialize_any;
use std::fmt;

const DAMAGED: Damaged = Damaged("a data table in the pack is damaged");
/// More than the baker lets through, and little enough for the stack.
const DEEPEST: u32 = 256;

type Result<T> = std::result::Result<T, Fault>;

#[derive(Debug)]
pub(super) struct Fault(pub Box<DataError>);

impl From<DataError> for Fault {
    #[inline(never)]
    fn from(error: DataError) -> Fault {
        Fault(Box::new(error))
    }
}

impl Fault {
    fn damaged() -> Fault {
        DataError::from(DAMAGED).into()
    }

    #[inline(never)]
    fn inside(self, key: &str) -> Fault {
        self.0.inside(key).into()
    }

    #[inline(never)]
    fn at(self, position: usize) -> Fault {
        self.inside(&format!("[{position}]"))
    }

    #[inline(never)]
    fn found(token: &Token, expected: &dyn Expected) -> Fault {
        let found = match *token {
            Token::Null => Unexpected::Unit,
            Token::Bool(value) => Unexpected::Bool(value),
            Token::Unsigned(value) => Unexpected::Unsigned(value),
            Token::Signed(value) => Unexpected::Signed(value),
            Token::Float(value) => Unexpected::Float(value),
            Token::Text(text) => Unexpected::Str(text),
            Token::List => Unexpected::Seq,
            Token::Table => Unexpected::Map,
            Token::End => return Fault::damaged(),
        };
        Fault::invalid_type(found, expected)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Fault {}

impl Error for Fault {
    #[inline(never)]
    fn custom<T: fmt::Display>(message: T) -> Fault {
        DataError::custom(message).into()
    }

    #[inline(never)]
    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Fault {
        DataError::invalid_type(found, expected).into()
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Fault {
        Fault::invalid_type(found, expected)
    }
}

pub(super) struct Reader<'a> {
    rest: &'a [u8],
    depth: u32,
    /// The next token is a key, whose text may stand for a whole number.
    is_at_key: bool,
}

impl<'a> Reader<'a> {
    pub fn new(table: &'a [u8]) -> Reader<'a> {
        Reader { rest: table, depth: 0, is_at_key: false }
    }

    #[inline(never)]
    pub fn text(&mut self, expected: &dyn Expected) -> Result<&'a str> {
        match self.next() {
            Token::Text(text) => Ok(text),
            other => Err(Fault::found(&other, expected)),
        }
    }

    /// Damage reads as an `End`, which is never a value, and which [`close`](Self::close) tells apart.
    #[inline(never)]
    fn next(&mut self) -> Token<'a> {
        let token;
        (token, self.rest) = postcard::take_from_bytes(self.rest).unwrap_or((Token::End, &[]));
        self.is_at_key = false;
        token
    }

    #[inline(never)]
    fn peek(&self) -> Token<'a> {
        Reader::new(self.rest).next()
    }

    #[inline(never)]
    fn whole_number(&mut self) -> Token<'a> {
        match (self.is_at_key, self.next()) {
            (true, Token::Text(text)) => match (text.parse(), text.parse()) {
                (Ok(unsigned), _) => Token::Unsigned(unsigned),
                (_, Ok(signed)) => Token::Signed(signed),
                _ => Token::Text(text),
            },
            (_, token) => token,
        }
    }

    /// Enters a list or a table.
    #[inline(never)]
    fn open(&mut self, kind: Token, expected: &dyn Expected) -> Result<Items<'_, 'a>> {
        match self.next() {
            token if token != kind => Err(Fault::found(&token, expected)),
            _ if self.depth == DEEPEST => Err(Fault::damaged()),
            _ => {
                self.depth += 1;
                Ok(Items { reader: self, count: 0, key: "" })
            }
        }
    }

    /// Leaves a list or a table, which must be used up.
    #[inline(never)]
    fn close(&mut self) -> Result<()> {
        self.depth -= 1;
        match postcard::take_from_bytes(self.rest) {
            Ok((Token::End, rest)) => self.rest = rest,
            Ok(_) => return Err(Fault::custom("too many values")),
            Err(_) => return Err(Fault::damaged()),
        }
        Ok(())
    }

    #[inline(never)]
    fn skip_value(&mut self) -> Result<()> {
        let kind = self.peek();
        match kind {
            Token::End => return Err(Fault::damaged()),
            Token::List | Token::Table => _ = self.open(kind, &"")?,
            _ => {
                self.next();
                return Ok(());
            }
        }
        while self.peek() != Token::End {
            self.skip_value()?;
        }
        self.close()
    }

    /// Moves to a variant's name, and tells whether that is the key of a table with its data.
    #[inline(never)]
    fn open_variant(&mut self) -> Result<(&'a str, bool)> {
        let has_data = self.peek() == Token::Table;
        if has_data {
            self.open(Token::Table, &"")?;
        }
        match self.peek() {
            Token::Text(name) => Ok((name, has_data)),
            _ => Err(Fault::custom("expected the name of a variant, or a table with one as its key")),
        }
    }
}

macro_rules! whole_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
            match self.whole_number() {
                Token::Unsigned(value) => visitor.visit_u64(value),
                Token::Signed(value) => visitor.visit_i64(value),
                other => Err(Fault::found(&other, &visitor)),
            }
        }
    )*};
}

macro_rules! same_as {
    ($other:ident: $($method:ident($($ignored:ty),*))*) => {$(
        fn $method<V: Visitor<'a>>(self, $(_: $ignored,)* visitor: V) -> Result<V::Value> {
            self.$other(visitor)
        }
    )*};
}

impl<'a> Deserializer<'a> for &mut Reader<'a> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.peek() {
            Token::List => return self.deserialize_seq(visitor),
            Token::Table => return self.deserialize_map(visitor),
            _ => {}
        }
        match self.next() {
            Token::Null => visitor.visit_unit(),
            Token::Bool(value) => visitor.visit_bool(value),
            Token::Unsigned(value) => visitor.visit_u64(value),
            Token::Signed(value) => visitor.visit_i64(value),
            Token::Float(value) => visitor.visit_f64(value),
            Token::Text(text) => visitor.visit_borrowed_str(text),
            _ => Err(Fault::damaged()),
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.next() {
            Token::Bool(value) => visitor.visit_bool(value),
            other => Err(Fault::found(&other, &visitor)),
        }
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.next() {
            Token::Unsigned(value) => visitor.visit_u64(value),
            Token::Signed(value) => visitor.visit_i64(value),
            Token::Float(value) => visitor.visit_f64(value),
            other => Err(Fault::found(&other, &visitor)),
        }
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        let text = self.text(&visitor)?;
        visitor.visit_borrowed_str(text)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        let items = self.open(Token::List, &visitor)?;
        let value = visitor.visit_seq(items)?;
        self.close().map(|()| value)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        let items = self.open(Token::Table, &visitor)?;
        let value = visitor.visit_map(items)?;
        self.close().map(|()| value)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if matches!(self.peek(), Token::Null) {
            self.next();
            return visitor.visit_none();
        }
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        let (name, has_data) = self.open_variant()?;
        let value = visitor.visit_enum(Variant { reader: self, name, has_data })?;
        if has_data {
            self.close()?;
        }
        Ok(value)
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.skip_value()?;
        visitor.visit_unit()
    }

    whole_numbers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }
    same_as!(deserialize_f64: deserialize_f32());
    same_as!(deserialize_str: deserialize_char() deserialize_string() deserialize_identifier());
    same_as!(deserialize_seq: deserialize_tuple(usize) deserialize_tuple_struct(&str, usize));
    same_as!(deserialize_map: deserialize_struct(&str, &[&str]));

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        i128 u128 bytes byte_buf unit unit_struct
    }
}

struct Items<'r, 'a> {
    reader: &'r mut Reader<'a>,
    count: usize,
    key: &'a str,
}

impl Items<'_, '_> {
    #[inline(never)]
    fn has_next(&mut self) -> bool {
        let token = self.reader.peek();
        self.key = if let Token::Text(text) = token { text } else { "[…]" };
        self.count += 1;
        token != Token::End
    }
}

impl<'a> SeqAccess<'a> for Items<'_, 'a> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if !self.has_next() {
            return Ok(None);
        }
        seed.deserialize(&mut *self.reader).map(Some).map_err(|fault| fault.at(self.count - 1))
    }
}

impl<'a> MapAccess<'a> for Items<'_, 'a> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if !self.has_next() {
            return Ok(None);
        }
        self.reader.is_at_key = true;
        seed.deserialize(&mut *self.reader).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(&mut *self.reader).map_err(|fault| fault.inside(self.key))
    }
}

struct Variant<'r, 'a> {
    reader: &'r mut Reader<'a>,
    name: &'a str,
    has_data: bool,
}

impl<'a> Variant<'_, 'a> {
    fn data<T>(self, read: impl FnOnce(&mut Reader<'a>) -> Result<T>) -> Result<T> {
        if !self.has_data {
            return Err(Fault::found(&Token::Text(self.name), &"a table with the variant's data"));
        }
        read(self.reader).map_err(|fault| fault.inside(self.name))
    }
}

impl<'a> EnumAccess<'a> for Variant<'_, 'a> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(&mut *self.reader)?, self))
    }
}

impl<'a> VariantAccess<'a> for Variant<'_, 'a> {
    type Error = Fault;

    #[inline(never)]
    fn unit_variant(self) -> Result<()> {
        match self.has_data.then(|| self.reader.next()) {
            None | Some(Token::Null) => Ok(()),
            Some(other) => Err(Fault::found(&other, &"unit").inside(self.name)),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value> {
        self.data(|reader| seed.deserialize(reader))
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.data(|reader| reader.deserialize_seq(visitor))
    }

    fn struct_variant<V: Visitor<'a>>(self, _: &[&str], visitor: V) -> Result<V::Value> {
        self.data(|reader| reader.deserialize_map(visitor))
    }
}
