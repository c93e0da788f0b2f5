//! Renaming a script's variables and functions.
//!
//! A name is changed wherever it is not a property, in inner scopes too, so shadowing still works.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::statements::statements;
use super::tokens::{Token, is_word, tokens};

/// Tokens after which a brace opens a block of statements. The `>` is an arrow's.
const BEFORE_BLOCK: [&str; 10] = [")", ">", ";", "{", "}", "else", "try", "catch", "finally", "do"];

/// `script` with its names made as short as possible.
pub fn shorten_names(script: &str) -> Result<String> {
    let letters = || ('A'..='Z').chain('a'..='z');
    // No keyword has a capital or a digit.
    let pairs = ('A'..='Z').flat_map(|first| letters().map(move |second| format!("{first}{second}")));
    let mut top_level = unused_in(script, ('A'..='Z').map(String::from).chain(pairs))?;
    let script = rename(script, |_| top_level.next())?;
    let shorten_locals = |function: &str| {
        let mut short = unused_in(function, ('a'..='z').map(String::from))?;
        rename_declared(function, locals, |name| if name.len() > 2 { short.next() } else { None })
    };
    let shortened = statements(&script)?.into_iter().map(|statement| match statement.declares {
        Some(_) => shorten_locals(&statement.text),
        None => Ok(statement.text),
    });
    shortened.collect()
}

fn unused_in<I: Iterator<Item = String>>(
    script: &str,
    names: I,
) -> Result<impl Iterator<Item = String> + use<I>> {
    let taken: HashSet<String> = tokens(script)?.iter().map(|token| token.text.to_owned()).collect();
    Ok(names.filter(move |name| !taken.contains(name)))
}

/// `script` with each top-level name for which `new_name` has another changed to that. A name that
/// is ever also a key, as in `{ name }`, stays.
pub fn rename(script: &str, new_name: impl FnMut(&str) -> Option<String>) -> Result<String> {
    let top_level =
        |_: &[Token], roles: &[Role]| (0..roles.len()).filter(|&at| roles[at] == Role::Declaration).collect();
    rename_declared(script, top_level, new_name)
}

fn rename_declared(
    script: &str,
    declarations: fn(&[Token], &[Role]) -> Vec<usize>,
    mut new_name: impl FnMut(&str) -> Option<String>,
) -> Result<String> {
    let tokens = tokens(script)?;
    let roles = roles(&tokens);
    let keys = tokens.iter().zip(&roles).filter(|(_, role)| **role == Role::MaybeKey);
    let mut settled: HashSet<&str> = keys.map(|(token, _)| token.text).collect();
    let new_names: HashMap<&str, String> = declarations(&tokens, &roles)
        .into_iter()
        .map(|at| tokens[at].text)
        .filter(|name| settled.insert(name))
        .filter_map(|name| Some((name, new_name(name)?)))
        .collect();

    let renamed = tokens.iter().zip(&roles).flat_map(|(token, role)| {
        let new = new_names.get(token.text).filter(|_| *role != Role::Property);
        [token.gap, new.map_or(token.text, String::as_str)]
    });
    Ok(renamed.collect())
}

/// Where a function plainly declares its parameters and variables. Those in patterns are passed over.
///
/// A function must not use a global that has the name of one of these.
fn locals(tokens: &[Token], _: &[Role]) -> Vec<usize> {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let is_name = |at: &usize| text(*at).starts_with(char::is_alphabetic);
    let (mut found, mut open) = (Vec::new(), Vec::<(usize, Vec<usize>)>::new());
    for at in 1..tokens.len() {
        match (text(at - 1), open.last_mut()) {
            ("let" | "const", _) if text(at.wrapping_sub(2)) != "." => found.push(at),
            ("(" | ",", Some((_, listed))) => listed.push(at),
            _ => {}
        }
        if text(at).starts_with([')', ']', '}'])
            && let Some((start, listed)) = open.pop()
        {
            let follows_function = [1, 2].map(|back| text(start.wrapping_sub(back))).contains(&"function");
            let is_arrow = [text(at + 1), text(at + 2)] == ["=", ">"];
            if text(at) == ")"
                && (follows_function || is_arrow || text(start - 1) == "catch" && text(at + 1) == "{")
            {
                found.extend(listed);
            }
        }
        if text(at).ends_with(['(', '[', '{']) {
            open.push((at, Vec::new()));
        }
    }
    found.retain(is_name);
    found.sort_unstable();
    found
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
    fn parameters_and_local_variables_are_renamed_and_arguments_are_not() {
        let script = "function run(first, limit = MAX) { const sum = add(first, other); all((item) => item.sum + sum); }";
        let short = "function A(a, b = MAX) { const c = add(a, other); all((d) => d.sum + c); }";
        assert_eq!(shorten_names(script).unwrap(), short);
    }

    #[test]
    fn a_name_that_is_also_a_key_stays() {
        let script = "let x, y, z, w; f({ x, y: 1 }); const { z = 2 } = g; class K { m() {} get w() {} }";
        assert_eq!(shorten_names(script).unwrap(), script);
    }
}
