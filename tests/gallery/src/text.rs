//! Text that is upright, wrapped, outlined, turned, and larger than the glyph cache's tiles.

use crate::Gallery;
use kineo::prelude::*;

pub fn scene(_: &mut Gallery, cx: &mut Context) {
    let (plain, gold, red) = (TextStyle::built_in(), Color::hex(0xff_d23f), Color::hex(0xee_4266));
    let huge = plain.size(420.0).color(Color::hex(0x35_4a6b)).centered();
    cx.scene.add(Node::new(Text::new("g", huge)).at(250.0, 20.0));
    cx.scene.add(Node::new(Text::new("AVATAR Ñandú", plain.size(32.0).outline(2.5, red))).at(8.3, 2.5));
    let story = Text::new("Small print wraps at the edge of its box, with ", plain.size(11.0).wrap(150.0))
        .span("coloured spans", gold)
        .plain(" and accents: Žluťoučký kůň, año, Straße.");
    cx.scene.add(Node::new(story).at(8.0, 52.0));
    let turned = Text::new("Turned", plain.size(22.0).color(gold).outline(1.5, Color::BLACK).centered());
    cx.scene.add(Node::new(turned).at(70.0, 170.0).rotation(-0.5));
    cx.scene.add(Node::new(Text::new("Wide and faint", plain)).at(120.0, 205.0).scale(1.6, 1.0).opacity(0.6));
}
