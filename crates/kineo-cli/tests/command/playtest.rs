//! `kineo test`, on games that work and on one that misbehaves when told to.

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::Value;

use crate::support::{fails, files_in, kineo, repository};

struct Outcome {
    code: Option<i32>,
    report: Value,
    files: BTreeMap<String, Vec<u8>>,
}

impl Outcome {
    fn of(command: &mut Command) -> Outcome {
        let out = tempfile::tempdir().unwrap();
        let output =
            command.args(["--json", "--out"]).arg(out.path()).current_dir(repository()).output().unwrap();
        let report = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        Outcome { code: output.status.code(), report, files: files_in(out.path()) }
    }

    fn text(&self, file: &str) -> &str {
        str::from_utf8(&self.files[file]).unwrap()
    }
}

fn probe(options: &[&str], steps: &[&str]) -> Command {
    let mut command = kineo(["test", "tests/probe", "--debug", "--size", "640x360"]);
    command.args(options).args(steps.iter().flat_map(|step| ["--do", step]));
    command
}

fn assert_plays_steps(options: &[&str], renderer: &str) {
    let steps = ["shot before", "hold Right+Down 0.5", "click 50% 25%", "tap 10 20", "wait 0.1"];
    let outcome = Outcome::of(&mut probe(options, &steps));
    assert_eq!(outcome.code, Some(0), "{}", outcome.report);
    assert_eq!(outcome.text(&format!("{renderer}-console.log")), "log: mouse 320 90\nlog: touch 10 20");
    let [before, end] = ["1-before", "2-end"].map(|shot| format!("{renderer}-{shot}.png"));
    assert!(outcome.files[&before] != outcome.files[&end]);
    assert!(
        outcome.text("index.html").contains(&end)
            && outcome.text("index.html").contains("Probe &lt;/title&gt;")
    );
    assert_eq!(outcome.report["runs"][0]["shots"][0]["histogram"]["commonest"][0][0], "#000080");
}

#[test]
fn steps_reach_the_game_in_chromium_and_the_report_shows_them() {
    assert_plays_steps(&[], "webgl");
}

#[test]
fn steps_reach_the_game_in_firefox() {
    assert_plays_steps(&["--browser", "firefox", "--renderer", "canvas"], "canvas");
}

#[test]
fn each_kind_of_fault_fails_the_test_and_is_told_from_the_others() {
    let faults: [(&[&str], &[&str]); 3] = [
        (&["press Digit1", "wait 0.5"], &["no such order: juggle"]),
        (
            &["press Digit2", "press Digit3", "press Digit4", "press Digit5", "press Digit7", "wait 0.5"],
            &[
                "a complaint",
                "GL error 0x500 in enable(0)",
                "has no absent.txt",
                "layout hides the canvas",
                "not webgl",
            ],
        ),
        (&["press Digit6", "wait 0.5"], &["drew it blank: all #000080"]),
    ];
    for (steps, expected) in faults {
        let outcome = Outcome::of(&mut probe(&["--renderer", "webgl", "--trace-gl"], steps));
        let problems = &outcome.report["runs"][0]["problems"];
        assert_eq!(
            (outcome.code, problems.as_array().unwrap().len()),
            (Some(3), expected.len()),
            "{problems}"
        );
        assert!(expected.iter().all(|words| problems.to_string().contains(words)), "{problems}");
        assert!(outcome.text("webgl-gl.log").contains("drawArrays("));
    }
}

/// Its script on both renderers, then its replay from the title to victory: natively and on both.
fn assert_passes(game: &str) {
    let outcome = Outcome::of(&mut kineo(["test", game]));
    assert_eq!(outcome.code, Some(0), "{}", outcome.report);
    let runs = outcome.report["runs"].as_array().unwrap();
    assert_eq!(runs.len(), 5);
    assert!(runs[2..].iter().all(|run| run["shots"].as_array().unwrap().len() >= 4));
}

#[test]
fn the_shooter_passes() {
    assert_passes("games/shooter");
}

#[test]
fn the_wizards_pass() {
    assert_passes("games/wizards");
}

#[test]
fn a_script_that_cannot_be_read_is_named_before_anything_is_built() {
    let error = fails(kineo(["test", "tests/probe", "--script", "README.md"]).current_dir(repository()));
    assert!(error.contains("README.md:") && !error.contains("Compiling"), "{error}");
}
