use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, Unexpected, VariantAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

macro_rules! keys {
    ($($key:ident $code:literal)*) => {
        /// A key, named for what its position shows on a US keyboard.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Key {
            $(#[doc = concat!("`", $code, "`")] $key,)*
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Key] = &[$(Key::$key),*];
            /// The `KeyboardEvent.code` of each of [`Key::ALL`], with a space after each.
            pub const CODES: &str = concat!($($code, " "),*);
            const NAMES: &str = concat!($(stringify!($key), " "),*);
        }
    };
}

keys! {
    A "KeyA" B "KeyB" C "KeyC" D "KeyD" E "KeyE" F "KeyF" G "KeyG" H "KeyH" I "KeyI" J "KeyJ" K "KeyK" L "KeyL"
    M "KeyM" N "KeyN" O "KeyO" P "KeyP" Q "KeyQ" R "KeyR" S "KeyS" T "KeyT" U "KeyU" V "KeyV" W "KeyW" X "KeyX"
    Y "KeyY" Z "KeyZ"
    Digit0 "Digit0" Digit1 "Digit1" Digit2 "Digit2" Digit3 "Digit3" Digit4 "Digit4"
    Digit5 "Digit5" Digit6 "Digit6" Digit7 "Digit7" Digit8 "Digit8" Digit9 "Digit9"
    Left "ArrowLeft" Right "ArrowRight" Up "ArrowUp" Down "ArrowDown"
    Space "Space" Enter "Enter" Escape "Escape" Tab "Tab" Backspace "Backspace" CapsLock "CapsLock"
    ShiftLeft "ShiftLeft" ShiftRight "ShiftRight" ControlLeft "ControlLeft" ControlRight "ControlRight"
    AltLeft "AltLeft" AltRight "AltRight" MetaLeft "MetaLeft" MetaRight "MetaRight"
    Insert "Insert" Delete "Delete" Home "Home" End "End" PageUp "PageUp" PageDown "PageDown" Pause "Pause"
    Backquote "Backquote" Minus "Minus" Equal "Equal" BracketLeft "BracketLeft" BracketRight "BracketRight"
    Backslash "Backslash" IntlBackslash "IntlBackslash" Semicolon "Semicolon" Quote "Quote"
    Comma "Comma" Period "Period" Slash "Slash"
    Numpad0 "Numpad0" Numpad1 "Numpad1" Numpad2 "Numpad2" Numpad3 "Numpad3" Numpad4 "Numpad4"
    Numpad5 "Numpad5" Numpad6 "Numpad6" Numpad7 "Numpad7" Numpad8 "Numpad8" Numpad9 "Numpad9"
    NumpadAdd "NumpadAdd" NumpadSubtract "NumpadSubtract" NumpadMultiply "NumpadMultiply"
    NumpadDivide "NumpadDivide" NumpadDecimal "NumpadDecimal" NumpadEnter "NumpadEnter"
    F1 "F1" F2 "F2" F3 "F3" F4 "F4" F5 "F5" F6 "F6" F7 "F7" F8 "F8" F9 "F9" F10 "F10" F11 "F11" F12 "F12"
}

impl Key {
    /// The key with this `KeyboardEvent.code`.
    pub fn from_code(code: &str) -> Option<Key> {
        Key::find(Key::CODES, code)
    }

    fn find(words: &str, wanted: &str) -> Option<Key> {
        words.split(' ').zip(Key::ALL).find(|(word, _)| *word == wanted).map(|(_, key)| *key)
    }
}

// The same formats as serde derives, from one string in place of a hundred branches.
impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = Key::NAMES.split(' ').nth(*self as usize).unwrap_or_default();
        serializer.serialize_unit_variant("Key", *self as u32, name)
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Key, D::Error> {
        deserializer.deserialize_enum("Key", &[], KeyReader)
    }
}

/// Reads a key, and within that its name or number.
struct KeyReader;

impl<'de> DeserializeSeed<'de> for KeyReader {
    type Value = Key;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Key, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl<'de> Visitor<'de> for KeyReader {
    type Value = Key;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a key")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, variant: A) -> Result<Key, A::Error> {
        let (key, data) = variant.variant_seed(self)?;
        data.unit_variant().map(|()| key)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Key, E> {
        let key = usize::try_from(number).ok().and_then(|number| Key::ALL.get(number));
        key.copied().ok_or_else(|| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Key, E> {
        Key::find(Key::NAMES, name).ok_or_else(|| E::invalid_value(Unexpected::Str(name), &self))
    }
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum MouseButton {
    /// The main button.
    Left,
    /// The secondary button.
    Right,
    /// The wheel.
    Middle,
}

/// Anything that is either held or not: a [`Key`] or a [`MouseButton`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Button {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
}

impl Button {
    pub(super) const fn mask(self) -> u128 {
        1 << match self {
            Button::Key(key) => key as u8,
            Button::Mouse(button) => 127 - button as u8,
        }
    }
}

const _: () = assert!(Key::ALL.len() <= 125, "keys and mouse buttons share 128 bits");

impl From<Key> for Button {
    fn from(key: Key) -> Button {
        Button::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Button {
        Button::Mouse(button)
    }
}
