//! Handles, families, components and coordinates.

use crate::stage;
use gallery::{F, HILL};
use kineo::prelude::*;
use std::f32::consts::FRAC_PI_2;
use std::rc::Rc;

#[test]
fn a_removed_node_is_refused_even_after_its_slot_is_reused() {
    let mut game = stage();
    let scene = &mut game.cx().scene;
    let gone = scene.add(Sprite::new(F).scale(3.0, 3.0).anchor(0.0, 0.0).z(4).opacity(0.5));
    assert!(scene.remove(gone));
    let heir = scene.add(F);
    assert!(!scene.contains(gone) && scene.get(gone).is_none() && !scene.remove(gone));
    let heir = scene.peek(heir);
    assert_eq!(
        (heir.scale(), heir.anchor(), heir.z(), heir.opacity()),
        (Vec2::ONE, Vec2::splat(0.5), 0, 1.0)
    );
}

#[test]
#[should_panic = "this node was removed"]
fn using_a_removed_node_says_so() {
    let mut game = stage();
    let gone = game.cx().scene.add(F);
    game.cx().scene.clear();
    game.cx().scene.node(gone);
}

#[test]
#[should_panic = "its own ancestor"]
fn a_cycle_of_parents_is_refused() {
    let mut game = stage();
    let scene = &mut game.cx().scene;
    let top = scene.add(());
    let child = scene.node(top).add_child(());
    let grandchild = scene.node(child).add_child(());
    scene.node(top).set_parent(grandchild);
}

#[test]
fn removal_takes_descendants_and_drops_their_components() {
    let mut game = stage();
    let (scene, token) = (&mut game.cx().scene, Rc::new(()));
    let top = scene.add(());
    let [first, middle, last] = [(); 3].map(|()| scene.node(top).add_child(F));
    let below = scene.node(middle).add_child(F);
    [first, middle, below].into_iter().for_each(|id| _ = scene.node(id).insert(token.clone()));
    scene.remove(middle);
    assert_eq!(scene.peek(top).children().collect::<Vec<_>>(), [first, last]);
    assert_eq!((scene.len(), Rc::strong_count(&token), scene.contains(below)), (3, 2, false));
}

#[test]
fn each_may_move_add_and_remove_nodes() {
    struct Fuse(u32);
    let mut game = stage();
    let scene = &mut game.cx().scene;
    let bombs = [1, 2, 1, 3].map(|fuse| {
        let bomb = scene.add(F);
        scene.node(bomb).insert(Fuse(fuse)).id()
    });
    scene.node(bombs[3]).set_parent(bombs[0]);
    scene.each(|mut node, fuse: &mut Fuse| {
        fuse.0 -= 1;
        if fuse.0 == 0 {
            node.remove();
        } else {
            node.translate(Vec2::X).add_child(F);
        }
    });
    assert_eq!(
        scene.components::<Fuse>().map(|(id, fuse)| (id, fuse.0)).collect::<Vec<_>>(),
        [(bombs[1], 1)]
    );
    assert_eq!((scene.len(), scene.peek(bombs[1]).position()), (2, Vec2::X));
    assert_eq!(scene.node(bombs[1]).take::<Fuse>().map(|fuse| fuse.0), Some(1));
    assert!(scene.peek(bombs[1]).component::<Fuse>().is_none());
}

#[test]
fn coordinates_convert_through_parents_and_the_camera() {
    let mut game = stage();
    let scene = &mut game.cx().scene;
    let parent = scene.add(Node::empty().at(100.0, 50.0).rotation(FRAC_PI_2).scale(2.0, 2.0));
    let child = scene.node(parent).add_child(Sprite::new(HILL).at(10.0, 0.0));
    assert_eq!(scene.peek(child).world_position(), vec2(100.0, 70.0));
    assert_eq!(scene.peek(child).to_local(vec2(98.0, 70.0)), vec2(0.0, 1.0));
    assert_eq!(scene.peek(parent).bounds(), Some(Rect::centered(vec2(100.0, 70.0), vec2(64.0, 96.0))));
    assert_eq!(scene.node(child).set_world_position(vec2(90.0, 50.0)).position(), vec2(0.0, 5.0));

    (scene.camera.position, scene.camera.zoom, scene.camera.rotation) = (vec2(90.0, 40.0), 2.0, FRAC_PI_2);
    assert_eq!(scene.world_to_screen(vec2(90.0, 50.0)), vec2(180.0, 120.0));
    assert_eq!(scene.screen_to_world(vec2(180.0, 120.0)), vec2(90.0, 50.0));
    assert_eq!(scene.visible_area(), Rect::centered(vec2(90.0, 40.0), vec2(120.0, 160.0)));
}

#[test]
fn a_chain_of_a_hundred_thousand_nodes_draws_moves_and_goes() {
    let mut game = stage();
    let top = game.cx().scene.add(());
    let bottom = (0..100_000).fold(top, |parent, _| game.cx().scene.node(parent).add_child(()));
    game.cx().scene.node(bottom).set_image(HILL);
    let before = game.screenshot();
    game.cx().scene.node(top).set_position(vec2(100.0, 100.0));
    assert_eq!(game.screenshot().pixel(105, 105), before.pixel(5, 5));
    game.cx().scene.remove(top);
    assert!(game.cx().scene.is_empty());
    assert_eq!(game.frame(|frame| frame.batches.len()), Some(0));
}

#[test]
fn numbers_that_are_not_finite_draw_nothing_and_break_nothing() {
    for bad in [f32::NAN, f32::INFINITY, 1e38] {
        let mut game = stage();
        game.cx().scene.layer(LayerId::WORLD).sort_by_y = true;
        game.cx().scene.add(Sprite::new(F).at(50.0, 50.0));
        let good = game.screenshot();
        game.cx().scene.add(Sprite::new(F).at(bad, bad));
        game.cx().scene.add(Node::new(Repeat::new(HILL)).at(bad, 0.0));
        assert_eq!(game.screenshot(), good);
        game.cx().scene.add(Sprite::new(F).scale(bad, 1.0).rotation(bad).opacity(bad));
        game.cx().scene.camera.zoom = 0.0;
        game.screenshot();
        game.cx().scene.clear();
        game.cx().scene.camera.zoom = 1.0;
        game.cx().scene.add(Sprite::new(F).at(50.0, 50.0));
        assert_eq!(game.screenshot(), good);
    }
}
