//! Measuring, wrapping and carets.

use crate::support::*;
use kineo::prelude::*;

const PLAIN: TextStyle = TextStyle::built_in().size(20.0);

fn lay_out(text: &str, style: TextStyle) -> TextLayout {
    TextLayout::new(&Assets::default(), text, &style)
}

fn lines<'a>(layout: &TextLayout, text: &'a str) -> Vec<&'a str> {
    layout.lines().map(|(range, _)| &text[range]).collect()
}

fn width(text: &str) -> f32 {
    lay_out(text, PLAIN).size().x
}

#[test]
fn the_built_in_font_is_the_bake_of_its_source() {
    let (mut scene, font) = scene_with(&file("../kineo-pack/font/NotoSans-Medium-Latin.ttf"), Some("all"));
    let baked = kineo_pack::encode(&*scene.cx().assets.font(font));
    if std::env::var_os("KINEO_REBAKE").is_some() {
        return std::fs::write(file("../kineo-pack/font/built-in.bin"), baked).unwrap();
    }
    assert!(baked == kineo_pack::font::BUILT_IN, "see kineo-pack/font/README.md");
}

#[test]
fn pairs_are_kerned() {
    assert!(width("AV") < width("A") + width("V") - 0.5);
    assert!((width("HH") - 2.0 * width("H")).abs() < 1e-4);
}

#[test]
fn lines_break_at_spaces_and_hyphens_and_long_words_are_cut() {
    let wrapped = |text, widest| lines(&lay_out(text, PLAIN.wrap(width(widest))), text);
    assert_eq!(wrapped("one two   three", "one two"), ["one two", "three"]);
    assert_eq!(wrapped("a well-known fox", "a well-kn"), ["a well-", "known", "fox"]);
    assert_eq!(wrapped("a 00000000", "000"), ["a", "000", "000", "00"]);
    assert_eq!(wrapped("at 10\u{a0}km", "at 10 k"), ["at", "10\u{a0}km"]);
    assert_eq!(wrapped("ah oui !", "ah oui"), ["ah", "oui !"]);
    assert_eq!(wrapped("a\r\n\r\nb\n", "a b"), ["a", "", "b", ""]);
}

#[test]
fn chinese_breaks_between_characters_but_keeps_punctuation_with_its_text() {
    let (mut scene, style) = squares();
    let mut wrapped = |text| lines(&TextLayout::new(&scene.cx().assets, text, &style.wrap(30.0)), text);
    assert_eq!(wrapped("一二三丁七"), ["一二三", "丁七"]);
    assert_eq!(wrapped("一二三。七"), ["一二", "三。七"]);
    assert_eq!(wrapped("一二「三」"), ["一二", "「三」"]);
}

#[test]
fn lines_are_aligned_in_the_box_and_the_box_is_anchored() {
    let (mut scene, style) = squares();
    let mut lefts = |style: TextStyle| -> Vec<Vec2> {
        TextLayout::new(&scene.cx().assets, "一二三\n一", &style).lines().map(|(_, rect)| rect.min).collect()
    };
    assert_eq!(lefts(style.align(TextAlign::Right)), [vec2(0.0, 0.0), vec2(20.0, 10.0)]);
    assert_eq!(lefts(style.centered()), [vec2(-15.0, -10.0), vec2(-5.0, 0.0)]);
    assert_eq!(lefts(style.align(TextAlign::Center).wrap(50.0)), [vec2(10.0, 0.0), vec2(20.0, 10.0)]);
    assert_eq!(lefts(style.line_spacing(1.5).letter_spacing(1.0).anchor(1.0, 1.0))[0], vec2(-32.0, -25.0));
}

#[test]
fn a_fallback_font_gives_the_characters_that_the_first_lacks() {
    let (mut scene, style) = squares();
    let mixed = style.size(20.0).fallback_built_in().measure(&scene.cx().assets, "一i");
    assert!((mixed - vec2(20.0 + width("i"), 20.0)).length() < 1e-4);
}

#[test]
fn a_separate_accent_joins_its_letter() {
    assert_eq!(width("Espan\u{303}a"), width("España"));
    let layout = lay_out("n\u{303}q\u{301}\r\nb", PLAIN);
    let forwards = [0, 3, 6, 8, 9].map(|index| layout.next_caret(index));
    let backwards = [9, 8, 6, 3, 0].map(|index| layout.previous_caret(index));
    assert_eq!((forwards, backwards), ([3, 6, 8, 9, 9], [8, 6, 3, 0, 0]));
}

#[test]
fn a_selection_has_a_rectangle_on_each_of_its_lines() {
    let (mut scene, style) = squares();
    let layout = TextLayout::new(&scene.cx().assets, "一二三丁七丈", &style.wrap(30.0));
    let rects: Vec<Rect> = layout.selection(3..12).collect();
    assert_eq!(rects, [Rect::new(10.0, 0.0, 20.0, 10.0), Rect::new(0.0, 10.0, 10.0, 10.0)]);
    assert_eq!(layout.caret(9).min, vec2(0.0, 10.0));
    assert_eq!(
        [vec2(-50.0, -50.0), vec2(16.0, 5.0), vec2(99.0, 99.0)].map(|at| layout.index_at(at)),
        [0, 6, 18]
    );
}

#[test]
fn any_text_fits_its_box_loses_no_letter_and_has_carets_that_can_be_hit() {
    let parts =
        ["a", "W", "AV", " ", "  ", "-", "\n", "\r\n", "\t", "é", "e\u{301}", "一", "。", "!", "\u{200b}"];
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..2000 {
        let text: String = (0..random.usize(..30)).map(|_| parts[random.usize(..parts.len())]).collect();
        let wrap = 30.0 + random.f32() * 100.0;
        let layout = lay_out(&text, PLAIN.wrap(wrap).centered());
        assert!(layout.size().x <= wrap + 0.1, "{text:?} overflows {wrap}");
        let solid = |text: &str| text.replace(|c: char| c.is_whitespace() || c == '\u{200b}', "");
        assert_eq!(solid(&lines(&layout, &text).concat()), solid(&text));
        let mut index = 0;
        while index < text.len() {
            let caret = layout.caret(index);
            if !text[index..].starts_with(|c: char| c.is_whitespace() || c == '\u{200b}') {
                assert_eq!(layout.caret(layout.index_at(caret.center())), caret, "{text:?} at {index}");
            }
            let next = layout.next_caret(index);
            assert!(text.is_char_boundary(next) && next > index, "{text:?} at {index}");
            assert_eq!(layout.previous_caret(next), index, "{text:?}");
            index = next;
        }
    }
}
