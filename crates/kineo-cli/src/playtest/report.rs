//! What a test run leaves behind.

use std::fmt::Write as _;
use std::io::Cursor;

use anyhow::Result;
use image::{ImageFormat, RgbaImage};
use serde::Serialize;

use super::picture::{self, Histogram};
use crate::web::escape_html;
use crate::{Site, SiteFile};

const STYLE: &str = "body{max-width:80rem;margin:2rem auto;padding:0 1rem;font:1rem/1.5 system-ui;color-scheme:light dark}\
                     pre{white-space:pre-wrap}.failed{color:#d33}.passed{color:#292}\
                     figure{display:inline-block;width:19rem;margin:0 1rem 1rem 0;vertical-align:top;font-size:.8rem}\
                     img{width:100%}svg{display:block;height:2rem;fill:#888}";

/// One play of the game: a script or a replay, natively or on one renderer.
#[derive(Default, Serialize)]
pub struct Run {
    pub name: String,
    pub problems: Vec<String>,
    shots: Vec<Shot>,
    /// Files of text, such as the console's log.
    logs: Vec<String>,
    #[serde(skip)]
    files: Site,
}

#[derive(Serialize)]
struct Shot {
    name: String,
    file: String,
    histogram: Histogram,
}

impl Run {
    pub fn new(name: String) -> Run {
        Run { name, ..Run::default() }
    }

    pub fn add_problem(&mut self, problem: String) {
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    pub fn add_shot(&mut self, name: &str, picture: &RgbaImage) -> Result<()> {
        let mut png = Vec::new();
        picture.write_to(&mut Cursor::new(&mut png), ImageFormat::Png)?;
        let file = self.add_file(&format!("{} {name}", self.shots.len() + 1), "png", png);
        self.shots.push(Shot { name: name.to_owned(), file, histogram: picture::histogram(picture) });
        Ok(())
    }

    pub fn add_log(&mut self, name: &str, text: String) {
        let file = self.add_file(name, "log", text.into_bytes());
        self.logs.push(file);
    }

    fn add_file(&mut self, name: &str, extension: &str, bytes: Vec<u8>) -> String {
        let plain = deunicode::deunicode(&format!("{} {name}", self.name)).to_lowercase();
        let words =
            plain.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let file = format!("{}.{extension}", Vec::from_iter(words).join("-"));
        self.files.insert(&file, SiteFile { bytes, at_start: false });
        file
    }
}

#[derive(Serialize)]
pub struct Report {
    pub game: String,
    pub passed: bool,
    pub runs: Vec<Run>,
}

impl Report {
    /// `index.html`, `report.json` and the files that they name.
    pub fn files(&self) -> Result<Site> {
        let mut site = Site::default();
        for (url, file) in self.runs.iter().flat_map(|run| run.files.files()) {
            site.insert(url, file.clone());
        }
        for (url, text) in
            [("index.html", self.page()?), ("report.json", serde_json::to_string_pretty(self)?)]
        {
            site.insert(url, SiteFile { bytes: text.into_bytes(), at_start: false });
        }
        Ok(site)
    }

    fn page(&self) -> Result<String> {
        let game = escape_html(&self.game);
        let mut page = format!(
            "<!doctype html><meta charset=utf-8><title>{game}</title><style>{STYLE}</style><h1>{game}</h1>"
        );
        for run in &self.runs {
            let verdict = if run.problems.is_empty() { "passed" } else { "failed" };
            write!(page, "<h2>{}: <span class={verdict}>{verdict}</span></h2>", escape_html(&run.name))?;
            for problem in &run.problems {
                write!(page, "<pre class=failed>{}</pre>", escape_html(problem))?;
            }
            for Shot { name, file, histogram } in &run.shots {
                write!(page, "<figure><a href={file}><img src={file} alt=''></a><svg viewBox='0 0 32 4'>")?;
                for (band, share) in histogram.brightness.iter().enumerate() {
                    // A root, so that a few stray pixels still show.
                    let height = 4.0 * share.sqrt();
                    write!(page, "<rect x={band} y={} width=.9 height={height} />", 4.0 - height)?;
                }
                write!(page, "</svg><figcaption>{}<br>", escape_html(name))?;
                for (color, share) in &histogram.commonest {
                    write!(
                        page,
                        "<span style=color:{color} title={color}>■</span>&nbsp;{:.0}% ",
                        share * 100.0
                    )?;
                }
                page += "</figcaption></figure>";
            }
            for log in &run.logs {
                write!(page, "<p><a href={log}>{log}</a>")?;
            }
        }
        Ok(page)
    }
}
