//! Drives one page of a headless browser: Chromium through the DevTools protocol, and [`Firefox`].
//!
//! ```no_run
//! use kineo_browser::{Browser, WebGl};
//!
//! # fn main() -> anyhow::Result<()> {
//! let mut browser = Browser::launch(WebGl::On)?;
//! browser.visit("http://127.0.0.1:8080/")?;
//! browser.wait_until("document.querySelector('canvas').dataset.state == 'running'")?;
//! browser.key_down("ArrowRight")?;
//! browser.screenshot()?.save("game.png")?;
//! assert!(browser.problems()?.is_empty());
//! # Ok(())
//! # }
//! ```

mod chromium;
mod connection;
mod driver;
mod firefox;
mod input;
mod process;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use image::RgbaImage;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use connection::Connection;
pub use driver::Driver;
pub use firefox::Firefox;
pub use input::{Finger, Touch};
use process::Process;

/// How long anything may take. It only bounds a failure, so it is long enough for a busy computer.
const PATIENCE: Duration = Duration::from_secs(60);

/// Whether the browser offers WebGL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WebGl {
    /// It does, emulated on the CPU, so that pictures are the same on every computer.
    On,
    /// Asking for a context gives `null`.
    Off,
}

/// A browser with a fresh profile and one page. Dropping it ends the process.
pub struct Browser {
    page: Connection,
    /// The mouse buttons that are down, as `MouseEvent.buttons` has them.
    buttons: u8,
    _process: Process,
}

impl Browser {
    /// Starts the program that `CHROMIUM` names, or else the Chromium or Chrome on the PATH.
    pub fn launch(webgl: WebGl) -> Result<Self> {
        let (process, port, path) = chromium::start(webgl)?;
        let tab =
            Connection::open(port, &path)?.call("Target.createTarget", json!({ "url": "about:blank" }))?;
        let id = tab["targetId"].as_str().context("the browser opened no tab")?;
        let page = Connection::open(port, &format!("/devtools/page/{id}"))?;
        let mut browser = Self { page, buttons: 0, _process: process };
        for domain in ["Page", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}))?;
        }
        Ok(browser)
    }

    /// Sends any DevTools command to the page, and returns its result.
    pub fn call(&mut self, method: &str, parameters: Value) -> Result<Value> {
        self.page.call(method, parameters)
    }

    /// Runs `script` in every later document, before the document's own scripts.
    pub fn run_first(&mut self, script: &str) -> Result<()> {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script })).map(drop)
    }

    /// Sets the page's size in CSS pixels, and the device pixels that make up one of those.
    pub fn set_screen(&mut self, width: u32, height: u32, ratio: f64) -> Result<()> {
        let metrics =
            json!({ "width": width, "height": height, "deviceScaleFactor": ratio, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics).map(drop)
    }

    /// Minimises the window, or brings it back.
    pub fn set_hidden(&mut self, hidden: bool) -> Result<()> {
        let window = self.call("Browser.getWindowForTarget", json!({}))?;
        let bounds = json!({ "windowState": if hidden { "minimized" } else { "normal" } });
        self.call("Browser.setWindowBounds", json!({ "windowId": window["windowId"], "bounds": bounds }))?;
        self.wait_until(&format!("document.hidden == {hidden}"))
    }

    /// Goes to `url`, and returns once its document is parsed.
    pub fn visit(&mut self, url: &str) -> Result<()> {
        let outcome = self.call("Page.navigate", json!({ "url": url }))?;
        if let Some(reason) = outcome["errorText"].as_str() {
            bail!("cannot open {url}: {reason}");
        }
        self.wait_until("document.readyState != 'loading'")
    }

    /// The value of a JavaScript expression, or of the promise that it gives.
    pub fn evaluate<T: DeserializeOwned>(&mut self, expression: &str) -> Result<T> {
        let request = json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut reply = self.call("Runtime.evaluate", request)?;
        if let Some(thrown) = reply.get("exceptionDetails") {
            bail!("`{expression}` threw {}", connection::describe(&thrown["exception"]));
        }
        serde_json::from_value(reply["result"]["value"].take())
            .with_context(|| format!("the value of `{expression}`"))
    }

    /// Waits for a JavaScript expression to be truthy.
    pub fn wait_until(&mut self, condition: &str) -> Result<()> {
        let start = Instant::now();
        while !self.evaluate::<bool>(&format!("!!({condition})"))? {
            ensure!(
                start.elapsed() < PATIENCE,
                "`{condition}` never held; the page logged {:#?}",
                self.problems()?
            );
            std::thread::sleep(Duration::from_millis(20));
        }
        Ok(())
    }

    /// What the page shows, in device pixels.
    pub fn screenshot(&mut self) -> Result<RgbaImage> {
        let shot = self.call("Page.captureScreenshot", json!({ "optimizeForSpeed": true }))?;
        decode_screenshot(&shot)
    }

    /// Takes the exceptions, console errors and warnings, failed requests and WebGL errors so far.
    pub fn problems(&mut self) -> Result<Vec<String>> {
        // Events that happened earlier arrive before this reply.
        self.evaluate::<Value>("0")?;
        Ok(std::mem::take(&mut self.page.problems))
    }
}

fn decode_screenshot(reply: &Value) -> Result<RgbaImage> {
    let png = data_encoding::BASE64.decode(reply["data"].as_str().unwrap_or_default().as_bytes())?;
    Ok(image::load_from_memory(&png)?.into_rgba8())
}
