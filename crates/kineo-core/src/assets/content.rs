//! Data tables, raw files, fonts and sounds.

use super::Assets;
use kineo_pack::data::{self, DataError};
use kineo_pack::font::FontData;
use kineo_pack::language::{MessageData, TranslationsData};
use kineo_pack::sound::SoundData;
use kineo_pack::{Data, Font, Message, RawFile, Sound, Translations};
use serde::de::DeserializeOwned;
use std::rc::Rc;

impl Assets {
    /// Reads a JSON or TOML table as a `T`. Each call reads it again, so keep the result.
    ///
    /// If the table does not fit `T`, the error names the file and the field.
    #[track_caller]
    pub fn data<T: DeserializeOwned>(&self, table: Data) -> Result<T, DataError> {
        data::read(self.library().blob(table.0))
    }

    /// A copy of a raw file's bytes.
    #[track_caller]
    pub fn bytes(&self, file: RawFile) -> Vec<u8> {
        self.library().blob(file.0).to_vec()
    }

    /// The glyphs and metrics of a font.
    #[track_caller]
    pub fn font(&self, font: Font) -> Rc<FontData> {
        self.decoded(font.0)
    }

    /// The compiled messages of every language.
    #[doc(hidden)]
    #[track_caller]
    pub fn translations(&self, translations: Translations) -> Rc<TranslationsData> {
        self.decoded(translations.0)
    }

    /// Where a message is.
    #[doc(hidden)]
    #[track_caller]
    pub fn message(&self, message: Message) -> MessageData {
        *self.decoded(message.0)
    }

    /// The length and format of a sound.
    #[track_caller]
    pub fn sound(&self, sound: Sound) -> SoundData {
        *self.decoded(sound.0)
    }

    /// For hosts: the number of the file that holds a sound's encoded bytes.
    pub fn sound_file(&self, sound: &SoundData) -> u32 {
        self.library().index.blobs[sound.encoded as usize].file
    }
}
