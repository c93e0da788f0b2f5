//! A browser's process, and its profile.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use crate::PATIENCE;

const LOG: &str = "stderr.log";

pub struct Process {
    child: Child,
    profile: TempDir,
}

/// The program that the environment's `variable` names, or else the first of `names` on the PATH.
pub fn find_program(variable: &str, names: &[&str]) -> Result<PathBuf> {
    let found = std::env::var_os(variable)
        .map(Into::into)
        .or_else(|| names.iter().find_map(|name| which::which(name).ok()));
    found.with_context(|| {
        format!("{} is not on the PATH; install it, or set {variable} to its executable", names[0])
    })
}

impl Process {
    pub fn start(command: &mut Command, profile: TempDir) -> Result<Self> {
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(profile.path().join(LOG))?);
        let child =
            command.spawn().with_context(|| format!("cannot run {}", command.get_program().display()))?;
        Ok(Self { child, profile })
    }

    /// Waits until `parse` accepts the file of the profile in which the browser announces its port.
    pub fn announcement<T>(
        &mut self,
        file: impl AsRef<Path>,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        let start = Instant::now();
        while self.child.try_wait()?.is_none() && start.elapsed() < PATIENCE {
            if let Some(found) =
                parse(&fs::read_to_string(self.profile.path().join(&file)).unwrap_or_default())
            {
                return Ok(found);
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        bail!("the browser did not start:\n{}", fs::read_to_string(self.profile.path().join(LOG))?)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asked politely, it ends its helpers first, which would otherwise go on writing to the profile.
        #[cfg(unix)]
        let asked = rustix::process::kill_process(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::TERM,
        )
        .is_ok();
        #[cfg(not(unix))]
        let asked = false;
        let start = Instant::now();
        while asked && matches!(self.child.try_wait(), Ok(None)) && start.elapsed() < Duration::from_secs(3) {
            std::thread::sleep(Duration::from_millis(10));
        }
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
