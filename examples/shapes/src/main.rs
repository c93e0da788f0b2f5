//! A picture with no images: meshes of smooth shapes, one model stamped into a forest, and a kite
//! with a ribbon for its string and trails for its tails. Hold the pointer down to steer the kite.

use kineo::prelude::*;
use std::f32::consts::FRAC_PI_2 as DOWN;

kineo::assets!();

const CONFIG: Config = Config::new("Shapes", 960, 540);
const ANCHOR: Vec2 = vec2(250.0, 492.0);

struct Kite {
    kite: NodeId,
    string: NodeId,
    sails: NodeId,
}

/// The height of a range of hills.
fn ridge(range: f32, x: f32) -> f32 {
    let swell = math::sin(x / (150.0 + 30.0 * range) + 2.4 * range) + 0.4 * math::sin(x / 67.0 + range);
    340.0 + 55.0 * range + (30.0 - 6.0 * range) * swell
}

fn sky() -> Mesh {
    let (mut sky, sun) = (MeshBuilder::new(), vec2(690.0, 290.0));
    let dusk = Ink::gradient(Color::hex(0x1c_2358), Color::hex(0xf5_8f6b), DOWN);
    sky.fill(&Outline::rect(Rect::new(-2.0, -2.0, 964.0, 400.0)), dusk)
        .radial(sun, 230.0, Ink::gradient(Color::hex(0x70_4418), Color::BLACK, 0.0).additive())
        .fill(&Outline::circle(sun, 54.0), Color::hex(0xff_eab8));
    for (x, y, width) in
        [(90.0, 150.0, 190.0), (160.0, 178.0, 210.0), (720.0, 96.0, 150.0), (560.0, 252.0, 170.0)]
    {
        sky.fill(
            &Outline::rounded_rect(Rect::new(x, y, width, 18.0), 9.0),
            Color::hex(0xff_d9d0).with_alpha(0.22),
        );
    }
    sky.build()
}

fn hills(range: f32, color: Color) -> Mesh {
    let crest: Vec<_> = (-1..26).map(|step| step as f32 * 40.0).map(|x| vec2(x, ridge(range, x))).collect();
    let land = Outline::spline(&crest).line_to(vec2(1000.0, 560.0)).line_to(vec2(-40.0, 560.0));
    MeshBuilder::new()
        .fill(&land, Ink::gradient(color, color.lerp(Color::hex(0x12_1236), 0.55), DOWN))
        .stroke(&Outline::spline(&crest), 1.5, Color::hex(0xff_c79a).with_alpha(0.35))
        .build()
}

fn forest(range: f32, color: Color, rng: &mut Rng) -> Stamps {
    let side = [(0.0, -40.0), (7.0, -25.0), (3.5, -25.0), (11.0, -8.0), (1.5, -8.0), (1.5, 4.0)];
    let fir = side.iter().map(|&(x, y)| vec2(x, y)).chain(side.iter().rev().map(|&(x, y)| vec2(-x, y)));
    let mut forest = Stamps::new(MeshBuilder::new().fill(&Outline::polygon(fir), Color::WHITE).build());
    for _ in 0..40 {
        let (x, scale) = (rng.range(0.0..960.0), rng.range(0.3..0.5) * range);
        let foot = vec2(x, ridge(range, x) + rng.range(1.0..26.0));
        forest.stamp(Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, foot), color);
    }
    forest
}

/// Adds a windmill, and gives the node of its sails.
fn windmill(scene: &mut Scene, foot: Vec2) -> NodeId {
    let tower = Outline::starting_at(vec2(-17.0, 10.0))
        .line_to(vec2(-10.0, -58.0))
        .quadratic_to(vec2(0.0, -78.0), vec2(10.0, -58.0))
        .line_to(vec2(17.0, 10.0))
        .and(Outline::rounded_rect(Rect::new(-3.5, -28.0, 7.0, 12.0), 3.5));
    let (mut mesh, dark) = (MeshBuilder::new(), Color::hex(0x2a_2150));
    let tower = scene.add(Node::new(mesh.fill(&tower, dark).build()).position(foot));
    let sail = mesh
        .stroke(&Outline::line(Vec2::ZERO, vec2(54.0, 0.0)), Stroke::round(2.5), dark)
        .fill(&Outline::rect(Rect::new(14.0, 1.0, 38.0, 10.0)), Color::hex(0xff_e3c8).with_alpha(0.75))
        .build();
    let sails = scene.add(Node::empty().parent(tower).at(0.0, -58.0));
    (0..4).for_each(|turn| _ = scene.add(Node::new(sail.clone()).parent(sails).rotation(turn as f32 * DOWN)));
    sails
}

fn kite(scene: &mut Scene) -> NodeId {
    let (nose, left, right, tail) = (vec2(0.0, -26.0), vec2(-21.0, -4.0), vec2(21.0, -4.0), vec2(0.0, 36.0));
    let (outline, cream) = (Outline::polygon([nose, right, tail, left]), Color::hex(0xff_f3dd));
    let body = MeshBuilder::new()
        .fill(&outline, Ink::gradient(Color::hex(0xff_d23f), Color::hex(0xee_4266), DOWN))
        .stroke(&Outline::line(nose, tail).and(Outline::line(left, right)), 1.0, cream)
        .stroke(&outline, Stroke::round(2.0), cream)
        .build();
    let kite = scene.add(Node::new(body).at(480.0, 170.0));
    for (corner, width, color) in [(left, 3.0, 0x7d_f0dc), (right, 3.0, 0x7d_f0dc), (tail, 9.0, 0xff_7096)] {
        let style = RibbonStyle::new([width, 0.0], [Color::hex(color), Color::TRANSPARENT]);
        scene.add(Node::new(Trail::new(style, 1.6)).parent(kite).position(corner).z(-1));
    }
    kite
}

impl Game for Kite {
    fn new(cx: &mut Context) -> Self {
        let scene = &mut cx.scene;
        scene.add(sky());
        scene.add(hills(0.0, Color::hex(0x9a_5a86)));
        let sails = windmill(scene, vec2(820.0, ridge(1.0, 820.0)));
        for (range, land, trees) in
            [(1.0, 0x62_4079, 0x3c_2b60), (2.0, 0x38_2c60, 0x1e_1a44), (3.0, 0x1b_1a40, 0x0c_0d28)]
        {
            scene.add(hills(range, Color::hex(land)));
            scene.add(forest(range, Color::hex(trees), &mut cx.rng));
        }
        let string = scene.add(Ribbon::new(RibbonStyle::new(0.8, Color::WHITE.with_alpha(0.7)), []));
        Kite { kite: kite(scene), string, sails }
    }

    fn update(&mut self, cx: &mut Context) {
        let (time, pointer) = (cx.time.elapsed as f32, cx.input.pointer());
        let loops = vec2(480.0 + 230.0 * math::sin(time * 0.9), 160.0 + 80.0 * math::sin(time * 1.8));
        let mut kite = cx.scene.node(self.kite);
        let step = (if pointer.down { pointer.position } else { loops } - kite.position()) * 3.0 * cx.time.dt;
        let turn = math::shortest_turn(kite.rotation(), math::atan2(step.x, -step.y));
        let position = kite.translate(step).rotate(turn * 0.15).position();

        let slack = ANCHOR.lerp(position, 0.55) + vec2(30.0, 34.0 + 8.0 * math::sin(time * 2.3));
        if let Some(string) = cx.scene.node(self.string).figure_mut::<Ribbon>() {
            string.set_points([ANCHOR, slack, position]);
        }
        cx.scene.node(self.sails).rotate(0.7 * cx.time.dt);
    }
}

fn main() {
    kineo::run::<Kite>(CONFIG, ASSETS);
}

#[cfg(test)]
steady::test!(Kite);
