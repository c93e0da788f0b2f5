//! Still scenes that WebGL, native GL and the software renderer must all draw alike.

mod text;

pub mod effects;
pub mod shading;

use kineo::prelude::*;

kineo::assets!();

pub mod geometry;

pub const BUNDLE: kineo::Bundle = ASSETS;
pub const CONFIG: Config = Config::new("Gallery", 320, 240).background(Color::hex(0x20_2838));

/// Renderers agree to within this much in every channel...
pub const CHANNEL_TOLERANCE: u8 = 4;
/// ...in all but this share of pixels: those on the edges of turned quads and their texels.
pub const PIXEL_TOLERANCE: f32 = 0.005;

pub const F: Image = asset!("f.png");
/// The same picture from an atlas: as it is, rotated, trimmed, and both.
pub const PACKED_F: [Image; 4] =
    [asset!("f.json#plain"), asset!("f.json#rotated"), asset!("f.json#trimmed"), asset!("f.json#both")];
pub const DISC: Image = asset!("disc.png");
pub const HILL: Image = asset!("hill.png");
/// Wider than an atlas page.
pub const BANNER: Image = asset!("banner.png");
pub const CLOCK: Sheet = asset!("clock.png#16x16");
/// Green tiles, which are surrounded by magenta in their tileset.
pub const GREEN_MAP: Map = asset!("green.tmx");
pub const LATER: Image = asset!("later.png", group = "later");
pub const LATER_GROUP: Group = group!("later");

pub const FLIPS: [Flip; 4] = [Flip::None, Flip::X, Flip::Y, Flip::Both];

type Build = fn(&mut Gallery, &mut Context);

/// Every scene, by name.
pub const SCENES: &[(&str, Build)] = &[
    ("transforms", |_, cx| transforms(cx, Filter::Nearest)),
    ("smooth-transforms", |_, cx| transforms(cx, Filter::Linear)),
    ("atlas-frames", atlas_frames),
    ("tints", tints),
    ("families", families),
    ("layers", layers),
    ("turned-camera", turned_camera),
    ("repeats", repeats),
    ("tiles", tiles),
    ("tile-seams", tile_seams),
    ("soft-edges", soft_edges),
    ("many-textures", many_textures),
    ("text", text::scene),
    ("shapes", |gallery, _| gallery.shapes = true),
    ("blends", |_, cx| effects::blends(cx)),
    ("bloom", |_, cx| effects::bloom(cx)),
    ("tone-map", |_, cx| effects::tone_map(cx)),
    ("grading", |_, cx| effects::grading(cx)),
    ("blurs", |_, cx| effects::blurs(cx)),
    ("masks", |_, cx| effects::masks(cx)),
    ("depth", |_, cx| effects::depth(cx)),
    ("floors", |_, cx| effects::floors(cx)),
    ("viewports", |_, cx| effects::viewports(cx)),
    ("render-targets", |_, cx| effects::render_targets(cx)),
];

/// Those, and the scenes that are compared by rules of their own.
pub fn every_scene() -> impl Iterator<Item = &'static (&'static str, Build)> {
    [SCENES, shading::MATERIAL_SCENES, shading::LIGHT_SCENES, geometry::SCENES].into_iter().flatten()
}

#[derive(Default)]
pub struct Gallery {
    textures: Vec<Texture>,
    shapes: bool,
}

impl Gallery {
    pub fn start(cx: &mut Context, name: &str) -> Gallery {
        let mut gallery = Gallery::default();
        every_scene().find(|scene| scene.0 == name).expect("there is no scene of that name").1(
            &mut gallery,
            cx,
        );
        gallery
    }
}

impl Game for Gallery {
    fn new(cx: &mut Context) -> Gallery {
        Gallery::start(cx, kineo::launch_option("scene").as_deref().unwrap_or(SCENES[0].0))
    }

    fn update(&mut self, _cx: &mut Context) {}

    fn draw(&self, graphics: &mut Graphics) {
        if self.shapes {
            let (red, glass) = (Color::hex(0xee_4266), Color::hex(0x3b_ceac).with_alpha(0.5));
            graphics.screen().frame(Rect::new(4.0, 4.0, 312.0, 232.0), 3.0, Color::WHITE.with_alpha(0.4));
            graphics
                .world()
                .rect(Rect::new(20.0, 20.5, 90.5, 60.0), red)
                .circle(vec2(110.0, 80.0), 45.0, glass)
                .ring(vec2(230.0, 70.0), 40.0, 6.0, Color::hex(0xff_d23f))
                .line(vec2(20.0, 200.0), vec2(300.0, 140.0), 3.0, Color::WHITE)
                .triangle([vec2(60.0, 130.0), vec2(140.0, 220.0), vec2(30.0, 190.0)], glass)
                .sprite(Sprite::new(F).at(230.0, 180.0).scale(3.0, 3.0).rotation(0.4).flip(Flip::X));
        }
    }
}

/// The centres of the cells of a grid over the view, with their numbers.
fn grid(columns: usize, rows: usize) -> impl Iterator<Item = (usize, Vec2)> {
    let cell = vec2(320.0 / columns as f32, 240.0 / rows as f32);
    (0..columns * rows).map(move |number| {
        (number, (vec2((number % columns) as f32, (number / columns) as f32) + 0.5) * cell)
    })
}

fn transforms(cx: &mut Context, filter: Filter) {
    for (number, center) in grid(6, 5) {
        let (sprite, step) = (Sprite::new(F).position(center).filter(filter), (number % 6) as f32);
        cx.scene.add(match number / 6 {
            0 => sprite.rotation(step * 0.7),
            1 => sprite.scale(0.5 + step * 0.35, 2.0 - step * 0.25),
            2 => sprite.skew(step * 0.15, -step * 0.08).scale(1.5, 1.5),
            3 => sprite.anchor(step / 5.0, 1.0 - step / 5.0).flip(FLIPS[number % 4]),
            _ => sprite
                .position(center + step / 4.0)
                .rotation(step * std::f32::consts::FRAC_PI_2)
                .scale(2.0, 2.0),
        });
    }
}

fn atlas_frames(_: &mut Gallery, cx: &mut Context) {
    for (number, center) in grid(4, 4) {
        cx.scene
            .add(Sprite::new(PACKED_F[number % 4]).position(center).scale(2.0, 2.0).flip(FLIPS[number / 4]));
    }
}

fn tints(_: &mut Gallery, cx: &mut Context) {
    cx.scene.add(Repeat::new(HILL));
    let sheet = cx.assets.sheet(CLOCK);
    for (number, center) in grid(8, 6) {
        let tint =
            Color::rgb((number % 8) as f32 / 7.0, 1.0 - number as f32 / 47.0, (number % 3) as f32 / 2.0);
        let sprite = Sprite::new(sheet.frames[number % 4].image).position(center).scale(2.0, 2.0);
        cx.scene.add(sprite.tint(tint).opacity(1.0 - (number / 8) as f32 / 6.0));
    }
}

fn families(_: &mut Gallery, cx: &mut Context) {
    for (scale, center) in
        [vec2(1.5, 1.5), vec2(-1.5, 1.5), vec2(2.0, 0.9), vec2(1.2, 1.2)].into_iter().zip(grid(2, 2))
    {
        let mut parent =
            cx.scene.add(Sprite::new(F).position(center.1 - 20.0).scale(scale.x, scale.y).rotation(0.2));
        for depth in 0..5 {
            cx.scene.add(Sprite::new(DISC).parent(parent).z(-1).tint(Color::hex(0x50_70c0)));
            let tint = Color::rgb(1.0, 1.0, 1.0 - depth as f32 * 0.1);
            parent = cx.scene.add(
                Sprite::new(F)
                    .parent(parent)
                    .at(14.0, 0.0)
                    .rotation(0.5)
                    .scale(0.9, 0.9)
                    .opacity(0.85)
                    .tint(tint),
            );
        }
    }
}

fn layers(_: &mut Gallery, cx: &mut Context) {
    let behind = cx.scene.add_layer(Layer { z: -1, ..Layer::default() });
    cx.scene.add(Sprite::new(F).at(24.0, 30.0).scale(2.0, 2.0).layer(LayerId::SCREEN));
    cx.scene.layer(LayerId::WORLD).sort_by_y = true;
    for _ in 0..200 {
        let tint = Color::rgb(cx.rng.range(0.3..1.0), cx.rng.range(0.3..1.0), 1.0);
        cx.scene.add(Sprite::new(DISC).at(cx.rng.range(0.0..320.0), cx.rng.range(90.0..200.0)).tint(tint));
    }
    cx.scene.add(Node::new(Repeat::new(HILL).along(true, false)).at(0.0, 40.0).scale(3.0, 3.0).layer(behind));
    cx.scene.camera.position += vec2(13.0, 7.0);
}

fn turned_camera(gallery: &mut Gallery, cx: &mut Context) {
    layers(gallery, cx);
    (cx.scene.camera.zoom, cx.scene.camera.rotation) = (1.7, 0.35);
}

fn repeats(_: &mut Gallery, cx: &mut Context) {
    cx.scene.add(Node::new(Repeat::new(HILL).mirrored()).at(1_000_000.0, -1_000_000.0));
    cx.scene.add(Sprite::new(BANNER).at(-1900.0, 100.0).anchor(0.0, 0.0).scale(1.0, 3.0));
}

fn tiles(_: &mut Gallery, cx: &mut Context) {
    cx.scene.add(TileMap::new(asset!("clocks.tmx")));
    (cx.scene.camera.position, cx.scene.camera.zoom) = (vec2(128.3, 80.6), 1.37);
}

fn tile_seams(_: &mut Gallery, cx: &mut Context) {
    cx.scene.background = Color::hex(0xff_00ff);
    cx.scene.add(TileMap::new(GREEN_MAP));
    (cx.scene.camera.position, cx.scene.camera.zoom) = (vec2(320.3, 240.7), 1.939_262_6);
    cx.scene.add(Sprite::new(F).position(cx.scene.camera.position));
}

fn soft_edges(_: &mut Gallery, cx: &mut Context) {
    cx.scene.background = Color::WHITE;
    for (number, center) in grid(3, 2) {
        let tint = [Color::WHITE, Color::hex(0xee_4266), Color::hex(0x3b_ceac)][number % 3];
        cx.scene.add(
            Sprite::new(DISC)
                .position(center)
                .scale(3.3, 3.3 + number as f32 / 3.0)
                .filter(Filter::Linear)
                .tint(tint),
        );
    }
}

/// More textures than one draw call can sample, interleaved and overlapping.
fn many_textures(gallery: &mut Gallery, cx: &mut Context) {
    for number in 0..11u8 {
        let pixel = |place: u8| {
            [number * 23, place * 16, 255 - number * 20, if place.is_multiple_of(5) { 120 } else { 255 }]
        };
        gallery.textures.push(cx.assets.texture(4, 4, &(0..16).flat_map(pixel).collect::<Vec<_>>()));
    }
    for (number, center) in grid(10, 7) {
        let filter = if number % 3 == 0 { Filter::Linear } else { Filter::Nearest };
        cx.scene.add(
            Sprite::new(gallery.textures[number % 11].image())
                .position(center)
                .scale(10.0, 10.0)
                .filter(filter),
        );
    }
}
