//! Fly with the arrow keys or WASD, or hold the mouse or a finger down. Gather the sparks.
//! `assets/garden.tmx` is the level; Tiled edits it.

use kineo::collision::{Slide, TileShapes};
use kineo::prelude::*;

kineo::assets!();

const CONFIG: Config = Config::new("{{title}}", 320, 180);
/// Pixels a second.
const SPEED: f32 = 100.0;

// Collision layers.
const FIREFLY: u32 = 2;
const SPARKS: u32 = 4;

struct Garden {
    world: World,
    firefly: BodyId,
    sprite: NodeId,
    score: u32,
}

impl Game for Garden {
    fn new(cx: &mut Context) -> Self {
        let (mut world, map) = (World::new(), cx.scene.add(TileMap::new(asset!("garden.tmx"))));
        let named = |name| cx.scene.peek(cx.scene.peek(map).find(name).expect("the map has it"));
        world.add(Body::tiles(TileShapes::from_layer(named("hedges").tiles().expect("it has tiles"))));
        let (start, level) =
            (named("start").position(), named("start").map_bounds().expect("it is in a map"));

        let objects = cx.scene.peek(map).objects();
        let sparks =
            Vec::from_iter(objects.iter().filter(|it| it.class == "Spark").map(|it| Vec2::from(it.position)));
        for position in sparks {
            let spark = cx.scene.add(Sprite::new(asset!("spark.png")).position(position));
            cx.tween(spark, Tween::opacity(0.5, 0.5).ping_pong().looped());
            world.add(Body::fixed(Shape::circle(5.0)).sensor().layers(SPARKS).position(position).node(spark));
        }

        let sprite = cx.scene.add(Sprite::new(asset!("firefly.png")).position(start));
        let firefly =
            world.add(Body::character(Shape::circle(5.0)).layers(FIREFLY).position(start).node(sprite));
        cx.follow(Follow::new(sprite).bounds(level));
        Garden { world, firefly, sprite, score: 0 }
    }

    fn update(&mut self, cx: &mut Context) {
        let (firefly, pointer) = (&mut self.world[self.firefly], cx.input.pointer());
        let heading = if pointer.down {
            ((cx.scene.screen_to_world(pointer.position) - firefly.position) / 16.0).clamp_length_max(1.0)
        } else {
            cx.input.direction()
        };
        firefly.velocity = heading * SPEED;
        if heading.x != 0.0 {
            cx.scene.node(self.sprite).set_flip(Flip::new(heading.x < 0.0, false));
        }

        self.world.move_and_slide(self.firefly, cx.time.dt, Slide::TOP_DOWN);
        self.world.step(cx.time.dt);
        while let Some(contact) = self.world.next_contact() {
            if let Some(gathered) = contact.between(FIREFLY, SPARKS) {
                self.world.remove_with_node(gathered.b, &mut cx.scene);
                self.score += 1;
            }
        }
        self.world.place_nodes(&mut cx.scene);
    }

    fn draw(&self, graphics: &mut Graphics) {
        for gathered in 0..self.score {
            let icon = Sprite::new(asset!("spark.png")).at(8.0 + gathered as f32 * 10.0, 8.0);
            graphics.screen().sprite(icon);
        }
    }
}

fn main() {
    kineo::run::<Garden>(CONFIG, ASSETS);
}

#[cfg(test)]
mod tests {
    use super::*;
    use kineo::Harness;

    #[test]
    fn the_firefly_gathers_a_spark_and_stops_at_a_hedge() {
        let mut game = Harness::<Garden>::new(CONFIG, ASSETS);
        game.press(Key::Right);
        game.run_ticks(300);
        assert_eq!(game.score, 1);
        assert!((game.world[game.firefly].position.x - 267.0).abs() < 1.0);
    }
}
