//! Bitmap and outline fonts.

use crate::support::*;
use kineo_bake::Asset;
use kineo_pack::font::{FontData, Segment, Shape};

pub const TTF: &[u8] = include_bytes!("../files/wedge.ttf");
pub const OTF: &[u8] = include_bytes!("../files/wedge.otf");

pub const TEXT: &str = "info face=\"My Font\" size=-12 charset= padding=0,0,0,0
common lineHeight=14 base=10 pages=1
page id=0 file=\"page.png\"
chars count=2
char id=65  x=1 y=1 width=2 height=1 xoffset=-1 yoffset=3 xadvance=7 page=0 chnl=15 letter=\"\"\"
char id=-1  x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15
kernings count=1
kerning first=65 second=65 amount=-2
";

pub const XML: &str = r#"<font><info size="-12"/><common lineHeight="14" base="10"/>
<pages><page id="0" file="page.png"/></pages><chars>
<char id="65" x="1" y="1" width="2" height="1" xoffset="-1" yoffset="3" xadvance="7"/>
<char id="-1" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="4"/>
</chars><kernings><kerning first="65" second="65" amount="-2"/></kernings></font>"#;

pub fn binary() -> Vec<u8> {
    let words = |values: &[i16]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>();
    let characters = [65, 0, 1, 1, 2, 1, -1, 3, 7, 0x0f00, -1, -1, 0, 0, 0, 0, 0, 0, 4, 0x0f00];
    let blocks = [
        words(&[-12, 0]),
        words(&[14, 10]),
        b"page.png\0".to_vec(),
        words(&characters),
        words(&[65, 0, 65, 0, -2]),
    ];
    let blocks = (1..)
        .zip(blocks)
        .flat_map(|(kind, block)| [&[kind], &(block.len() as u32).to_le_bytes()[..], &block].concat());
    b"BMF\x03".iter().copied().chain(blocks).collect()
}

fn font(pack: &Pack) -> FontData {
    let Some(Asset::Font(font)) = pack.asset else { panic!("{:?} is no font", pack.asset) };
    kineo_pack::decode(pack.blob(font.0)).unwrap()
}

/// The pixels of `A` from a page whose two are `ink`.
fn glyph_pixels(descriptor: &str, ink: [[u8; 4]; 2]) -> Vec<[u8; 4]> {
    let page = paint(3, 2, |x, _| ink[1 - x as usize % 2]);
    let pack = Package::new().asset("page.png", png(&page)).asset("a.fnt", descriptor).bake("a.fnt");
    let Shape::Bitmap { image, .. } = font(&pack).glyph('A').unwrap().shape else { panic!("not a bitmap") };
    pack.picture(image).pixels
}

#[test]
fn the_three_bmfont_formats_give_the_same_font() {
    let package = Package::new();
    package.asset("page.png", png(&noise(4, 4, 0)));
    let pack = package.asset("a.fnt", TEXT).bake("a.fnt");
    let font = font(&pack);
    assert_eq!((font.size, font.ascent, font.line_height), (12, 10, 14));
    let glyph = font.glyph('A').unwrap();
    assert!(matches!(glyph.shape, Shape::Bitmap { offset: [-1, -7], .. }));
    assert_eq!((glyph.advance_before('A'), glyph.advance_before('B')), (5, 7));
    assert_eq!(font.missing.unwrap().advance, 4);
    let windows = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
    for (name, bytes) in
        [("b.fnt", XML.into()), ("b.xml", XML.into()), ("c.fnt", binary()), ("d.fnt", windows.into())]
    {
        assert_eq!(package.asset(name, bytes).bake(name).files, pack.files, "{name}");
    }
}

#[test]
fn coverage_and_distances_become_white_glyphs_and_colours_stay() {
    let white = |alpha| [255, 255, 255, alpha];
    assert_eq!(glyph_pixels(TEXT, [RED, BLUE]), [RED, BLUE]);
    assert_eq!(glyph_pixels(TEXT, [[9, 9, 9, 255], white(255)]), [white(9), white(255)]);
    assert_eq!(
        glyph_pixels(&TEXT.replace("chnl=15", "chnl=2"), [[1, 2, 3, 0], GREEN]),
        [white(2), white(255)]
    );
    let msdf = XML.replace("<chars>", r#"<distanceField fieldType="msdf" distanceRange="3"/><chars>"#);
    assert_eq!(glyph_pixels(&msdf, [[255, 0, 130, 255], RED]), [white(135), CLEAR]);
}

#[test]
fn a_wrong_bitmap_font_is_refused_at_the_place() {
    let package = Package::new();
    package.asset("page.png", png(&noise(4, 4, 0)));
    let refuses = |text: String, words: &[&str]| package.asset("a.fnt", text).refuses("a.fnt", words);
    refuses(TEXT.replace("width=2", "width=20"), &["leaves its 4x4 image", "a.fnt:5:1"]);
    refuses(
        TEXT.replace("xadvance=4", "xadvance=four"),
        &["\"four\" is not a valid `xadvance`", "a.fnt:6:1"],
    );
    refuses(TEXT.replace("page.png", "pages.png"), &["did you mean", "a.fnt:3:17"]);
    refuses(TEXT.replace("count=2", "count=90"), &["cut off"]);
}

#[test]
fn outline_fonts_ship_their_metrics_kerning_and_curves() {
    let package = Package::new();
    let curves =
        [Segment::Quadratic([500, -700], [500, 0]), Segment::Cubic([400, -700], [500, -400], [500, 0])];
    for ((name, bytes), curve) in [("a.ttf", TTF), ("a.otf", OTF)].into_iter().zip(curves) {
        let font = font(&package.asset(name, bytes).bake(name));
        assert_eq!((font.size, font.ascent, font.line_height), (1000, 850, 1100));
        let (a, v) = (font.glyph('A').unwrap(), font.glyph('V').unwrap());
        assert_eq!([a.advance_before('V'), v.advance_before('A'), v.advance_before('V')], [520, 570, 600]);
        let Shape::Outline(outline) = &a.shape else { panic!("not an outline") };
        assert_eq!(
            outline.segments().collect::<Vec<_>>(),
            [Segment::Move([0, 0]), Segment::Line([250, -700]), curve]
        );
    }
}

#[test]
fn an_outline_font_ships_the_characters_that_the_game_can_show() {
    let package = Package::new();
    package.asset("a.ttf", TTF).asset("words.json", r#"["\u65e5"]"#);
    let characters = |source: &str| {
        let (_, pack) = package.source(source).build();
        let font: FontData = kineo_pack::decode(pack.blob(pack.index.blobs.len() as u32 - 1)).unwrap();
        font.glyphs.iter().map(|(character, _)| character).collect::<String>()
    };
    assert_eq!(characters(r#"asset!("a.ttf") // ж"#), " AV");
    assert_eq!(characters(r#"asset!("a.ttf"); "café"; '\u{436}'"#), " AVÉéж");
    assert_eq!(characters(r#"asset!("a.ttf"); asset!("words.json")"#), " AV日");
    assert_eq!(characters(r#"asset!("a.ttf#U+0400-04FF,U+E9")"#), " AVéж");
    assert_eq!(characters(r#"asset!("a.ttf#all")"#), " AVÉéж日");
    package.refuses("a.ttf#chars=éß", &["the font lacks 'ß'"]);
    package.refuses("a.ttf#latin", &["names no characters"]);
}

/// The font parser's arithmetic overflows on this, wherever overflow is checked.
#[test]
fn a_kerning_hint_that_ends_before_it_starts_is_an_error_or_harmless() {
    let mut file = TTF.to_vec();
    let sizes = file.windows(6).position(|hint| hint == [0, 11, 0, 11, 0, 1]).unwrap();
    file[sizes + 3] = 2;
    match Package::new().asset("a.ttf", file).try_bake("a.ttf") {
        Ok(pack) => assert_eq!(font(&pack).glyph('A').unwrap().advance_before('V'), 520),
        Err(error) => assert_mentions(&error.to_string(), &["too damaged", "a.ttf"]),
    }
}
