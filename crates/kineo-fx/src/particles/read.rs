//! The short ways that a data file can write an emitter's ranges, ramps and colours.

use super::Emitter;
use crate::geometry::Ramp;
use kineo_core::Color;
use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, SeqAccess, Unexpected, Visitor};
use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;

impl<'de> Deserialize<'de> for Emitter {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Emitter, D::Error> {
        let emitter = Emitter::deserialize(reader)?;
        emitter.check().map_err(Error::custom)?;
        Ok(emitter)
    }
}

impl<'de> Deserialize<'de> for Ramp<f32> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(Keys(PhantomData))
    }
}

pub(super) fn color_ramp<'de, D: Deserializer<'de>>(reader: D) -> Result<Ramp<Color>, D::Error> {
    reader.deserialize_any(Keys(PhantomData))
}

/// `2` or `[1, 3]`.
pub(super) fn range<'de, D: Deserializer<'de>>(reader: D) -> Result<Range<f32>, D::Error> {
    let Entry::<f32>(start, end) = Entry::deserialize(reader)?;
    Ok(start.unwrap_or(end)..end)
}

pub(super) fn colors<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Color>, D::Error> {
    let color =
        |Entry(share, color)| share.map_or(Ok(color), |_| Err(Error::custom("expected colours alone")));
    Vec::deserialize(reader)?.into_iter().map(color).collect()
}

/// What a ramp can hold.
trait Value: Copy {
    const EXPECTED: &str;

    fn from_number(_number: f32) -> Option<Self> {
        None
    }

    fn from_text(_text: &str) -> Option<Self> {
        None
    }
}

impl Value for f32 {
    const EXPECTED: &str = "a number";

    fn from_number(number: f32) -> Option<f32> {
        Some(number)
    }
}

impl Value for Color {
    const EXPECTED: &str = "a colour as \"#rrggbb\" or \"#rrggbbaa\"";

    fn from_text(text: &str) -> Option<Color> {
        let digits =
            text.strip_prefix('#').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        let number = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            6 => Some(Color::hex(number)),
            8 => Some(Color::from_bytes(number.to_be_bytes())),
            _ => None,
        }
    }
}

/// The visitor's methods for a lone value, which `$wrap` makes into its result.
macro_rules! visit_one_value {
    ($wrap:expr) => {
        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str(T::EXPECTED)
        }

        fn visit_f64<E: Error>(self, number: f64) -> Result<Self::Value, E> {
            let value = T::from_number(number as f32);
            value.map($wrap).ok_or_else(|| E::invalid_type(Unexpected::Float(number), &self))
        }

        fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
            let value = T::from_number(number as f32);
            value.map($wrap).ok_or_else(|| E::invalid_type(Unexpected::Signed(number), &self))
        }

        fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
            self.visit_i64(number.try_into().unwrap_or(i64::MAX))
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
            T::from_text(text).map($wrap).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
        }
    };
}

/// `value` or `[number, value]`.
struct Entry<T>(Option<f32>, T);

struct Entries<T>(PhantomData<T>);

impl<'de, T: Value> Deserialize<'de> for Entry<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(Entries(PhantomData))
    }
}

impl<'de, T: Value> Visitor<'de> for Entries<T> {
    type Value = Entry<T>;

    visit_one_value!(|value| Entry(None, value));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Entry<T>, A::Error> {
        match (items.next_element()?, items.next_element()?, items.next_element::<IgnoredAny>()?) {
            (Some(number), Some(Entry(None, value)), None) => Ok(Entry(Some(number), value)),
            _ => Err(Error::custom("expected one value, or a list of two")),
        }
    }
}

/// `value`, `[value, ...]` or `[[share, value], ...]`.
struct Keys<T>(PhantomData<T>);

impl<'de, T: Value> Visitor<'de> for Keys<T> {
    type Value = Ramp<T>;

    visit_one_value!(<Ramp<T> as From<T>>::from);

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Ramp<T>, A::Error> {
        let mut entries: Vec<Entry<T>> = Vec::new();
        while let Some(entry) = items.next_element()? {
            entries.push(entry);
        }
        if entries.iter().any(|entry| entry.0.is_some() != entries[0].0.is_some()) {
            return Err(Error::custom("give a share with every value of a ramp, or with none"));
        }
        let key = |(number, entry): (usize, &Entry<T>)| {
            (entry.0.unwrap_or(Ramp::<T>::even_share(number, entries.len())), entry.1)
        };
        Ramp::from_keys(entries.iter().enumerate().map(key).collect()).map_err(Error::custom)
    }
}
