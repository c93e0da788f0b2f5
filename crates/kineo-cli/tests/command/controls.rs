//! Pads, touch controls, text entry and menus in a browser.
