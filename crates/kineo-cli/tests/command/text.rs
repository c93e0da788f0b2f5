//! Text and languages in a browser.
