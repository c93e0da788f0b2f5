//! Lights a scope on GL: its picture times the ambient light, and then one added quad for each light.

use super::shadow::{self, Shadows};
use super::{Lighting, beam};
use crate::material::bindings::{self, FIRST};
use crate::render::glsl::{FIGURE_VERTEX, FINISH};
use crate::render::{Backend, Blend, Format, Gpu, GpuTexture, Program, Scope, UniformLocation};
use glam::Vec4;
use kineo_core::Filter;
use kineo_core::math::uvec2;
use std::cell::RefCell;

const UNITS: [i32; 3] = [FIRST as i32, FIRST as i32 + 1, FIRST as i32 + 2];

const VERTEX: &str = "out vec2 kPoint;out vec3 kClip;\
    void main(){\
        int n=0xda4>>gl_VertexID*2;\
        kPoint=vec2(n&1,n>>1&1)*2.-1.;\
        gl_Position=kineo_project(kPoint);\
        kClip=gl_Position.xyw;\
        kineo_haze=0.;\
    }";
const AMBIENT: &str = "uniform vec4 kAmbient;void main(){o=kineo_finish(kineo_input(kineo_uv)*kAmbient);}";

struct Programs {
    ambient: (Program, UniformLocation),
    light: (Program, UniformLocation),
}

impl Programs {
    fn new(gpu: &mut Gpu) -> Programs {
        let ambient = gpu.cover_program(AMBIENT);
        let light = gpu.own_program(
            &[FIGURE_VERTEX, VERTEX],
            &[FINISH, kineo_gl::compact!(include_str!("light.frag"))],
            &[],
        );
        gpu.gl().set_integers(&gpu.uniform(&light, "kPictures"), &UNITS);
        let (color, beam) = (gpu.uniform(&ambient, "kAmbient"), gpu.uniform(&light, "kBeam"));
        Programs { ambient: (ambient, color), light: (light, beam) }
    }
}

struct Table(RefCell<Shadows>, GpuTexture);

pub(super) fn draw(lighting: &Lighting, gpu: &mut Gpu, scope: &Scope) {
    // Lights are added one at a time, which only normal blending allows.
    let blend = gpu.pen.blend;
    if blend != Blend::Normal {
        gpu.begin_layer();
        draw(lighting, gpu, scope);
        return gpu.merge_layer(blend, 1.0);
    }
    gpu.begin_layer();
    gpu.draw(scope);
    let colors = gpu.end_layer();
    let normals = lighting.normals.map(|painters| (painters.gl)(lighting, gpu, scope));

    let programs = gpu.shared(Programs::new);
    let Programs { ambient, light } = &*programs;
    gpu.activate(&ambient.0);
    gpu.gl().set_vectors(&ambient.1, &lighting.ambient().to_array());
    gpu.cover(&ambient.0, &colors);

    // A unit that is not read must still hold a texture, and not the one being drawn on.
    for (unit, picture) in UNITS.into_iter().zip([&colors, normals.as_ref().unwrap_or(&colors), &colors]) {
        gpu.bind(unit as u32, &picture.texture, Filter::Nearest);
    }
    gpu.activate(&light.0);
    let room = gpu.shared(|_| beam::Room::default());
    beam::each(gpu, scope, &room, &mut |gpu, beam| {
        if !beam.edges.is_empty() {
            let size = uvec2(shadow::WIDTH as u32, shadow::HEIGHT as u32);
            let table =
                gpu.cached(beam.key, |gpu| Table(RefCell::default(), gpu.texture(size, Format::Rgba8)));
            if table.0.borrow_mut().update(beam.edges, beam.softness) {
                gpu.write_texture(&table.1, [0, 0, size.x, size.y], &table.0.borrow().texels);
            }
            gpu.bind(UNITS[2] as u32, &table.1, Filter::Linear);
        }
        let has = Vec4::new(normals.is_some().into(), (!beam.edges.is_empty()).into(), 0.0, 0.0);
        let vectors =
            [beam.glow.color, beam.glow.cone, Vec4::from_array(beam.glow.turn.to_cols_array()), has];
        gpu.gl().set_vectors(&light.1, bytemuck::must_cast_slice(&vectors));
        gpu.triangles(&light.0, Some(&beam.placed), None, 0..6, 1);
    });
    normals.into_iter().chain([colors]).for_each(|layer| gpu.recycle(layer));
    bindings::restore(gpu);
}
