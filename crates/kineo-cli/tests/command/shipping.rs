//! The forms that `kineo build` gives a game, each played as a player would get it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use kineo_browser::WebGl;
use serde_json::json;
use tempfile::TempDir;

use crate::host::Strict;
use crate::play::{PROBE, Player};
use crate::support::{files_in, kineo, repository, succeeds};

const RED: [u8; 4] = [255, 0, 0, 255];

fn built(game: &str, options: &[&str]) -> TempDir {
    let out = tempfile::tempdir().unwrap();
    succeeds(kineo(["build", game]).args(options).arg("--out").arg(out.path()).current_dir(repository()));
    out
}

/// Plays the probe game at `url` as far as a group that loads late.
fn assert_plays(player: &mut Player, url: &str) {
    player.visit(url).unwrap();
    assert_eq!(player.outcome(), "running", "{}", player.text());
    player.order("load");
    player.wait("probe.state.extra == 'Ready'");
    assert_eq!(player.picture()[(320, 180)].0, RED);
    player.assert_no_problems();
}

fn all_of(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_zip_plays_from_a_deep_path_of_a_host_that_knows_no_types_and_forbids_the_rest() {
    let files = files_in(built("tests/probe", &["--zip"]).path());
    let mut archive = zip::ZipArchive::new(Cursor::new(&files["probe.zip"])).unwrap();
    let unpacked: BTreeMap<_, _> = (0..archive.len())
        .map(|row| {
            archive.by_index(row).map(|file| (file.name().unwrap().into_owned(), all_of(file))).unwrap()
        })
        .collect();
    let host = Strict::new(unpacked);
    assert_plays(&mut Player::new(&PROBE, WebGl::On), &host.url());

    for (url, bytes) in files.iter().filter(|(url, _)| url.ends_with(".wasm") || url.ends_with(".html")) {
        assert_eq!(&all_of(flate2::read::GzDecoder::new(&files[&format!("{url}.gz")][..])), bytes);
        assert_eq!(&all_of(brotli::Decompressor::new(&files[&format!("{url}.br")][..], 4096)), bytes);
    }
}

#[test]
fn a_single_file_plays_from_a_disk() {
    let out = built("tests/probe", &["--single-file"]);
    assert_eq!(Vec::from_iter(files_in(out.path()).into_keys()), [".kineo-files", "index.html"]);
    let url = format!("file://{}", out.path().join("index.html").display());
    assert_plays(&mut Player::new(&PROBE, WebGl::On), &url);
}

/// Asks the browser to look for a new version now, and waits for it to take that or refuse it.
const SETTLE: &str =
    "navigator.serviceWorker.ready.then((it) => it.update()).then((it) => new Promise((done) => {
    const worker = it.installing ?? it.waiting ?? it.active;
    (worker.onstatechange = () => /activated|redundant/.test(worker.state) && done(worker.state))();
}))";

#[test]
fn an_installed_game_plays_offline_and_updates_whole() {
    let [first, second] =
        ["tests/probe", "examples/hello"].map(|game| files_in(built(game, &["--pwa"]).path()));
    let host = Strict::new(first);
    let mut player = Player::new(&PROBE, WebGl::Off);
    assert_plays(&mut player, &host.url());
    assert_eq!(player.value::<String>(SETTLE), "activated");
    let obstacles = player.call("Page.getInstallabilityErrors", json!({})).unwrap();
    assert_eq!(obstacles["installabilityErrors"], json!([]));

    host.publish(BTreeMap::new());
    assert_plays(&mut player, &format!("{}?offline", host.url()));

    let mut half_uploaded = second.clone();
    half_uploaded.retain(|url, _| !url.ends_with(".wasm"));
    host.publish(half_uploaded);
    player.value::<String>(SETTLE);
    player.problems().unwrap();
    assert_plays(&mut player, &host.url());

    host.publish(second);
    assert_eq!(player.value::<String>(SETTLE), "activated");
    host.publish(BTreeMap::new());
    player.visit(&host.url()).unwrap();
    assert_eq!(
        (player.outcome(), player.value::<String>("document.title")),
        ("running".into(), "Hello".into())
    );
}

#[test]
fn a_game_can_have_its_own_page_and_icon() {
    let host = Strict::new(files_in(built("examples/orrery", &["--debug"]).path()));
    let mut player = Player::new(&PROBE, WebGl::Off);
    player.visit(&host.url()).unwrap();
    assert_eq!(player.outcome(), "running");
    assert_eq!(player.value::<String>("document.querySelector('h1').textContent"), "Orrery");
    let icon =
        "fetch(document.querySelector('[rel=icon]').href).then((it) => it.blob()).then(createImageBitmap)";
    assert_eq!(player.value::<u32>(&format!("{icon}.then((it) => it.width)")), 64);
    player.assert_no_problems();
}

#[test]
fn a_native_build_is_one_executable_that_holds_its_assets() {
    let out = built("examples/hello", &["--native", "--debug"]);
    let executable = out.path().join("native").join(format!("hello{}", std::env::consts::EXE_SUFFIX));
    assert!(fs::read(&executable).unwrap().windows(4).any(|bytes| bytes == b"IDAT"));
    assert!(is_executable(&executable));
}

fn is_executable(path: &Path) -> bool {
    which::which(path).is_ok()
}

#[test]
fn the_command_is_quiet_when_piped_and_completes_in_shells() {
    let out = tempfile::tempdir().unwrap();
    let mut build = kineo(["build", "examples/hello", "--out"]);
    let output =
        build.arg(out.path()).current_dir(repository()).env_remove("CARGO_TERM_QUIET").output().unwrap();
    assert_eq!(String::from_utf8(output.stderr).unwrap(), "");
    assert!(output.status.success() && !output.stdout.contains(&0x1b));

    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(succeeds(&mut kineo(["completions", shell])).contains("single-file"), "{shell}");
    }
}
