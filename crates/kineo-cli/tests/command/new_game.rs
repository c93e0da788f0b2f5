//! A newcomer's first hour: `kineo new`, then everything that one does with the game.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use kineo_browser::{Browser, WebGl};

use crate::play::CANVAS;
use crate::support::{Running, fails, files_in, kineo, repository, succeeds};

fn kineo_in(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = kineo(arguments);
    command.current_dir(folder);
    command
}

fn workspace_with(members: &str) -> tempfile::TempDir {
    let outer = tempfile::tempdir().unwrap();
    fs::write(
        outer.path().join("Cargo.toml"),
        format!("[workspace]\nresolver = \"3\"\nmembers = [{members}]\n"),
    )
    .unwrap();
    outer
}

#[test]
fn a_new_game_checks_builds_serves_and_passes_its_own_test() {
    let outer = workspace_with("");
    succeeds(&mut kineo_in(outer.path(), &["new", "Café Racer"]));
    let (game, site) = (outer.path().join("Café Racer"), outer.path().join("site"));
    // With the versions that these tests were built with, so that their work is shared.
    fs::copy(repository().join("Cargo.lock"), game.join("Cargo.lock")).unwrap();
    let build = || kineo_in(outer.path(), &["build", "Café Racer", "--out", "site"]);

    assert!(succeeds(&mut kineo_in(&game, &["check"])).contains("firefly.png"));
    assert!(succeeds(&mut kineo_in(&game, &["exec", "cargo", "test"])).contains("1 passed"));

    succeeds(&mut kineo_in(&game, &["exec", "cargo", "fmt", "--check"]));

    let report = succeeds(&mut build());
    assert!(report.contains("garden.tmx") && report.contains("before the first frame"), "{report}");
    let built = files_in(&site);
    let home = repository().to_str().unwrap();
    assert!(built.values().all(|bytes| !String::from_utf8_lossy(bytes).contains(home)));

    // An unused file changes nothing, and a mistake leaves the site as it was.
    fs::write(game.join("assets/unused.wav"), [0; 1000]).unwrap();
    assert!(succeeds(&mut build()).contains("unused.wav"));
    fs::rename(game.join("assets/spark.png"), game.join("assets/Spark.png")).unwrap();
    for mut command in [build(), kineo_in(&game, &["check"])] {
        let error = fails(&mut command);
        assert!(error.contains("src/main.rs:") && error.contains("letter case"), "{error}");
    }
    assert!(files_in(&site) == built);
    fs::rename(game.join("assets/Spark.png"), game.join("assets/spark.png")).unwrap();

    let mut server =
        Running(kineo_in(&game, &["serve", "--port", "0"]).stdout(Stdio::piped()).spawn().unwrap());
    let mut announcement = String::new();
    BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut announcement).unwrap();
    let url = announcement.split(' ').find(|word| word.starts_with("http://127.0.0.1:")).unwrap();
    let mut browser = Browser::launch(WebGl::Off).unwrap();
    browser.visit(url).unwrap();
    browser.wait_until(&format!("{CANVAS}.dataset.state == 'running'")).unwrap();
    assert_eq!(browser.evaluate::<String>("document.title").unwrap(), "Café Racer");
    let petal = [240, 236, 205, 255];
    assert!(browser.screenshot().unwrap().pixels().any(|pixel| pixel.0 == petal));
    assert_eq!(browser.problems().unwrap(), [""; 0]);
}

#[test]
fn the_other_starters_pass_their_own_tests_and_the_one_in_a_browser() {
    for starter in ["empty", "platformer"] {
        let outer = tempfile::tempdir().unwrap();
        succeeds(&mut kineo_in(outer.path(), &["new", starter, "--starter", starter]));
        let game = outer.path().join(starter);
        fs::copy(repository().join("Cargo.lock"), game.join("Cargo.lock")).unwrap();

        assert!(game.join(".github/workflows/pages.yml").exists());
        assert!(!succeeds(&mut kineo_in(&game, &["exec", "cargo", "test"])).contains(" 0 passed"));
        succeeds(&mut kineo_in(&game, &["exec", "cargo", "fmt", "--check"]));
        succeeds(&mut kineo_in(&game, &["test", "--debug"]));
    }
}

#[test]
fn a_new_game_joins_a_workspace_that_lists_it() {
    let outer = workspace_with("\"games/*\"");
    succeeds(&mut kineo_in(outer.path(), &["new", "games/demo"]));
    let members = succeeds(Command::new("cargo").args(["metadata", "--no-deps"]).current_dir(outer.path()));
    assert!(members.contains(r#""name":"demo""#));
    assert!(fails(&mut kineo_in(outer.path(), &["check"])).contains("there is a game in"));
}

#[test]
fn a_new_game_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("src")).unwrap();
    fs::write(folder.path().join("src/main.rs"), "mine").unwrap();
    let before = files_in(folder.path());

    assert!(fails(&mut kineo_in(folder.path(), &["new", "."])).contains("main.rs exists already"));
    assert_eq!(files_in(folder.path()), before);
}
