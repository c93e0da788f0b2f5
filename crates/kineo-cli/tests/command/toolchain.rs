//! Getting the web target and its tools, on a PATH of stand-ins.
#![cfg(target_os = "linux")]

use std::env;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use tempfile::TempDir;

use crate::support::{fails, files_in, kineo, repository, succeeds};

/// A computer whose Rust lacks the web target, and which has `programs` besides.
struct Computer(TempDir);

impl Computer {
    fn with(programs: &[&str]) -> Self {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("bin")).unwrap();
        let stand_in = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/command/stand-in.sh");
        for name in programs.iter().chain(&["rustc", "cc"]) {
            symlink(stand_in, home.path().join("bin").join(name)).unwrap();
        }
        Self(home)
    }

    /// Asks the web toolchain's `rustc` where it is and what it links with.
    fn ask_web_rustc(&self) -> Command {
        let mut command = kineo(["exec", "rustc", "--describe"]);
        command.env_clear().env("HOME", self.0.path()).env("PATH", self.0.path().join("bin"));
        command
    }

    fn installations(&self) -> String {
        fs::read_to_string(self.0.path().join("installations")).unwrap_or_default()
    }
}

#[test]
fn rustup_is_asked_first_and_only_once() {
    let computer = Computer::with(&["rustup", "micromamba"]);
    for _ in 0..2 {
        assert!(!succeeds(&mut computer.ask_web_rustc()).contains(".cache"));
    }
    assert_eq!(computer.installations(), "rustup target add wasm32-unknown-unknown\n");
}

#[test]
fn where_rustup_fails_a_toolchain_comes_from_conda_forge_once() {
    let computer = Computer::with(&["rustup", "conda"]);
    fs::write(computer.0.path().join("offline"), "").unwrap();
    let home = computer.0.path().display();
    for _ in 0..2 {
        let rustc = succeeds(&mut computer.ask_web_rustc());
        assert_eq!(rustc.trim(), format!("{home}/.cache/kineo/rust/bin/rustc {home}/bin/cc"));
    }
    assert_eq!(computer.installations().matches("conda create").count(), 1);
}

#[test]
fn with_no_way_to_install_the_target_the_error_says_what_to_do() {
    let error = fails(&mut Computer::with(&[]).ask_web_rustc());
    assert!(
        error.contains("lacks the wasm32-unknown-unknown target") && error.contains("micromamba"),
        "{error}"
    );
}

/// The probe also depends on `wasm-bindgen` itself.
#[test]
fn wrong_tools_on_the_path_change_nothing_in_a_build() {
    let computer = Computer::with(&[]);
    let (tools, path) = (computer.0.path().join("old"), env::var_os("PATH").unwrap());
    fs::create_dir(&tools).unwrap();
    for name in ["wasm-bindgen", "wasm-opt"] {
        fs::write(tools.join(name), format!("#!/bin/sh\necho {name} version 90")).unwrap();
        fs::set_permissions(tools.join(name), Permissions::from_mode(0o755)).unwrap();
    }
    let spoiled = env::join_paths([tools].into_iter().chain(env::split_paths(&path))).unwrap();
    let [clean, spoiled] = [path, spoiled].map(|path| {
        let out = tempfile::tempdir().unwrap();
        let mut build = kineo(["build", "tests/probe", "--out"]);
        succeeds(build.arg(out.path()).current_dir(repository()).env("PATH", path));
        files_in(out.path())
    });
    assert!(clean == spoiled);
}
