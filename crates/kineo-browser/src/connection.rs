//! Commands and events on a socket of DevTools or of WebDriver BiDi, which frame them alike.

use std::net::{Ipv4Addr, TcpStream};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::PATIENCE;

pub struct Connection {
    socket: WebSocket<TcpStream>,
    last_id: u64,
    /// What has gone wrong on the page, from the events read so far.
    pub problems: Vec<String>,
}

impl Connection {
    pub fn open(port: u16, path: &str) -> Result<Self> {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).context("cannot reach the browser")?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_nodelay(true)?;
        let (socket, _) = tungstenite::client(format!("ws://127.0.0.1:{port}{path}"), stream)
            .map_err(|error| anyhow!("the browser refused the connection: {error}"))?;
        Ok(Self { socket, last_id: 0, problems: Vec::new() })
    }

    pub fn call(&mut self, method: &str, parameters: Value) -> Result<Value> {
        self.last_id += 1;
        let command = json!({ "id": self.last_id, "method": method, "params": parameters });
        self.socket.send(Message::text(command.to_string()))?;
        loop {
            let message =
                self.socket.read().with_context(|| format!("the browser did not answer {method}"))?;
            let Message::Text(text) = message else { continue };
            let mut message: Value = serde_json::from_str(&text)?;
            if message["id"] != self.last_id {
                self.problems.extend(problem_in(&message));
            } else if let Some(error) = message.get("error") {
                bail!("{method} failed: {error} {}", message["message"].as_str().unwrap_or_default());
            } else {
                return Ok(message["result"].take());
            }
        }
    }
}

fn problem_in(event: &Value) -> Option<String> {
    let details = &event["params"];
    let is_serious = |level: &Value| matches!(level.as_str(), Some("error" | "warning" | "assert"));
    match event["method"].as_str()? {
        "Runtime.exceptionThrown" => Some(describe(&details["exceptionDetails"]["exception"])),
        "Runtime.consoleAPICalled" if is_serious(&details["type"]) => {
            Some(details["args"].as_array()?.iter().map(describe).collect::<Vec<_>>().join(" "))
        }
        "Log.entryAdded" if is_serious(&details["entry"]["level"]) => {
            let [text, url] =
                ["text", "url"].map(|field| details["entry"][field].as_str().unwrap_or_default());
            // The emulated driver remarks on the speed of taking screenshots.
            (!text.contains("GPU stall due to ReadPixels")).then(|| format!("{text} ({url})"))
        }
        _ => None,
    }
}

/// A JavaScript value, as the console would show it.
pub fn describe(object: &Value) -> String {
    let shown = object.get("description").unwrap_or(&object["value"]);
    shown.as_str().map_or_else(|| shown.to_string(), str::to_owned)
}
