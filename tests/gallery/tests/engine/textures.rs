//! Textures made at run time, and groups.

use crate::{Renderers, stage};
use gallery::{LATER, LATER_GROUP};
use kineo::prelude::*;

const ORANGE: [u8; 4] = [255, 128, 0, 255];

#[test]
fn a_texture_larger_than_a_page_draws_and_updates_across_its_parts() {
    let (mut game, mut renderers) = (stage(), Renderers::new());
    let texture = game.cx().assets.texture(2100, 20, &[0, 0, 255, 255].repeat(2100 * 20));
    game.cx().scene.add(Sprite::new(texture.image()).anchor(0.0, 0.0).at(-2000.0, 0.0));
    assert!(renderers.draw(&mut game).iter().all(|picture| picture.pixel(48, 6) == [0, 0, 255, 255]));
    texture.write(uvec2(2046, 5), uvec2(4, 2), &ORANGE.repeat(8));
    for picture in renderers.draw(&mut game) {
        let orange = (0..320 * 240)
            .filter(|&place| picture.pixels()[place] == ORANGE)
            .map(|place| (place % 320, place / 320));
        assert!(orange.eq([5, 6].into_iter().flat_map(|y| (46..50).map(move |x| (x, y)))));
    }
}

#[test]
#[should_panic = "after its Texture was dropped"]
fn showing_a_dropped_texture_says_so_instead_of_showing_another() {
    let mut game = stage();
    let texture = game.cx().assets.texture(1, 1, &ORANGE);
    game.cx().scene.add(texture.image());
    game.screenshot();
    drop(texture);
    let _heir = game.cx().assets.texture(1, 1, &[9; 4]);
    game.screenshot();
}

#[test]
fn a_group_loads_and_unloads() {
    let mut game = stage();
    let assets = game.cx().assets.clone();
    let loaded_pages = |game: &mut kineo::Harness| {
        game.frame(|frame| {
            frame
                .textures
                .iter()
                .filter(|page| matches!(page.texels, kineo::frame::Texels::Memory(_)))
                .count()
        })
    };
    let at_first = loaded_pages(&mut game).unwrap();
    assert_eq!(assets.loading(LATER_GROUP), Loading::Unloaded);
    assets.load(LATER_GROUP);
    assert_eq!(assets.loading(LATER_GROUP), Loading::Progress(0.0));
    assert_eq!((loaded_pages(&mut game), assets.loading(LATER_GROUP)), (Some(at_first + 1), Loading::Ready));
    assets.unload(LATER_GROUP);
    assert_eq!((loaded_pages(&mut game), assets.loading(LATER_GROUP)), (Some(at_first), Loading::Unloaded));
}

#[test]
fn an_image_drawn_before_its_group_loads_appears_when_it_arrives() {
    let mut game = stage();
    game.cx().scene.add(Sprite::new(LATER).at(10.0, 10.0));
    let before = game.screenshot();
    assert_eq!((before.pixel(10, 10), game.screenshot().pixel(10, 10)), (before.pixel(99, 99), ORANGE));
}
