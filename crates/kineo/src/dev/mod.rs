//! Live reload and the overlay of development builds.
