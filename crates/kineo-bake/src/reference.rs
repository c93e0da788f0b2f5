//! The text inside `asset!("…")`.

/// Splits `"hero.aseprite#walk"` into the path and the selector. A `#` that comes before the file's
/// extension, as in `"notes/C#4.wav"`, belongs to the path.
pub(crate) fn split(literal: &str) -> (&str, Option<&str>) {
    let follows_extension =
        |&at: &usize| literal[..at].rsplit(['/', '\\']).next().is_some_and(|name| name.contains('.'));
    match literal.match_indices('#').map(|(at, _)| at).find(follows_extension) {
        Some(at) => (&literal[..at], Some(&literal[at + 1..])),
        None => (literal, None),
    }
}

/// Whether `path` stands for a list of files.
pub(crate) fn is_pattern(path: &str) -> bool {
    path.contains(['*', '?'])
}
