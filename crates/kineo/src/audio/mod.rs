//! Effects and music.

use crate::services::Services;

/// Effects and music.
pub struct Audio(Services);

impl Audio {
    pub(crate) fn new(services: &Services, _: &crate::Config, _: &crate::assets::Assets) -> Audio {
        Audio(services.clone())
    }
}

pub(crate) mod prelude {}
