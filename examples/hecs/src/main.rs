//! A hecs world that drives scene nodes: fireflies circle a lantern and shed sparks. Hold the
//! pointer down to call them.

use kineo::prelude::*;

kineo::assets!();

const LANTERN: Vec2 = vec2(480.0, 250.0);

struct Position(Vec2);
struct Velocity(Vec2);
/// How hard it steers for the light.
struct Seeker(f32);
/// Seconds left.
struct Fading(f32);

struct Glade {
    entities: hecs::World,
    /// Spawning and despawning wait here while a query has the world.
    commands: hecs::CommandBuffer,
}

fn seek(entities: &mut hecs::World, light: Vec2, cx: &mut Context) {
    for (position, velocity, seeker) in entities.query_mut::<(&Position, &mut Velocity, &Seeker)>() {
        let whim = vec2(cx.rng.range(-900.0..900.0), cx.rng.range(-900.0..900.0));
        let pull = (light - position.0).normalize_or_zero() * seeker.0;
        velocity.0 = (velocity.0 + (pull + whim) * cx.time.dt).normalize_or_zero() * 150.0;
    }
}

fn shed(glade: &mut Glade, cx: &mut Context) {
    for (position, &node) in glade.entities.query_mut::<(&Position, &NodeId)>().with::<&Seeker>() {
        if cx.rng.chance(0.5) {
            let tint = cx.scene.peek(node).tint();
            let spark = Sprite::new(asset!("glow.png")).position(position.0).scale(0.22, 0.22).tint(tint);
            glade.commands.spawn((
                Position(position.0),
                Velocity(vec2(0.0, 12.0)),
                Fading(1.0),
                cx.scene.add(spark),
            ));
        }
    }
}

fn fade(glade: &mut Glade, cx: &mut Context) {
    for (entity, fading, &node) in glade.entities.query_mut::<(hecs::Entity, &mut Fading, &NodeId)>() {
        fading.0 -= cx.time.dt;
        if fading.0 > 0.0 {
            cx.scene.node(node).set_opacity(fading.0);
        } else {
            // The node is not the entity's to drop, so both go here.
            cx.scene.remove(node);
            glade.commands.despawn(entity);
        }
    }
}

fn travel(entities: &mut hecs::World, cx: &mut Context) {
    for (position, velocity, &node) in entities.query_mut::<(&mut Position, &Velocity, &NodeId)>() {
        position.0 += velocity.0 * cx.time.dt;
        cx.scene.node(node).set_position(position.0);
    }
}

impl Game for Glade {
    fn new(cx: &mut Context) -> Self {
        cx.scene.add(Sprite::new(asset!("glade.png")).anchor(0.0, 0.0));
        cx.scene.add(
            Sprite::new(asset!("glow.png")).position(LANTERN).scale(3.0, 3.0).tint(Color::hex(0xff_c978)),
        );
        let mut entities = hecs::World::new();
        for _ in 0..60 {
            let at = vec2(cx.rng.range(100.0..860.0), cx.rng.range(60.0..440.0));
            let tint = Color::hex(0xd8_ff6a).lerp(Color::hex(0x6a_f0ff), cx.rng.range(0.0..1.0));
            let node =
                cx.scene.add(Sprite::new(asset!("glow.png")).position(at).scale(0.6, 0.6).tint(tint).z(1));
            let velocity = Velocity((at - LANTERN).perp());
            entities.spawn((Position(at), velocity, Seeker(cx.rng.range(90.0..260.0)), node));
        }
        Glade { entities, commands: hecs::CommandBuffer::new() }
    }

    fn update(&mut self, cx: &mut Context) {
        let pointer = cx.input.pointer();
        seek(&mut self.entities, if pointer.down { pointer.position } else { LANTERN }, cx);
        shed(self, cx);
        fade(self, cx);
        self.commands.run_on(&mut self.entities);
        travel(&mut self.entities, cx);
    }
}

const CONFIG: Config = Config::new("Fireflies", 960, 540);

fn main() {
    kineo::run::<Glade>(CONFIG, ASSETS);
}

#[cfg(test)]
steady::test!(Glade);

#[test]
fn every_entity_has_one_node_and_none_outlives_it() {
    let mut game = kineo::Harness::<Glade>::new(CONFIG, ASSETS);
    game.run_ticks(200);
    let entities = game.entities.len() as usize;
    assert!((1000..2500).contains(&entities), "{entities}");
    assert_eq!(game.cx().scene.len(), entities + 2);
}
