//! The colours, type and boxes that every screen shares.

use kineo::prelude::*;

pub const NIGHT: Color = Color::hex(0x1c_1a3e);
pub const INK: Color = Color::hex(0x26_1c3d);
pub const PANEL: Color = Color::hex(0x2b_2a58);
pub const BUTTON: Color = Color::hex(0x43_4182);
pub const GRASS: Color = Color::hex(0x3a_6f63);
pub const CREAM: Color = Color::hex(0xff_f4dc);
pub const MIST: Color = Color::hex(0xbd_b8e6);
pub const GOLD: Color = Color::hex(0xff_d15c);
pub const SKY: Color = Color::hex(0x8f_e0ff);
pub const RED: Color = Color::hex(0xff_5d70);
pub const LIME: Color = Color::hex(0xa6_f08a);
pub const FOXFIRE: Color = Color::hex(0xff_8fd8);

pub const TEXT: TextStyle = TextStyle::new(asset!("font/Fredoka-Medium.ttf")).size(24.0).color(CREAM);

/// Larger on a tall view, which is most likely a phone under a thumb.
pub fn theme(view: Vec2) -> Theme {
    Theme { relative_size: Some(if view.x >= view.y { 1.0 / 21.0 } else { 1.0 / 18.0 }), ..THEME }
}

const THEME: Theme = Theme {
    panel: Skin::flat(PANEL).border(BUTTON),
    button: Skin::flat(BUTTON),
    focused: Skin::flat(Color::hex(0x63_5cc0)).border(GOLD),
    well: Skin::flat(NIGHT),
    accent: GOLD,
    shade: NIGHT.with_alpha(0.7),
    rounding: 0.4,
    ..Theme::new(TEXT)
};

const BOX: NineSlice = NineSlice::new(asset!("icons/box.png", group = "garden"), 26.0).scale(0.7);
const OUTLINE: NineSlice = NineSlice::new(asset!("icons/outline.png", group = "garden"), 26.0).scale(0.7);

pub fn fill(painter: &mut Painter, area: Rect, color: Color) {
    BOX.paint(painter, area, color);
}

pub fn outline(painter: &mut Painter, area: Rect, color: Color) {
    OUTLINE.paint(painter, area, color);
}

/// A sprite with its middle at a point.
pub fn icon(image: Image, position: Vec2, scale: f32) -> Sprite {
    Sprite::new(image).position(position).scale(scale, scale)
}
