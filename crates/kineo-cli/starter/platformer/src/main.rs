//! Move-and-slide on a Tiled map with slopes, one-way planks and a moving raft.
//! Left and right walk, up or space jumps, and down drops through a plank.

use kineo::collision::{Slide, TileShapes};
use kineo::prelude::*;

kineo::assets!();

const CONFIG: Config = Config::new("{{title}}", 320, 180);

const GRAVITY: f32 = 900.0;
const WALK_SPEED: f32 = 100.0;
/// How quickly the hero gets to the speed that the keys ask for.
const GRIP: f32 = 15.0;
const JUMP_SPEED: f32 = 290.0;
/// For this many seconds after leaving a ledge, a jump still works.
const GRACE: f32 = 0.1;

const HERO: u32 = 2;
const BERRIES: u32 = 4;

struct Platformer {
    world: World,
    hero: BodyId,
    hero_node: NodeId,
    raft: BodyId,
    level: Rect,
    start: Vec2,
    since_floor: f32,
    berries: u32,
}

impl Game for Platformer {
    fn new(cx: &mut Context) -> Self {
        let (mut world, map) = (World::new(), cx.scene.add(TileMap::new(asset!("meadow.tmx"))));
        let named = |name| cx.scene.peek(cx.scene.peek(map).find(name).expect("the map has it"));
        world.add(Body::tiles(TileShapes::from_layer(named("ground").tiles().expect("it is a tile layer"))));

        let deck = Body::kinematic(Rect::new(0.0, -16.0, 32.0, 4.0)).one_way();
        let raft = world.add(deck.position(named("raft").position()).node(named("raft").id()));
        for berry in cx.scene.peek(map).objects().iter().filter(|object| object.class == "Berry") {
            let sensor = Body::fixed(Rect::new(4.0, -12.0, 8.0, 8.0)).sensor().layers(BERRIES);
            world.add(sensor.position(berry.position.into()).node(berry.node));
        }

        let (start, level) =
            (named("start").position(), named("start").map_bounds().expect("it is in a map"));
        let hero_node = cx.scene.add(Node::empty().position(start).anchor(0.5, 1.0));
        let hero = Body::character(Rect::new(-3.0, -13.0, 6.0, 13.0)).position(start);
        let hero = world.add(hero.layers(HERO).node(hero_node));
        let game = Platformer { world, hero, hero_node, raft, level, start, since_floor: 0.0, berries: 0 };
        cx.scene.camera.teleport(game.view_center(cx));
        game
    }

    fn update(&mut self, cx: &mut Context) {
        self.walk(cx);
        self.world[self.raft].velocity.x = 36.0 * math::sin(cx.time.elapsed as f32 * 1.125);
        self.world.step(cx.time.dt);
        while let Some(contact) = self.world.next_contact() {
            if let Some(picked) = contact.between(HERO, BERRIES) {
                self.world.remove_with_node(picked.b, &mut cx.scene);
                self.berries += 1;
            }
        }
        if self.world[self.hero].position.y > self.level.max.y + 64.0 {
            self.world[self.hero].position = self.start;
            cx.scene.node(self.hero_node).teleport(self.start);
        }
        self.world.place_nodes(&mut cx.scene);
        cx.scene.camera.position = cx.scene.camera.position.lerp(self.view_center(cx), 0.15);
    }

    fn draw(&self, graphics: &mut Graphics) {
        let berry = graphics.scene.assets().sheet(asset!("tiles.png#16x16")).frames[13].image;
        for index in 0..self.berries {
            graphics.screen().sprite(Sprite::new(berry).at(10.0 + 10.0 * index as f32, 10.0));
        }
    }
}

impl Platformer {
    fn walk(&mut self, cx: &mut Context) {
        const JUMP: [Key; 3] = [Key::Space, Key::Up, Key::W];
        let (input, dt, velocity) = (&cx.input, cx.time.dt, &mut self.world[self.hero].velocity);
        let heading = input.direction().x.round();
        velocity.x += (heading * WALK_SPEED - velocity.x) * GRIP * dt;
        // Letting go of the key cuts a jump short.
        let is_cut = velocity.y < 0.0 && !JUMP.iter().any(|&key| input.down(key));
        velocity.y += GRAVITY * dt * if is_cut { 2.5 } else { 1.0 };
        if self.since_floor < GRACE && JUMP.iter().any(|&key| input.pressed(key)) {
            (velocity.y, self.since_floor) = (-JUMP_SPEED, GRACE);
        }

        let slide = Slide { drop_through: input.direction().y > 0.0, ..Slide::PLATFORMER };
        let on_floor = self.world.move_and_slide(self.hero, dt, slide).floor.is_some();
        self.since_floor = if on_floor { 0.0 } else { self.since_floor + dt };

        let mut node = cx.scene.node(self.hero_node);
        node.play(Animation::new(match (on_floor, heading != 0.0) {
            (true, false) => asset!("hero.png#16x16,frames=0-1,ms=500"),
            (true, true) => asset!("hero.png#16x16,frames=2-5,ms=90"),
            (false, _) => asset!("hero.png#16x16,frames=6-6"),
        }));
        if heading != 0.0 {
            node.set_flip(Flip::new(heading < 0.0, false));
        }
    }

    fn view_center(&self, cx: &Context) -> Vec2 {
        let half = cx.view.size / 2.0;
        self.world[self.hero].position.clamp(self.level.min + half, self.level.max - half)
    }
}

fn main() {
    kineo::run::<Platformer>(CONFIG, ASSETS);
}

#[cfg(test)]
mod tests {
    use super::*;
    use kineo::Harness;

    fn feet(game: &Platformer) -> Vec2 {
        game.world[game.hero].position
    }

    #[test]
    fn holding_right_crosses_the_hill_on_foot_and_picks_its_berry() {
        let mut game = Harness::<Platformer>::new(CONFIG, ASSETS);
        game.run_ticks(10);
        game.press(Key::Right);
        for _ in 0..150 {
            game.run_ticks(1);
            assert_eq!(game.since_floor, 0.0);
        }
        assert!(feet(&game).x > 280.0);
        assert_eq!(game.berries, 1);
    }

    #[test]
    fn the_hero_jumps_up_through_a_plank_and_drops_back() {
        let mut game = Harness::<Platformer>::new(CONFIG, ASSETS);
        game.run_ticks(10);
        game.press(Key::Space);
        game.run_ticks(60);
        assert!((feet(&game).y - (game.start.y - 32.0)).abs() < 0.01);
        game.tap(Key::Down);
        game.run_ticks(60);
        assert!((feet(&game).y - game.start.y).abs() < 0.01);
    }
}
