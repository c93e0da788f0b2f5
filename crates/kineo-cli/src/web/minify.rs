//! Removing comments and spacing from the page's script.
//!
//! This works on tokens, because a JavaScript parser would take longer to compile than the rest of
//! the command. It reads only generated glue and the engine's host; a game's snippets ship unchanged.

use std::collections::HashMap;

use anyhow::{Context, Result};

/// Words after which a slash begins a regular expression, not a division.
const BEFORE_EXPRESSION: [&str; 10] =
    ["return", "typeof", "case", "in", "of", "else", "void", "throw", "await", "yield"];

/// A word, a literal, a stretch of a template or one punctuation mark.
struct Token<'a> {
    /// The spacing and comments before it.
    gap: &'a str,
    text: &'a str,
}

/// `script` without comments, and with only the spaces and line ends that carry meaning.
pub fn minify(script: &str) -> Result<String> {
    let mut small = String::new();
    for Token { gap, text } in tokens(script)? {
        if let (Some(last), Some(next)) = (small.chars().last(), text.chars().next()) {
            // A line end may stand for a semicolon, unless the statement plainly goes on or has ended.
            if gap.contains('\n') && !"{([,;:=?&|".contains(last) && !"})],;:.?&|".contains(next) {
                small.push('\n');
            } else if !gap.is_empty() && would_merge(last, next) {
                small.push(' ');
            }
        }
        small += text;
    }
    Ok(small)
}

/// `script` with each whole token that is a key of `replacements` exchanged for its value.
pub fn replace_tokens(script: &str, replacements: &HashMap<String, String>) -> Result<String> {
    let replaced = |text| replacements.get(text).map_or(text, String::as_str);
    Ok(tokens(script)?.into_iter().flat_map(|token| [token.gap, replaced(token.text)]).collect())
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$' | '#')
}

fn would_merge(last: char, next: char) -> bool {
    match last {
        '+' | '-' => next == last,
        '/' => matches!(next, '/' | '*') || is_word(next),
        '0'..='9' => next == '.' || is_word(next),
        _ => is_word(last) && is_word(next),
    }
}

fn tokens(script: &str) -> Result<Vec<Token<'_>>> {
    let mut tokens: Vec<Token> = Vec::new();
    // For each open brace, whether it opens a template's `${`.
    let mut braces = Vec::new();
    let mut rest = script;
    loop {
        let gap;
        (gap, rest) = rest.split_at(gap_length(rest).context("a comment does not end")?);
        let Some(first) = rest.chars().next() else { return Ok(tokens) };
        let in_template = first == '`' || first == '}' && braces.pop() == Some(true);
        let length = match first {
            _ if in_template => {
                literal_length(rest, |tail| ["`", "${"].into_iter().find(|end| tail.starts_with(end)))
            }
            '"' | '\'' => literal_length(rest, |tail| tail.starts_with(first).then(|| &tail[..1])),
            '/' if expects_expression(&tokens) => regex_length(rest),
            _ if is_word(first) => Some(rest.find(|character| !is_word(character)).unwrap_or(rest.len())),
            _ => Some(first.len_utf8()),
        };
        let length = length.with_context(|| format!("a literal does not end: {rest:.40}"))?;
        let text;
        (text, rest) = rest.split_at(length);
        if text.ends_with('{') {
            braces.push(in_template);
        }
        tokens.push(Token { gap, text });
    }
}

fn gap_length(text: &str) -> Option<usize> {
    let mut rest = text.trim_start();
    loop {
        rest = match rest.get(..2) {
            Some("//") => rest.split_once('\n').map_or("", |(_, after)| after),
            Some("/*") => rest[2..].split_once("*/")?.1,
            _ => return Some(text.len() - rest.len()),
        }
        .trim_start();
    }
}

/// The length of the literal that opens `text`, up to the first unescaped place where `end` matches.
fn literal_length<'a>(text: &'a str, mut end: impl FnMut(&'a str) -> Option<&'a str>) -> Option<usize> {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if let Some(closing) = end(&text[at..]) {
            return Some(at + closing.len());
        }
    }
    None
}

fn regex_length(text: &str) -> Option<usize> {
    let mut in_class = false;
    literal_length(text, |tail| {
        in_class = tail.starts_with('[') || in_class && !tail.starts_with(']');
        (!in_class && tail.starts_with('/')).then_some("/")
    })
}

fn expects_expression(before: &[Token]) -> bool {
    match before {
        [.., Token { text: "+", .. }, Token { text: "+", gap: "" }]
        | [.., Token { text: "-", .. }, Token { text: "-", gap: "" }] => false,
        [.., Token { text, .. }] => {
            BEFORE_EXPRESSION.contains(text)
                || !text.ends_with(|last| is_word(last) || ")]'\"`".contains(last))
        }
        [] => true,
    }
}

#[cfg(test)]
mod tests {
    use super::minify;

    #[track_caller]
    fn assert_minifies(script: &str, expected: &str) {
        assert_eq!(minify(script).unwrap(), expected);
    }

    #[test]
    fn comments_and_indentation_go() {
        assert_minifies(
            "/** Doc. */\nfunction f(a, b) {\n  // Why.\n  return a / b;\n}\n",
            "function f(a,b){return a/ b;}",
        );
    }

    #[test]
    fn literals_keep_what_looks_like_comments_and_spacing() {
        assert_minifies(
            r#"f( "a // b", 'it\'s /* c */', /[/"]\/ x/g )"#,
            r#"f("a // b",'it\'s /* c */',/[/"]\/ x/g)"#,
        );
        assert_minifies("`a  ${ f({ b: `c  ${ d }` }) }\n // e`", "`a  ${f({b:`c  ${d}`})}\n // e`");
    }

    #[test]
    fn line_ends_that_stand_for_semicolons_stay() {
        assert_minifies("let a = 1\nlet b = a++ // Why.\nreturn\n(b)", "let a=1\nlet b=a++\nreturn\n(b)");
    }

    #[test]
    fn operators_do_not_run_together() {
        assert_minifies("a + +b - -c; i++ / 2; 1 .toString()", "a+ +b- -c;i++/ 2;1 .toString()");
    }

    #[test]
    fn an_unfinished_literal_is_an_error() {
        assert!(minify("f('a)").is_err());
    }
}
