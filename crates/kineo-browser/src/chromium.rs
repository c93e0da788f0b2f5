//! Starting Chromium.

use std::process::Command;

use anyhow::Result;

use crate::WebGl;
use crate::process::{Process, find_program};

const OPTIONS: [&str; 11] = [
    "--headless",
    "--remote-debugging-port=0",
    "--no-startup-window",
    "--no-first-run",
    "--hide-scrollbars",
    "--force-color-profile=srgb",
    "--disable-dev-shm-usage",
    // A test browser has no business on the internet.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

/// The process, and the port and path at which it takes commands.
pub fn start(webgl: WebGl) -> Result<(Process, u16, String)> {
    let program = find_program("CHROMIUM", &["chromium", "chromium-browser", "google-chrome", "chrome"])?;
    let profile = tempfile::tempdir()?;
    let graphics = match webgl {
        WebGl::On => ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
        WebGl::Off => ["--disable-3d-apis", "--disable-gpu"],
    };
    let mut command = Command::new(program);
    command.args(OPTIONS).args(graphics).arg(format!("--user-data-dir={}", profile.path().display()));
    // Chromium refuses to run as root with its sandbox.
    #[cfg(unix)]
    command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    let mut process = Process::start(&mut command, profile)?;
    let (port, path) = process.announcement("DevToolsActivePort", |text| {
        let (port, path) = text.split_once('\n')?;
        Some((port.parse().ok()?, path.trim().to_owned()))
    })?;
    Ok((process, port, path))
}
