//! Splits GLSL into tokens.

use crate::importer::Text;
use crate::{Error, Result};
use std::rc::Rc;

/// A byte of one of a stage's files.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    pub file: u32,
    pub offset: u32,
}

/// A word, a number, a quoted string or a symbol. With no text, it marks the end of something.
#[derive(Clone)]
pub(super) struct Token {
    pub text: Rc<str>,
    pub spot: Spot,
    pub starts_line: bool,
    pub follows_space: bool,
}

impl Token {
    pub fn new(text: &str, spot: Spot) -> Token {
        Token { text: text.into(), spot, starts_line: false, follows_space: true }
    }

    pub fn is(&self, text: &str) -> bool {
        *self.text == *text
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
    }

    pub fn is_number(&self) -> bool {
        starts_number(self.text.as_bytes())
    }
}

const SYMBOLS: [&str; 22] = [
    "<<=", ">>=", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "+=", "-=", "*=", "/=",
    "%=", "&=", "|=", "^=", "##",
];

fn starts_number(bytes: &[u8]) -> bool {
    matches!(bytes, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..])
}

/// Stops after `most` tokens and one more.
pub(super) fn tokens(text: &Text, file: u32, most: usize) -> Result<Vec<Token>> {
    let mut tokens = Vec::new();
    let (mut offset, mut starts_line, mut follows_space) = (0, true, true);
    while let Some(first) = text.content[offset..].chars().next().filter(|_| tokens.len() <= most) {
        let rest = &text.content[offset..];
        let blank = if first.is_whitespace() {
            starts_line |= matches!(first, '\n' | '\r');
            first.len_utf8()
        } else if rest.starts_with("//") {
            rest.find(['\n', '\r']).unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            let unclosed = || Error::new("this comment never ends").help("add `*/`").at(text.place(offset));
            comment.find("*/").ok_or_else(unclosed)? + 4
        } else {
            ["\\\n", "\\\r\n", "\\\r"]
                .iter()
                .find(|joint| rest.starts_with(**joint))
                .map_or(0, |joint| joint.len())
        };
        if blank > 0 {
            offset += blank;
            follows_space = true;
            continue;
        }
        let length = token_length(rest, first);
        let spot = Spot { file, offset: offset as u32 };
        tokens.push(Token { text: rest[..length].into(), spot, starts_line, follows_space });
        (offset, starts_line, follows_space) = (offset + length, false, false);
    }
    Ok(tokens)
}

fn token_length(rest: &str, first: char) -> usize {
    let bytes = rest.as_bytes();
    let is_number = starts_number(bytes);
    if is_number || first.is_ascii_alphabetic() || first == '_' {
        let is_decimal = is_number && !matches!(bytes, [_, b'x' | b'X', ..]);
        let continues = |at: usize| match bytes[at] {
            b'.' => is_decimal,
            b'+' | b'-' => is_decimal && matches!(bytes[at - 1], b'e' | b'E'),
            byte => byte.is_ascii_alphanumeric() || byte == b'_',
        };
        (1..bytes.len()).find(|&at| !continues(at)).unwrap_or(bytes.len())
    } else if first == '"' {
        rest[1..].find(['"', '\n']).filter(|&at| bytes[at + 1] == b'"').map_or(1, |at| at + 2)
    } else {
        SYMBOLS
            .iter()
            .find(|symbol| rest.starts_with(**symbol))
            .map_or(first.len_utf8(), |symbol| symbol.len())
    }
}

/// The value of an integer literal with no suffix.
pub(super) fn integer(text: &str) -> Option<u32> {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => u32::from_str_radix(&text[2..], 16).ok(),
        [b'0', ..] => u32::from_str_radix(text, 8).ok(),
        _ => text.parse().ok(),
    }
}

/// How tightly a binary operator binds, from 1; 0 for any other token.
pub(super) fn precedence(operator: &str) -> u8 {
    match operator {
        "||" => 1,
        "^^" => 2,
        "&&" => 3,
        "|" => 4,
        "^" => 5,
        "&" => 6,
        "==" | "!=" => 7,
        "<" | ">" | "<=" | ">=" => 8,
        "<<" | ">>" => 9,
        "+" | "-" => 10,
        "*" | "/" | "%" => 11,
        _ => 0,
    }
}
