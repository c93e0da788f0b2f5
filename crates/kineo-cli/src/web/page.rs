//! Filling in the entry page.

use std::ops::Not;

use anyhow::{Result, ensure};
use serde::Serialize;

/// What the page's script must fetch.
#[derive(Serialize)]
pub struct Boot {
    pub wasm: Download,
    /// In the order of their numbers in the pack.
    pub files: Vec<PackFile>,
    /// Whether the game has shaders of its own, and so wants WebGL however slow it is.
    #[serde(skip_serializing_if = "Not::not")]
    pub shaders: bool,
}

#[derive(Default, Serialize)]
pub struct Download {
    pub url: String,
    pub size: usize,
}

#[derive(Default, Serialize)]
pub struct PackFile {
    #[serde(flatten)]
    pub download: Download,
    /// Whether the browser decodes it into an atlas page.
    #[serde(skip_serializing_if = "Not::not")]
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

/// What a template's placeholders stand for.
pub struct Page {
    pub title: String,
    /// Elements for the page's head.
    pub head: String,
    /// The elements that show the game.
    pub game: String,
    pub script: String,
    /// Whether the script imports files. If one is missing, none of the script runs.
    pub imports: bool,
}

const IMPORT_FAILED: &str = "let c=this.parentNode.querySelector('[data-state]');c.dataset.state='failed';\
                             c.nextSibling.textContent='Could not load a script of the game.'";

impl Page {
    /// Replaces the placeholders of `template`. No value is searched for placeholders.
    pub fn fill(&self, template: &str) -> Result<String> {
        for needed in ["{{head}}", "{{game}}"] {
            ensure!(template.matches(needed).count() == 1, "a page needs exactly one {needed}");
        }
        let guard = if self.imports { format!(" onerror=\"{IMPORT_FAILED}\"") } else { String::new() };
        let script = escape_script(&self.script);
        let game = format!("{}<script type=\"module\"{guard}>{script}</script>", self.game.trim_end());
        let values = [("title}}", &escape_html(&self.title)), ("head}}", &self.head), ("game}}", &game)];

        let mut pieces = template.split("{{");
        let mut page = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let known =
                values.iter().find_map(|(name, value)| Some([value.as_str(), piece.strip_prefix(name)?]));
            page.extend(known.unwrap_or(["{{", piece]));
        }
        Ok(page)
    }
}

pub fn escape_html(text: &str) -> String {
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
    use super::Page;

    fn fill(template: &str, title: &str, script: &str) -> anyhow::Result<String> {
        let [title, script, head, game] = [title, script, "", ""].map(str::to_owned);
        Page { title, head, game, script, imports: false }.fill(template)
    }

    #[test]
    fn a_title_stays_text() {
        let page = fill("{{title}}{{head}}{{game}}{{other}}", "</title> & \"{{game}}\"", "go()").unwrap();
        assert_eq!(
            page,
            "&lt;/title&gt; &amp; &quot;{{game}}&quot;<script type=\"module\">go()</script>{{other}}"
        );
    }

    #[test]
    fn a_string_cannot_end_the_script() {
        let page = fill("{{head}}{{game}}", "", "a<b?'</SCRIPT>':'<!--{{title}}'").unwrap();
        assert_eq!(page, r#"<script type="module">a<b?'\x3C/SCRIPT>':'\x3C!--{{title}}'</script>"#);
    }

    #[test]
    fn a_page_with_no_place_for_the_game_is_refused() {
        assert!(fill("{{head}}", "", "").unwrap_err().to_string().contains("{{game}}"));
    }
}
