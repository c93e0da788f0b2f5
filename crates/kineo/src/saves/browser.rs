//! Saves in `localStorage`, through `web/features/saves.js`.

use super::{SaveError, Storage};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = hostSavesRead)]
    fn read(id: &str, key: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = hostSavesWrite)]
    fn write(id: &str, key: &str, bytes: Option<&[u8]>);
    #[wasm_bindgen(js_name = hostSavesFault)]
    fn fault() -> Option<String>;
    #[wasm_bindgen(js_namespace = console)]
    pub(super) fn warn(message: &str);
}

struct LocalStorage {
    id: &'static str,
}

impl Storage for LocalStorage {
    fn read(&mut self, key: &str) -> Result<Option<Vec<u8>>, SaveError> {
        let bytes = read(self.id, key);
        outcome().map(|()| bytes)
    }

    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), SaveError> {
        write(self.id, key, Some(bytes));
        outcome()
    }

    fn remove(&mut self, key: &str) -> Result<(), SaveError> {
        write(self.id, key, None);
        outcome()
    }
}

fn outcome() -> Result<(), SaveError> {
    match fault() {
        None => Ok(()),
        Some(reason) if reason.starts_with("QuotaExceededError") => Err(SaveError::Full),
        Some(reason) => Err(SaveError::Unavailable(reason)),
    }
}

pub(super) fn open(id: &'static str) -> Box<dyn Storage> {
    Box::new(LocalStorage { id })
}
