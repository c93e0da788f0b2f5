//! Parents and children: each body rides on an arm that turns about another body.
//! Click a planet to fade it, and its moons fade with it.

use kineo::prelude::*;

kineo::assets!();

const CONFIG: Config =
    Config::new("Orrery", 980, 980).scaling(Scaling::Fill).background(Color::hex(0x0b_0f22));

/// A component: radians a second.
struct Spin(f32);

/// A component of the bodies that can be clicked.
struct Body;

struct Orrery {
    /// The centre and radius of each orbit.
    orbits: Vec<(NodeId, f32)>,
}

impl Orrery {
    fn add_body(&mut self, cx: &mut Context, around: NodeId, body: Sprite, radius: f32) -> NodeId {
        let arm = cx.scene.add(Node::empty().parent(around).rotation(cx.rng.range(0.0..6.0)));
        cx.scene.node(arm).insert(Spin(50.0 / radius));
        self.orbits.push((around, radius));
        let body = cx.scene.add(body.parent(arm).at(radius, 0.0));
        cx.scene.node(body).insert(Body).id()
    }
}

impl Game for Orrery {
    fn new(cx: &mut Context) -> Self {
        let mut orrery = Orrery { orbits: Vec::new() };
        cx.scene.camera.position = Vec2::ZERO;
        cx.scene.add(Repeat::new(asset!("stars.png")));
        let sun = cx.scene.add(asset!("sun.png"));
        for (moons, &(_, image)) in (1..).zip(asset!("planet-*.png")) {
            let planet = orrery.add_body(cx, sun, Sprite::new(image), 10.0 + 130.0 * moons as f32);
            for place in 0..moons {
                let moon = Sprite::new(asset!("moon.png")).scale(0.5, 0.5);
                orrery.add_body(cx, planet, moon, 48.0 + 14.0 * place as f32);
            }
        }
        orrery
    }

    fn update(&mut self, cx: &mut Context) {
        let (pointer, dt) = (cx.input.pointer(), cx.time.dt);
        cx.scene.each(|mut arm, spin: &mut Spin| _ = arm.rotate(spin.0 * dt));
        if pointer.pressed
            && let Some(body) =
                cx.scene.pick_where(pointer.position, |node| node.component::<Body>().is_some())
        {
            let mut body = cx.scene.node(body);
            body.set_opacity(if body.opacity() < 1.0 { 1.0 } else { 0.25 });
        }
    }

    fn draw(&self, graphics: &mut Graphics) {
        for &(center, radius) in &self.orbits {
            let center = graphics.position_of(center);
            graphics.world().ring(center, radius, 1.5, Color::hex(0x9d_b4ff).with_alpha(0.14));
        }
    }
}

fn main() {
    kineo::run::<Orrery>(CONFIG, ASSETS);
}

#[cfg(test)]
steady::test!(Orrery);
