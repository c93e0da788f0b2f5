//! Pixels, the glyph cache and the cost of a frame.

use crate::support::*;
use kineo::frame::Texels;
use kineo::prelude::*;
use kineo::text::TextInk;
use kineo::{Harness, Screenshot};

const RED: Color = Color::hex(0xff0000);
const PLAIN: TextStyle = TextStyle::built_in().size(20.0);

/// Draws through a closure, in immediate mode.
struct Sketch(Box<dyn Fn(&mut Painter)>);

impl Game for Sketch {
    fn new(_cx: &mut Context) -> Self {
        Sketch(Box::new(|_| {}))
    }

    fn update(&mut self, _cx: &mut Context) {}

    fn draw(&self, graphics: &mut Graphics) {
        self.0(&mut graphics.world());
    }
}

fn sketch(draw: impl Fn(&mut Painter) + 'static) -> Harness<Sketch> {
    let files = kineo_bake::bake_file(file("tests/files/squares.ttf"), None).unwrap().files;
    Harness::from_files(CONFIG, files, |_| Sketch(Box::new(draw)))
}

fn greys(picture: &Screenshot) -> usize {
    count_red(picture, |red| red != 0 && red != 255)
}

fn picture_of(text: Text) -> Screenshot {
    let (mut game, _) = squares();
    game.cx().scene.add(Node::new(text).at(10.0, 10.0));
    game.screenshot()
}

#[test]
fn text_is_sharp_at_any_pixel_ratio_zoom_and_scale() {
    let (mut game, style) = squares();
    let id = game.cx().scene.add(Node::new(Text::new("█", style)).at(100.3, 50.4));
    for (ratio, zoom, scale) in [(1, 1.0, 1.0), (3, 1.0, 1.0), (2, 2.5, 1.0), (1, 1.0, 4.0), (2, 0.25, 3.0)] {
        game.resize(200 * ratio, 100 * ratio);
        game.cx().scene.camera.zoom = zoom;
        game.cx().scene.node(id).set_scale(Vec2::splat(scale));
        let side = (10.0 * ratio as f32 * zoom * scale) as usize;
        for _ in 0..2 {
            let picture = game.screenshot();
            assert_eq!((count_red(&picture, |red| red == 255), greys(&picture)), (side * side, 0));
        }
    }
}

#[test]
fn a_glyph_larger_than_the_screen_keeps_a_thin_edge_and_little_memory() {
    let (mut game, _) = squares();
    game.resize(800, 400);
    game.cx().scene.add(Node::new(Text::new("/", PLAIN.size(8000.0).centered())).at(500.0, 50.0));
    let picture = game.screenshot();
    assert!(count_red(&picture, |red| red == 255) > 10_000 && count_red(&picture, |red| red == 0) > 10_000);
    assert!((300..800).contains(&greys(&picture)), "{} pixels on the edge", greys(&picture));
    assert_eq!(texture_bytes(&mut game), 4 << 20);
}

#[test]
fn text_is_sharp_again_one_frame_after_a_zoom_ends() {
    let (mut game, style) = squares();
    game.cx().scene.add(Node::new(Text::new("█", style)).at(100.0, 50.0));
    for step in 0..=30 {
        game.cx().scene.camera.zoom = 1.0 + step as f32 / 15.0;
        let side = 10.0 * game.cx().scene.camera.zoom;
        let lit = game.screenshot().pixels().iter().map(|pixel| f32::from(pixel[0]) / 255.0).sum::<f32>();
        assert!((lit / (side * side) - 1.0).abs() < 0.05, "{lit} at step {step}");
    }
    assert_eq!(greys(&game.screenshot()), 0);
}

#[test]
fn turned_text_covers_as_much_as_upright_text() {
    let lit = |angle| {
        let (mut game, _) = squares();
        game.cx().scene.add(Node::new(Text::new("Sog", PLAIN.centered())).at(100.0, 50.0).rotation(angle));
        game.screenshot().pixels().iter().map(|pixel| f32::from(pixel[0])).sum::<f32>()
    };
    assert!(lit(0.0) > 20_000.0 && (lit(0.6) / lit(0.0) - 1.0).abs() < 0.02);
}

#[test]
fn immediate_text_looks_the_same_as_a_node() {
    let style = PLAIN.wrap(100.0).outline(2.0, RED);
    let mut game = sketch(move |painter| _ = painter.text("Año de gracia", vec2(10.0, 10.0), &style));
    let picture = game.screenshot();
    assert!(count_red(&picture, |red| red == 255) > 500);
    assert_eq!(picture, picture_of(Text::new("Año de gracia", style)));
}

#[test]
fn spans_colour_their_characters_and_an_outline_surrounds_them() {
    let style = squares().1.outline(2.0, Color::hex(0x0000ff));
    let picture = picture_of(Text::new("█", style).span("█", RED).plain("█"));
    let row = [7, 8, 10, 20, 30, 41, 42].map(|x| u32::from_be_bytes(picture.pixel(x, 15)) >> 8);
    assert_eq!(row, [0, 0x0000ff, 0xffffff, 0xff0000, 0xffffff, 0x0000ff, 0]);
}

#[test]
fn an_outline_does_not_show_through_fading_text() {
    let (mut game, style) = squares();
    game.cx().scene.add(Node::new(Text::new("█", style.color(Color::BLACK).outline(2.0, RED))).opacity(0.5));
    let picture = game.screenshot();
    assert_eq!([picture.pixel(5, 5)[0], picture.pixel(11, 5)[0]], [0, 128]);
}

#[test]
fn revealed_characters_stay_where_the_whole_text_has_them() {
    let mut text = Text::new("█ ██", squares().1.wrap(25.0));
    text.reveal(Some(3));
    let picture = picture_of(text);
    assert_eq!((count_red(&picture, |red| red == 255), picture.pixel(15, 25)[0]), (200, 255));
}

#[test]
fn a_clip_cuts_glyphs_at_its_edges() {
    let draw = |clip| {
        let ink = TextInk { clip, ..TextInk::default() };
        let lay_out = |painter: &Painter| TextLayout::new(painter.assets(), "WWWW", &PLAIN);
        sketch(move |painter| lay_out(painter).draw_with(painter, Vec2::ZERO, &ink)).screenshot()
    };
    let clip = Rect::new(9.0, 10.0, 31.0, 6.0);
    let (whole, cut) = (draw(None), draw(Some(clip)));
    for (x, y) in (0..100).flat_map(|x| (0..30).map(move |y| (x, y))) {
        let kept = if clip.contains(uvec2(x, y).as_vec2()) { whole.pixel(x, y)[0] } else { 0 };
        assert_eq!(cut.pixel(x, y)[0], kept, "at {x}, {y}");
    }
    assert!(count_red(&cut, |red| red > 0) > 50);
}

#[test]
fn a_bitmap_font_keeps_to_whole_texels_and_takes_an_outline() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, font) = scene_with(&dot_font(folder.path()), None);
    let style = TextStyle::new(font).centered().outline(1.0, Color::hex(0x800000));
    game.cx().scene.add(Node::new(Text::new("A", style)).at(10.0, 10.0));
    game.resize(400, 200);
    let picture = game.screenshot();
    assert_eq!(
        [17, 18, 19, 20, 21, 22, 23, 24].map(|x| picture.pixel(x, 20)[0]),
        [0, 128, 128, 255, 255, 128, 128, 0]
    );
}

#[test]
fn a_node_s_anchor_moves_its_text() {
    let (mut game, style) = squares();
    let id = game.cx().scene.add(Node::new(Text::new("██", style)).anchor(0.5, 0.5));
    assert_eq!(game.cx().scene.peek(id).local_bounds(), Some(Rect::new(-10.0, -5.0, 20.0, 10.0)));
    game.cx().scene.node(id).set_anchor(vec2(1.0, 0.0));
    assert_eq!(game.cx().scene.peek(id).local_bounds(), Some(Rect::new(-20.0, 0.0, 20.0, 10.0)));
}

fn texture_bytes(game: &mut Harness) -> usize {
    let background = &mut game.cx().scene.background;
    background.b = 1.0 - background.b;
    let bytes = |texels: &Texels| if let Texels::Memory(texels) = texels { texels.len() * 4 } else { 0 };
    game.frame(|frame| frame.textures.iter().map(|texture| bytes(&texture.texels)).sum()).unwrap()
}

#[test]
fn thousands_of_glyphs_at_every_size_keep_memory_capped_and_other_text_intact() {
    let (mut game, style) = squares();
    game.resize(1000, 500);
    game.cx().scene.add(Text::new("Reference", PLAIN.size(10.0)));
    let away = game.cx().scene.add(Node::new(Text::new("Away", PLAIN.size(10.0))).at(100.0, 0.0));
    let top = |game: &mut Harness| {
        game.cx().scene.background = Color::BLACK;
        game.screenshot().rgba[..1000 * 70 * 4].to_vec()
    };
    let reference = top(&mut game);
    game.cx().scene.node(away).set_visible(false);
    let crowd = game.cx().scene.add(Node::new(Text::new("", style.wrap(200.0))).at(0.0, 20.0));
    let mut ideographs = ('\u{4e00}'..).take(3000).cycle();
    let mut most = 0;
    for pixels in (8..=200).cycle().take(600) {
        let mut node = game.cx().scene.node(crowd);
        node.set_text(ideographs.by_ref().take(40).collect::<String>());
        node.drawable_mut::<Text>().unwrap().style_mut().size = Some(pixels as f32 / 5.0);
        most = most.max(texture_bytes(&mut game));
    }
    assert_eq!(most, 5 * (4 << 20));
    game.cx().scene.node(away).set_visible(true);
    assert!(reference.as_chunks().0.contains(&[255; 4]) && top(&mut game) == reference);
}

#[test]
fn more_glyphs_in_view_than_the_cache_s_limit_are_all_drawn_and_then_left_alone() {
    let (mut game, style) = squares();
    game.resize(1000, 500);
    for ideograph in ('\u{4e00}'..).take(400) {
        game.cx().scene.add(Text::new(ideograph, style.size(40.0)));
    }
    let crowded = game.screenshot();
    assert!(texture_bytes(&mut game) > 8 * (4 << 20));
    assert!((0..5).all(|_| game.frame(|_| ()).is_none()));
    let (mut alone, _) = squares();
    alone.resize(1000, 500);
    alone.cx().scene.add(Text::new("一", style.size(40.0)));
    assert_eq!(crowded, alone.screenshot());

    game.cx().scene.clear();
    let label = game.cx().scene.add(Text::new("", style.size(39.0)));
    for ideograph in ('\u{4e00}'..).take(200) {
        game.cx().scene.node(label).set_text(ideograph);
        game.frame(|_| ());
    }
    assert!(texture_bytes(&mut game) <= 5 * (4 << 20));
}

#[test]
fn the_same_words_again_redraw_nothing() {
    let (mut game, _) = squares();
    let id = game.cx().scene.add(Text::new("Score 12", PLAIN));
    game.screenshot();
    game.cx().scene.node(id).set_text(format_args!("Score {}", 12));
    assert!(game.frame(|_| ()).is_none());
    game.cx().scene.node(id).set_text("Score 1");
    assert!(game.frame(|_| ()).is_some());
}

#[test]
fn labels_that_change_in_every_frame_allocate_nothing() {
    let mut game = sketch(|painter| {
        let elapsed = (painter.elapsed() * 60.0) as u32 % 10;
        painter.text(format_args!("Tick {elapsed}"), Vec2::ZERO, &PLAIN.outline(1.0, RED));
    });
    let labels: Vec<NodeId> = (0..100).map(|_| game.cx().scene.add(Text::new("", PLAIN))).collect();
    let mut play = |frames: u32| {
        for frame in 0..frames {
            for (number, &label) in (0..).zip(&labels) {
                game.cx().scene.node(label).set_text(format_args!("HP {}", (frame * 7 + number) % 1000));
            }
            game.run_ticks(1);
            assert!(game.frame(|_| ()).is_some());
        }
    };
    play(200);
    assert_eq!(allocation_counter::measure(|| play(100)).count_total, 0);
}

#[test]
fn a_map_s_text_objects_are_drawn_in_their_boxes_when_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let map = r##"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup>
        <object id="1" name="sign" x="20" y="10" width="100" height="60">
        <text pixelsize="30" color="#ff0000" halign="right" valign="bottom">Exit</text></object></objectgroup></map>"##;
    std::fs::write(folder.path().join("a.tmx"), map).unwrap();
    let baked = kineo_bake::bake_file(folder.path().join("a.tmx"), None).unwrap();
    let kineo_bake::Asset::Map(map) = baked.asset else { panic!("not a map") };
    let mut game = Harness::from_files(CONFIG, baked.files, |_| ());
    let map = game.cx().scene.add(TileMap::new(map));
    game.cx().scene.node(map).show_map_text(TextStyle::built_in());
    let scene = &game.cx().scene;
    let sign = scene.peek(scene.peek(map).find("sign").unwrap()).bounds().unwrap();
    assert!((sign.max - vec2(120.0, 70.0)).length() < 1e-3);
    assert!(game.screenshot().pixels().contains(&[255, 0, 0, 255]));
}

#[test]
fn a_bitmap_style_draws_a_bitmap_font() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, font) = scene_with(&dot_font(folder.path()), None);
    game.cx().scene.add(Text::new("AAA", TextStyle::bitmap(font)));
    assert_eq!(count_red(&game.screenshot(), |red| red == 255), 3);
}

#[test]
#[should_panic = "use `TextStyle::new`"]
fn a_bitmap_style_refuses_an_outline_font() {
    let (mut game, font) = scene_with(&file("tests/files/squares.ttf"), Some("all"));
    game.cx().scene.add(Text::new("█", TextStyle::bitmap(font)));
    game.screenshot();
}
