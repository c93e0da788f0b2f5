//! The encoding of assets that are not images.

use crate::Damaged;
use serde::{Serialize, de::DeserializeOwned};

/// Encodes one of this crate's asset types.
pub fn encode<T: Serialize>(asset: &T) -> Vec<u8> {
    postcard::to_vec(asset).expect("pack types have known lengths")
}

/// Decodes what [`encode`] wrote.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Damaged> {
    postcard::from_bytes(bytes).map_err(|_| Damaged("an asset in the pack is damaged"))
}
