//! Values from outside a game, such as saves, that a replay must carry.

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

/// What records or plays the running game.
pub trait Witness {
    /// Notes `live` under `key`. In a replay, gives what was noted in its place.
    fn observe(&self, key: Vec<u8>, live: Vec<u8>) -> Option<Vec<u8>>;
    /// See [`is_replaying`].
    fn is_replaying(&self) -> bool;
}

thread_local! {
    // Apart from `WITNESS`, so that in a game that never sets it the optimiser drops all that it guards.
    static WATCHED: Cell<bool> = const { Cell::new(false) };
    static WITNESS: RefCell<Option<Weak<dyn Witness>>> = const { RefCell::new(None) };
}

/// Names the witness of the game that this thread runs from now on.
pub fn set_witness(witness: Option<Weak<dyn Witness>>) {
    WATCHED.set(witness.is_some());
    WITNESS.set(witness);
}

#[inline(always)]
fn witness() -> Option<Rc<dyn Witness>> {
    if WATCHED.get() { WITNESS.with_borrow(|witness| witness.as_ref()?.upgrade()) } else { None }
}

/// Gives `live`, or in a replay the value that this call gave when it was recorded.
///
/// Pass through it whatever steers the game and is neither input nor the engine's own: the date, a
/// server's answer. `key` tells such values apart. It works in `Game::new` and in ticks.
#[inline(always)]
pub fn value<T: Serialize + DeserializeOwned>(key: impl Serialize, live: T) -> T {
    let Some(witness) = witness() else { return live };
    let (Ok(key), Ok(bytes)) = (postcard::to_vec(&key), postcard::to_vec(&live)) else {
        crate::misuse("a replay cannot hold this value: its `Serialize` failed")
    };
    witness.observe(key, bytes).and_then(|bytes| postcard::from_bytes(&bytes).ok()).unwrap_or(live)
}

/// Whether the game is being recorded or played, for skipping work that only [`value`] needs.
#[inline(always)]
pub fn is_watched() -> bool {
    WATCHED.get()
}

/// Whether the game's state comes from a replay, so that it must change nothing outside itself.
#[inline(always)]
pub fn is_replaying() -> bool {
    witness().is_some_and(|witness| witness.is_replaying())
}
