//! Saves in a browser.
