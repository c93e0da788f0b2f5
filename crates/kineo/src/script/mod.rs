//! Game logic that waits.

use crate::services::Services;

/// Game logic that waits.
pub struct Scripts(Services);

impl Scripts {
    pub(crate) fn new(services: &Services) -> Scripts {
        Scripts(services.clone())
    }
}

pub(crate) mod prelude {}
