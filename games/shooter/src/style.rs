//! The colours and lettering of everything that is not a picture. They match `art/palette.py`.

use crate::asset;
use kineo::prelude::*;

pub const INK: Color = Color::hex(0x120a24);
pub const PLUM: Color = Color::hex(0x5b4e8c);
pub const CYAN: Color = Color::hex(0x3cd2f5);
pub const GOLD: Color = Color::hex(0xffc45a);
pub const ROSE: Color = Color::hex(0xff5a82);
pub const VENOM: Color = Color::hex(0xb4ff32);

pub const TEXT: TextStyle = TextStyle::bitmap(asset!("font.fnt"));
pub const HEADING: TextStyle = TEXT.size(24.0).color(GOLD);

pub const MENU: Theme = Theme {
    title: Some(HEADING),
    panel: Skin::flat(Color::hex(0x1c1038)).border(PLUM),
    button: Skin::flat(Color::hex(0x2e1a52)),
    focused: Skin::flat(Color::hex(0x7a2a66)).border(GOLD),
    well: Skin::flat(INK),
    accent: GOLD,
    shade: INK.with_alpha(0.5),
    rounding: 0.15,
    ..Theme::new(TEXT)
};
