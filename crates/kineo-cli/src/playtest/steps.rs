//! What `kineo test` does to a page, one step to a line.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Error, Result, bail, ensure};
use kineo_core::input::Key;

const LONGEST_WAIT: f64 = 3600.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Wait(Duration),
    Click(Place),
    Tap(Place),
    /// Keys by their `KeyboardEvent.code`.
    Hold(Vec<String>, Duration),
    Shot(String),
}

/// Along each axis: pixels, or with `true` a percentage of the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place([(f64, bool); 2]);

impl Place {
    pub fn in_page(self, size: [u32; 2]) -> [f64; 2] {
        [0, 1].map(|axis| match self.0[axis] {
            (percent, true) => percent * f64::from(size[axis]) / 100.0,
            (pixels, false) => pixels,
        })
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(line: &str) -> Result<Step> {
        Ok(match Vec::from_iter(line.split_whitespace())[..] {
            ["wait", time] => Step::Wait(seconds(time)?),
            ["click", x, y] => Step::Click(Place([coordinate(x)?, coordinate(y)?])),
            ["tap", x, y] => Step::Tap(Place([coordinate(x)?, coordinate(y)?])),
            ["press", names] => Step::Hold(keys(names)?, Duration::from_millis(50)),
            ["hold", names, time] => Step::Hold(keys(names)?, seconds(time)?),
            ["shot", ref name @ ..] if !name.is_empty() => Step::Shot(name.join(" ")),
            _ => bail!(
                "{line:?} is not a step\n  help: the steps are `wait SECONDS`, `click X Y`, `tap X Y`, `press KEY`, \
                 `hold KEY+KEY SECONDS` and `shot NAME`"
            ),
        })
    }
}

/// The steps of a script. Blank lines, and what follows a `#`, are ignored.
pub fn parse(script: &str, file: impl fmt::Display) -> Result<Vec<Step>> {
    let lines =
        script.trim_start_matches('\u{feff}').lines().map(|line| line.split('#').next().unwrap_or_default());
    let written = (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty());
    written.map(|(number, line)| line.parse().with_context(|| format!("{file}:{number}"))).collect()
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=LONGEST_WAIT).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .with_context(|| format!("{text:?} is not a time from 0 to {LONGEST_WAIT} seconds"))
}

fn coordinate(text: &str) -> Result<(f64, bool)> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().unwrap_or(f64::NAN);
    ensure!((0.0..=16_384.0).contains(&number), "{text:?} is not a number of pixels or a percentage");
    Ok((number, text.ends_with('%')))
}

/// Keys are named as in Rust (`Left`, `W`) or as in a browser (`ArrowLeft`, `KeyW`).
fn keys(names: &str) -> Result<Vec<String>> {
    let code_of = |name: &str| {
        let mut known = Key::ALL.iter().zip(Key::CODES.split_whitespace());
        let found = known.find(|(key, code)| {
            code.eq_ignore_ascii_case(name) || format!("{key:?}").eq_ignore_ascii_case(name)
        });
        found.map(|(_, code)| code.to_owned()).with_context(|| format!("there is no key called {name:?}"))
    };
    names.split('+').map(code_of).collect()
}

#[cfg(test)]
mod tests {
    use super::{Duration, Step, parse};

    #[test]
    fn a_script_saved_on_windows_reads_like_any_other() {
        let steps =
            parse("\u{feff}# Past the menu.\r\n\r\n hold  left+KeyW\t0.5 # Go.\r\n", "play.txt").unwrap();
        assert_eq!(steps, [Step::Hold(vec!["ArrowLeft".into(), "KeyW".into()], Duration::from_millis(500))]);
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (line, cause) in
            [("press Spase", "Spase"), ("wait -1", "-1"), ("click 5", "not a step"), ("tap 1,5 2", "1,5")]
        {
            let error = format!("{:#}", parse(&format!("wait 1\n{line}"), "play.txt").unwrap_err());
            assert!(error.starts_with("play.txt:2") && error.contains(cause), "{error}");
        }
    }
}
