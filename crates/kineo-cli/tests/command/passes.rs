//! The render chain in a browser.
