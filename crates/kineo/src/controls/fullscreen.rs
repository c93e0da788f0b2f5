//! Filling the screen, where that is possible.

use super::{Devices, Reader, host};
use crate::Context;
use crate::services::Services;

/// From [`Context::fullscreen`].
pub struct Fullscreen(pub(crate) Services);

impl Context {
    /// Whether the game fills the screen, and the way to change that.
    pub fn fullscreen(&self) -> Fullscreen {
        Devices::current(self);
        Fullscreen(self.services.clone())
    }
}

impl Fullscreen {
    /// False on an iPhone, in a frame that forbids it, and until the host's first report, a frame
    /// after the game first uses controls or menus.
    pub fn is_available(&self) -> bool {
        Devices::of(&self.0).fullscreen.is_some()
    }

    /// Whether it is on. The player can leave at any time.
    pub fn is_on(&self) -> bool {
        Devices::of(&self.0).fullscreen == Some(true)
    }

    /// Asks for a change, which does nothing where fullscreen is not available. A browser that has
    /// seen no recent click or key makes the change at the next.
    pub fn set(&self, on: bool) {
        host::set_fullscreen(&self.0, on);
    }
}
