use std::fs;

use crate::exhibit::{self, Exhibit, Source};
use crate::{build, pages, repository, thumbnail};

#[test]
fn every_game_and_example_has_a_description_and_code() {
    let found = exhibit::find(repository(), &[]).unwrap();
    assert!(found.len() > 1);
    for (_, exhibit) in found {
        assert!(!exhibit.description.is_empty(), "{}", exhibit.path);
        assert!(exhibit.sources[0].path.ends_with(".rs"), "{}", exhibit.path);
    }
}

#[test]
fn an_unknown_name_lists_the_known_ones() {
    let error = build(&["helo".into()]).err().unwrap().to_string();
    assert!(error.contains("\"helo\"") && error.contains("hello, "), "{error}");
}

#[test]
fn words_and_code_stay_text() {
    let markup = "\"></pre><blink>&lt;";
    let source =
        |extension| Source { path: format!("{markup}.{extension}"), text: format!("// {markup}\n{markup}") };
    let all = [Exhibit {
        path: "games/odd".into(),
        title: markup.into(),
        description: markup.into(),
        sources: ["rs", "frag", "toml", "ftl"].map(source).into(),
        first_download: 0,
    }];
    for page in [pages::front(&all), pages::exhibit(&all[0], &all).unwrap()] {
        assert!(page.contains("&quot;&gt;&lt;/pre&gt;&lt;blink&gt;&amp;lt;") && !page.contains("<blink"));
    }
}

#[test]
fn a_file_from_windows_reads_like_any_other() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("src")).unwrap();
    fs::write(folder.path().join("src/main.rs"), "\u{feff}fn main() {\r\n}\r\n").unwrap();
    assert_eq!(exhibit::sources(folder.path()).unwrap()[0].text, "fn main() {\n}\n");
}

#[test]
fn on_a_phone_a_card_leads_to_the_running_example_and_its_source() {
    let site = build(&["hello".into()]).unwrap();
    let (code, widths): (String, [u32; 2]) = thumbnail::browse(&site, |browser| {
        let width = "document.documentElement.scrollWidth";
        browser.set_screen(320, 640, 1.0)?;
        browser.wait_until("document.querySelector('.cards img').naturalWidth > 0")?;
        let front = browser.evaluate(width)?;
        let link: String = browser.evaluate("document.querySelector('.cards a').href")?;
        browser.visit(&link)?;
        browser.wait_until("frames[0]?.document.querySelector('canvas')?.dataset.state == 'running'")?;
        Ok((
            browser.evaluate("document.querySelector('.code').textContent")?,
            [front, browser.evaluate(width)?],
        ))
    })
    .unwrap();
    assert_eq!(code, fs::read_to_string(repository().join("examples/hello/src/main.rs")).unwrap());
    assert!(widths.iter().all(|width| *width <= 320), "{widths:?}");
}
