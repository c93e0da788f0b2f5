//! Cards that flip in three dimensions, and a glass that magnifies them. Click a card to turn it over.

use kineo::prelude::*;
use std::f32::consts::PI;

kineo::assets!();

const CONFIG: Config = Config::new("Cards", 960, 540);
const CARD: Rect = Rect::new(-60.0, -84.0, 120.0, 168.0);

/// The yaw that a card is turning to.
struct Card(f32);

struct Table {
    table: NodeId,
    glass: NodeId,
}

impl Game for Table {
    fn new(cx: &mut Context) -> Self {
        let scene = &mut cx.scene;
        scene.passes().set(Vignette::default());
        let table = scene.add(());
        scene.add(Node::new(Repeat::new(asset!("cloth.png"))).parent(table));
        for number in 0..10 {
            let at = vec2(176.0 + (number % 5) as f32 * 152.0, 168.0 + (number / 5) as f32 * 204.0);
            let card = scene.add(Node::empty().parent(table).position(at));
            scene.node(card).insert(Card(0.0));
            let face = [asset!("sun.png"), asset!("moon.png"), asset!("star.png")][number % 3];
            for (image, yaw) in [(face, 0.0), (asset!("back.png"), PI)] {
                let side = scene.add(Sprite::new(image).parent(card));
                scene.node(side).set_tilt(0.0, yaw).set_one_sided(true);
            }
        }

        // The glass shows a render target of the table, through a round mask.
        let target = RenderTarget::new(&cx.assets, 256, 256);
        scene.node(table).set_effect(target.showing(CARD).also_in_view());
        let glass = scene.add(Node::empty().at(480.0, 270.0));
        let lens = Sprite::new(asset!("lens.png")).parent(glass);
        scene.add(lens.scale(1.75, 1.75).tint(Color::hex(0xde_b060)));
        let picture = scene.add(Sprite::new(target.image()).parent(glass).scale(0.8, 0.8));
        let mask = scene.add(lens.scale(1.6, 1.6));
        scene.node(picture).set_mask(mask);
        Table { table, glass }
    }

    fn update(&mut self, cx: &mut Context) {
        let (pointer, view, time) = (cx.input.pointer(), cx.view, cx.time.elapsed as f32);
        let chosen = (cx.time.tick % 40 == 1).then(|| cx.rng.below(10));
        let mut number = 0;
        cx.scene.each(|mut node, Card(goal): &mut Card| {
            let is_under =
                node.view_to_local(&view, pointer.position).is_some_and(|point| CARD.contains(point));
            if chosen == Some(number) || (pointer.pressed && is_under) {
                *goal = PI - *goal;
            }
            let yaw = node.tilt().1 + (*goal - node.tilt().1) * 0.06;
            node.set_tilt(0.12 * math::sin(time + number as f32), yaw).set_depth(-150.0 * math::sin(yaw));
            number += 1;
        });

        let at = vec2(480.0 + 300.0 * math::sin(time * 0.4), 270.0 + 120.0 * math::sin(time * 0.7));
        cx.scene.node(self.glass).set_position(at);
        if let Some(offscreen) = cx.scene.node(self.table).effect_mut::<kineo::render::Offscreen>() {
            offscreen.area = Rect::centered(at, Vec2::splat(128.0));
        }
        cx.scene.screen_passes().set(Fade::to(Color::BLACK, 1.0 - time * 2.0));
    }
}

fn main() {
    kineo::run::<Table>(CONFIG, ASSETS);
}

#[cfg(test)]
steady::test!(Table);
