//! Firefox, through WebDriver BiDi.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use image::RgbaImage;
use serde_json::{Value, json};

use crate::connection::Connection;
use crate::process::{Process, find_program};
use crate::{Driver, decode_screenshot};

const PREFERENCES: &str = r#"
// A test browser has no business on the internet.
user_pref("network.dns.disabled", true);
user_pref("webgl.force-enabled", true);
"#;

/// WebDriver's characters for the keys that type none, by `KeyboardEvent.code`.
const SPECIAL_KEYS: [(&str, char); 16] = [
    ("Backspace", '\u{e003}'),
    ("Tab", '\u{e004}'),
    ("Enter", '\u{e006}'),
    ("ShiftLeft", '\u{e008}'),
    ("ControlLeft", '\u{e009}'),
    ("AltLeft", '\u{e00a}'),
    ("Escape", '\u{e00c}'),
    ("Space", ' '),
    ("PageUp", '\u{e00e}'),
    ("PageDown", '\u{e00f}'),
    ("End", '\u{e010}'),
    ("Home", '\u{e011}'),
    ("ArrowLeft", '\u{e012}'),
    ("ArrowUp", '\u{e013}'),
    ("ArrowRight", '\u{e014}'),
    ("ArrowDown", '\u{e015}'),
];

/// A Firefox with a fresh profile and one page. Dropping it ends the process.
///
/// On Linux it has WebGL only where there is a display, such as Xvfb's.
pub struct Firefox {
    session: Connection,
    page: Value,
    _process: Process,
}

impl Firefox {
    /// Starts the program that `FIREFOX` names, or else the Firefox on the PATH.
    pub fn launch() -> Result<Self> {
        let mut command = Command::new(find_program("FIREFOX", &["firefox", "firefox-esr"])?);
        let profile = tempfile::tempdir()?;
        fs::write(profile.path().join("user.js"), PREFERENCES)?;
        command
            .args(["--headless", "--no-remote", "--remote-debugging-port=0", "--profile"])
            .arg(profile.path());
        let mut process = Process::start(&mut command, profile)?;
        let port = process.announcement("WebDriverBiDiServer.json", |text| {
            serde_json::from_str::<Value>(text).ok()?["ws_port"].as_u64()?.try_into().ok()
        })?;
        let mut session = Connection::open(port, "/session")?;
        session.call("session.new", json!({ "capabilities": {} }))?;
        let page = session.call("browsingContext.create", json!({ "type": "tab" }))?["context"].take();
        Ok(Self { session, page, _process: process })
    }

    fn call(&mut self, method: &str, mut parameters: Value) -> Result<Value> {
        parameters["context"] = self.page.clone();
        self.session.call(method, parameters)
    }

    fn act(&mut self, source: Value) -> Result<()> {
        self.call("input.performActions", json!({ "actions": [source] })).map(drop)
    }

    fn press(&mut self, kind: &str, [x, y]: [f64; 2]) -> Result<()> {
        let actions = json!([
            { "type": "pointerMove", "x": x as i64, "y": y as i64 },
            { "type": "pointerDown", "button": 0 },
            { "type": "pointerUp", "button": 0 },
        ]);
        self.act(json!({ "type": "pointer", "id": kind, "parameters": { "pointerType": kind }, "actions": actions }))
    }
}

impl Driver for Firefox {
    fn preload(&mut self, script: &str) -> Result<()> {
        let function = json!({ "functionDeclaration": format!("() => {{ {script} }}") });
        self.session.call("script.addPreloadScript", function).map(drop)
    }

    fn open(&mut self, url: &str, [width, height]: [u32; 2]) -> Result<()> {
        self.call(
            "browsingContext.setViewport",
            json!({ "viewport": { "width": width, "height": height } }),
        )?;
        self.call("browsingContext.navigate", json!({ "url": url, "wait": "interactive" })).map(drop)
    }

    fn value(&mut self, expression: &str) -> Result<Value> {
        // As text, since the protocol has a form of its own for objects.
        let as_text = format!("Promise.resolve({expression}).then((value) => JSON.stringify(value ?? null))");
        let request =
            json!({ "expression": as_text, "target": { "context": self.page }, "awaitPromise": true });
        let reply = self.session.call("script.evaluate", request)?;
        ensure!(reply["type"] == "success", "`{expression}` threw {}", reply["exceptionDetails"]["text"]);
        Ok(serde_json::from_str(reply["result"]["value"].as_str().unwrap_or_default())?)
    }

    fn set_key(&mut self, code: &str, down: bool) -> Result<()> {
        let typed = code.strip_prefix("Key").or(code.strip_prefix("Digit")).map(str::to_lowercase);
        let special = SPECIAL_KEYS.iter().find(|(name, _)| *name == code).map(|(_, key)| key.to_string());
        let key =
            typed.or(special).with_context(|| format!("the key {code} cannot be pressed in Firefox"))?;
        let action = json!({ "type": if down { "keyDown" } else { "keyUp" }, "value": key });
        self.act(json!({ "type": "key", "id": "keys", "actions": [action] }))
    }

    fn click(&mut self, at: [f64; 2]) -> Result<()> {
        self.press("mouse", at)
    }

    fn tap(&mut self, at: [f64; 2]) -> Result<()> {
        self.press("touch", at)
    }

    fn picture(&mut self) -> Result<RgbaImage> {
        decode_screenshot(&self.call("browsingContext.captureScreenshot", json!({}))?)
    }
}
