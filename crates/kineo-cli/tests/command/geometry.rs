//! Geometry and particles in a browser.
