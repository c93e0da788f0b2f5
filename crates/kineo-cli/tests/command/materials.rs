//! Materials and light in a browser.
