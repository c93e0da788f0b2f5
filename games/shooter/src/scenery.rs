//! What lies behind the action: a sky, a floor in perspective, and three ranges that fade into fog.

use crate::files::{self, Problem};
use crate::{VIEW, asset};
use kineo::prelude::*;
use serde::Deserialize;

/// What lies this deep looks half as large, and scrolls half as fast.
const EYE_DISTANCE: f32 = 300.0;
/// How far the horizon is below the middle of the view.
const HORIZON: f32 = 40.0;
const RANGES: [(&str, f32); 3] = [("far", 2700.0), ("middle", 1100.0), ("near", 380.0)];
const FOG_END: f32 = 4600.0;

/// A theme's `theme.toml`. Its pictures lie beside that.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ThemeFile {
    fog: u32,
    sun_glow: f32,
    music: String,
}

/// Empties the scene and adds a theme's scenery, with its floor at `ground`. Returns its music.
pub fn show(cx: &mut Context, name: &str, ground: f32) -> Result<Sound, Problem> {
    let file = files::find(files::THEMES, &format!("themes/{name}/theme.toml"))?;
    let theme: ThemeFile = cx.assets.data(file).map_err(|error| error.to_string())?;
    let picture = |part: &str| files::find(files::THEME_PICTURES, &format!("themes/{name}/{part}.png"));

    let scene = &mut cx.scene;
    scene.clear();
    let optics = scene.optics(CameraId::MAIN);
    (optics.distance, optics.vanishing_point) = (EYE_DISTANCE, vec2(0.0, HORIZON));
    optics.fog = Some(Fog { color: Color::hex(theme.fog), start: 0.0, end: FOG_END });

    // Its children draw in the order that they are added.
    let scenery = scene.add(Node::empty().z(-1));
    let add_to_sky = |scene: &mut Scene, image| {
        let node = scene.add(Sprite::new(image).parent(scenery).anchor(0.0, 0.0).position(-VIEW / 2.0));
        scene.node(node).set_parallax(Vec2::ZERO);
        node
    };
    add_to_sky(scene, picture("sky")?);
    let sun = add_to_sky(scene, picture("sun")?);
    scene.node(sun).set_glow(theme.sun_glow);
    scene.add(Node::new(Floor::new(picture("floor")?)).parent(scenery).at(0.0, ground).scale(1.5, 2.5));
    add_to_sky(scene, picture("glitter")?);

    for (part, depth) in RANGES {
        // Enlarged by as much as distance shrinks it, so that all art has pixels of one size.
        let (image, scale) = (picture(part)?, 1.0 + depth / EYE_DISTANCE);
        let top = ground - cx.assets.size(image).y / 2.0 * scale;
        let range = Node::new(Repeat::new(image).along(true, false));
        let range = scene.add(range.parent(scenery).at(0.0, top).scale(scale, scale));
        scene.node(range).set_depth(depth);
    }
    files::find(files::MUSIC, &theme.music)
}

/// Shows the ship cruising through a theme, behind a menu.
pub fn show_cruise<G: Game>(cx: &mut Context, theme: &str) {
    show(cx, theme, VIEW.y).unwrap_or_else(|error| panic!("{error}"));
    cx.scene.camera.teleport(VIEW / 2.0);

    let carrier = cx.scene.add(Node::empty().position(VIEW / 2.0));
    let ship = Animation::new(asset!("sprites/ship.png#32x32,ms=80"));
    let ship = cx.scene.add(Node::new(ship).parent(carrier).at(-150.0, 5.0));
    cx.scene.add(Node::new(Particles::new(&crate::level::wing_dust())).parent(ship).z(-1));
    cx.tween(ship, Tween::position(vec2(-140.0, 25.0), 2.4).ease(Ease::IN_OUT_SINE).ping_pong().looped());
    cx.scripts.start_on(carrier, async move |s: Script<G>| {
        loop {
            let dt = s.tick().await;
            s.with(|_, cx| {
                let position = cx.scene.node(carrier).translate(vec2(70.0 * dt, 0.0)).position();
                cx.scene.camera.position = position;
            });
        }
    });
}
