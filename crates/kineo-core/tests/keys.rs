//! Keys are in replays by number, and in saves by name.

use kineo_core::input::Key;
use kineo_pack::data::{self, Token};

fn read_name(name: &str) -> Result<Key, String> {
    let mut table = Vec::new();
    [Token::Text("keys"), Token::Text(name)].into_iter().for_each(|token| token.write(&mut table));
    data::read(&table).map_err(|error| error.to_string())
}

#[test]
fn every_key_is_read_back_from_its_number_and_from_its_name() {
    for (number, &key) in Key::ALL.iter().enumerate() {
        assert_eq!(postcard::to_vec(&key).unwrap(), [number as u8]);
        assert_eq!(postcard::from_bytes(&[number as u8]), Ok(key));
        assert_eq!(read_name(&format!("{key:?}")), Ok(key));
    }
}

#[test]
fn what_is_not_a_key_is_refused() {
    assert!(postcard::from_bytes::<Key>(&[Key::ALL.len() as u8]).is_err());
    assert!(read_name("").is_err());
    assert_eq!(read_name("Any"), Err("keys: expected a key, found \"Any\"".into()));
}
