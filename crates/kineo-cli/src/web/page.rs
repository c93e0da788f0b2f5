//! Filling in the entry page.

use anyhow::{Context, Result};
use serde::Serialize;

/// What the page's script must fetch.
#[derive(Serialize)]
pub struct Boot {
    pub wasm: Download,
    /// In the order of their numbers in the pack.
    pub files: Vec<PackFile>,
}

#[derive(Serialize)]
pub struct Download {
    pub url: String,
    pub size: usize,
}

#[derive(Serialize)]
pub struct PackFile {
    #[serde(flatten)]
    pub download: Download,
    /// Whether the browser decodes it into an atlas page.
    pub image: bool,
    /// Whether the first frame waits for it.
    pub start: bool,
}

impl Boot {
    /// The statement that starts the game.
    pub fn call(&self) -> String {
        format!("kineoBoot({});", serde_json::to_string(self).expect("it holds only strings and numbers"))
    }
}

/// Replaces `{{title}}` and `{{script}}` in `template`. Neither value is searched for placeholders.
pub fn fill(template: &str, title: &str, script: &str) -> Result<String> {
    let template = template.replace("\r\n", "\n");
    let (before, after) = template.split_once("{{script}}").context("the page has no {{script}}")?;
    let title = escape_html(title);
    let [before, after] = [before, after].map(|part| part.replace("{{title}}", &title));
    Ok(before + &escape_script(script) + &after)
}

fn escape_html(text: &str) -> String {
    let entities = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")];
    entities.iter().fold(text.to_owned(), |text, (character, entity)| text.replace(character, entity))
}

/// Hides the sequences that end a script element, or change where it ends, from the HTML parser.
/// In JavaScript they can stand only in literals and comments, where `\x3C` means the same as `<`.
fn escape_script(script: &str) -> String {
    let mut pieces = script.split('<');
    let mut escaped = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let begins = |word: &str| piece.get(..word.len()).is_some_and(|head| head.eq_ignore_ascii_case(word));
        escaped += if begins("/script") || begins("!--") { "\\x3C" } else { "<" };
        escaped += piece;
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::fill;

    #[test]
    fn a_title_stays_text() {
        let page = fill("<title>{{title}}</title>{{script}}", "</title> & \"{{script}}\"", "go()").unwrap();
        assert_eq!(page, "<title>&lt;/title&gt; &amp; &quot;{{script}}&quot;</title>go()");
    }

    #[test]
    fn a_string_cannot_end_the_script() {
        let page = fill("{{script}}", "", "a<b?'</SCRIPT>':'<!--{{title}}'").unwrap();
        assert_eq!(page, r"a<b?'\x3C/SCRIPT>':'\x3C!--{{title}}'");
    }
}
