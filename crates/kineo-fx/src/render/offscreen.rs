//! Subtrees that are drawn into a texture: to show it elsewhere, or to keep from drawing them again.

use super::cpu::Drawn;
use super::glsl::{CORNER, FIGURE_VERTEX, FINISH};
use super::group::area_of;
use super::plan::Step;
use super::{
    Backend, Canvas, Cpu, Effect, Eye, FIRST_UNIT, Gpu, Key, ONE, Paint, Pen, Placed, Program, Sampler,
};
use super::{ReadEffects, Scope, Target, Wrap};
use glam::{Mat3, Vec3, Vec4};
use kineo_core::assets::{Assets, Texture};
use kineo_core::driver::Stage;
use kineo_core::math::{Affine2, Mat2, Rect, UVec2, Vec2, uvec2, vec2};
use kineo_core::scene::NodeRef;
use kineo_core::{Color, misuse};
use kineo_pack::{Image, MAX_PAGE_SIDE};
use std::cell::RefCell;
use std::rc::Rc;

/// The longest side of a [`Cached`] picture, in pixels.
const LONGEST: f32 = 4096.0;

/// An image that a node and its descendants are drawn into. A clone shares it, and the last one
/// frees it, so keep one for as long as anything shows its [`image`](Self::image).
#[derive(Clone)]
#[must_use = "dropping a RenderTarget frees it"]
pub struct RenderTarget {
    texture: Rc<Texture>,
    size: UVec2,
}

impl RenderTarget {
    /// A transparent target.
    ///
    /// # Panics
    /// If a side is 0 or over 2048.
    #[track_caller]
    pub fn new(assets: &Assets, width: u32, height: u32) -> RenderTarget {
        if width.max(height) > MAX_PAGE_SIDE {
            misuse("a side of a render target is over 2048");
        }
        let texture = assets.texture(width, height, &vec![0; (width * height * 4) as usize]);
        RenderTarget { texture: Rc::new(texture), size: uvec2(width, height) }
    }

    /// What to give to a sprite, a mesh or a material.
    pub fn image(&self) -> Image {
        self.texture.image()
    }

    /// The effect that fills it with a rectangle of a node's coordinates.
    pub fn showing(&self, area: Rect) -> Offscreen {
        Offscreen {
            target: self.clone(),
            area,
            background: Color::TRANSPARENT,
            also_in_view: false,
            key: Key::default(),
        }
    }
}

/// Draws a node and its descendants into a [`RenderTarget`], before all else in each frame.
pub struct Offscreen {
    target: RenderTarget,
    /// The part of the node's coordinates that fills the target.
    pub area: Rect,
    /// What lies behind them there.
    pub background: Color,
    /// Whether they are drawn at their own place too.
    pub also_in_view: bool,
    key: Key,
}

impl Offscreen {
    /// Sets what lies behind them in the target.
    pub fn background(self, background: Color) -> Offscreen {
        Offscreen { background, ..self }
    }

    /// Draws them at their own place too, as for a map in a corner of the screen.
    pub fn also_in_view(self) -> Offscreen {
        Offscreen { also_in_view: true, ..self }
    }
}

impl Effect for Offscreen {
    fn needs(&self, needs: &mut super::Needs) {
        needs.image(self.target.image());
    }

    fn prepare(&self, stage: &mut Stage, node: NodeRef, lag: f32) -> bool {
        reveal(stage, node, self.area, lag);
        if self.also_in_view {
            stage.reveal(node.scene(), node.id(), stage.seen(node.layer()), lag);
        }
        true
    }

    fn gl(&self, gpu: &mut Gpu, scope: &Scope) {
        if !scope.is_early {
            return if self.also_in_view {
                gpu.draw(scope)
            };
        }
        let Some(picture) = gpu.picture(self.target.image()) else { return };
        // WebGL refuses to draw on a texture that is bound for sampling, as this one may be.
        let work = gpu.spare(self.target.size, false);
        gpu.onto(&work, |gpu| draw_flat(gpu, scope, self.area, self.background));
        gpu.copy_to_page(&work, picture.texture, &self.key);
        gpu.recycle(work);
    }

    fn soft(&self, cpu: &mut Cpu, scope: &Scope) {
        if !scope.is_early {
            return if self.also_in_view {
                cpu.draw(scope)
            };
        }
        let Some(picture) = cpu.picture(self.target.image()) else { return };
        let mut texels = cpu.spare_texels();
        draw_texels(cpu, scope, self.area, self.target.size, self.background, &mut texels);
        cpu.result = Some(Drawn { texture: picture.texture, texels });
    }
}

fn reveal(stage: &mut Stage, node: NodeRef, area: Rect, lag: f32) {
    let to_world = node.scene().drawn_transform(stage.tables(), node.id(), lag);
    stage.reveal(node.scene(), node.id(), area.transformed(&to_world), lag);
}

/// The eye that sees a rectangle of a node squarely, filling a target of `size`.
fn facing(placed: &Placed, area: Rect, size: UVec2) -> Eye {
    let Mat3 { x_axis, y_axis, z_axis: origin } = placed.plane;
    let to_local = Mat3::from_cols(x_axis, y_axis, x_axis.cross(y_axis).normalize_or_zero()).inverse();
    let scale = size.as_vec2() / area.size();
    let pixels = |local: Vec3| local.truncate() * scale;
    let basis = Mat2::from_cols(pixels(to_local.x_axis), pixels(to_local.y_axis));
    let shift = -pixels(to_local * origin) - area.min * scale;
    // The grid that corners snap to must hold still as the node moves.
    let shift = shift * 16.0 + 0.5;
    let shift = vec2(shift.x.floor(), shift.y.floor()) / 16.0;
    Eye { lean: pixels(to_local.z_axis), ..Eye::flat(Affine2::from_mat2_translation(basis, shift)) }
}

fn draw_flat<'a>(backend: &mut impl Backend<'a>, scope: &Scope, area: Rect, background: Color) {
    let eye = facing(&scope.placed, area, backend.size());
    *backend.pen() = Pen { eye, silhouette: false, ..*backend.pen() };
    backend.clear(super::premultiplied(background));
    backend.draw(scope);
}

fn draw_texels(
    cpu: &mut Cpu,
    scope: &Scope,
    area: Rect,
    size: UVec2,
    background: Color,
    texels: &mut Vec<u32>,
) {
    let mut canvas: Canvas = cpu.spare(size);
    canvas.ceiling = ONE;
    cpu.onto(&mut canvas, |cpu| draw_flat(cpu, scope, area, background));
    texels.resize(size.element_product() as usize + 15, 0);
    for y in 0..size.y {
        canvas.pack_row(y, &mut texels[(y * size.x) as usize..]);
    }
    cpu.recycle(canvas);
}

/// Keeps a rectangle of a node and its descendants as a texture, and draws that while they look the same.
///
/// It is drawn again by itself when they change, or when it is shown over twice as large or small;
/// moving and turning the node cost nothing. Colours above 1 are cut off.
pub struct Cached {
    area: Rect,
    key: Key,
}

impl Cached {
    /// Caches this rectangle of the node's coordinates. Nothing outside it is drawn.
    pub fn new(area: Rect) -> Cached {
        Cached { area, key: Key::default() }
    }

    /// The size of the texture, and a hash of all that is in it. `None` if it is out of view.
    fn survey<'a>(&self, backend: &mut impl Backend<'a>, scope: &Scope) -> Option<(UVec2, u64)> {
        if self.area.is_empty() || area_of(self.area, &scope.placed, backend.pen().clip).0.is_empty() {
            return None;
        }
        let (frame, plan) = (backend.frame(), backend.plan().0);
        let zoom = scope.placed.pixels_per_unit() / frame.view.scale;
        let zoom =
            (-3..=3).map(|power| kineo_core::math::pow(2.0, power as f32)).find(|&step| step >= zoom * 0.99);
        let size = self.area.size() * zoom.unwrap_or(8.0) * frame.view.scale;
        let size = (size * (LONGEST / size.max_element()).min(1.0) + 0.5).as_uvec2().max(UVec2::ONE);

        let target = |&(node, _): &(_, usize)| {
            let image = frame.scene.peek(node).effect::<Offscreen>()?.target.image();
            Some(plan.picture(image)?.texture)
        };
        let (eye, mut hash) =
            (facing(&scope.placed, self.area, size), u64::from(size.x) << 32 | u64::from(size.y));
        let mut mix = |value: u32| hash = kineo_core::math::mix(hash, value.into());
        // Rounded off the usual fractions, so that the noise of moving the node changes nothing.
        let place = |plane: Mat3, point: Vec2| {
            let world = plane * point.extend(1.0);
            ((eye.basis * world.truncate() + eye.lean * world.z + eye.shift) * 4.0 + 65_536.37)
                .as_uvec2()
                .to_array()
        };
        for step in &plan.steps[scope.steps.clone()] {
            match *step {
                Step::Quads(ref items) => {
                    for (item, style) in items.clone().map(|turn| plan.turn(&frame, turn)) {
                        let quad = frame.tables.in_world(item);
                        quad.corners
                            .iter()
                            .flat_map(|&corner| place(style.space.plane(), corner))
                            .for_each(&mut mix);
                        let texture =
                            quad.source.binding().map(|binding| frame.bindings[binding as usize].texture);
                        let version = texture.map_or(0, |texture| frame.textures[texture as usize].version);
                        let version =
                            if texture.is_some() && plan.early.iter().any(|early| target(early) == texture) {
                                plan.stamp
                            } else {
                                version
                            };
                        let [left, size] = quad.source.0;
                        [left, size, version, quad.color, style.gain.x.to_bits(), style.gain.w.to_bits()]
                            .into_iter()
                            .for_each(&mut mix);
                    }
                }
                Step::Figure(node) | Step::Enter(node, _) => {
                    let Placed { plane, tint, .. } = backend.placed(node);
                    Rect::new(0.0, 0.0, 64.0, 64.0)
                        .corners()
                        .iter()
                        .flat_map(|&corner| place(plane, corner))
                        .for_each(&mut mix);
                    tint.to_array().map(f32::to_bits).into_iter().for_each(&mut mix);
                    mix(plan.edits);
                }
            }
        }
        mix(if scope.effects > 0 { plan.edits } else { 0 });
        Some((size, hash))
    }
}

/// A picture, and the hash of what it shows.
struct Held<T>(RefCell<Option<(T, u64)>>);

struct Shader(Program);

impl Effect for Cached {
    fn prepare(&self, stage: &mut Stage, node: NodeRef, lag: f32) -> bool {
        reveal(stage, node, self.area, lag);
        false
    }

    fn gl(&self, gpu: &mut Gpu, scope: &Scope) {
        const VERTEX: &str = "out vec2 uv;void main(){uv=corner();gl_Position=kineo_project(uv);}";
        const FRAGMENT: &str = "uniform highp sampler2D page;in vec2 uv;out vec4 o;\
            void main(){o=kineo_finish(textureLod(page,vec2(uv.x,1.-uv.y)+vec2(1,-1)/256./vec2(textureSize(page,0)),0.));}";
        let Some((size, hash)) = self.survey(gpu, scope) else { return };
        let held = gpu.cached(&self.key, |_| Held::<Target>(RefCell::default()));
        let target = match held.0.take() {
            Some((target, shown)) if shown == hash => target,
            old => {
                let target = old
                    .map(|old| old.0)
                    .filter(|old| old.size() == size)
                    .unwrap_or_else(|| gpu.target(size, false));
                gpu.onto(&target, |gpu| draw_flat(gpu, scope, self.area, Color::TRANSPARENT));
                target
            }
        };
        let shader = gpu.shared(|gpu| {
            let program = gpu.own_program(&[FIGURE_VERTEX, CORNER, VERTEX], &[FINISH, FRAGMENT], &[]);
            gpu.gl().set_integers(&gpu.uniform(&program, "page"), &[FIRST_UNIT as i32]);
            Shader(program)
        });
        gpu.bind(FIRST_UNIT, &target.texture, scope.placed.node.filter());
        gpu.rectangle(&shader.0, self.area, &scope.placed);
        held.0.replace(Some((target, hash)));
    }

    fn soft(&self, cpu: &mut Cpu, scope: &Scope) {
        let Some((size, hash)) = self.survey(cpu, scope) else { return };
        let held = cpu.cached(&self.key, |_| Held::<Vec<u32>>(RefCell::default()));
        let (mut texels, shown) = held.0.take().unwrap_or((Vec::new(), !hash));
        if shown != hash {
            draw_texels(cpu, scope, self.area, size, Color::TRANSPARENT, &mut texels);
        }
        let filter = scope.placed.node.filter();
        let sampler = Sampler { texels: &texels, stride: size.x as usize, size, filter, wrap: Wrap::Clamp };
        cpu.quad(
            scope.placed.corners(self.area),
            Some(&sampler),
            &Paint { tint: Vec4::ONE, ..scope.placed.paint() },
        );
        held.0.replace(Some((texels, hash)));
    }
}
