//! Signs of life on a terminal. Where standard error is piped, they draw nothing.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Spins until it is dropped.
pub fn spinner(verb: &'static str) -> ProgressBar {
    let spinner = styled(ProgressBar::new_spinner(), verb, "{spinner} {elapsed}");
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

/// A bar of `steps` steps, which goes when it is dropped.
pub fn bar(verb: &'static str, steps: usize) -> ProgressBar {
    styled(ProgressBar::new(steps as u64), verb, "[{bar:28}] {pos}/{len}")
}

/// Lines up with cargo's progress, which comes before.
fn styled(bar: ProgressBar, verb: &'static str, rest: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{prefix:>12.cyan.bold}} {rest}"));
    bar.with_style(style.expect("the templates are valid").progress_chars("=> "))
        .with_prefix(verb)
        .with_finish(ProgressFinish::AndClear)
}
