//! Put images in `assets`, and show one with `cx.scene.add(Sprite::new(asset!("name.png")))`.

use kineo::prelude::*;

kineo::assets!();

const CONFIG: Config = Config::new("{{title}}", 320, 180);

struct App {
    dot: Vec2,
}

impl Game for App {
    fn new(cx: &mut Context) -> Self {
        App { dot: cx.view.size / 2.0 }
    }

    fn update(&mut self, cx: &mut Context) {
        self.dot += cx.input.direction() * 120.0 * cx.time.dt;
    }

    fn draw(&self, graphics: &mut Graphics) {
        graphics.world().circle(self.dot, 8.0, Color::hex(0x66_ccff));
    }
}

fn main() {
    kineo::run::<App>(CONFIG, ASSETS);
}

#[cfg(test)]
mod tests {
    use super::*;
    use kineo::Harness;

    #[test]
    fn the_arrow_keys_move_the_dot() {
        let mut game = Harness::<App>::new(CONFIG, ASSETS);
        game.press(Key::Right);
        game.run_ticks(30);
        assert_eq!(game.dot.round(), vec2(220.0, 90.0));
    }
}
