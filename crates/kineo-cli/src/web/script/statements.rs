//! Removing top-level declarations from a script.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::tokens::{Token, tokens};

/// A top-level statement.
pub struct Statement<'a> {
    pub text: String,
    /// The function that it declares, or the variable if that starts as `null`.
    pub declares: Option<&'a str>,
}

pub fn statements(script: &str) -> Result<Vec<Statement<'_>>> {
    let tokens = tokens(script)?;
    let (mut statements, mut start, mut depth) = (Vec::new(), 0, 0);
    for (index, token) in tokens.iter().enumerate() {
        depth += token.nesting();
        let words: Vec<&str> = tokens[start..=index].iter().take(6).map(|token| token.text).collect();
        let (declares, end) = match words[..] {
            ["function", name, ..] | ["async" | "export", "function", name, ..] => (Some(name), "}"),
            ["let", name, "=", "null", ";"] => (Some(name), ";"),
            ["class", ..] | ["export", "class", ..] => (None, "}"),
            _ => (None, ";"),
        };
        if depth == 0 && token.text == end || index + 1 == tokens.len() {
            let text = tokens[start..=index].iter().flat_map(|&Token { gap, text }| [gap, text]).collect();
            statements.push(Statement { text, declares });
            start = index + 1;
        }
    }
    Ok(statements)
}

/// `script` and then `own`, whose functions take the place of any with the same names.
pub fn override_functions(script: &str, own: &str) -> Result<String> {
    let replaced: HashSet<_> = statements(own)?.iter().filter_map(|statement| statement.declares).collect();
    let kept =
        statements(script)?.into_iter().filter(|it| it.declares.is_none_or(|name| !replaced.contains(name)));
    Ok(kept.map(|statement| statement.text).collect::<String>() + "\n" + own)
}

/// `script` without the declarations that nothing else mentions.
pub fn drop_unused(script: &str) -> Result<String> {
    let mut mentions = HashMap::new();
    for token in tokens(script)? {
        *mentions.entry(token.text).or_insert(0) += 1;
    }
    let (unused, used): (Vec<_>, Vec<_>) =
        statements(script)?.into_iter().partition(|it| it.declares.is_some_and(|name| mentions[name] == 1));
    let rest: String = used.into_iter().map(|statement| statement.text).collect();
    if unused.is_empty() { Ok(rest) } else { drop_unused(&rest) }
}

#[cfg(test)]
mod tests {
    use super::{drop_unused, override_functions};

    #[test]
    fn what_only_unused_functions_need_goes_with_them() {
        let script = "let c = null; function a({ x }) { b(c) } function b() {} let d = e(); function e() {}";
        assert_eq!(drop_unused(script).unwrap(), " let d = e(); function e() {}");
    }

    #[test]
    fn a_function_gives_way_to_one_of_its_name() {
        let joined = override_functions("function a() { `${1}` } a();", "function a() {}").unwrap();
        assert_eq!(joined, " a();\nfunction a() {}");
    }
}
