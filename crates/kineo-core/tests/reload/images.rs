//! Images and sheets.

use super::*;
use kineo_core::Rng;
use kineo_core::scene::{Animation, Node, Sprite};
use kineo_pack::{Image, Sheet};

#[test]
fn a_sprite_shows_its_new_pixels_at_their_new_size() {
    let mut game = Running::new(
        &[("a.png", &strip(8, &[RED])), ("b.png", &strip(8, &[BLUE]))],
        &[r#""a.png""#, r#""b.png""#],
    );
    let [a, b] = ["a.png", "b.png"].map(|name| Image(game.handle(name)));
    game.scene().add(Sprite::new(a).at(16.0, 16.0));
    game.scene().add(Sprite::new(b).at(48.0, 48.0));
    assert_eq!([game.pixel(16, 16), game.pixel(25, 16)], [RED, NOTHING]);

    game.save("a.png", strip(24, &[GREEN]));
    assert_eq!([game.pixel(16, 16), game.pixel(25, 16), game.pixel(48, 48)], [GREEN, GREEN, BLUE]);
    assert_eq!([a, b].map(|image| game.assets().changed(image)), [true, false]);
}

#[test]
fn an_animation_carries_on_with_its_new_frames_beside_the_games_own_textures() {
    let mut game = Running::new(&[("a.png", &strip(8, &[RED, GREEN]))], &[r#""a.png#8x8""#]);
    let (sheet, own) = (Sheet(game.handle("a.png#8x8")), game.assets().texture(2, 2, &[255; 16]));
    let node = game.scene().add(Node::new(Animation::new(sheet)).at(16.0, 16.0));
    game.scene().add(Sprite::new(own.image()).at(48.0, 48.0));
    game.preview.tick(0.1);
    assert_eq!(game.pixel(16, 16), GREEN);

    game.save("a.png", strip(8, &[RED, GREEN, BLUE]));
    assert_eq!(game.scene().peek(node).animation_frame(), Some(1));
    let later = game.assets().texture(2, 2, &[255; 16]);
    game.scene().add(Sprite::new(later.image()).at(56.0, 56.0));
    game.preview.tick(0.1);
    assert_eq!([game.pixel(16, 16), game.pixel(48, 48)], [BLUE, WHITE]);

    game.save("a.png", strip(8, &[RED, GREEN, BLUE, [9, 9, 9, 255]]));
    game.save("a.png", strip(8, &[RED]));
    assert_eq!([game.pixel(16, 16), game.pixel(48, 48), game.pixel(56, 56)], [RED, WHITE, WHITE]);
}

#[test]
fn a_frame_that_the_game_holds_keeps_its_picture_when_another_is_put_before_it() {
    let mut game = Running::new(&[("a.png", &strip(8, &[RED, GREEN]))], &[r#""a.png#8x8""#]);
    let green = game.assets().sheet(Sheet(game.handle("a.png#8x8"))).frames[1].image;
    game.scene().add(Sprite::new(green).at(16.0, 16.0));
    game.save("a.png", strip(8, &[BLUE, RED, GREEN]));
    assert_eq!(game.pixel(16, 16), GREEN);
}

#[test]
fn every_handle_shows_what_is_on_disk_after_any_edits() {
    const COLORS: [Rgba; 4] = [RED, GREEN, BLUE, WHITE];
    let sheets = ["a.png", "z.png"];
    for seed in 0..8 {
        let mut rng = Rng::new(seed);
        let (mut frames, mut single) = ([vec![RED, GREEN], vec![GREEN]], RED);
        let files = [
            ("a.png", strip(4, &frames[0])),
            ("m.png", strip(4, &[single])),
            ("z.png", strip(4, &frames[1])),
        ];
        let files = files.each_ref().map(|(name, bytes)| (*name, &bytes[..]));
        let mut game = Running::new(&files, &[r#""a.png#4x4""#, r#""m.png""#, r#""z.png#4x4""#]);
        let sprite = game.scene().add(Node::empty().at(8.0, 8.0));
        for _ in 0..12 {
            // Few colours, so that frames often become equal and differ again.
            let colors: Vec<_> = (0..1 + rng.below(4)).map(|_| COLORS[rng.below(4) as usize]).collect();
            match rng.below(3) as usize {
                2 if colors[0] != single => {
                    single = colors[0];
                    game.save("m.png", strip(4, &[single]));
                }
                sheet @ (0 | 1) if colors != frames[sheet] => {
                    game.save(sheets[sheet], strip(4, &colors));
                    frames[sheet] = colors;
                }
                _ => continue,
            }
            let mut expected = vec![(Image(game.handle("m.png")), single)];
            for (name, colors) in sheets.iter().zip(&frames) {
                let sheet = game.assets().sheet(Sheet(game.handle(&format!("{name}#4x4"))));
                assert_eq!(sheet.frames.len(), colors.len());
                expected.extend(sheet.frames.iter().map(|frame| frame.image).zip(colors.iter().copied()));
            }
            for (image, color) in expected {
                game.scene().node(sprite).set_image(image);
                assert_eq!(game.pixel(8, 8), color, "seed {seed}");
            }
        }
    }
}
