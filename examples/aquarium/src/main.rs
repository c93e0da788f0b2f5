//! Animated fish before a mirrored, repeating reef. The buttons or the up and down keys change
//! their number, and they gather where you press.

mod meter;

use kineo::prelude::*;

kineo::assets!();

const CONFIG: Config = Config::new("Aquarium", 540, 540).scaling(Scaling::Fill);
const HEIGHT: f32 = 540.0;
const MOST_FISH: usize = 163_840;

struct Fish {
    velocity: Vec2,
    /// Where it heads when nothing attracts it.
    cruise: Vec2,
}

struct Aquarium {
    school: Vec<NodeId>,
    /// Each with its speed.
    scenery: [(NodeId, f32); 2],
}

impl Aquarium {
    fn set_count(&mut self, cx: &mut Context, count: usize) {
        for fish in self.school.drain(count.min(self.school.len())..) {
            cx.scene.remove(fish);
        }
        let (kinds, rng, water) = (asset!("fish-*.png#96x64"), &mut cx.rng, cx.scene.visible_area());
        while self.school.len() < count {
            // Far fish are small, slow and blue.
            let nearness = rng.range(0.0..1.0);
            let size = 0.3 + 0.7 * nearness * nearness;
            let swim = Animation::new(kinds[self.school.len() % kinds.len()].1)
                .ping_pong()
                .fps(rng.range(14.0..26.0));
            let fish = Node::new(swim)
                .at(rng.range(water.min.x..water.max.x), rng.range(30.0..HEIGHT - 80.0))
                .scale(size, size)
                .tint(Color::hex(0x58_a8dc).lerp(Color::WHITE, nearness))
                .z((nearness * 100.0) as i32);
            let cruise = vec2(
                size * rng.range(60.0..120.0) * if rng.chance(0.5) { 1.0 } else { -1.0 },
                rng.range(-12.0..12.0),
            );
            let fish = cx.scene.add(fish);
            cx.scene.node(fish).insert(Fish { velocity: cruise, cruise });
            self.school.push(fish);
        }
    }
}

impl Game for Aquarium {
    fn new(cx: &mut Context) -> Self {
        let band = |image| Node::new(Repeat::new(image).along(true, false).mirrored());
        let water = cx.scene.add(band(asset!("water.jpg")).z(-1));
        let reef = cx.scene.add(band(asset!("reef.png")).at(0.0, HEIGHT - 220.0).z(45));
        let mut aquarium = Aquarium { school: Vec::new(), scenery: [(water, 4.0), (reef, 12.0)] };
        aquarium.set_count(cx, 80);
        aquarium
    }

    fn update(&mut self, cx: &mut Context) {
        let (pointer, dt) = (cx.input.pointer(), cx.time.dt);
        let over = |button: Rect| button.contains(pointer.position);
        if cx.input.pressed(Key::Up) || (pointer.pressed && over(meter::MORE)) {
            self.set_count(cx, (self.school.len() * 2).min(MOST_FISH));
        } else if cx.input.pressed(Key::Down) || (pointer.pressed && over(meter::FEWER)) {
            self.set_count(cx, (self.school.len() / 2).max(5));
        }

        // The tank fills the view's height on a screen of any shape.
        cx.scene.camera.zoom = cx.view.size.y / HEIGHT;
        for (band, speed) in self.scenery {
            cx.scene.node(band).translate(vec2(-speed * dt, 0.0));
        }
        let bait = (pointer.down && !over(meter::PANEL)).then(|| cx.scene.screen_to_world(pointer.position));
        let water = cx.scene.visible_area();
        cx.scene.each(|mut node, fish: &mut Fish| {
            let position = node.position();
            let inwards = water.center() - position;
            let outside =
                position.cmplt(vec2(water.min.x, 40.0)) | position.cmpgt(vec2(water.max.x, HEIGHT - 90.0));
            fish.cruise = Vec2::select(outside, fish.cruise.copysign(inwards), fish.cruise);
            let wish = bait.map_or(fish.cruise, |bait| {
                (bait - position).normalize_or_zero() * fish.cruise.x.abs() * 3.0
            });
            fish.velocity += (wish - fish.velocity) * dt * 1.5;
            let tilt = fish.velocity.y / (fish.velocity.x.abs() + fish.velocity.y.abs() + 30.0)
                * fish.velocity.x.signum();
            node.translate(fish.velocity * dt)
                .set_rotation(tilt)
                .set_flip(Flip::new(fish.velocity.x < 0.0, false));
        });
    }

    fn draw(&self, graphics: &mut Graphics) {
        let frame_rate = graphics.frame_rate.round() as usize;
        meter::draw(&mut graphics.screen(), asset!("letters.png#6x7"), self.school.len(), frame_rate);
    }
}

fn main() {
    kineo::run::<Aquarium>(CONFIG, ASSETS);
}

#[cfg(test)]
steady::test!(Aquarium);
