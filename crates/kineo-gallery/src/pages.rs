//! The gallery's HTML. It has no script, and all of its links are relative.

use anyhow::Result;
use maud::{DOCTYPE, Html, html};

use crate::exhibit::{Exhibit, Source};
use crate::highlight::highlight;
use crate::thumbnail;

/// The built-in font's licence must travel with games that use it.
pub const FONT_LICENCE: &str = "OFL.txt";

const ICON: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'%3E\
                    %3Cpath d='M1 0l7 4-7 4z' fill='%23ffb86b'/%3E%3C/svg%3E";

pub fn front(exhibits: &[Exhibit]) -> String {
    let (games, examples): (Vec<_>, Vec<_>) = exhibits.iter().partition(|exhibit| exhibit.is_game());
    let body = html! {
        header {
            h1 { "Kineo" }
            p { "A 2D game engine for Rust, made for the browser. Play anything here, and read \
                 the code that makes it." }
        }
        main {
            @for (heading, class, shelf) in [("Games", "games", games), ("Examples", "examples", examples)] {
                @if !shelf.is_empty() {
                    h2 { (heading) }
                    ul.cards.(class) { @for exhibit in shelf { li { (card(exhibit)) } } }
                }
            }
        }
        footer {
            "Sizes are the download before the first frame, with brotli. The built-in font is Noto Sans, by \
             The Noto Project Authors, under the "
            a href=(FONT_LICENCE) { "SIL Open Font License" } "."
        }
    };
    page("Kineo's games and examples", "A 2D game engine for Rust, made for the browser", "front", body)
}

fn card(exhibit: &Exhibit) -> Html {
    let [width, height] = thumbnail::SIZE;
    html! {
        a href={ (exhibit.path) "/index.html" } {
            img src={ (exhibit.path) "/picture.jpg" } alt="" width=(width) height=(height) loading="lazy";
            div.heading { h3 { (exhibit.title) } (size(exhibit)) }
            p { (exhibit.description) }
        }
    }
}

/// The page of `exhibit`, which is one of `all`.
pub fn exhibit(exhibit: &Exhibit, all: &[Exhibit]) -> Result<String> {
    let place = all.iter().position(|other| other.path == exhibit.path).unwrap_or_default();
    let neighbours =
        [("prev", place.checked_sub(1).map(|before| &all[before])), ("next", all.get(place + 1))];
    let body = html! {
        nav {
            a.home href="../../index.html" { "Kineo" }
            @for (relation, other) in neighbours {
                @if let Some(other) = other {
                    a rel=(relation) href={ "../../" (other.path) "/index.html" } { span.name { (other.title) } }
                }
            }
        }
        main {
            section.stage {
                iframe src="play/index.html" title=(exhibit.title) allow="fullscreen; gamepad; autoplay" {}
                div.heading {
                    h1 { (exhibit.title) }
                    (size(exhibit))
                    a.button href="play/index.html" { "Fill the window" }
                }
                p { (exhibit.description) }
                p.hint {
                    "Click the picture to give it the keys. In a checkout, run "
                    code { "cargo kineo serve " (exhibit.path) " --open" }
                }
            }
            section.sources aria-label="Source" {
                @for (index, source) in exhibit.sources.iter().enumerate() { (listing(source, index == 0)?) }
            }
        }
    };
    let class = if exhibit.is_game() { "exhibit game" } else { "exhibit" };
    Ok(page(&format!("{} · Kineo", exhibit.title), &exhibit.description, class, body))
}

fn listing(source: &Source, is_open: bool) -> Result<Html> {
    Ok(html! {
        details open[is_open] {
            summary { (source.path) span.size { (source.text.lines().count()) " lines" } }
            pre.code tabindex="0" { (highlight(source)?) }
        }
    })
}

fn size(exhibit: &Exhibit) -> Html {
    let kilobytes = format!("{:.1} kB", exhibit.first_download as f64 / 1000.0);
    html! { span.size title="Downloaded before the first frame" { (kilobytes) } }
}

fn page(title: &str, description: &str, class: &str, body: Html) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width,initial-scale=1";
                meta name="description" content=(description);
                title { (title) }
                link rel="icon" href=(ICON);
                style { (Html::from_already_escaped_const(include_str!("style.css"))) }
            }
            body class=(class) { (body) }
        }
    };
    page.into_string()
}
