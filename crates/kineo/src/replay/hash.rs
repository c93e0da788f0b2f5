//! A hash of a game's state that is the same on every target.

use crate::math::Vec2;
use crate::{Context, Game};
use postcard::ser_flavors::Flavor;
use serde::Serialize;
use std::convert::Infallible;

/// Collects the state that replays compare after each tick: see [`Game::hash_state`].
pub struct StateHash(u64);

impl StateHash {
    /// Adds any value that can be serialised: a number, a vector, a tuple, a list, a game's own type.
    /// A `HashMap` will not do, as its order differs from run to run.
    #[track_caller]
    pub fn add(&mut self, value: impl Serialize) -> &mut Self {
        if postcard::serialize_with_flavor(&value, Feed(self)).is_err() {
            crate::misuse("this value cannot be hashed: its `Serialize` failed");
        }
        self
    }

    /// Hashes the generator, the camera, every node and what the game adds.
    ///
    /// Images are left out: their numbers change whenever an asset is added to the game.
    pub(crate) fn of(game: &impl Game, cx: &Context) -> u64 {
        let mut hash = StateHash(0);
        let camera = cx.scene.camera;
        hash.add(&cx.rng).pair(camera.position).pair(Vec2::new(camera.zoom, camera.rotation));
        for node in cx.scene.ids().map(|id| cx.scene.peek(id)) {
            hash.pair(node.position()).pair(node.scale()).pair(Vec2::new(node.rotation(), node.opacity()));
            hash.mix(
                u64::from(u32::from_le_bytes(node.tint().to_bytes())) << 32 | u64::from(node.z() as u32),
            );
            hash.mix(u64::from(node.visible()) | (node.flip() as u64) << 1);
        }
        game.hash_state(&mut hash);
        hash.mix(0);
        hash.0
    }

    fn pair(&mut self, pair: Vec2) -> &mut Self {
        // Targets differ in the bits of a NaN, and in which zero `min` and `max` give.
        let bits = |number: f32| u64::from(if number.is_nan() { !0 } else { (number + 0.0).to_bits() });
        self.mix(bits(pair.x) << 32 | bits(pair.y));
        self
    }

    fn mix(&mut self, word: u64) {
        let product = (self.0 ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = product ^ product >> 29;
    }
}

struct Feed<'a>(&'a mut StateHash);

impl Flavor for Feed<'_> {
    type Output = ();
    type PushError = Infallible;
    type FinalizeError = Infallible;

    fn try_push(&mut self, byte: u8) -> Result<(), Infallible> {
        self.0.mix(byte.into());
        Ok(())
    }

    fn finalize(self) -> Result<(), Infallible> {
        Ok(())
    }
}
