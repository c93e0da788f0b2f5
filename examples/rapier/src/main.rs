//! Full rigid bodies with rapier: a wrecking ball on a chain meets a pyramid of crates. Click to
//! drop another crate, or press Space to start again.

use kineo::prelude::*;
use rapier2d::prelude::{
    ColliderBuilder, PhysicsWorld, RevoluteJointBuilder, RigidBodyBuilder, RigidBodyHandle,
};

kineo::assets!();

const CONFIG: Config = Config::new("Wrecking ball", 960, 540);
/// Rapier is tuned for metres.
const PIXELS_A_METRE: f32 = 40.0;
const GROUND: f32 = 480.0;
const CRATE: f32 = 40.0;
const HOOK: Vec2 = vec2(440.0, 70.0);
const LINK: Vec2 = vec2(-24.0, 0.0);

struct Yard {
    physics: PhysicsWorld,
    bodies: Vec<(RigidBodyHandle, NodeId)>,
}

fn metres(pixels: Vec2) -> rapier2d::math::Vector {
    (pixels / PIXELS_A_METRE).to_array().into()
}

fn block(size: Vec2) -> ColliderBuilder {
    let half = metres(size / 2.0);
    ColliderBuilder::cuboid(half.x, half.y).friction(0.6)
}

impl Yard {
    fn build(scene: &mut Scene) -> Yard {
        let mut yard = Yard { physics: PhysicsWorld::new(), bodies: Vec::new() };
        yard.physics.gravity = [0.0, 14.0].into();
        yard.physics.integration_parameters.num_solver_iterations = 8;
        let fixed = |at| RigidBodyBuilder::fixed().translation(metres(at));
        yard.physics.insert(fixed(vec2(480.0, GROUND + 50.0)), block(vec2(8000.0, 100.0)));
        for row in 0..7 {
            for column in 0..7 - row {
                let cell = vec2(column as f32 + row as f32 / 2.0, -0.5 - row as f32);
                yard.add_crate(scene, vec2(540.0, GROUND) + cell * vec2(CRATE + 2.0, CRATE));
            }
        }

        let mut above = (yard.physics.insert_body(fixed(HOOK)), Vec2::ZERO);
        for place in 0..=12 {
            let (image, collider, reach) = match place {
                12 => (asset!("ball.png"), ColliderBuilder::ball(1.0).density(8.0), LINK * 1.7),
                _ => (asset!("link.png"), block(vec2(20.0, 8.0)).density(20.0), LINK / 2.0),
            };
            let body = yard.add(scene, image, HOOK + LINK * place as f32 + reach, collider);
            let joint =
                RevoluteJointBuilder::new().local_anchor1(metres(above.1)).local_anchor2(metres(-reach));
            yard.physics.insert_impulse_joint(above.0, body, joint.contacts_enabled(false));
            above = (body, reach);
        }
        yard
    }

    fn add(
        &mut self,
        scene: &mut Scene,
        image: Image,
        at: Vec2,
        collider: ColliderBuilder,
    ) -> RigidBodyHandle {
        let (body, _) = self.physics.insert(RigidBodyBuilder::dynamic().translation(metres(at)), collider);
        self.bodies.push((body, scene.add(Sprite::new(image).position(at).scale(0.5, 0.5))));
        body
    }

    fn add_crate(&mut self, scene: &mut Scene, at: Vec2) {
        self.add(scene, asset!("crate.png"), at, block(Vec2::splat(CRATE)));
    }
}

impl Game for Yard {
    fn new(cx: &mut Context) -> Self {
        cx.scene.add(Sprite::new(asset!("yard.png")).anchor(0.0, 0.0));
        Yard::build(&mut cx.scene)
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed(Key::Space) {
            self.bodies.iter().for_each(|&(_, node)| _ = cx.scene.remove(node));
            *self = Yard::build(&mut cx.scene);
        } else if cx.input.pointer().pressed {
            self.add_crate(&mut cx.scene, cx.input.pointer().position);
        }

        self.physics.integration_parameters.dt = cx.time.dt;
        self.physics.step();
        for &(handle, node) in &self.bodies {
            let body = &self.physics.bodies[handle];
            let position = Vec2::from(body.translation().to_array()) * PIXELS_A_METRE;
            cx.scene.node(node).set_position(position).set_rotation(body.rotation().angle());
        }
    }
}

fn main() {
    kineo::run::<Yard>(CONFIG, ASSETS);
}

#[test]
fn the_ball_topples_the_crates_and_the_ground_holds_them() {
    let mut game = kineo::Harness::<Yard>::new(CONFIG, ASSETS);
    game.run_ticks(95);
    game.run_ticks(200);
    let nodes: Vec<_> = game.bodies[..28].iter().map(|body| body.1).collect();
    let scene = &game.cx().scene;
    assert!(nodes.iter().all(|&node| scene.peek(node).position().y < GROUND));
    assert!(nodes.iter().filter(|&&node| scene.peek(node).rotation().abs() > 0.5).count() > 3);
}
