//! Writes any `Serialize` value as the tokens that `kineo_pack::data` reads.

use crate::assets::DataError;
use kineo_pack::data::Token;
use serde::ser::{self, Error, Serialize, Serializer};

type Result<T = ()> = std::result::Result<T, DataError>;

#[derive(Default)]
pub(super) struct Writer {
    pub tokens: Vec<u8>,
    /// Where in `tokens` each table starts that is a struct, and not a map or a variant.
    pub structs: Vec<usize>,
}

impl Writer {
    #[inline(never)]
    fn put(&mut self, token: Token) -> Result {
        token.write(&mut self.tokens);
        Ok(())
    }

    /// Starts a list or table, which for a variant lies in a table with its name as the only key.
    fn open(&mut self, variant: Option<&str>, kind: Token) -> Result<Items<'_>> {
        if let Some(name) = variant {
            self.put(Token::Table)?;
            self.put(Token::Text(name))?;
        }
        self.put(kind)?;
        Ok(Items { writer: self, ends: 1 + u8::from(variant.is_some()) })
    }
}

macro_rules! widened {
    ($($method:ident: $narrow:ty => $wide:ident,)*) => {$(
        fn $method(self, value: $narrow) -> Result {
            self.$wide(value.into())
        }
    )*};
}

impl<'a> Serializer for &'a mut Writer {
    type Ok = ();
    type Error = DataError;
    type SerializeSeq = Items<'a>;
    type SerializeTuple = Items<'a>;
    type SerializeTupleStruct = Items<'a>;
    type SerializeTupleVariant = Items<'a>;
    type SerializeMap = Items<'a>;
    type SerializeStruct = Items<'a>;
    type SerializeStructVariant = Items<'a>;

    widened! {
        serialize_i8: i8 => serialize_i64,
        serialize_i16: i16 => serialize_i64,
        serialize_i32: i32 => serialize_i64,
        serialize_u8: u8 => serialize_u64,
        serialize_u16: u16 => serialize_u64,
        serialize_u32: u32 => serialize_u64,
        serialize_f32: f32 => serialize_f64,
    }

    fn serialize_bool(self, value: bool) -> Result {
        self.put(Token::Bool(value))
    }

    fn serialize_i64(self, value: i64) -> Result {
        self.put(u64::try_from(value).map_or(Token::Signed(value), Token::Unsigned))
    }

    fn serialize_u64(self, value: u64) -> Result {
        self.put(Token::Unsigned(value))
    }

    fn serialize_f64(self, value: f64) -> Result {
        self.put(Token::Float(value))
    }

    fn serialize_char(self, value: char) -> Result {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_str(self, value: &str) -> Result {
        self.put(Token::Text(value))
    }

    fn serialize_bytes(self, value: &[u8]) -> Result {
        self.collect_seq(value)
    }

    fn serialize_none(self) -> Result {
        self.put(Token::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        let start = self.tokens.len();
        value.serialize(&mut *self)?;
        // Null is the only value of one byte.
        if self.tokens.len() - start > 1 {
            Ok(())
        } else {
            Err(Error::custom("`Some(None)` and `Some(())` would load as `None`: use an enum"))
        }
    }

    fn serialize_unit(self) -> Result {
        self.put(Token::Null)
    }

    fn serialize_unit_struct(self, _: &str) -> Result {
        self.put(Token::Null)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result {
        self.put(Token::Text(variant))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Result {
        self.collect_map([(variant, value)])
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Items<'a>> {
        self.open(None, Token::List)
    }

    fn serialize_tuple(self, _: usize) -> Result<Items<'a>> {
        self.open(None, Token::List)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Items<'a>> {
        self.open(None, Token::List)
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Result<Items<'a>> {
        self.open(Some(variant), Token::List)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Items<'a>> {
        self.open(None, Token::Table)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Items<'a>> {
        self.structs.push(self.tokens.len());
        self.open(None, Token::Table)
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Result<Items<'a>> {
        self.open(Some(variant), Token::Table)
    }
}

pub(super) struct Items<'a> {
    writer: &'a mut Writer,
    /// How many lists and tables end with it.
    ends: u8,
}

macro_rules! items {
    ($($kind:ident { $($method:ident($($key:ident)?))* })*) => {$(
        impl ser::$kind for Items<'_> {
            type Ok = ();
            type Error = DataError;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Result {
                $(self.writer.put(Token::Text($key))?;)?
                value.serialize(&mut *self.writer)
            })*

            fn end(self) -> Result {
                (0..self.ends).try_for_each(|_| self.writer.put(Token::End))
            }
        }
    )*};
}

items! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(key) }
    SerializeStructVariant { serialize_field(key) }
}
