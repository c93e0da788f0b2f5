//! Finds `asset!` and `group!` in Rust source.

use crate::files::{self, Text};
use crate::{Error, Place, Result};
use rustc_lexer::{LiteralKind, TokenKind};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::Path;

/// A string literal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Literal {
    pub value: String,
    /// As it is written, which is how a macro matches it.
    pub token: String,
}

/// One `asset!(…)`.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct AssetUse {
    pub literal: Literal,
    pub group: Option<Literal>,
    pub place: Place,
}

#[derive(Default)]
pub(super) struct Found {
    pub assets: Vec<AssetUse>,
    /// Each `group!(…)`.
    pub groups: Vec<(Literal, Place)>,
    /// The characters beyond ASCII in strings and character literals.
    pub characters: BTreeSet<char>,
}

impl Found {
    /// Scans a Rust file, or the Rust code blocks of a Markdown file. Calls of any other shape are
    /// left for the generated macro to refuse.
    pub fn scan(&mut self, file: &Path) -> Result<()> {
        let mut text = Text::new(file, files::read(file)?)?;

        if file.extension().is_some_and(|extension| extension == "md") {
            text.content = code_blocks(&text.content);
        }
        let tokens = tokens(&text.content);
        let literals = tokens.iter().filter(|token| matches!(token.kind, TokenKind::Literal { .. }));
        self.characters.extend(literals.flat_map(|token| files::characters_beyond_ascii(token.text)));
        for start in 0..tokens.len() {
            let [name, bang, open, first, rest @ ..] = &tokens[start..] else { break };
            if bang.text != "!"
                || !matches!(name.text, "asset" | "group")
                || !matches!(open.text, "(" | "[" | "{")
            {
                continue;
            }
            let Some(literal) = first.string(file)? else { continue };
            if name.text == "group" {
                self.groups.push((literal, first.place(file)));
                continue;
            }
            let group = match rest {
                [comma, key, equals, value, ..]
                    if [comma.text, key.text, equals.text] == [",", "group", "="] =>
                {
                    value.string(file)?
                }
                _ => None,
            };
            self.assets.push(AssetUse { literal, group, place: first.place(file) });
        }
        Ok(())
    }
}

struct Token<'a> {
    kind: TokenKind,
    text: &'a str,
    position: (u32, u32),
}

impl Token<'_> {
    fn place(&self, file: &Path) -> Place {
        Place { file: file.to_owned(), position: Some(self.position) }
    }

    fn string(&self, file: &Path) -> Result<Option<Literal>> {
        let TokenKind::Literal { kind, suffix_start } = self.kind else { return Ok(None) };
        let value = match kind {
            LiteralKind::Str { terminated: true } => {
                let mut characters = Vec::new();
                let inner = &self.text[1..suffix_start - 1];
                rustc_lexer::unescape::unescape_str(inner, &mut |_, character| characters.push(character));
                characters.into_iter().collect::<Result<String, _>>().map_err(|_| {
                    Error::new("this string has an unknown escape")
                        .help("write paths with `/`")
                        .at(self.place(file))
                })?
            }
            LiteralKind::RawStr { n_hashes, started: true, terminated: true } => {
                self.text[2 + n_hashes..suffix_start - 1 - n_hashes].to_owned()
            }
            _ => return Ok(None),
        };
        Ok(Some(Literal { value, token: self.text.to_owned() }))
    }
}

/// Everything but spaces and comments.
fn tokens(mut source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut position = (1, 1);
    for rustc_lexer::Token { kind, len } in rustc_lexer::tokenize(source) {
        let text;
        (text, source) = source.split_at(len);
        if !matches!(kind, TokenKind::Whitespace | TokenKind::LineComment | TokenKind::BlockComment { .. }) {
            tokens.push(Token { kind, text, position });
        }
        for character in text.chars() {
            position = if character == '\n' { (position.0 + 1, 1) } else { (position.0, position.1 + 1) };
        }
    }
    tokens
}

/// Blanks every line outside the blocks that rustdoc compiles, so that positions stay right.
fn code_blocks(markdown: &str) -> String {
    let mut block_is_rust = None;
    let lines = markdown.lines().map(|line| match (line.trim_start().strip_prefix("```"), block_is_rust) {
        (Some(tags), None) => {
            let mut tags = tags.split([',', ' ']).filter(|tag| !tag.is_empty());
            block_is_rust =
                Some(tags.all(|tag| matches!(tag, "rust" | "no_run" | "should_panic" | "standalone_crate")));
            ""
        }
        (Some(_), Some(_)) => {
            block_is_rust = None;
            ""
        }
        (None, Some(true)) => line,
        (None, _) => "",
    });
    lines.collect::<Vec<_>>().join("\n")
}
