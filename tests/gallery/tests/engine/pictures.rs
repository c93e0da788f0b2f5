//! What is drawn, on every renderer that needs no browser.

use crate::{Renderers, assert_alike, stage};
use gallery::*;
use kineo::Harness;
use kineo::prelude::*;

#[test]
fn every_gallery_scene_is_the_same_on_every_renderer() {
    // One run reports every scene that differs.
    let mut failures = 0;
    for (name, _) in SCENES {
        let (mut game, mut renderers) =
            (Harness::with(CONFIG, BUNDLE, |cx| Gallery::start(cx, name)), Renderers::new());
        for (width, height) in [(320, 240), (740, 555)] {
            game.resize(width, height);
            let pictures = renderers.draw(&mut game);
            let first = pictures[0].pixels()[0];
            assert!(
                pictures[0].pixels().iter().filter(|&&pixel| pixel != first).count() > 100,
                "{name} is blank"
            );
            if let Some(folder) = std::env::var_os("KINEO_PICTURES") {
                pictures[0].save(std::path::Path::new(&folder).join(format!("{name}.png"))).unwrap();
            }
            for picture in &pictures[1..] {
                let compare = || assert_alike(name, &pictures[0], picture);
                failures += usize::from(std::panic::catch_unwind(compare).is_err());
            }
        }
    }
    assert_eq!(failures, 0);
}

#[test]
fn no_line_shows_between_tiles_at_any_zoom_or_offset() {
    for filter in [Filter::Nearest, Filter::Linear] {
        let mut game = Harness::<()>::new(
            Config::new("", 120, 90).filter(filter).background(Color::hex(0xff_00ff)),
            BUNDLE,
        );
        let (map, mut renderers) = (game.cx().scene.add(TileMap::new(GREEN_MAP)), Renderers::new());
        for (zoom, rotation) in [(0.3, 0.0), (1.075, 0.0), (1.939_262_6, 0.0), (1.3, 0.6)] {
            for offset in (0..16).map(|step| vec2(step as f32, (step * 7 % 16) as f32) / 16.0) {
                let scene = &mut game.cx().scene;
                scene.node(map).set_position(offset * 1.37);
                (scene.camera.position, scene.camera.zoom, scene.camera.rotation) =
                    (vec2(320.0, 240.0) + offset, zoom, rotation);
                for picture in renderers.draw(&mut game) {
                    assert!(
                        picture.pixels().iter().all(|&pixel| pixel == [0, 255, 0, 255]),
                        "{filter:?} {zoom} {offset}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_soft_white_sprite_has_no_dark_outline() {
    let mut game = stage();
    game.cx().scene.background = Color::WHITE;
    game.cx().scene.add(Sprite::new(DISC).at(100.3, 100.6).scale(3.3, 3.3).filter(Filter::Linear));
    let mut renderers = Renderers::new();
    for picture in renderers.draw(&mut game) {
        assert!(picture.rgba.iter().all(|&channel| channel >= 254));
    }
    game.cx().scene.background = Color::BLACK;
    assert!(renderers.draw(&mut game).iter().all(|picture| picture.pixel(100, 100) == [255; 4]));
}

#[test]
fn still_sprites_keep_their_gap_under_a_creeping_camera() {
    for (width, height) in [(80, 30), (240, 90), (200, 75)] {
        let (mut game, mut renderers) =
            (Harness::<()>::new(Config::new("", 80, 30), BUNDLE), Renderers::new());
        game.resize(width, height);
        let dot = game.cx().assets.texture(2, 2, &[255; 16]);
        for x in [40.3, 61.75] {
            game.cx().scene.add(Sprite::new(dot.image()).at(x, 15.4));
        }
        let (mut shapes, mut starts) = (Vec::new(), Vec::new());
        for _ in 0..200 {
            game.cx().scene.camera.position.x += 0.13;
            for picture in renderers.draw(&mut game) {
                let lit: Vec<u32> = (0..width).filter(|&x| picture.pixel(x, height / 2)[0] == 255).collect();
                starts.push(lit[0]);
                shapes.push(lit.iter().map(|x| x - lit[0]).collect::<Vec<_>>());
            }
        }
        shapes.dedup();
        assert_eq!(shapes.len(), 1, "{shapes:?}");
        // The camera still moves by single device pixels, not by whole enlarged ones.
        assert!(
            starts.windows(2).all(|pair| pair[0] - pair[1] <= 1) && starts[0] - starts.last().unwrap() >= 25
        );
    }
}

#[test]
fn trimmed_and_rotated_frames_equal_the_loose_image() {
    let (mut game, mut renderers) = (stage(), Renderers::new());
    for (flip, filter) in FLIPS.into_iter().flat_map(|flip| [(flip, Filter::Nearest), (flip, Filter::Linear)])
    {
        let mut show = |image| {
            game.cx().scene.clear();
            let sprite = Sprite::new(image)
                .at(160.0, 120.0)
                .scale(4.0, 3.0)
                .anchor(0.25, 1.0)
                .flip(flip)
                .filter(filter);
            let node = game.cx().scene.add(sprite);
            (game.cx().scene.peek(node).bounds(), renderers.draw(&mut game))
        };
        let loose = show(F);
        let left = if matches!(flip, Flip::X | Flip::Both) { 100.0 } else { 140.0 };
        let top = if matches!(flip, Flip::Y | Flip::Both) { 120.0 } else { 48.0 };
        assert_eq!(loose.0, Some(Rect::new(left, top, 80.0, 72.0)));
        PACKED_F.into_iter().for_each(|packed| assert_eq!(show(packed), loose, "{flip:?}"));
    }
}

#[test]
fn trimming_keeps_every_texel_in_its_place() {
    let source = kineo::Screenshot::decode(include_bytes!("../../assets/f.png")).unwrap();
    for flip in FLIPS {
        let mut game = Harness::<()>::new(Config::new("", 20, 24).background(Color::TRANSPARENT), BUNDLE);
        game.cx().scene.add(Sprite::new(PACKED_F[3]).at(10.0, 12.0).flip(flip));
        for picture in Renderers::new().draw(&mut game) {
            for (x, y) in (0..20 * 24).map(|place| (place % 20, place / 20)) {
                let from_x = if matches!(flip, Flip::X | Flip::Both) { 19 - x } else { x };
                let from_y = if matches!(flip, Flip::Y | Flip::Both) { 23 - y } else { y };
                assert_eq!(picture.pixel(x, y), source.pixel(from_x, from_y));
            }
        }
    }
}

#[test]
fn a_background_a_million_pixels_along_equals_its_wrapped_offset() {
    let (mut game, mut renderers) = (stage(), Renderers::new());
    let background = game.cx().scene.add(Repeat::new(HILL).mirrored());
    let wrapped = vec2(1_000_000.0 % 96.0, 1_000_000.0 % 64.0);
    game.cx().scene.node(background).set_position(-wrapped);
    let near = renderers.draw(&mut game);
    game.cx().scene.node(background).set_position(Vec2::splat(-1_000_000.0));
    assert_eq!(renderers.draw(&mut game), near);
    game.cx().scene.node(background).set_position(Vec2::ZERO);
    assert_ne!(renderers.draw(&mut game), near);
    game.cx().scene.camera.position += 1_000_000.0;
    assert_eq!(renderers.draw(&mut game), near);
}

#[test]
fn a_tinted_animation_plays_alike_on_every_renderer() {
    let (mut game, mut renderers) = (stage(), Renderers::new());
    game.cx().scene.add(
        Node::new(Animation::new(CLOCK).fps(60.0))
            .at(160.0, 120.0)
            .scale(8.0, 8.0)
            .tint(Color::hex(0xff_8040)),
    );
    let mut seen = Vec::new();
    for _ in 0..4 {
        let pictures = renderers.draw(&mut game);
        pictures.iter().for_each(|picture| assert_eq!(picture.difference(&pictures[0], 2), 0.0));
        assert!(pictures[0].pixel(170, 100)[2] <= 0x40 && !seen.contains(&pictures[0]));
        seen.push(pictures[0].clone());
        game.run_ticks(1);
    }
}

#[test]
fn a_checkerboard_of_device_pixels_has_no_grey_at_any_ratio() {
    let (mut game, mut renderers) =
        (Harness::<()>::new(Config::new("", 80, 64).filter(Filter::Linear), BUNDLE), Renderers::new());
    let texel = |place: u32| if (place + place / 256).is_multiple_of(2) { [255; 4] } else { [0, 0, 0, 255] };
    let checks = game.cx().assets.texture(256, 256, &(0..256 * 256).flat_map(texel).collect::<Vec<_>>());
    let board = game.cx().scene.add(Sprite::new(checks.image()).anchor(0.0, 0.0));
    for ratio in [1.0, 1.25, 2.0, 3.0] {
        game.resize((80.0 * ratio) as u32, (64.0 * ratio) as u32);
        assert_eq!((game.cx().view.scale, game.cx().view.size), (ratio, vec2(80.0, 64.0)));
        game.cx().scene.node(board).set_scale(Vec2::splat(1.0 / ratio));
        for picture in renderers.draw(&mut game) {
            assert!(picture.rgba.iter().all(|&channel| !(3..253).contains(&channel)), "grey at {ratio}");
            assert_ne!(picture.pixel(5, 5), picture.pixel(6, 5));
        }
    }
}

#[test]
fn each_scaling_fits_the_view_as_it_says() {
    let fit = |scaling, width, height| {
        let mut game = Harness::<()>::new(CONFIG.scaling(scaling), BUNDLE);
        game.resize(width, height);
        let view = game.cx().view;
        (view.scale, view.size.to_array(), view.corner.to_array(), view.extent.to_array())
    };
    assert_eq!(fit(Scaling::Letterbox, 1000, 600), (2.5, [320.0, 240.0], [100, 0], [800, 600]));
    assert_eq!(fit(Scaling::Integer, 1000, 600), (2.0, [320.0, 240.0], [180, 60], [640, 480]));
    assert_eq!(fit(Scaling::Integer, 160, 600), (0.5, [320.0, 240.0], [0, 240], [160, 120]));
    assert_eq!(fit(Scaling::Fill, 1000, 600), (2.5, [400.0, 240.0], [0, 0], [1000, 600]));
    assert_eq!(fit(Scaling::Letterbox, 0, 0).3, [1, 1]);
}

#[test]
fn nothing_is_drawn_on_the_bars() {
    let mut game = stage();
    game.cx().scene.add(Repeat::new(HILL));
    game.resize(400, 240);
    let pictures = Renderers::new().draw(&mut game);
    for surface in &pictures[1..] {
        assert_eq!([surface.pixel(39, 9), surface.pixel(360, 9)], [[0, 0, 0, 255]; 2]);
        assert_eq!(
            [surface.pixel(40, 9), surface.pixel(359, 9)],
            [pictures[0].pixel(0, 9), pictures[0].pixel(319, 9)]
        );
    }
}

#[test]
fn a_translucent_circle_covers_each_pixel_once() {
    let mut game = Harness::with(CONFIG, BUNDLE, |cx| Gallery::start(cx, "shapes"));
    for picture in Renderers::new().draw(&mut game) {
        let inside = (0..900).map(|place| picture.pixel(112 + place % 30, 82 + place / 30));
        assert!(inside.into_iter().all(|pixel| pixel == picture.pixel(120, 90)));
    }
}
