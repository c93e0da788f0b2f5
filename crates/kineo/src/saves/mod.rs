//! Values that are kept between runs.

use crate::services::Services;

/// Values that are kept between runs.
pub struct Saves(Services);

impl Saves {
    pub(crate) fn new(services: &Services) -> Saves {
        Saves(services.clone())
    }
}

pub(crate) mod prelude {}
