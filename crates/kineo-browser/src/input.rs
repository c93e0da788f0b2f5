//! Input that enters where a device's would, so the page sees trusted events. Places are CSS pixels.

use anyhow::Result;
use serde_json::{Value, json};

use crate::Browser;

/// A finger on the screen.
#[derive(Clone, Copy)]
pub struct Finger {
    /// Tells it from other fingers for as long as it is down.
    pub id: u32,
    /// Where it is.
    pub at: [f64; 2],
}

/// What fingers do.
#[derive(Clone, Copy)]
pub enum Touch {
    /// They go down.
    Start,
    /// They slide.
    Move,
    /// They lift.
    End,
    /// The system takes the gesture over. It applies to every finger, so none is named.
    Cancel,
}

impl Browser {
    /// Presses the key whose `KeyboardEvent.code` is `code`, such as `KeyW` or `ArrowLeft`.
    pub fn key_down(&mut self, code: &str) -> Result<()> {
        self.key("rawKeyDown", code)
    }

    /// Releases a key.
    pub fn key_up(&mut self, code: &str) -> Result<()> {
        self.key("keyUp", code)
    }

    /// Moves the mouse.
    pub fn mouse_move(&mut self, to: [f64; 2]) -> Result<()> {
        self.mouse("mouseMoved", to, json!({}))
    }

    /// Presses a mouse button: `left`, `middle` or `right`.
    pub fn mouse_down(&mut self, button: &str, at: [f64; 2]) -> Result<()> {
        self.buttons |= button_bit(button);
        self.mouse("mousePressed", at, json!({ "button": button, "clickCount": 1 }))
    }

    /// Releases a mouse button.
    pub fn mouse_up(&mut self, button: &str, at: [f64; 2]) -> Result<()> {
        self.buttons &= !button_bit(button);
        self.mouse("mouseReleased", at, json!({ "button": button, "clickCount": 1 }))
    }

    /// Turns the mouse wheel, towards the user for positive `pixels`.
    pub fn mouse_wheel(&mut self, pixels: f64, at: [f64; 2]) -> Result<()> {
        self.mouse("mouseWheel", at, json!({ "deltaX": 0, "deltaY": pixels }))
    }

    /// Changes `fingers`, and leaves any others as they are.
    pub fn touch(&mut self, change: Touch, fingers: &[Finger]) -> Result<()> {
        let kind = match change {
            Touch::Start => "touchStart",
            Touch::Move => "touchMove",
            Touch::End => "touchEnd",
            Touch::Cancel => "touchCancel",
        };
        let points = fingers.iter().map(|Finger { id, at: [x, y] }| json!({ "id": id, "x": x, "y": y }));
        let event = json!({ "type": kind, "touchPoints": points.collect::<Value>() });
        self.call("Input.dispatchTouchEvent", event).map(drop)
    }

    fn key(&mut self, kind: &str, code: &str) -> Result<()> {
        let key = match code.strip_prefix("Key").or(code.strip_prefix("Digit")) {
            Some(character) => character.to_lowercase(),
            None => code.replace("Space", " "),
        };
        self.call("Input.dispatchKeyEvent", json!({ "type": kind, "code": code, "key": key })).map(drop)
    }

    fn mouse(&mut self, kind: &str, [x, y]: [f64; 2], mut event: Value) -> Result<()> {
        (event["type"], event["x"], event["y"]) = (kind.into(), x.into(), y.into());
        event["buttons"] = self.buttons.into();
        self.call("Input.dispatchMouseEvent", event).map(drop)
    }
}

fn button_bit(button: &str) -> u8 {
    ["left", "right", "middle"].iter().position(|name| *name == button).map_or(0, |bit| 1 << bit)
}
