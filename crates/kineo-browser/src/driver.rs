//! What both browsers can do.

use anyhow::Result;
use image::RgbaImage;
use serde_json::Value;

use crate::{Browser, Finger, Touch};

/// One page of a browser. Places are CSS pixels, at one device pixel each.
pub trait Driver {
    /// Runs `script` in every later document, before the document's own scripts.
    fn preload(&mut self, script: &str) -> Result<()>;
    /// Goes to `url` in a page of this size, and returns once its document is parsed.
    fn open(&mut self, url: &str, size: [u32; 2]) -> Result<()>;
    /// The value of a JavaScript expression, or of the promise that it gives.
    fn value(&mut self, expression: &str) -> Result<Value>;
    /// Presses or releases the key with this `KeyboardEvent.code`.
    fn set_key(&mut self, code: &str, down: bool) -> Result<()>;
    /// Presses and releases the left mouse button.
    fn click(&mut self, at: [f64; 2]) -> Result<()>;
    /// Puts a finger down and lifts it.
    fn tap(&mut self, at: [f64; 2]) -> Result<()>;
    /// What the page shows.
    fn picture(&mut self) -> Result<RgbaImage>;
}

impl Driver for Browser {
    fn preload(&mut self, script: &str) -> Result<()> {
        self.run_first(script)
    }

    fn open(&mut self, url: &str, [width, height]: [u32; 2]) -> Result<()> {
        self.set_screen(width, height, 1.0)?;
        self.visit(url)
    }

    fn value(&mut self, expression: &str) -> Result<Value> {
        self.evaluate(expression)
    }

    fn set_key(&mut self, code: &str, down: bool) -> Result<()> {
        if down { self.key_down(code) } else { self.key_up(code) }
    }

    fn click(&mut self, at: [f64; 2]) -> Result<()> {
        self.mouse_move(at)?;
        self.mouse_down("left", at)?;
        self.mouse_up("left", at)
    }

    fn tap(&mut self, at: [f64; 2]) -> Result<()> {
        [Touch::Start, Touch::End]
            .into_iter()
            .try_for_each(|change| self.touch(change, &[Finger { id: 0, at }]))
    }

    fn picture(&mut self) -> Result<RgbaImage> {
        self.screenshot()
    }
}
