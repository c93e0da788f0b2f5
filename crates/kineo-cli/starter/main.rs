//! Fly with the arrow keys or WASD, or hold the mouse or a finger down. Gather the sparks.

use kineo::prelude::*;

kineo::assets!();

const CONFIG: Config = Config::new("{{title}}", 320, 180);
/// Where the firefly can go, and where sparks appear.
const SKY: Rect = Rect::new(10.0, 10.0, 300.0, 150.0);
/// Pixels a second.
const SPEED: f32 = 120.0;
/// How near the firefly must come to a spark.
const REACH: f32 = 10.0;

struct Night {
    firefly: NodeId,
    spark: NodeId,
    score: u32,
}

impl Game for Night {
    fn new(cx: &mut Context) -> Self {
        cx.scene.add(Sprite::new(asset!("night.png")).at(160.0, 90.0));
        Night {
            spark: cx.scene.add(Sprite::new(asset!("spark.png")).at(220.0, 90.0)),
            firefly: cx.scene.add(Sprite::new(asset!("firefly.png")).at(100.0, 90.0)),
            score: 0,
        }
    }

    fn update(&mut self, cx: &mut Context) {
        let mut firefly = cx.scene.node(self.firefly);
        let (from, step) = (firefly.position(), SPEED * cx.time.dt);
        let pointer = cx.input.pointer();
        let to = if pointer.down {
            from.move_towards(pointer.position, step)
        } else {
            from + cx.input.direction() * step
        };
        firefly.set_position(to.clamp(SKY.min, SKY.max));
        if to.x != from.x {
            firefly.set_flip(Flip::new(to.x < from.x, false));
        }

        let mut spark = cx.scene.node(self.spark);
        spark.set_opacity(0.8 + 0.2 * math::sin(cx.time.elapsed as f32 * 6.0));
        if spark.position().distance(to) < REACH {
            let share = vec2(cx.rng.range(0.0..1.0), cx.rng.range(0.0..1.0));
            spark.teleport(SKY.min + SKY.size() * share);
            self.score += 1;
        }
    }

    fn draw(&self, graphics: &mut Graphics) {
        for gathered in 0..self.score {
            let icon = Sprite::new(asset!("spark.png")).at(8.0 + gathered as f32 * 10.0, 8.0);
            graphics.screen().sprite(icon);
        }
    }
}

fn main() {
    kineo::run::<Night>(CONFIG, ASSETS);
}

#[cfg(test)]
mod tests {
    use super::*;
    use kineo::Harness;

    #[test]
    fn flying_into_a_spark_scores() {
        let mut game = Harness::<Night>::new(CONFIG, ASSETS);
        game.press(Key::Right);
        game.run_ticks(30);
        assert_eq!(game.score, 0);
        game.run_ticks(30);
        assert_eq!(game.score, 1);
    }
}
