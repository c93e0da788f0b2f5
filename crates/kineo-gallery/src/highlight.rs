//! Source code as coloured HTML.

use std::sync::LazyLock;

use anyhow::Result;
use maud::Html;
use syntect::easy::HighlightLines;
use syntect::highlighting::{Color, StyleModifier, Theme, ThemeItem};
use syntect::html::{IncludeBackground, append_highlighted_html_for_styled_line};
use syntect::parsing::SyntaxSet;
use syntect::util::LinesWithEndings;

use crate::exhibit::Source;

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);

const PLAIN: u32 = 0xdfe3f0;
const COLORS: [(&str, u32); 6] = [
    ("comment", 0x8f9ab8),
    ("string", 0xa5dd9b),
    ("constant", 0xffb86b),
    ("keyword - keyword.operator, storage, variable.language", 0xf79ac0),
    ("entity.name", 0xffd98a),
    ("support, variable.function", 0x7fd1ee),
];

/// A `span` for each line, so that the style sheet can number it.
pub fn highlight(source: &Source) -> Result<Html> {
    // There is no grammar for GLSL or TOML. Those of C and Python colour them well enough.
    let extension = match source.path.rsplit('.').next().unwrap_or_default() {
        "frag" | "vert" | "glsl" => "c",
        "toml" => "py",
        other => other,
    };
    let syntax = SYNTAXES.find_syntax_by_extension(extension).unwrap_or(SYNTAXES.find_syntax_plain_text());
    let theme = theme()?;
    let mut highlighter = HighlightLines::new(syntax, &theme);
    let mut html = String::new();
    for line in LinesWithEndings::from(&source.text) {
        let pieces = highlighter.highlight_line(line, &SYNTAXES)?;
        html += "<span>";
        append_highlighted_html_for_styled_line(&pieces, IncludeBackground::No, &mut html)?;
        html += "</span>";
    }
    Ok(Html::from_already_escaped(html))
}

fn theme() -> Result<Theme> {
    let color = |hex: u32| {
        let [_, r, g, b] = hex.to_be_bytes();
        Some(Color { r, g, b, a: 255 })
    };
    let mut theme = Theme::default();
    theme.settings.foreground = color(PLAIN);
    for (scope, hex) in COLORS {
        let style = StyleModifier { foreground: color(hex), ..StyleModifier::default() };
        theme.scopes.push(ThemeItem { scope: scope.parse()?, style });
    }
    Ok(theme)
}
