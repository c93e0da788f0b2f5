//! Making the page's script small.
//!
//! This works on tokens, because a JavaScript parser would take longer to compile than the rest of
//! the command. It reads only generated glue and the engine's host; a game's snippets ship unchanged.

mod names;
mod statements;
mod tokens;

use std::collections::HashMap;

use anyhow::Result;

pub use names::{rename, shorten_names};
pub use statements::{drop_unused, override_functions};
use tokens::{Token, is_word, tokens};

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

fn would_merge(last: char, next: char) -> bool {
    match last {
        '+' | '-' => next == last,
        '/' => matches!(next, '/' | '*') || is_word(next),
        '0'..='9' => next == '.' || is_word(next),
        _ => is_word(last) && is_word(next),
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
