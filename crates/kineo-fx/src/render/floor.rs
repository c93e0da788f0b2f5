use super::glsl::{FIGURE_VERTEX, FINISH};
use super::{
    Cpu, FIRST_UNIT, Figure, Gpu, Needs, NodeDepth, NodeEffects, Pen, Picture, Placed, Point, Program,
};
use super::{UniformLocation, Wrap, untrim};
use kineo_core::assets::Assets;
use kineo_core::math::{Affine2, Rect, Vec2, vec2};
use kineo_core::scene::{NodeMut, Spawn};
use kineo_pack::Image;
use std::cell::RefCell;

/// It ends where things look this many times smaller than at a depth of 0: a pixel from the horizon.
const HORIZON: f32 = 512.0;

/// Room for the whole of an image that was packed trimmed.
#[derive(Default)]
struct Untrimmed(RefCell<Vec<u32>>);

/// An image that repeats without end, in true perspective, at the cost of the pixels that it covers.
///
/// Its node starts [tilted](NodeDepth::set_tilt) flat, with the image's top towards the horizon.
/// Another tilt makes it a ceiling, a wall or a slope. The image must fit in 2048 by 2048 pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floor {
    /// What repeats.
    pub image: Image,
    /// Whether every other copy is a mirror image, so that any picture joins up.
    pub mirrored: bool,
}

impl Floor {
    /// A floor of plain copies.
    pub fn new(image: Image) -> Floor {
        Floor { image, mirrored: false }
    }

    /// Mirrors every other copy.
    pub fn mirrored(self) -> Floor {
        Floor { mirrored: true, ..self }
    }
}

impl Spawn for Floor {
    fn spawn(self, node: &mut NodeMut) {
        node.set_figure(self).set_tilt(std::f32::consts::FRAC_PI_2, 0.0);
    }
}

/// The floor in texels, from a copy near the camera so that they stay precise, and its part in view.
fn in_texels<'a>(placed: &Placed<'a>, picture: &Picture, pen: &Pen) -> Option<(Placed<'a>, [Vec2; 5])> {
    let pixels = Rect { min: pen.clip.min.as_vec2(), max: pen.clip.max.as_vec2() }.grown(1.0);
    let outline =
        |placed: &Placed| placed.eye.outline(placed.plane, pixels, HORIZON / placed.eye.nearness.max(1e-6));
    let placed = placed.then(Affine2::from_scale(Vec2::splat(1.0 / picture.density)));
    let depth = |point: &Vec2| (placed.plane * point.extend(1.0)).z;
    let copies =
        outline(&placed)?.into_iter().min_by(|a, b| depth(a).total_cmp(&depth(b)))? / (picture.size * 2.0);
    let placed =
        placed.then(Affine2::from_translation(vec2(copies.x.floor(), copies.y.floor()) * picture.size * 2.0));
    Some((placed, outline(&placed)?))
}

struct Shader(Program, UniformLocation);

impl Figure for Floor {
    fn bounds(&self, _assets: &Assets) -> Rect {
        Rect::EVERYWHERE
    }

    fn needs(&self, needs: &mut Needs) {
        needs.image(self.image);
    }

    fn gl(&self, gpu: &mut Gpu, placed: &Placed) {
        // The outline; the image's size and offset; its rectangle; whether to mirror, and the bias.
        const VALUES: &str = "uniform vec4 u[8];";
        const VERTEX: &str = "out vec2 at;flat out vec4 tint;void main(){\
            int corner=gl_VertexID%3;\
            at=u[corner==0?0:gl_VertexID/3+corner].xy;\
            tint=kineo_figure_tint();\
            gl_Position=kineo_project(at);}";
        const FRAGMENT: &str = "uniform highp sampler2D page;in vec2 at;flat in vec4 tint;out vec4 o;void main(){\
            vec2 size=u[5].xy,p=u[7].x>0.?size-abs(mod(at,size*2.)-size):mod(at,size);\
            p=clamp(p+u[7].y,vec2(.5),size-.5)-u[5].zw;\
            vec2 inside=clamp(p,vec2(.5),u[6].zw-.5),edge=clamp(1.-abs(p-inside),0.,1.);\
            if(u[7].y>0.)edge=step(.5,edge);\
            o=kineo_finish(textureLod(page,(u[6].xy+inside)/vec2(textureSize(page,0)),0.)*edge.x*edge.y*tint);}";
        let filter = placed.node.filter();
        let Some(picture) = gpu.bind_image(FIRST_UNIT, self.image, filter) else { return };
        let Some((placed, outline)) = in_texels(placed, &picture, &gpu.pen) else { return };
        let shader = gpu.shared(|gpu| {
            let program = gpu.own_program(&[FIGURE_VERTEX, VALUES, VERTEX], &[FINISH, VALUES, FRAGMENT], &[]);
            gpu.gl().set_integers(&gpu.uniform(&program, "page"), &[FIRST_UNIT as i32]);
            let values = gpu.uniform(&program, "u");
            Shader(program, values)
        });
        let bias = if filter == kineo_core::Filter::Nearest { kineo_core::frame::NEAREST_BIAS } else { 0.0 };
        let [a, b, c, d, e] = outline.map(|point| [point.x, point.y, 0.0, 0.0]);
        let image = [picture.size.x, picture.size.y, picture.offset.x, picture.offset.y];
        let values = [
            a,
            b,
            c,
            d,
            e,
            image,
            picture.rect.map(|texels| texels as f32),
            [self.mirrored.into(), bias, 0.0, 0.0],
        ];
        gpu.activate(&shader.0);
        gpu.gl().set_vectors(&shader.1, values.as_flattened());
        gpu.generate(&shader.0, &placed, 9);
    }

    fn soft(&self, cpu: &mut Cpu, placed: &Placed) {
        let Some((sampler, picture)) = cpu.image(self.image, placed.node.filter()) else { return };
        let Some((placed, outline)) = in_texels(placed, &picture, &cpu.pen) else { return };
        let untrimmed = cpu.shared(|_| Untrimmed::default());
        let untrimmed = &mut *untrimmed.0.borrow_mut();
        let mut sampler = untrim(sampler, &picture, untrimmed);
        sampler.wrap = if self.mirrored { Wrap::Mirror } else { Wrap::Repeat };
        // Not snapped to the grid of pixels, as the smallest error would grow with the distance.
        let (eye, to_pixels) = (placed.eye, placed.eye.homography(placed.plane));
        let exact = |at: Vec2| {
            let (point, depth) = (to_pixels * at.extend(1.0), (placed.plane * at.extend(1.0)).z);
            Point { x: point.x, y: point.y, w: point.z, haze: (depth - eye.haze.x) * eye.haze.y }
        };
        let texels = Rect { min: Vec2::ZERO, max: Vec2::splat(4096.0) };
        let [origin, across, down, _] = texels.corners().map(exact);
        cpu.polygon(
            &outline.map(|point| placed.point(point)),
            [origin, across, down],
            texels,
            &sampler,
            &placed.paint(),
        );
    }
}
