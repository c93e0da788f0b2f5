//! Splitting JavaScript into tokens.

use anyhow::{Context, Result};

/// Words after which a slash begins a regular expression, not a division.
const BEFORE_EXPRESSION: [&str; 10] =
    ["return", "typeof", "case", "in", "of", "else", "void", "throw", "await", "yield"];

/// A word, a literal, a stretch of a template or one punctuation mark.
pub struct Token<'a> {
    /// The spacing and comments before it.
    pub gap: &'a str,
    pub text: &'a str,
}

impl Token<'_> {
    /// The brackets that it opens, less those that it closes. A stretch of a template can do both.
    pub fn nesting(&self) -> i32 {
        i32::from(self.text.ends_with(['(', '[', '{'])) - i32::from(self.text.starts_with([')', ']', '}']))
    }
}

pub fn is_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$' | '#')
}

pub fn tokens(script: &str) -> Result<Vec<Token<'_>>> {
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
