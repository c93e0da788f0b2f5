//! Replays in a browser.
