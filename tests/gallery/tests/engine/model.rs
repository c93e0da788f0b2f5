//! Random edits to a scene, checked after each against a naive model that caches nothing.

use crate::{Renderers, assert_alike};
use gallery::*;
use kineo::Harness;
use kineo::frame::{Frame, Quad, Tables};
use kineo::prelude::*;

/// What the model cannot read back from the scene.
#[derive(Default)]
struct World {
    /// In order of arrival.
    nodes: Vec<NodeId>,
    sorting: Vec<NodeId>,
    layers: Vec<LayerId>,
}

/// A row of images, as a drawable.
struct Row(Image, u32);

impl Drawable for Row {
    fn bounds(&self, _: &Assets) -> Rect {
        Rect::new(0.0, 0.0, 48.0 * self.1 as f32, 32.0)
    }

    fn draw(&self, area: Rect, painter: &mut Painter) {
        for left in (0..self.1)
            .map(|place| place as f32 * 48.0)
            .filter(|&left| area.overlaps(Rect::new(left, 0.0, 48.0, 32.0)))
        {
            painter.image(self.0, &Affine2::from_translation(vec2(left, 0.0)), Color::WHITE);
        }
    }
}

impl World {
    fn edit(&mut self, cx: &mut Context) {
        let (scene, rng) = (&mut cx.scene, &mut cx.rng);
        let mut point =
            |reach: f32| (vec2(rng.range(-reach..reach), rng.range(-reach..reach)) * 4.0).floor() / 4.0;
        let (near, far) = (point(40.0), point(500.0));
        let layer = *rng.pick(&self.layers).unwrap();
        let (Some(&id), Some(&other)) = (rng.pick(&self.nodes), rng.pick(&self.nodes)) else {
            return self.nodes.push(scene.add(HILL));
        };
        let mut arrive = |id| {
            self.nodes.retain(|&node| node != id);
            self.nodes.push(id);
        };
        let is_below = other == id || scene.peek(id).descendants().any(|below| below == other);
        let mut node = scene.node(id);
        match rng.below(27) {
            0..=2 => arrive(scene.add(Sprite::new(HILL).position(far).layer(layer))),
            3 | 4 => arrive(node.add_child(Sprite::new(HILL).position(near))),
            5 => node.remove(),
            6 if !is_below => arrive(node.set_parent(other).set_position(near).id()),
            7 => arrive(node.set_layer(layer).id()),
            8 => arrive(node.raise().id()),
            9 => _ = node.translate(near),
            10 => _ = node.teleport(far),
            11 => _ = node.set_rotation(near.x),
            12 => {
                _ = node.set_scale(
                    *rng.pick(&[Vec2::ONE, vec2(-1.0, 1.0), vec2(1.5, 0.5), Vec2::splat(1.25)]).unwrap(),
                )
            }
            13 => _ = node.set_skew(near / 100.0),
            14 => _ = node.set_anchor(near / 20.0).set_flip(*rng.pick(&FLIPS).unwrap()),
            15 => {
                _ = node.set_opacity(rng.range(0.5..1.3)).set_tint(Color::rgb(rng.range(0.0..1.0), 1.0, 1.0))
            }
            16 => _ = node.set_visible(rng.chance(0.8)),
            17 => _ = node.set_z(rng.below(4) as i32 - 1),
            18 => _ = node.set_drawable(Row(HILL, rng.below(20))),
            19 => _ = if rng.chance(0.8) { node.set_image(HILL) } else { node.remove_picture() },
            20 => self.sorting.push(node.set_sort_by_y(true).id()),
            21 => {
                let camera = if rng.chance(0.7) { CameraId::MAIN } else { CameraId::SCREEN };
                *scene.layer(layer) = Layer {
                    z: rng.below(3) as i32,
                    camera,
                    sort_by_y: rng.chance(0.4),
                    visible: rng.chance(0.9),
                };
            }
            22 => scene.camera.position = if rng.chance(0.2) { far } else { scene.camera.position + near },
            23 => {
                (scene.camera.zoom, scene.camera.rotation) =
                    (rng.range(0.4..2.5), if rng.chance(0.7) { 0.0 } else { near.y })
            }
            24 if rng.chance(0.2) => _ = node.set_parallax(Vec2::splat(0.5)),
            25 => self
                .nodes
                .iter()
                .for_each(|&id| _ = scene.node(id).translate(near / 8.0).rotate(0.1).set_opacity(0.9)),
            26 if self.nodes.len() < 150 && rng.chance(0.2) => {
                (0..70).for_each(|place| {
                    self.nodes.push(scene.add(Sprite::new(HILL).position(far + near * place as f32 / 4.0)))
                });
            }
            _ => {}
        }
        self.nodes.retain(|&id| scene.contains(id));
    }

    /// Every quad in drawing order, with its node.
    fn quads(&self, scene: &mut Scene) -> Vec<(NodeId, [Vec2; 4], f32)> {
        let mut layers: Vec<_> =
            self.layers.iter().map(|&id| (id, *scene.layer(id))).filter(|layer| layer.1.visible).collect();
        layers.sort_by_key(|layer| layer.1.z);
        let mut quads = Vec::new();
        for (id, layer) in layers {
            for root in self
                .family(scene, None, layer.sort_by_y)
                .into_iter()
                .filter(|&root| scene.peek(root).layer() == id)
            {
                self.visit(scene, root, 1.0, &mut quads);
            }
        }
        quads
    }

    fn family(&self, scene: &Scene, parent: Option<NodeId>, by_y: bool) -> Vec<NodeId> {
        let mut family: Vec<_> =
            self.nodes.iter().copied().filter(|&id| scene.peek(id).parent() == parent).collect();
        let key =
            |id: &NodeId| (scene.peek(*id).z(), if by_y { scene.peek(*id).world_position().y } else { 0.0 });
        family.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
        family
    }

    fn visit(&self, scene: &Scene, id: NodeId, opacity: f32, quads: &mut Vec<(NodeId, [Vec2; 4], f32)>) {
        let node = scene.peek(id);
        if !node.visible() {
            return;
        }
        let opacity = opacity * node.opacity().min(1.0);
        let children = self.family(scene, Some(id), self.sorting.contains(&id));
        let (behind, in_front) =
            children.split_at(children.partition_point(|&child| scene.peek(child).z() < 0));
        behind.iter().for_each(|&child| self.visit(scene, child, opacity, quads));
        let size = vec2(48.0, 32.0);
        let corners: Vec<Vec2> = match node.drawable::<Row>() {
            Some(row) => (0..row.1).map(|place| vec2(place as f32 * 48.0, 0.0)).collect(),
            None => node.image().map(|_| -size * node.anchor()).into_iter().collect(),
        };
        let signs =
            [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)][node.flip() as usize];
        let to_screen = scene.layer_to_screen(node.layer()) * node.world_transform();
        for min in corners {
            quads.push((
                id,
                Rect { min, max: min + size }
                    .corners()
                    .map(|corner| to_screen.transform_point2(corner * signs)),
                opacity,
            ));
        }
        in_front.iter().for_each(|&child| self.visit(scene, child, opacity, quads));
    }
}

impl Game for World {
    fn new(cx: &mut Context) -> World {
        World {
            layers: vec![LayerId::WORLD, LayerId::SCREEN, cx.scene.add_layer(Layer::default())],
            ..World::default()
        }
    }

    fn update(&mut self, cx: &mut Context) {
        (0..cx.rng.below(5)).for_each(|_| self.edit(cx));
    }
}

/// Copies only what a frame says has changed, as a GPU would, and resolves the quads from the copy.
fn mirror(copy: &mut Tables, frame: &Frame) -> Vec<Quad> {
    fn follow<T: Copy>(copy: &mut Vec<T>, rows: &std::ops::Range<u32>, source: &[T]) {
        copy.resize(copy.len().max(rows.end as usize), source[0]);
        copy[rows.start as usize..rows.end as usize]
            .copy_from_slice(&source[rows.start as usize..rows.end as usize]);
    }
    for kineo::frame::Change { table, rows } in frame.changes {
        use kineo::frame::Table;
        match table {
            Table::Position => follow(&mut copy.position, rows, &frame.tables.position),
            Table::Rotation => follow(&mut copy.rotation, rows, &frame.tables.rotation),
            Table::Color => follow(&mut copy.color, rows, &frame.tables.color),
            Table::Stretch => follow(&mut copy.stretch, rows, &frame.tables.stretch),
            Table::Face => follow(&mut copy.face, rows, &frame.tables.face),
            Table::Pieces => follow(&mut copy.pieces, rows, &frame.tables.pieces),
            Table::Order => follow(&mut copy.order, rows, &frame.tables.order),
        }
    }
    let copied = Frame { tables: copy, ..*frame };
    let quads = |batch: &kineo::frame::Batch| {
        batch.items.clone().map(|place| copied.quad(copy.order[place as usize], batch)).collect::<Vec<_>>()
    };
    frame.batches.iter().flat_map(quads).filter(|quad| quad.color != 0).collect()
}

#[test]
fn frames_show_what_a_naive_model_does_after_any_edits() {
    let view = Rect::new(0.0, 0.0, 320.0, 240.0);
    let mut compared = 0;
    for seed in 0..24 {
        let config = if seed % 2 == 0 { CONFIG } else { CONFIG.tick_per_frame() };
        let (mut game, mut copy, mut shown) =
            (Harness::<World>::new(config.seed(seed), BUNDLE), Tables::default(), Vec::new());
        for step in 0..250 {
            // Frames between ticks must leave nothing behind either.
            game.advance_to(f64::from(step) * 0.011);
            shown = game.frame(|frame| mirror(&mut copy, frame)).unwrap_or(shown);
            game.run_ticks(1);
            shown = game.frame(|frame| mirror(&mut copy, frame)).unwrap_or(shown);
            let world = std::mem::take(&mut *game);
            let mut drawn = shown.iter().peekable();
            for (_, corners, opacity) in world.quads(&mut game.cx().scene) {
                let same = |quad: &&Quad| {
                    quad.corners.iter().zip(corners).all(|(a, b)| a.distance(b) < 1.0)
                        && ((quad.color >> 24) as f32 - opacity * 255.0).abs() < 3.0
                };
                let in_view = view.contains((corners[0] + corners[3]) / 2.0)
                    || corners.iter().any(|&corner| view.contains(corner));
                let found = drawn.next_if(same).is_some();
                assert!(
                    found || !in_view,
                    "seed {seed}, step {step}: {corners:?} is missing, before {:?}",
                    drawn.peek()
                );
                compared += usize::from(found);
            }
            assert_eq!(drawn.next(), None, "seed {seed}, step {step}");
            *game = world;
        }
    }
    assert!(compared > 50_000, "{compared}");
}

#[test]
fn picking_finds_the_last_node_drawn_under_a_point() {
    let mut hits = 0;
    for seed in 0..40 {
        let mut game = Harness::<World>::new(CONFIG.seed(seed), BUNDLE);
        game.run_ticks(200);
        let (world, cx) = (std::mem::take(&mut *game), game.cx());
        let quads = world.quads(&mut cx.scene);
        for _ in 0..50 {
            let point = vec2(cx.rng.range(0.0..320.0), cx.rng.range(0.0..240.0));
            let holds = |[origin, across, down, _]: [Vec2; 4]| {
                let inside = Affine2::from_cols(across - origin, down - origin, origin)
                    .inverse()
                    .transform_point2(point);
                Rect::new(0.0, 0.0, 1.0, 1.0).contains(inside)
            };
            let expected = quads.iter().rfind(|quad| holds(quad.1)).map(|quad| quad.0);
            assert_eq!(cx.scene.pick(point), expected, "seed {seed} at {point}");
            hits += usize::from(expected.is_some());
        }
    }
    assert!(hits > 200, "{hits}");
}

#[test]
fn repainting_only_changes_gives_the_picture_of_a_full_repaint() {
    for seed in 0..6 {
        let (mut game, mut renderer) =
            (Harness::<World>::new(CONFIG.seed(seed), BUNDLE), kineo_soft::Renderer::default());
        let backdrop =
            game.cx().scene.add_layer(Layer { z: -1, camera: CameraId::SCREEN, ..Layer::default() });
        game.cx().scene.add(Node::new(Repeat::new(HILL)).layer(backdrop).opacity(0.8));
        let mut screen = vec![0; 320 * 240];
        for step in 0..150 {
            game.run_ticks(1);
            game.frame(|frame| {
                renderer.draw(frame);
                for region in renderer.repainted() {
                    for y in region.corner.y as usize..(region.corner.y + region.size.y) as usize {
                        let (x, width) = (region.corner.x as usize, region.size.x as usize);
                        screen[y * 320 + x..][..width]
                            .copy_from_slice(&renderer.pixels()[y * renderer.stride() + x..][..width]);
                    }
                }
                let mut fresh = kineo_soft::Renderer::default();
                fresh.draw(frame);
                // Blending onto a kept background rounds a little differently.
                let close = |(a, b): (&u32, &u32)| {
                    a.to_le_bytes()
                        .iter()
                        .zip(b.to_le_bytes())
                        .all(|(a, b)| a.abs_diff(b) <= CHANNEL_TOLERANCE)
                };
                assert!(screen.iter().zip(fresh.rows().flatten()).all(close), "seed {seed}, step {step}");
            });
        }
    }
}

#[test]
fn gl_keeps_up_with_any_edits() {
    let (mut game, mut renderers) = (Harness::<World>::new(CONFIG.seed(3), BUNDLE), Renderers::new());
    for _ in 0..200 {
        game.run_ticks(1);
        let pictures = renderers.draw(&mut game);
        pictures[1..].iter().for_each(|picture| assert_alike("edits", &pictures[0], picture));
    }
}
