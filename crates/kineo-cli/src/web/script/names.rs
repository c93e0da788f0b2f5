//! Renaming a script's top-level variables and functions.
//!
//! A name is changed wherever it is not a property, in inner scopes too, so shadowing still works.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::tokens::{Token, is_word, tokens};

/// Tokens after which a brace opens a block of statements. The `>` is an arrow's.
const BEFORE_BLOCK: [&str; 10] = [")", ">", ";", "{", "}", "else", "try", "catch", "finally", "do"];

/// `script` with its top-level names made as short as possible.
pub fn shorten_names(script: &str) -> Result<String> {
    let taken: HashSet<&str> = tokens(script)?.iter().map(|token| token.text).collect();
    let letters = || ('A'..='Z').chain('a'..='z');
    // No keyword has a capital or a digit.
    let pairs = ('A'..='Z').flat_map(|first| letters().map(move |second| format!("{first}{second}")));
    let mut unused = letters().map(String::from).chain(pairs).filter(|name| !taken.contains(name.as_str()));
    rename(script, |_| unused.next())
}

/// `script` with each top-level name for which `new_name` has another changed to that. A name that
/// is ever also a key, as in `{ name }`, stays.
pub fn rename(script: &str, mut new_name: impl FnMut(&str) -> Option<String>) -> Result<String> {
    let tokens = tokens(script)?;
    let roles = roles(&tokens);
    let with_role = |wanted| tokens.iter().zip(&roles).filter(move |(_, role)| **role == wanted);
    let keys: HashSet<&str> = with_role(Role::MaybeKey).map(|(token, _)| token.text).collect();
    let new_names: HashMap<&str, String> = with_role(Role::Declaration)
        .filter(|(token, _)| !keys.contains(token.text))
        .filter_map(|(token, _)| Some((token.text, new_name(token.text)?)))
        .collect();

    let renamed = tokens.iter().zip(&roles).flat_map(|(token, role)| {
        let new = new_names.get(token.text).filter(|_| *role != Role::Property);
        [token.gap, new.map_or(token.text, String::as_str)]
    });
    Ok(renamed.collect())
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Declares a top-level variable or function.
    Declaration,
    /// Follows a dot.
    Property,
    /// Stands where an object, a pattern or a class could have a key.
    MaybeKey,
    Other,
}

fn roles(tokens: &[Token]) -> Vec<Role> {
    // For each open bracket, whether it can hold keys.
    let mut brackets: Vec<bool> = Vec::new();
    let mut in_declaration = false;
    let role = |(index, Token { gap: _, text }): (usize, &Token)| {
        let before = |distance: usize| index.checked_sub(distance).map_or(";", |at| tokens[at].text);
        let role = match (brackets.last(), before(1)) {
            _ if !text.starts_with(is_word) => Role::Other,
            (_, ".") if before(2) != "." => Role::Property,
            (Some(true), previous) if "{},;*".contains(previous) || previous.ends_with(is_word) => {
                Role::MaybeKey
            }
            (None, "let" | "const") => Role::Declaration,
            (None, "function") if [";", "}", "async", "export"].contains(&before(2)) => Role::Declaration,
            (None, ",") if in_declaration => Role::Declaration,
            _ => Role::Other,
        };
        if brackets.is_empty() {
            in_declaration = matches!(*text, "let" | "const") || in_declaration && *text != ";";
        }
        // A stretch of a template can close one bracket and open the next.
        if text.starts_with([')', ']', '}']) {
            brackets.pop();
        }
        if text.ends_with(['(', '[', '{']) {
            brackets.push(*text == "{" && !BEFORE_BLOCK.contains(&before(1)));
        }
        role
    };
    tokens.iter().enumerate().map(role).collect()
}

#[cfg(test)]
mod tests {
    use super::shorten_names;

    #[test]
    fn variables_are_renamed_and_properties_strings_and_globals_are_not() {
        let script = "let size = 1, A; function grow(by) { size = by.size + f(...size, `size ${size}`); }";
        let short = "let B = 1, C; function D(by) { B = by.size + f(...B, `size ${B}`); }";
        assert_eq!(shorten_names(script).unwrap(), short);
    }

    #[test]
    fn a_name_that_is_also_a_key_stays() {
        let script = "let x, y, z, w; f({ x, y: 1 }); const { z = 2 } = g; class K { m() {} get w() {} }";
        assert_eq!(shorten_names(script).unwrap(), script);
    }
}
