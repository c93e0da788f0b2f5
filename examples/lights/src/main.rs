//! A crypt with torches, normal maps and soft shadows. Hold the pointer down to aim the lantern.

use kineo::prelude::*;

kineo::assets!();

const CONFIG: Config = Config::new("Crypt", 640, 352).filter(Filter::Nearest);
const CELL: f32 = 32.0;
const STONES: Sheet = asset!("stones.png#32x32");
const WALL: Tile = Tile::new(5);
/// `#` is a wall, `o` a pillar and `*` a torch.
const PLAN: [&str; 11] = [
    "####################",
    "#     #            #",
    "# *   #  o   o   * #",
    "#                  #",
    "#   o           ####",
    "###                #",
    "#               o  #",
    "#     #  o   o     #",
    "#  *  #            #",
    "#     #        #   #",
    "####################",
];

struct Crypt {
    torches: Vec<NodeId>,
    lantern: NodeId,
    wisp: NodeId,
}

impl Game for Crypt {
    fn new(cx: &mut Context) -> Self {
        let mut lighting = Lighting::new(Color::hex(0x26_2a48));
        lighting.add_normal_sheet(&cx.assets, STONES, asset!("stones-normals.png#32x32"));
        lighting.add_normal_map(&cx.assets, asset!("pillar.png"), asset!("pillar-normals.png"));
        let lit = cx.scene.add(lighting);

        let mut floor = TileLayer::from_sheet(&cx.assets, Grid::orthogonal(CELL, CELL), STONES);
        let (mut walls, mut torches) = (floor.clone(), Vec::new());
        floor.fill(IVec2::ZERO, ivec2(20, 11), |_| Tile::new(cx.rng.below(4) + 1));
        for (y, row) in (0..).zip(PLAN) {
            for (x, letter) in (0..).zip(row.chars()) {
                let center = floor.cell_center(ivec2(x, y));
                match letter {
                    '#' => walls.set_tile(ivec2(x, y), WALL),
                    'o' => {
                        let pillar =
                            cx.scene.add(Sprite::new(asset!("pillar.png")).position(center).parent(lit).z(1));
                        cx.scene.node(pillar).set_occluder(Occluder::circle(13.0));
                    }
                    '*' => torches.push(flame(cx, center, Light::point(210.0), 0xff_a050)),
                    _ => {}
                }
            }
        }
        cx.scene.add(Node::new(floor).parent(lit));
        let walls = cx.scene.add(Node::new(walls).parent(lit));
        let shadow = DropShadow::new(vec2(4.0, 7.0)).blur(3.0).color(Color::BLACK.with_alpha(0.55));
        cx.scene.node(walls).set_occluder(Occluder::tiles()).set_drop_shadow(shadow);

        let lantern = flame(cx, vec2(368.0, 160.0), Light::cone(380.0, 0.9).intensity(1.5), 0xff_f4d8);
        let wisp = flame(cx, vec2(368.0, 270.0), Light::point(170.0).intensity(1.3), 0x50_d0ff);
        Crypt { torches, lantern, wisp }
    }

    fn update(&mut self, cx: &mut Context) {
        let (time, pointer) = (cx.time.elapsed as f32, cx.input.pointer());
        for (phase, &torch) in (0_u8..).zip(&self.torches) {
            let flicker =
                math::sin(time * 11.0 + f32::from(phase) * 2.0) * math::sin(time * 6.3 + f32::from(phase));
            cx.scene.node(torch).light_mut().unwrap().intensity = 1.5 + flicker * 0.12;
        }
        let orbit = vec2(math::sin(time * 0.5) * 115.0, math::cos(time * 0.5) * 110.0);
        cx.scene.node(self.wisp).set_position(vec2(368.0, 160.0) + orbit);

        let mut lantern = cx.scene.node(self.lantern);
        let aim = pointer.position - lantern.position();
        lantern.set_rotation(if pointer.down { math::atan2(aim.y, aim.x) } else { 3.0 + time * 0.3 });
    }
}

/// A flame is no descendant of the lit node, so it keeps its own colour. The light takes its tint.
fn flame(cx: &mut Context, position: Vec2, light: Light, rgb: u32) -> NodeId {
    let flame = cx.scene.add(Sprite::new(asset!("flame.png")).position(position).tint(Color::hex(rgb)));
    cx.scene.node(flame).set_light(light).id()
}

fn main() {
    kineo::run::<Crypt>(CONFIG, ASSETS);
}

#[cfg(test)]
steady::test!(Crypt);
