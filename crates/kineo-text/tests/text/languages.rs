//! Fluent files, from the build's errors to the words on screen.

use crate::support::*;
use kineo::Harness;
use kineo::prelude::*;
use kineo_bake::Asset;
use std::fs;
use std::path::Path;

type Files<'a> = &'a [(&'a str, &'a str)];

fn write(folder: &Path, files: Files) {
    for (name, content) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), content).unwrap();
    }
}

/// A game whose default language is the first of `files`.
struct Speaker(Harness, Translations);

impl Speaker {
    fn of(files: Files) -> Speaker {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path(), files);
        let baked = kineo_bake::bake_file(folder.path().join(files[0].0), None);
        let baked = baked.unwrap_or_else(|error| panic!("{error}"));
        let Asset::Translations(words) = baked.asset else { panic!("not translations") };
        Speaker(Harness::from_files(CONFIG, baked.files, |_| ()), words)
    }

    fn phrase(&mut self, key: &str) -> Phrase<'static> {
        self.0.cx().language.find(self.1, key).unwrap()
    }

    fn say(&mut self, key: &str) -> String {
        self.phrase(key).to_string()
    }

    fn count(&mut self, key: &str, number: impl Into<kineo::language::Value<'static>>) -> String {
        self.phrase(key).arg("n", number).to_string()
    }
}

/// What the build says of a game that names `literals`, with the test fonts beside `files`.
fn build(literals: &[&str], files: Files) -> String {
    let package = tempfile::tempdir().unwrap();
    let source: String = literals.iter().map(|literal| format!("asset!({literal:?});\n")).collect();
    write(package.path(), &[("src/main.rs", &source)]);
    let assets = package.path().join("assets");
    write(&assets, files);
    fs::copy(file("tests/files/squares.ttf"), assets.join("squares.ttf")).unwrap();
    fs::copy(file("../kineo-pack/font/NotoSans-Medium-Latin.ttf"), assets.join("latin.ttf")).unwrap();
    kineo_bake::check(package.path()).err().map_or(String::new(), |errors| errors.to_string())
}

#[track_caller]
fn assert_says(report: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| report.contains(part)), "{parts:?} are not all in:\n{report}");
}

#[test]
fn terms_references_attributes_and_arguments_are_filled_in() {
    let mut game = Speaker::of(&[(
        "en.ftl",
        "-ship = { $case ->\n [of] Kestrel's\n *[plain] Kestrel\n}\n .gender = she\n\
         log = { -ship(case: \"of\") } log: { -ship.gender ->\n [she] her\n *[other] its\n} { title } {\"{\\u00e9}\"}\n\
         title = voyage\n .hint = First line\n  second line\n\
         hail = { $rank ->\n [captain] Sir\n *[other] Hey\n}, { $name }\n",
    )]);
    assert_eq!(game.say("log"), "Kestrel's log: her voyage {é}");
    assert_eq!(game.say("title.hint"), "First line\nsecond line");
    assert_eq!(
        game.phrase("hail").arg("rank", "captain").arg("name", "{ $rank }").to_string(),
        "Sir, { $rank }"
    );
    assert_eq!(game.say("hail"), "Hey, {$name}");
    assert!(game.0.cx().language.find(game.1, "-ship").is_none());
}

#[test]
fn plurals_follow_each_language_s_rules() {
    let variants = "->\n [zero] z\n [one] 1\n [two] 2\n [few] f\n [many] m\n *[other] o\n}\n";
    let source = format!(
        "n = {{ $n {variants}place = {{ NUMBER($n, type: \"ordinal\") {variants}\
         exact = {{ NUMBER($n, minimumFractionDigits: 1) {variants}"
    );
    let names = ["en", "ar", "cy", "es", "fr", "ja", "lv", "pl", "ru"].map(|tag| format!("{tag}.ftl"));
    let mut game = Speaker::of(&names.each_ref().map(|name| (name.as_str(), source.as_str())));
    let mut categories = |tag, key| {
        game.0.cx().language.set(tag);
        [0.0, 1.0, 1.5, 2.0, 3.0, 6.0, 11.0, 21.0, 22.0, 1e6].map(|number| game.count(key, number)).concat()
    };
    assert_eq!(categories("en", "n"), "o1oooooooo");
    assert_eq!(categories("ar", "n"), "z1o2ffmmmo");
    assert_eq!(categories("cy", "n"), "z1o2fmoooo");
    assert_eq!(categories("es", "n"), "o1ooooooom");
    assert_eq!(categories("fr", "n"), "111oooooom");
    assert_eq!(categories("ja", "n"), "oooooooooo");
    assert_eq!(categories("lv", "n"), "z1ooooz1oz");
    assert_eq!(categories("pl", "n"), "m1offmmmfm");
    assert_eq!(categories("ru", "n"), "m1offmm1fm");
    assert_eq!(categories("en", "place"), "o1o2foo12o");
    assert_eq!(categories("en", "exact"), "oooooooooo");
}

#[test]
fn numbers_are_written_as_the_language_writes_them() {
    let source = "n = { $n }\nclock = { NUMBER($n, minimumIntegerDigits: 2, maximumFractionDigits: 0) }\n\
        year = { NUMBER($n, useGrouping: \"false\") }\n";
    let mut game = Speaker::of(&[("en.ftl", source), ("es.ftl", source), ("en-IN.ftl", "")]);
    assert_eq!([1234.5678, -0.0001, 0.9999].map(|n| game.count("n", n)), ["1,234.568", "0", "1"]);
    assert_eq!([game.count("n", i64::MIN), game.count("n", 0.1_f32)], ["-9,223,372,036,854,775,808", "0.1"]);
    assert_eq!([game.count("clock", 6.5), game.count("year", 2031)], ["07", "2031"]);
    game.0.cx().language.set("es");
    assert_eq!([1234.5, 12345.0].map(|n| game.count("n", n)), ["1234,5", "12.345"]);
    game.0.cx().language.set("en-IN");
    assert_eq!(game.count("n", 12_345_678), "1,23,45,678");
}

#[test]
fn the_nearest_language_is_chosen_and_a_harness_starts_in_the_default() {
    let tags = ["fr", "es", "es-MX", "pt-BR", "zh-Hans", "zh-Hant", "nb"];
    let files = tags.map(|tag| (format!("{tag}/menu.ftl"), format!("tag = {tag}\n")));
    let mut game = Speaker::of(&files.each_ref().map(|(name, content)| (name.as_str(), content.as_str())));
    assert_eq!(game.say("tag"), "fr");
    let cases: [(&[&str], &str); 8] = [
        (&["es-AR"], "es"),
        (&["es_mx"], "es-MX"),
        (&["de", "pt-PT", "es"], "pt-BR"),
        (&["zh-TW"], "zh-Hant"),
        (&["zh"], "zh-Hans"),
        (&["no"], "nb"),
        (&["C", ""], "fr"),
        (&[], "fr"),
    ];
    for (wanted, chosen) in cases {
        game.0.cx().language.prefer(wanted);
        assert_eq!([game.say("tag"), game.0.cx().language.current(game.1)], [chosen; 2], "{wanted:?}");
    }
    assert_eq!(game.phrase("tag").in_language("nb").to_string(), "nb");
    assert_eq!(game.0.cx().language.available(game.1)[..3], ["fr", "es", "es-MX"]);
}

#[test]
fn translated_text_follows_a_switch_until_it_is_given_other_words() {
    let mut game = Speaker::of(&[("en.ftl", "go = Go { $n }"), ("es.ftl", "go = Ve { $n }")]);
    let text = Text::translated(game.phrase("go").arg("n", 2), TextStyle::built_in());
    let [kept, replaced] = [text.clone(), text].map(|text| game.0.cx().scene.add(text));
    game.0.cx().scene.node(replaced).set_text("Go 2");
    game.0.cx().language.set("es");
    game.0.screenshot();
    let scene = &game.0.cx().scene;
    let words = [kept, replaced].map(|id| scene.peek(id).drawable::<Text>().unwrap().as_str().to_owned());
    assert_eq!(words, ["Ve 2", "Go 2"]);
    let changes = [(); 2].map(|()| {
        game.0.run_ticks(1);
        game.0.cx().language.changed()
    });
    assert_eq!(changes, [true, false]);
}

#[test]
fn showing_a_message_allocates_nothing() {
    let mut game =
        Speaker::of(&[("en.ftl", "n = { $n ->\n [one] A { $thing }\n *[other] { $n } of { $thing }\n}")]);
    let label = game.0.cx().scene.add(Text::new("", TextStyle::built_in()));
    let mut show = |number: u32| {
        let phrase = game.phrase("n").arg("n", number).arg("thing", "gem");
        game.0.cx().scene.node(label).set_text(phrase);
    };
    show(1_000_000);
    assert_eq!(allocation_counter::measure(|| (0..2000).for_each(&mut show)).count_total, 0);
}

#[test]
fn a_file_as_windows_or_a_mac_saves_it_gives_the_same_words() {
    let mut game =
        Speaker::of(&[("EN_gb.FTL", "\u{feff}# Note\r\nplace = Cafe\u{301}  \r\n    two\r\n\r\n")]);
    assert_eq!(game.say("place"), "Café  \ntwo");
    assert_eq!(game.0.cx().language.current(game.1), "en-GB");
}

#[test]
fn a_character_that_the_fonts_lack_names_its_language_and_key() {
    let files = [("en.ftl", "greeting = Hello"), ("ja.ftl", "greeting = 一")];
    let report = build(&["en.ftl#greeting", "latin.ttf"], &files);
    assert_says(&report, &["language ja", "\"greeting\"", "'一' (U+4E00)", "ja.ftl", "latin.ttf"]);
    assert_says(&build(&["en.ftl"], &files), &["'一'", "built-in"]);
    assert_eq!(build(&["en.ftl", "latin.ttf", "squares.ttf"], &files), "");
    assert_says(&build(&["en.ftl#fonts=latin.ttf", "latin.ttf", "squares.ttf"], &files), &["'一'"]);
    assert_eq!(build(&["en.ftl#fonts=squares.ttf,built-in", "squares.ttf"], &files), "");
    assert_says(&build(&["en.ftl#fonts=latn.ttf", "latin.ttf"], &files), &["did you mean \"latin.ttf\""]);
}

#[test]
fn a_missing_key_is_one_error_that_names_its_language() {
    let files = [("en.ftl", "play = Play\nquit = Quit\nback = Back"), ("es.ftl", "play = Jugar")];
    let report = build(&["en.ftl#play", "en.ftl#quit"], &files);
    assert_says(&report, &["language es lacks \"back\", \"quit\"", "es.ftl"]);
    assert_eq!(report.matches("lacks").count(), 1);
    assert_says(
        &build(&["en.ftl#paly"], &files[..1]),
        &["no message \"paly\"", "did you mean \"play\"", "main.rs:1"],
    );
}

#[test]
fn mistakes_in_a_translation_are_errors_with_their_place() {
    let nested = format!("a = {}1{}", "{".repeat(5000), "}".repeat(5000));
    let term = |level: u32| format!("-t{level} = {}\n", format!("{{ -t{} }}", level + 1).repeat(10));
    let exploding =
        format!("a = {{ -t0 }}\n{}-t12 = {}", (0..12).map(term).collect::<String>(), "x".repeat(999));
    let cases = [
        ("a = A\n\nb { oops", "not Fluent", "es.ftl:3"),
        ("a = A\na = B", "defined twice", "es.ftl:2"),
        ("\na = { $cuont }", "$cuont", "es.ftl:2"),
        ("a = { -shop }", "no \"-shop\"", "es.ftl:1"),
        ("a = { b }\nb = { a }", "a -> b -> a", "es.ftl:2"),
        ("a = { DATETIME($count) }", "DATETIME", "es.ftl:1"),
        ("a = { NUMBER($count, style: \"currency\") }", "style", "es.ftl:1"),
        (&nested, "127 deep", "es.ftl:1"),
        (&exploding, "64 MiB", "es.ftl:"),
    ];
    for (spanish, cause, place) in cases {
        assert_says(
            &build(&["en.ftl"], &[("en.ftl", "a = { $count }"), ("es.ftl", spanish)]),
            &[cause, place],
        );
    }
    assert_says(
        &build(&["en.ftl"], &[("en.ftl", "a = A"), ("spanish.ftl", "a = A")]),
        &["no language", "spanish.ftl"],
    );
    assert_eq!(
        build(&["en.ftl"], &[("en.ftl", "# $gender: m or f\na = A"), ("es.ftl", "a = { $gender }")]),
        ""
    );
}
