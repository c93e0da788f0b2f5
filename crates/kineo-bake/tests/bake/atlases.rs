//! Atlases from other packers.

use crate::support::*;
use kineo_bake::importer::Picture;
use kineo_pack::sheet::{Playback, Slice};

/// Three by two pixels, with no symmetry.
const SPRITE: [[[u8; 4]; 3]; 2] = [[RED, GREEN, BLUE], [RED, CLEAR, [9, 9, 9, 128]]];

/// The sprite upright at 1,1 and turned clockwise at 5,1.
pub fn page() -> Vec<u8> {
    png(&paint(8, 5, |x, y| match (x as usize, y as usize) {
        (x @ 1..=3, y @ 1..=2) => SPRITE[y - 1][x - 1],
        (x @ 5..=6, y @ 1..=3) => SPRITE[6 - x][y - 1],
        _ => CLEAR,
    }))
}

/// The sprite at 4,1 of a 9 by 6 frame.
fn framed() -> Picture {
    paint(9, 6, |x, y| match (x as usize, y as usize) {
        (x @ 4..7, y @ 1..3) => SPRITE[y - 1][x - 4],
        _ => CLEAR,
    })
}

const TRIM: &str = r#""spriteSourceSize":{"x":4,"y":1,"w":3,"h":2},"sourceSize":{"w":9.0,"h":6}"#;

fn upright() -> String {
    format!(r#""frame":{{"x":1,"y":1,"w":3,"h":2}},{TRIM}"#)
}

fn turned() -> String {
    format!(r#""frame":{{"x":5,"y":1,"w":3,"h":2}},"rotated":true,{TRIM}"#)
}

fn plist(entry: impl Fn(u32, &str) -> String, metadata: &str) -> String {
    let (upright, turned) = (entry(1, "<false/>"), entry(5, "<true/>"));
    format!(
        "<?xml version=\"1.0\"?>\n<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" \"plist.dtd\">\n\
         <plist><dict><key>frames</key><dict><key>s10</key><dict>{turned}</dict><key>s2</key><dict>{upright}</dict></dict>\
         <key>metadata</key><dict><key>textureFileName</key><string>page.png</string>{metadata}</dict></dict></plist>"
    )
}

/// The same two frames, `s2` and `s10`, in each format.
pub fn descriptors() -> Vec<(&'static str, String)> {
    let (upright, turned) = (upright(), turned());
    let meta = r#""meta":{"image":"page.png","scale":"1"}"#;
    let string = |key: &str, value: &str| format!("<key>{key}</key><string>{value}</string>");
    let rect = |x| format!("{{{{{x},1}},{{3,2}}}}");
    let trim = r#"frameX="-4" frameY="-1" frameWidth="9" frameHeight="6""#;
    let format_2 = |x, rotated: &str| {
        string("frame", &rect(x))
            + &string("offset", "{1,1}")
            + &string("sourceSize", "{9, 6}")
            + "<key>rotated</key>"
            + rotated
    };
    let format_3 = |x, rotated: &str| {
        let sizes = string("spriteOffset", "{1.0,1.0}") + &string("spriteSourceSize", "{9,6}");
        string("textureRect", &rect(x)) + &sizes + "<key>textureRotated</key>" + rotated
    };
    let format_0 = |_, _: &str| {
        let keys = ["x", "y", "width", "height", "offsetX", "offsetY", "originalWidth", "originalHeight"];
        keys.iter()
            .zip([1, 1, 3, 2, 1, 1, 9, 6])
            .map(|(key, value)| format!("<key>{key}</key><real>{value}</real>"))
            .collect()
    };
    vec![
        (
            "hash.json",
            format!(
                r#"{{"frames":{{"s10":{{{turned}}},"s2":{{{upright}}}}},"animations":{{"go":["s10","s2"]}},{meta}}}"#
            ),
        ),
        (
            "array.json",
            format!(r#"{{"frames":[{{"filename":"s10",{turned}}},{{"filename":"s2",{upright}}}],{meta}}}"#),
        ),
        (
            "textures.json",
            format!(
                r#"{{"textures":[{{"image":"page.png","frames":[{{"filename":"s10",{turned}}}]}},
                {{"image":"C:\\art\\page.png","scale":1,"frames":[{{"filename":"s2",{upright}}}]}}]}}"#
            ),
        ),
        ("zero.plist", plist(format_0, "")),
        ("two.plist", plist(format_2, "")),
        ("three.plist", plist(format_3, "<key>format</key><integer>3</integer>")),
        (
            "starling.xml",
            format!(
                r#"<TextureAtlas imagePath="page.png"><SubTexture name="s10" x="5" y="1" width="2" height="3" rotated="true" {trim}/>
                <SubTexture name="s2" x="1" y="1" width="3" height="2" {trim}/></TextureAtlas>"#
            ),
        ),
    ]
}

fn package() -> Package {
    let package = Package::new();
    package.asset("page.png", page());
    for (name, text) in descriptors() {
        package.asset(name, text);
    }
    package
}

fn json(frames: &str, meta: &str) -> String {
    format!("{{\"frames\":{{\n{frames}}},\n\"meta\":{{\"image\":\"page.png\"{meta}}}}}")
}

#[test]
fn every_format_gives_upright_untrimmed_frames_in_natural_order() {
    let package = package();
    for (name, text) in descriptors() {
        for text in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let pack = package.asset(name, text).bake(name);
            assert_eq!(pack.frames(), [framed(), framed()], "{name}");
            assert_eq!(
                pack.sheet().frames.iter().map(|frame| &frame.name).collect::<Vec<_>>(),
                ["s2", "s10"]
            );
        }
    }
}

#[test]
fn a_selector_picks_a_frame_an_animation_or_a_pattern() {
    let package = package();
    let names = |literal| {
        package.bake(literal).sheet().frames.into_iter().map(|frame| frame.name).collect::<Vec<_>>()
    };
    assert_eq!(package.bake("hash.json#s10").image(), framed());
    assert_eq!(names("hash.json#go"), ["s10", "s2"]);
    assert_eq!(names("starling.xml#s1*"), ["s10"]);
    assert_eq!(package.bake("hash.json").sheet().clip("go").unwrap().frames, [1, 0]);
    package.refuses("hash.json#goo", &["no frame or animation \"goo\"", "did you mean \"go\"?"]);
}

#[test]
fn only_the_frame_asked_for_ships() {
    let frames = r#""a":{"frame":{"x":0,"y":0,"w":50,"h":50}},"b":{"frame":{"x":50,"y":0,"w":4,"h":5}}"#;
    let pack = Package::new()
        .asset("page.png", png(&noise(64, 64, 0)))
        .asset("a.json", json(frames, ""))
        .bake("a.json#b");
    assert_eq!(pack.index.pages.iter().map(|page| page.size).collect::<Vec<_>>(), [[4, 5]]);
}

#[test]
fn pivots_scale_and_borders_reach_the_pack() {
    let frame = format!(
        r#""a":{{{},"anchor":{{"x":0.25,"y":1}},"borders":{{"left":1,"top":2,"right":3,"bottom":1}}}}"#,
        upright()
    );
    let pack = package().asset("a.json", json(&frame, r#","scale":"2""#)).bake("a.json");
    assert_eq!((pack.index.images[0].pivot, pack.index.images[0].density), ([0.25, 1.0], 2.0));
    let slices: Vec<Slice> = kineo_pack::decode(pack.blob(pack.sheet().slices.unwrap())).unwrap();
    assert_eq!(slices[0].at(0).unwrap().center, Some([1, 2, 5, 3]));
}

#[test]
fn a_frame_grows_round_pixels_that_hang_over_it_and_keeps_its_pivot() {
    let frame = r#"x="1" y="1" width="3" height="2" frameX="2" frameY="0" frameWidth="2" frameHeight="2""#;
    let atlas = format!(
        r#"<TextureAtlas imagePath="page.png"><SubTexture name="a1" {frame} pivotX="1" pivotY="2"/>
        <SubTexture name="a2" {frame}/></TextureAtlas>"#
    );
    let image = package().asset("a.xml", atlas).bake("a.xml#a2").index.images[0];
    assert_eq!((image.size, image.pivot), ([4, 2], [0.75, 1.0]));
}

#[test]
fn the_files_of_a_multipack_make_one_sheet() {
    let package = package();
    package
        .asset("0.json", json(&format!(r#""a":{{{}}}"#, upright()), r#","related_multi_packs":["1.json"]"#));
    package
        .asset("1.json", json(&format!(r#""b":{{{}}}"#, turned()), r#","related_multi_packs":["0.json"]"#));
    assert_eq!(package.bake("1.json").frames(), [framed(), framed()]);
}

pub fn aseprite_export() -> String {
    let frames = format!(
        r#""z":{{{},"duration":30}},"a":{{"frame":{{"x":0,"y":0,"w":5,"h":4}},{TRIM},"duration":70}}"#,
        upright()
    );
    let meta = r#","frameTags":[{"name":"back","from":1,"to":1,"direction":"pingpong_reverse","repeat":"3"}],
        "slices":[{"name":"hit","data":"x","keys":[{"frame":1,"bounds":{"x":1,"y":2,"w":3,"h":4}}]}]"#;
    json(&frames, meta)
}

#[test]
fn an_aseprite_export_keeps_its_order_durations_tags_and_padding() {
    let package = package();
    let pack = package.asset("a.json", aseprite_export()).bake("a.json");
    assert_eq!(pack.frames(), [framed(), framed()]);
    assert_eq!(pack.sheet().frames.iter().map(|frame| frame.milliseconds).collect::<Vec<_>>(), [30, 70]);
    let tag = package.bake("a.json#back");
    assert_eq!(tag.sheet().playback, Playback { reverse: true, ping_pong: true, passes: 3 });
    let slices: Vec<Slice> = kineo_pack::decode(tag.blob(tag.sheet().slices.unwrap())).unwrap();
    assert_eq!(slices[0].at(0).unwrap().bounds, [1, 2, 3, 4]);
}

#[test]
fn a_premultiplied_page_is_made_straight() {
    let entry = |_, _: &str| "<key>frame</key><string>{{3,2},{1,1}}</string>".to_owned();
    let pack =
        package().asset("a.plist", plist(entry, "<key>premultiplyAlpha</key><true/>")).bake("a.plist#s2");
    assert_eq!(pack.image().pixels, [[18, 18, 18, 128]]);
}

#[test]
fn a_wrong_atlas_is_refused_at_the_place() {
    let package = package();
    let refuses = |text: String, words: &[&str]| package.asset("a.json", text).refuses("a.json", words);
    refuses(
        json(r#""wide":{"frame":{"x":6,"y":0,"w":3,"h":2}}"#, ""),
        &["leaves its 8x5 image", "a.json:2:2"],
    );
    refuses(json(&format!(r#""star":{{{},"vertices":[]}}"#, upright()), ""), &["polygon", "a.json:2:2"]);
    let good = json(&format!(r#""a":{{{}}}"#, upright()), "");
    refuses(good.replace("page", "Page"), &["letter case", "a.json:3:9"]);
    refuses(good.replace("\"meta", r#""animations":{"go":["b"]},"meta"#), &["plays \"b\"", "a.json:3:21"]);
    refuses(good[..40].to_owned(), &["cut off"]);
}

#[test]
fn a_frames_borders_follow_it_into_an_animation() {
    let borders = r#""scale9Borders":{"x":1,"y":1,"w":2,"h":2}"#;
    let frames = format!(r#""a":{{{0},{borders}}},"b":{{{0}}},"c":{{{0},{borders}}}"#, upright());
    let atlas = json(&frames, "").replace("\"meta", r#""animations":{"go":["b","a","b","a"]},"meta"#);
    let pack = package().asset("a.json", atlas).bake("a.json#go");
    let slices: Vec<Slice> = kineo_pack::decode(pack.blob(pack.sheet().slices.unwrap())).unwrap();
    assert_eq!(slices.len(), 1);
    assert_eq!([0, 1, 2, 3].map(|frame| slices[0].at(frame).is_some()), [false, true, false, true]);
}
