//! Shaders written for desktop GL, running unchanged. Hold Space for one over the whole screen.

use kineo::prelude::*;

kineo::assets!();

const CONFIG: Config =
    Config::new("Materials", 760, 360).filter(Filter::Nearest).background(Color::hex(0x23_2740));
const HARBOUR: Image = asset!("harbour.png");
const BEETLE: Image = asset!("beetle.png");
const RUBY: [[i32; 3]; 8] = [
    [14, 16, 34],
    [120, 78, 110],
    [104, 20, 64],
    [188, 36, 72],
    [250, 96, 84],
    [255, 214, 190],
    [30, 16, 40],
    [255, 255, 255],
];

struct Showroom {
    burning: NodeId,
    anchor: NodeId,
}

impl Game for Showroom {
    fn new(cx: &mut Context) -> Self {
        let material = |shader| Material::new(&cx.assets, shader);
        let outline =
            material(asset!("outline.frag")).with(asset!("outline.frag#textureSize"), vec2(32.0, 32.0));
        let palette = material(asset!("palette.frag"))
            .with(asset!("palette.frag#palette"), RUBY)
            .stand_in(StandIn::Tint(Color::hex(0xff_6070)));
        let dissolve =
            material(asset!("dissolve.frag")).with(asset!("dissolve.frag#mask"), asset!("clouds.png"));
        let scanlines = material(asset!("scanlines.frag")).stand_in(StandIn::Tint(Color::hex(0x66_ff80)));
        let cards = [
            ("outline", BEETLE, outline),
            ("palette", asset!("beetle-indexed.png"), palette),
            ("dissolve", BEETLE, dissolve),
            ("distance field", asset!("anchor.png"), material(asset!("distance.frag"))),
            ("wave", HARBOUR, material(asset!("wave.frag"))),
            ("haze", HARBOUR, material(asset!("haze.frag"))),
            ("scanlines", HARBOUR, scanlines),
            ("stitches", HARBOUR, material(asset!("stitches.frag"))),
        ];
        let mut nodes = Vec::new();
        for (number, (name, image, material)) in (0..).zip(cards) {
            let (center, scale) = (place(cx, number, name), 128.0 / cx.assets.size(image).x);
            let node = cx.scene.add(Sprite::new(image).position(center).scale(scale, scale));
            nodes.push(cx.scene.node(node).set_material(material).id());
        }
        cx.scene.node(nodes[3]).set_filter(Filter::Linear).set_tint(Color::hex(0x8f_d8ff));

        let flag = Material::new(&cx.assets, asset!("flag.frag"));
        let (cloth, center) = (cloth(), place(cx, 8, "vertex shader"));
        let cloth = cx.scene.add(Node::new(cloth).position(center).scale(2.0, 1.8));
        cx.scene.node(cloth).set_material(flag);

        let glow = Material::new(&cx.assets, asset!("haze.frag")).output(asset!("haze.frag#glow"));
        let center = place(cx, 9, "second output");
        let second = cx.scene.add(Sprite::new(HARBOUR).position(center).scale(2.0, 2.0));
        cx.scene.node(second).set_material(glow);
        Showroom { burning: nodes[2], anchor: nodes[3] }
    }

    fn update(&mut self, cx: &mut Context) {
        let time = cx.time.elapsed as f32;
        cx.scene.node(self.anchor).set_rotation(math::sin(time) * 0.3);
        let mut burning = cx.scene.node(self.burning);
        let dissolve = burning.material_mut().unwrap();
        dissolve.set(asset!("dissolve.frag#frame"), (time * 30.0) as i32);
        dissolve.set(asset!("dissolve.frag#threshold"), 0.3 + math::sin(time) * 0.3);

        if cx.input.pressed(Key::Space) {
            let screen = Material::new(&cx.assets, asset!("scanlines.frag"));
            cx.scene.screen_passes().set(screen.with(asset!("scanlines.frag#lines"), 120.0));
        } else if cx.input.released(Key::Space) {
            cx.scene.screen_passes().remove::<Material>();
        }
    }
}

/// Labels a card, and gives its centre.
fn place(cx: &mut Context, number: u8, name: &str) -> Vec2 {
    let (column, row) = if number < 8 { (number % 4, number / 4) } else { (4, number - 8) };
    let center = vec2(88.0 + 146.0 * f32::from(column), 86.0 + 172.0 * f32::from(row));
    let style = TextStyle::built_in().size(13.0).color(Color::hex(0xb8_c0e0)).centered();
    cx.scene.add(Node::new(Text::new(name, style)).position(center + vec2(0.0, 77.0)));
    center
}

/// The picture on a grid, with enough vertices to bend.
fn cloth() -> Mesh {
    const SIDE: u32 = 17;
    let vertex = |number: u32| {
        let uv = uvec2(number % SIDE, number / SIDE).as_vec2() / (SIDE - 1) as f32;
        MeshVertex { position: (uv - 0.5) * 64.0, color: Color::WHITE, uv }
    };
    let vertices: Vec<_> = (0..SIDE * SIDE).map(vertex).collect();
    let cells = (0..SIDE * (SIDE - 1)).filter(|at| at % SIDE != SIDE - 1);
    let triangles: Vec<_> =
        cells.flat_map(|at| [[at, at + 1, at + SIDE], [at + 1, at + SIDE + 1, at + SIDE]]).collect();
    MeshBuilder::with_image(HARBOUR, Rect::new(-32.0, -32.0, 64.0, 64.0))
        .triangles(&vertices, &triangles)
        .build()
}

fn main() {
    kineo::run::<Showroom>(CONFIG, ASSETS);
}

#[cfg(test)]
steady::test!(Showroom);
