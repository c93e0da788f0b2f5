//! Brings a scene's nodes up to date with new assets.

use super::Scene;
use super::storage::{NO_IMAGE, change};
use crate::assets::Assets;
use crate::tilemap::reload::MapReload;
use kineo_pack::Damaged;
use kineo_pack::live::Update;

impl Scene {
    /// For hosts: swaps in a newer pack. `serve` must answer every [request](Assets::next_request)
    /// for a new file at once. On an error nothing has changed.
    #[doc(hidden)]
    pub fn reload(&mut self, update: &Update, serve: impl FnOnce(&Assets)) -> Result<(), Damaged> {
        let maps = MapReload::prepare(self, &update.blobs);
        self.assets.replace(update)?;
        serve(&self.assets);
        maps.apply(self);
        self.reload_animations();
        // Even an image that is the same may lie elsewhere on its page.
        for slot in 0..self.nodes.slots {
            if self.nodes.traits(slot).image != NO_IMAGE {
                self.nodes.change(slot, change::CONTENT);
            }
        }
        Ok(())
    }
}
