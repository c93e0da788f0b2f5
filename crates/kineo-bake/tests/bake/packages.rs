//! From a package's source to what ships.

use crate::support::*;
use kineo_bake::Build;
use kineo_pack::{Group, Image};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

fn with_images(names: &[&str]) -> Package {
    let package = Package::new();
    for (seed, name) in names.iter().enumerate() {
        package.asset(name, png(&noise(8, 8, seed as u64)));
    }
    package
}

#[test]
fn only_calls_in_code_count() {
    let package = with_images(&["a.png", "b b.png"]);
    package.source(
        r##"// asset!("no.png")
        /* /* nested */ asset!("no.png") */
        const TEXT: &str = "asset!(\"no.png\")";
        const QUOTE: char = '"';
        fn f<'a>() { asset ! ( /* why */ r#"a.png"#, ); vec![asset!["b\x20b.png"]]; }"##,
    );
    let names: BTreeSet<_> = package.build().0.shipped.into_iter().map(|asset| asset.name).collect();
    assert_eq!(names, ["a.png".to_owned(), "b b.png".to_owned()].into());
}

#[test]
fn markdown_code_blocks_are_scanned_on_request() {
    let package = Package::new();
    package.write("art/a.png", png(&noise(2, 2, 0)));
    package.write("docs/a.md", "Don't asset!(\"no.png\")\n```text\nasset!(\"no.png\")\n```\n```rust,no_run\n# asset!(\"a.png\")\n```");
    let manifest = Build::package(package.path("")).assets("art").scan("docs").check().unwrap();
    assert_eq!(manifest.shipped.len(), 1);
    assert_eq!(manifest.shipped[0].asked_by[0].to_string(), "docs/a.md:6:10");
}

#[test]
fn every_mistake_is_reported_with_its_place_and_mend() {
    let package = with_images(&["ship.png", "enemy.png", "rock.PNG"]);
    package.asset("cut.png", &png(&noise(8, 8, 9))[..90]);
    package.source("asset!(\"Ship.png\");\nasset!(\"enemmy.png\");\nasset!(\"cut.png\");\nasset!(\"r*.png\");\ngroup!(\"x\");");
    let errors = kineo_bake::check(package.path("")).unwrap_err();
    assert_eq!(errors.0.len(), 5);
    assert_mentions(
        &errors.to_string(),
        &[
            "error: no asset \"Ship.png\"\n  --> src/main.rs:1:8\n  help: assets/ship.png differs only in letter case",
            "src/main.rs:2:8\n  help: did you mean assets/enemy.png?",
            "--> assets/cut.png\n  help: export it again\n  note: reached from src/main.rs:3:8",
            "misses assets/rock.PNG only by letter case",
            "no asset is in the group \"x\"",
        ],
    );
}

#[test]
fn paths_work_however_they_were_written() {
    let package = with_images(&["my art/cafe\u{301}.png", "C#/note#4.png"]);
    package.write("above/up.png", png(&noise(3, 3, 7)));
    package
        .source(r#"asset!("my art\\café.png"); asset!("./x/../../above/up.png"); asset!("C#/note#4.png");"#);
    let (manifest, pack) = package.build();
    assert_eq!((pack.index.images.len(), manifest.left_out.len()), (3, 0));
}

#[test]
fn a_glob_lists_its_files_in_natural_order() {
    let package = with_images(&["s10.png", "s2.png", "s1.png", "deep/s3.png", ".s4.png"]);
    package.source(r#"asset!("*s*.png")"#).build();
    let list =
        r#"[("s1.png", ::kineo::Image(0)), ("s2.png", ::kineo::Image(1)), ("s10.png", ::kineo::Image(2)), ]"#;
    assert_mentions(&package.generated(), &[list]);
    assert_eq!(package.source(r#"asset!("**/*.png")"#).build().1.index.images.len(), 4);
}

#[test]
fn a_glob_must_match_files_of_one_type() {
    let package = with_images(&["a.png"]);
    package.asset("b.txt", "text").source(r#"asset!("*"); asset!("*.tmx");"#);
    assert_mentions(&package.try_build().unwrap_err().to_string(), &["different types", "no asset matches"]);
}

#[test]
fn unreferenced_files_change_no_byte_and_are_listed() {
    let package = with_images(&["a.png"]);
    let (_, before) = package.source(r#"asset!("a.png")"#).build();
    let generated = package.generated();
    fs::File::create(package.path("assets/film.png")).unwrap().set_len(50_000_000).unwrap();
    fs::remove_dir_all(package.path("out")).unwrap();
    let (manifest, after) = package.build();
    assert_eq!((before.files, generated), (after.files, package.generated()));
    assert_mentions(&manifest.to_string(), &["a.png  (src/main.rs:1:8)", "50.0 MB  assets/film.png"]);
}

#[test]
fn the_order_of_the_source_changes_no_byte() {
    let names = ["a.png", "b.png", "c.png", "d.png", "e.png"];
    let bake = |seed| {
        let mut calls = names.map(|name| format!("asset!({name:?}); asset!(\"x{name}\", group = {name:?});"));
        fastrand::Rng::with_seed(seed).shuffle(&mut calls);
        let package = with_images(&names);
        for (seed, name) in (10..).zip(names) {
            package.asset(&format!("x{name}"), png(&noise(4, 4, seed)));
        }
        (package.source(&calls.concat()).build().1.files, package.generated())
    };
    assert!((1..4).all(|seed| bake(seed) == bake(0)));
}

#[test]
fn a_group_loads_only_what_it_needs_and_nothing_ships_twice() {
    let package = with_images(&["both.png", "cave.png", "forest.png", "hero.png"]);
    package.source(
        r#"asset!("hero.png"); asset!("hero.png", group = "cave"); group!("forest");
        asset!("cave.png", group = "cave"); asset!("forest.png", group = "forest");
        asset!("both.png", group = "cave"); asset!("both.png", group = "forest");"#,
    );
    let (manifest, pack) = package.build();
    let file_of = |image: usize| pack.index.pages[pack.index.parts[image].page as usize].file;
    let needs = |group: Group| -> BTreeSet<_> {
        pack.index.needs.iter().filter(|need| need.group == group.0).map(|need| need.file).collect()
    };
    assert_eq!(pack.index.parts.len(), 4);
    assert_eq!(needs(Group::START), [file_of(3)].into());
    assert_eq!(needs(Group(1)), [file_of(0), file_of(1)].into());
    assert_eq!(needs(Group(2)), [file_of(0), file_of(2)].into());
    assert_eq!(manifest.files.iter().filter(|file| file.needed_at_start).count(), 2);
    assert_mentions(&package.generated(), &[r#"("forest" $(,)?) => { ::kineo::Group(2) }"#]);
}

#[test]
fn a_rebuild_sees_every_change_and_touches_nothing_without_one() {
    let package = with_images(&["s1.png"]);
    package.source(r#"asset!("**/s*.png")"#).build();
    let written = |name: &str| package.path("out").join(name).metadata().unwrap().modified().unwrap();
    let times = || ["kineo/0.bin", "kineo/1.png", "kineo/cache", "kineo_assets.rs"].map(written);
    let before = times();
    let (manifest, _) = package.source("\nasset!(\"**/s*.png\")").build();
    assert_eq!(before, times());
    assert_eq!(manifest.shipped[0].asked_by[0].position, Some((2, 8)));

    let changed = noise(8, 8, 50);
    assert_eq!(package.asset("s1.png", png(&changed)).build().1.picture(Image(0)), changed);
    fs::create_dir(package.path("assets/new")).unwrap();
    package.build();
    let (manifest, pack) = package.asset("new/s2.png", png(&noise(8, 8, 51))).build();
    assert_eq!(pack.index.images.len(), 2);
    assert_eq!(manifest.shipped[0].sources[0], Path::new("assets/new/s2.png"));
    assert_eq!(package.write("out/kineo/1.png", "damaged").build().1.files, pack.files);
}

#[test]
fn references_are_followed_from_a_map_through_its_tileset_to_the_image() {
    let package = with_images(&["art/tiles.png", "unused.png", "fish1.png"]);
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="..\tiles.tsx"/>
        <layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    let tileset = r#"<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">
        <image source="art/tiles.png" width="8" height="8"/></tileset>"#;
    package.asset("levels/a.tmx", map).asset("tiles.tsx", tileset);
    let (manifest, pack) = package.source(r#"asset!("levels/a.tmx"); asset!("fish*.png");"#).build();
    assert_eq!([pack.picture(Image(0)), pack.picture(Image(1))], [noise(8, 8, 2), noise(8, 8, 0)]);
    assert_eq!(
        manifest.left_out.iter().map(|file| &file.path).collect::<Vec<_>>(),
        [Path::new("assets/unused.png")]
    );

    package.asset("tiles.tsx", tileset.replace("art/", "Art/"));
    let errors = package.try_build().unwrap_err().to_string();
    assert_mentions(
        &errors,
        &["--> assets/tiles.tsx", "letter case", "from assets/levels/a.tmx", "from src/main.rs:1:8"],
    );
}
