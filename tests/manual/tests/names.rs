//! The API summary is a list of names, which no compiler reads.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

/// What can come before a name where it is made public, or in a trait.
const KEYWORDS: [&str; 9] = ["pub", "async", "fn", "const", "struct", "enum", "trait", "type", "macro_rules"];

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

fn collect_declared(path: &Path, names: &mut HashSet<String>) {
    if path.is_dir() {
        fs::read_dir(path).unwrap().for_each(|entry| collect_declared(&entry.unwrap().path(), names));
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        for line in fs::read_to_string(path).unwrap().lines().map(str::trim) {
            if line.starts_with("pub use ") || line.starts_with("pub mod ") {
                names.extend(words(line).map(str::to_owned));
            } else if ["pub ", "fn ", "const ", "macro_rules! "].iter().any(|start| line.starts_with(start)) {
                names.extend(words(line).find(|word| !KEYWORDS.contains(word)).map(str::to_owned));
            }
        }
    }
}

#[test]
fn every_name_in_the_api_summary_is_declared() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut declared = HashSet::new();
    collect_declared(&root.join("crates"), &mut declared);
    let page = fs::read_to_string(root.join("docs/api.md")).unwrap();
    let rows = page.lines().filter(|line| line.starts_with('|'));
    let names: Vec<_> = rows.flat_map(|row| row.split('`').skip(1).step_by(2)).flat_map(words).collect();
    let unknown: Vec<_> = names.iter().filter(|name| !declared.contains(**name)).collect();
    assert!(!names.is_empty() && unknown.is_empty(), "docs/api.md names {unknown:?}");
}
