//! Scenes with materials and light.
//!
//! Each material's stand-in is what its shader should draw, worked out here in Rust. So where GL and
//! the software renderer agree, the compiled shader is right. That holds at the gallery's own size.

use crate::{Build, CLOCK, DISC, F, FLIPS, Gallery, HILL, PACKED_F, asset, grid};
use kineo::material::glsl::Vector;
use kineo::prelude::*;
use std::f32::consts::TAU;

pub const MATERIAL_SCENES: &[(&str, Build)] = &[("shaders", shaders), ("copies", copies)];
pub const LIGHT_SCENES: &[(&str, Build)] =
    &[("lights", lights), ("normal-maps", normal_maps), ("drop-shadows", drop_shadows)];

/// The software renderer works light out for every second or fourth pixel, so it is this much off...
pub const LIGHT_CHANNEL_TOLERANCE: u8 = 8;
/// ...and more in this share of pixels, at sharp shadows.
pub const LIGHT_PIXEL_TOLERANCE: f32 = 0.01;

/// Draws an image as it is, times a gain.
pub const COPY: Shader = asset!("shaders/copy.frag");
pub const GAIN: Uniform<Vector<f32, 4>> = asset!("shaders/copy.frag#gain");
/// The same, with a vertex shader.
pub const MOVED: Shader = asset!("shaders/moved.frag");
pub const MOVED_BY: Uniform<Vector<f32, 2>> = asset!("shaders/moved.frag#move.by");
pub const WAVE: Shader = asset!("../../../examples/materials/assets/wave.frag");
pub const OUTLINE: Shader = asset!("../../../examples/materials/assets/outline.frag");
pub const OUTLINE_SIZE: Uniform<Vector<f32, 2>> =
    asset!("../../../examples/materials/assets/outline.frag#textureSize");

/// The fifth frame is all green.
pub const GREEN_TILES: Sheet = asset!("green.png#16x16");
pub const GREEN_TILE: Tile = Tile::new(5);

const SIDE: f32 = 64.0;

/// A disc of stripes on a clear ground, 16 texels a side. It repeats.
fn art(uv: Vec2) -> Color {
    let texel = ((uv - uv.floor()) * 16.0).floor();
    let color = Color::rgb(texel.x / 15.0, texel.y / 15.0, (texel.x + texel.y) % 4.0 / 3.0);
    if texel.distance(Vec2::splat(7.5)) < 6.5 { color } else { Color::TRANSPARENT }
}

/// Rises from black to white along x, and repeats. Each row is a little darker.
fn ramp(uv: Vec2) -> Color {
    let texel = ((uv - uv.floor()) * 16.0).floor();
    let level = (texel.x * 16.0 - texel.y).max(0.0) / 255.0;
    Color::rgb(level, level, level)
}

fn scaled(color: Color, by: f32) -> Color {
    Color::BLACK.lerp(color, by).with_alpha(color.a)
}

fn brightness(color: Color) -> f32 {
    color.r * 0.3 + color.g * 0.6 + color.b * 0.1
}

fn glow(uv: Vec2) -> Color {
    let mut sum = Color::BLACK;
    for number in 0..25 {
        let near = art(uv + (ivec2(number % 5, number / 5) - 2).as_vec2() / 16.0);
        let near = scaled(near, brightness(near) * 0.8 / 25.0);
        sum = Color::rgb(sum.r + near.r, sum.g + near.g, sum.b + near.b);
    }
    sum
}

impl Gallery {
    fn paint(&mut self, cx: &Context, side: u32, color: &dyn Fn(Vec2) -> Color) -> Image {
        let texel = |at: u32| color((uvec2(at % side, at / side).as_vec2() + 0.5) / side as f32).to_bytes();
        self.textures.push(cx.assets.texture(
            side,
            side,
            &(0..side * side).flat_map(texel).collect::<Vec<_>>(),
        ));
        self.textures[self.textures.len() - 1].image()
    }
}

type Twin = fn(Vec2) -> Color;

/// The shaders of `examples/materials`, and one that checks the language.
fn shaders(gallery: &mut Gallery, cx: &mut Context) {
    let (picture, mask) = (gallery.paint(cx, 16, &art), gallery.paint(cx, 16, &ramp));
    let distances = gallery.paint(cx, 64, &|uv| Color::WHITE.with_alpha((uv.x * 4.0 - 1.5).clamp(0.0, 1.0)));
    let new = |shader| Material::new(&cx.assets, shader);
    let outline = new(OUTLINE).with(OUTLINE_SIZE, vec2(16.0, 16.0));
    let palette = new(asset!("../../../examples/materials/assets/palette.frag")).with(
        asset!("../../../examples/materials/assets/palette.frag#palette"),
        [0, 1, 2, 3, 4, 5, 6, 7].map(|index| [index * 30, 255 - index * 30, index % 2 * 255]),
    );
    let dissolve = new(asset!("../../../examples/materials/assets/dissolve.frag"))
        .with(asset!("../../../examples/materials/assets/dissolve.frag#mask"), mask)
        .with(asset!("../../../examples/materials/assets/dissolve.frag#frame"), 128);
    let wave = new(WAVE).with(asset!("../../../examples/materials/assets/wave.frag#time"), 2.0);
    let haze = new(asset!("../../../examples/materials/assets/haze.frag"));
    let scanlines = new(asset!("../../../examples/materials/assets/scanlines.frag"))
        .with(asset!("../../../examples/materials/assets/scanlines.frag#lines"), 5.0)
        .with(asset!("../../../examples/materials/assets/scanlines.frag#unused"), 1.0);
    let stitches = new(asset!("../../../examples/materials/assets/stitches.frag"))
        .with(asset!("../../../examples/materials/assets/stitches.frag#threads"), SIDE);
    let cards: [(Image, Material, Twin); 9] = [
        (picture, outline, |uv| {
            let touches = |way: Vec2| art(uv + way / 16.0).a > 0.0 || art(uv - way / 16.0).a > 0.0;
            let is_inked = art(uv).a == 0.0 && (touches(Vec2::ONE) || touches(vec2(1.0, -1.0)));
            if is_inked { Color::rgb(1.0, 0.85, 0.3) } else { art(uv) }
        }),
        (picture, palette, |uv| {
            let index = ((art(uv).r * 8.0) as u8).min(7);
            Color::from_bytes([index * 30, 255 - index * 30, index % 2 * 255, 255]).with_alpha(art(uv).a)
        }),
        (picture, dissolve, |uv| {
            let fuel = ramp(uv + vec2(0.0, 0.5)).r - 0.4;
            let color = Color::rgb(1.0, 0.55, 0.1).lerp(art(uv), (fuel * 6.0).min(1.0));
            color.with_alpha(if fuel < -1e-6 { 0.0 } else { art(uv).a })
        }),
        (picture, wave, |uv| {
            art(uv + vec2(1.5 * math::sin(uv.y * 17.0 + 6.0), math::cos(uv.x * 11.0 + 4.0)) / 64.0)
        }),
        (picture, haze.clone(), |uv| {
            let (own, glow) = (art(uv), glow(uv));
            Color::rgb(own.r + glow.r, own.g + glow.g, own.b + glow.b).with_alpha(own.a)
        }),
        (picture, haze.output(asset!("../../../examples/materials/assets/haze.frag#glow")), glow),
        (picture, scanlines, |uv| {
            let phosphor = scaled(Color::rgb(0.4, 1.0, 0.5), brightness(art(uv)).sqrt());
            let dark = (1.0 + math::cos(uv.y * 5.0 * TAU)) * 0.35;
            phosphor.lerp(Color::rgb(0.0, 0.1, 0.0), dark).with_alpha(art(uv).a)
        }),
        (picture, stitches, |uv| {
            let IVec2 { x, y } = (uv * SIDE).as_ivec2() % 4;
            scaled(art(uv), if x == y || x + y == 4 { 1.2 } else { 0.45 })
        }),
        (distances, new(asset!("../../../examples/materials/assets/distance.frag")), |uv| {
            let across = ((uv.x - 0.5) * SIDE / 2.0 + 0.5).clamp(0.0, 1.0);
            Color::WHITE.with_alpha(across * across * (3.0 - 2.0 * across))
        }),
    ];
    for (number, (image, material, twin)) in (0..).zip(cards) {
        let stand_in = StandIn::Image(gallery.paint(cx, SIDE as u32, &twin));
        let (center, scale) =
            (ivec2(number % 5 * 64 + 32, number / 5 * 80 + 48), SIDE / cx.assets.size(image).x);
        let sprite =
            Sprite::new(image).position(center.as_vec2()).scale(scale, scale).filter(Filter::Nearest);
        let node = cx.scene.add(sprite);
        cx.scene.node(node).set_material(material.stand_in(stand_in));
    }
    language(gallery, cx);
}

fn language(gallery: &mut Gallery, cx: &mut Context) {
    let green = gallery.paint(cx, 1, &|_| Color::hex(0x00_ff00));
    let pair = cx.assets.texture(2, 1, &[255, 0, 0, 255, 0, 0, 255, 255]);
    let checks = Material::new(&cx.assets, asset!("shaders/language.frag"))
        .with(asset!("shaders/language.frag#lamps[1].power"), [70.0, 80.0])
        .with(asset!("shaders/language.frag#turn"), [[1.0, 2.0], [3.0, 4.0]])
        .with(asset!("shaders/language.frag#big"), uvec2(u32::MAX, 7))
        .with(asset!("shaders/language.frag#flags"), [false, true])
        .with(asset!("shaders/language.frag#weights"), &[1.0, 2.0][..])
        .with(asset!("shaders/language.frag#images"), [green, pair.image()])
        .with(asset!("shaders/language.frag#settings.level"), -5)
        .with(asset!("shaders/language.frag#settings.wind"), vec2(0.0, 0.25))
        .filter(Filter::Nearest);
    gallery.textures.push(pair);
    let strip = cx.scene.add(Sprite::new(green).at(160.0, 220.0).scale(320.0, 40.0));
    cx.scene.node(strip).set_material(checks);
}

/// Shaders that change nothing, on every kind of quad and as a pass.
fn copies(_: &mut Gallery, cx: &mut Context) {
    let copy = Material::new(&cx.assets, COPY);
    let moved = Material::new(&cx.assets, MOVED);
    let root = cx.scene.add(Node::empty());
    cx.scene.add(Node::new(TileMap::new(asset!("clocks.tmx"))).parent(root).opacity(0.4));
    for (number, center) in grid(4, 4) {
        let sprite =
            Sprite::new(PACKED_F[number % 4]).position(center).scale(2.0, 2.0).flip(FLIPS[number / 4]);
        let sprite = cx.scene.add(sprite.parent(root).tint(Color::hex(0xff_d080)).opacity(0.9));
        if number % 3 == 0 {
            cx.scene.node(sprite).set_material(moved.clone());
        }
    }
    for (x, material) in [(80.0, &copy), (240.0, &moved)] {
        let mut disc = MeshBuilder::with_image(HILL, Rect::new(-24.0, -24.0, 48.0, 48.0));
        let disc = disc.fill(&Outline::circle(Vec2::ZERO, 20.0), Color::hex(0x80_ffff)).build();
        let disc =
            cx.scene.add(Node::new(disc).at(x, 120.0).rotation(0.3).filter(Filter::Linear).parent(root));
        cx.scene.node(disc).set_material(material.clone());
    }
    cx.scene.node(root).set_material(copy.clone());
    cx.scene.camera.position += vec2(9.0, 4.0);
    cx.scene.passes().push(copy);
}

/// A room of `CLOCK` tiles, each 16 units a side.
fn walls(cx: &Context) -> TileLayer {
    let mut walls = TileLayer::from_sheet(&cx.assets, Grid::orthogonal(16.0, 16.0), CLOCK);
    walls.fill(ivec2(3, 9), ivec2(5, 2), |_| Tile::new(1));
    walls.fill(ivec2(13, 2), ivec2(1, 5), |cell| Tile::new(cell.y as u32 % 4 + 1));
    walls.set_tile(ivec2(10, 12), Tile::new(2));
    walls
}

fn lights(_: &mut Gallery, cx: &mut Context) {
    let lit = cx.scene.add(Lighting::new(Color::hex(0x30_3048)));
    cx.scene.add(Node::new(Repeat::new(HILL)).parent(lit));
    let walls = cx.scene.add(Node::new(walls(cx)).parent(lit));
    cx.scene.node(walls).set_occluder(Occluder::tiles());
    let disc = cx.scene.add(Sprite::new(DISC).at(150.0, 70.0).parent(lit));
    cx.scene.node(disc).set_occluder(Occluder::circle(8.0));
    let plank = cx.scene.add(Sprite::new(F).at(240.0, 170.0).rotation(0.5).parent(lit));
    cx.scene.node(plank).set_occluder(Occluder::rect(Rect::new(-8.0, -10.0, 16.0, 20.0)));
    cx.scene.add(
        Node::new(Light::point(190.0).color(Color::hex(0xff_c080)).intensity(1.6).softness(8.0))
            .at(100.0, 90.0),
    );
    cx.scene
        .add(Node::new(Light::cone(220.0, 1.0).color(Color::hex(0x80_c0ff))).at(300.0, 200.0).rotation(3.6));
    cx.scene.add(Node::new(Light::point(30.0).no_shadows()).at(60.0, 190.0).scale(2.0, 2.0).opacity(0.6));
    cx.scene.camera.rotation = 0.1;
}

fn normal_maps(gallery: &mut Gallery, cx: &mut Context) {
    let ball =
        gallery.paint(cx, 32, &|uv| Color::hex(0xc0_c0c0).with_alpha(16.0 - (uv - 0.5).length() * 32.0));
    let dome = gallery.paint(cx, 32, &|uv| Color::rgb(uv.x, 1.0 - uv.y, 1.0));
    let mut lighting = Lighting::new(Color::hex(0x28_2830));
    lighting.add_normal_map(&cx.assets, ball, dome);
    let lit = cx.scene.add(lighting);
    cx.scene.add(Node::new(Repeat::new(HILL)).parent(lit));
    for (number, center) in grid(4, 3) {
        let sprite = Sprite::new(ball).position(center).scale(2.0, 2.0).parent(lit).filter(Filter::Linear);
        cx.scene.add(sprite.flip(FLIPS[number % 4]).rotation((number / 4) as f32));
        cx.scene.add(Sprite::new(F).position(center + 16.0).parent(lit));
    }
    cx.scene.add(Node::new(Light::point(260.0).color(Color::hex(0xff_d0a0))).at(80.0, 80.0));
    cx.scene.add(Node::new(Light::point(160.0).color(Color::hex(0x40_80ff))).at(310.0, 230.0));
}

fn drop_shadows(_: &mut Gallery, cx: &mut Context) {
    cx.scene.background = Color::hex(0xd8_d0b8);
    let stretched = cx.scene.add(Node::new(walls(cx)).filter(Filter::Nearest));
    cx.scene.node(stretched).set_drop_shadow(DropShadow::new(vec2(14.0, 22.0)));
    let floating = cx.scene.add(Node::new(walls(cx)).at(60.0, -100.0).scale(1.5, 1.5).filter(Filter::Linear));
    let shadow =
        DropShadow::new(vec2(-12.0, 16.0)).floating().blur(5.0).color(Color::hex(0x20_2080).with_alpha(0.6));
    cx.scene.node(floating).set_drop_shadow(shadow);
}
