//! Sound in a browser.
