//! References with `*` and `?`.

use super::{Files, steps};
use crate::reference::is_pattern;
use crate::{Error, Result};
use glob::{MatchOptions, Pattern};
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

impl Files {
    /// The files that `pattern` matches, with their paths from `folder`, in natural name order.
    pub fn glob(&mut self, folder: &Path, pattern: &str) -> Result<Vec<(String, PathBuf)>> {
        let slashed: String = pattern.replace('\\', "/").nfc().collect();
        let steps = steps(&slashed);
        let matcher = wildcard(&steps.join("/")).ok_or_else(|| {
            Error::new(format!("\"{pattern}\" is not a valid pattern"))
                .help("`**` stands alone between slashes, as in \"levels/**/*.tmx\"")
        })?;

        let mut root = folder.to_owned();
        let mut prefix = String::new();
        let fixed = steps.iter().take_while(|name| !is_pattern(name)).count();
        for &name in &steps[..fixed] {
            let listing = self.listing(&root);
            let lower = name.to_lowercase();
            let found = listing
                .get_key_value(name)
                .or_else(|| listing.iter().find(|(key, _)| key.to_lowercase() == lower));
            match found {
                _ if name == ".." => drop(root.pop()),
                Some((_, entry)) => root.push(&entry.name),
                None => root.push(name),
            }
            prefix += found.map_or(name, |(key, _)| key);
            prefix.push('/');
        }
        let depth = if slashed.contains("**") { usize::MAX } else { steps.len().saturating_sub(fixed + 1) };
        self.inputs.searched.insert(root.clone());
        let named = self.walk(&root, depth).into_iter().filter_map(|file| {
            let name = file.strip_prefix(&root).ok()?.to_str()?.replace('\\', "/");
            Some((prefix.chars().chain(name.nfc()).collect::<String>(), file))
        });

        let exact = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let any_case = MatchOptions { case_sensitive: false, ..exact };
        let mut matches: Vec<_> = named.filter(|(name, _)| matcher.matches_with(name, any_case)).collect();
        if let Some((_, file)) = matches.iter().find(|(name, _)| !matcher.matches_with(name, exact)) {
            return Err(Error::new(format!("\"{pattern}\" misses {} only by letter case", self.show(file)))
                .help("rename the file or mend the pattern: case matters on most web hosts"));
        }
        if matches.is_empty() {
            return Err(Error::new(format!("no asset matches \"{pattern}\""))
                .help(format!("patterns start from {}, and only `**` crosses folders", self.show(folder))));
        }
        matches.sort_by(|(a, _), (b, _)| natord::compare(a, b).then_with(|| a.cmp(b)));
        Ok(matches)
    }
}

/// Only `*`, `**` and `?` are special: brackets are common in names, so they stand for themselves.
pub(crate) fn wildcard(pattern: &str) -> Option<Pattern> {
    let escape = |c: char| if matches!(c, '[' | ']') { format!("[{c}]") } else { c.to_string() };
    Pattern::new(&pattern.chars().map(escape).collect::<String>()).ok()
}
