//! The browser's process.

use std::fs::{self, File};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use crate::{PATIENCE, WebGl};

const NAMES: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "chrome"];
const LOG: &str = "stderr.log";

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

pub struct Chromium {
    process: Child,
    profile: TempDir,
}

impl Chromium {
    pub fn start(webgl: WebGl) -> Result<Self> {
        let program = std::env::var_os("CHROMIUM")
            .map(Into::into)
            .or_else(|| NAMES.iter().find_map(|name| which::which(name).ok()))
            .context("Chromium is not on the PATH; install it, or set CHROMIUM to its executable")?;
        let profile = tempfile::tempdir()?;
        let graphics = match webgl {
            WebGl::On => ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
            WebGl::Off => ["--disable-3d-apis", "--disable-gpu"],
        };
        let mut command = Command::new(&program);
        command.args(OPTIONS).args(graphics).arg(format!("--user-data-dir={}", profile.path().display()));
        // Chromium refuses to run as root with its sandbox.
        #[cfg(unix)]
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(profile.path().join(LOG))?);
        let process = command.spawn().with_context(|| format!("cannot run {}", program.display()))?;
        Ok(Self { process, profile })
    }

    /// Waits for the port and path at which the browser takes commands.
    pub fn endpoint(&mut self) -> Result<(u16, String)> {
        let start = Instant::now();
        while self.process.try_wait()?.is_none() && start.elapsed() < PATIENCE {
            let announced =
                fs::read_to_string(self.profile.path().join("DevToolsActivePort")).unwrap_or_default();
            if let Some((port, path)) = announced.split_once('\n') {
                return Ok((port.parse()?, path.trim().to_owned()));
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        bail!("Chromium did not start:\n{}", fs::read_to_string(self.profile.path().join(LOG))?)
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // Asked politely, it ends its helpers first, which would otherwise go on writing to the profile.
        #[cfg(unix)]
        let asked = rustix::process::kill_process(
            rustix::process::Pid::from_child(&self.process),
            rustix::process::Signal::TERM,
        )
        .is_ok();
        #[cfg(not(unix))]
        let asked = false;
        let start = Instant::now();
        while asked && matches!(self.process.try_wait(), Ok(None)) && start.elapsed() < Duration::from_secs(3)
        {
            std::thread::sleep(Duration::from_millis(10));
        }
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
