//! Draws the normals of a lit scope, as they point in the picture.
//!
//! A normal's x is red less blue, and its y green less blue, times [`RANGE`]. So black is flat, and
//! whatever has no normal map is simply drawn as a silhouette.

use super::Lighting;
use crate::material::bindings::{self, Bindings};
use crate::material::lookup::{self, Stamped};
use crate::render::glsl::{QUAD_FRAGMENT, QUAD_VERTEX};
use crate::render::{
    Backend, Canvas, Cpu, Gpu, GpuTexture, Pixel, Program, QuadHook, Scope, SoftQuad, Target, to_pixel,
};
use glam::{Mat3, Vec3, Vec4};
use kineo_core::assets::Assets;
use kineo_core::frame::Source;
use kineo_core::math::{IVec2, Rect, UVec2, Vec2, splat, uvec2, vec2};
use kineo_core::{Filter, misuse};
use kineo_pack::Part;
use kineo_soft::canvas::NEAR;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wide::f32x4;

/// `light.frag` has the same number.
pub(super) const RANGE: f32 = 1.5;
const MOST_PAGES: usize = 8;

pub(super) struct Painters {
    pub gl: fn(&Lighting, &mut Gpu, &Scope) -> Target,
    pub soft: fn(&Lighting, &mut Cpu, &Scope) -> Canvas,
}

pub(super) static PAINTERS: Painters = Painters { gl, soft };

/// The normals of the quads with one source.
struct Relief {
    source: Source,
    normals: Part,
    /// From the corner of the normals to that of the source, in texels.
    shift: IVec2,
}

/// In the order of their sources.
fn reliefs(lighting: &Lighting, assets: &Assets) -> Vec<Relief> {
    let mut reliefs: Vec<Relief> = Vec::new();
    for &[image, normals] in &lighting.normal_maps {
        for part in &*assets.parts(image) {
            let corner = |part: &Part| UVec2::from(part.offset).as_ivec2();
            // An image that is larger than a page is cut up in the same way as its normals.
            let nearest = assets
                .parts(normals)
                .iter()
                .copied()
                .min_by_key(|it| (corner(part) - corner(it)).abs().element_sum());
            for (source, normals) in
                assets.sources(part).into_iter().filter_map(|source| Some((source, nearest?)))
            {
                let relief = Relief { source, normals, shift: corner(part) - corner(&normals) };
                match reliefs.binary_search_by_key(&source.0, |known| known.source.0) {
                    Ok(place) => reliefs[place] = relief,
                    Err(place) => reliefs.insert(place, relief),
                }
            }
        }
    }
    reliefs
}

const VERTEX: &str = "out vec2 kAt;flat out vec4 kRect;flat out int kPage;\
    void main(){\
        kineo_fetch();\
        gl_Position=kineo_project(kineo_point);\
        uvec2 first;uvec4 rect;kFind(first,rect);\
        kRect=vec4(rect);kPage=int(first.y);\
        vec2 span=vec2((uvec2(kineo_source_words.y,kineo_source_words.y>>11)&2047u)+1u);\
        kAt=vec2(ivec2(first.x<<16,first.x)>>16)+kineo_corner*span+kineo_units[kineo_unit&7].z;\
    }";

const FRAGMENT: &str = "in vec2 kAt;flat in vec4 kRect;flat in int kPage;out vec4 o;\
    uniform highp sampler2D kPages[8];\n\
    #define PAGE(n) if(kPage==n+1)c=textureLod(kPages[n],at/vec2(textureSize(kPages[n],0)),0.);\n\
    void main(){\
        vec2 dx=dFdx(kAt),dy=dFdy(kAt),at=kRect.xy+clamp(kAt,vec2(.5),kRect.zw-.5);\
        vec4 c=vec4(0);\
        if(kAt==clamp(kAt,vec2(0),kRect.zw)){PAGE(0)PAGE(1)PAGE(2)PAGE(3)PAGE(4)PAGE(5)PAGE(6)PAGE(7)}\
        vec2 n=c.xy*2.-c.a,right=vec2(dx.x,-dy.x),down=vec2(dx.y,-dy.y);\
        n=(right*n.x/(length(right)+1e-9)-down*n.y/(length(down)+1e-9))/1.5;\
        o=vec4(vec3(n,0)+max(0.,-min(n.x,n.y)),1)*kineo_texture(kineo_uv).a*kineo_tint.a;\
    }";

fn gl(lighting: &Lighting, gpu: &mut Gpu, scope: &Scope) -> Target {
    struct Normals(Rc<Program>);
    let program = gpu.shared(|gpu| {
        let program = gpu.own_program(&[QUAD_VERTEX, lookup::GLSL, VERTEX], &[QUAD_FRAGMENT, FRAGMENT], &[]);
        gpu.gl().set_integers(&gpu.uniform(&program, "kLookup"), &[lookup::UNIT as i32]);
        let units: [i32; MOST_PAGES] = std::array::from_fn(|page| bindings::FIRST as i32 + page as i32);
        gpu.gl().set_integers(&gpu.uniform(&program, "kPages"), &units);
        Normals(Rc::new(program))
    });
    let kept = gpu.cached(&lighting.key, |_| Stamped::new());
    let pages = kept.get(lookup::stamp(gpu.frame), || upload(lighting, gpu));
    pages.filter.set(scope.placed.node.filter());
    gpu.begin_layer();
    gpu.pen.silhouette = true;
    bindings::hold(gpu, pages, &mut |gpu| gpu.with_quad_program(&program.0, |gpu| gpu.draw(scope)));
    gpu.end_layer()
}

/// The table of reliefs, and the pages that they lie on.
struct Pages {
    table: GpuTexture,
    pages: Vec<u32>,
    filter: Cell<Filter>,
}

impl Bindings for Pages {
    fn bind(&self, gpu: &mut Gpu) {
        gpu.bind(lookup::UNIT, &self.table, Filter::Nearest);
        for number in 0..MOST_PAGES {
            let page = self.pages.get(number).copied().unwrap_or(0);
            gpu.bind_page(bindings::FIRST + number as u32, page, self.filter.get());
        }
    }
}

fn upload(lighting: &Lighting, gpu: &mut Gpu) -> Pages {
    let (mut pages, mut entries) = (Vec::new(), Vec::new());
    for Relief { source, normals, shift } in reliefs(lighting, gpu.scene.assets()) {
        let page = pages.iter().position(|&page| page == normals.page).unwrap_or(pages.len());
        if page == pages.len() {
            pages.push(normals.page);
        }
        let [left, top, width, height] = normals.source.map(u32::from);
        entries.push((
            source,
            [shift.x as u32 & 0xffff | (shift.y as u32) << 16, page as u32 + 1, left, top, width, height],
        ));
    }
    if pages.len() > MOST_PAGES {
        misuse("a lighting's normal maps lie on more than 8 atlas pages and textures");
    }
    Pages { table: lookup::upload(gpu, &entries), pages, filter: Cell::new(Filter::Linear) }
}

/// Draws quads as their normals in software.
struct Reliefs {
    reliefs: Vec<Relief>,
    filter: Cell<Filter>,
    row: RefCell<Vec<Pixel>>,
}

impl QuadHook for Reliefs {
    fn draw(&self, cpu: &mut Cpu, quad: &SoftQuad) {
        match self.reliefs.binary_search_by_key(&quad.source.0, |relief| relief.source.0) {
            Ok(place) => {
                paint(cpu, quad, &self.reliefs[place], self.filter.get(), &mut self.row.borrow_mut())
            }
            Err(_) => cpu.sprite(quad),
        }
    }
}

fn soft(lighting: &Lighting, cpu: &mut Cpu, scope: &Scope) -> Canvas {
    let (kept, filter) = (cpu.cached(&lighting.key, |_| Stamped::new()), scope.placed.node.filter());
    let reliefs = kept.get(lookup::stamp(cpu.frame), || Reliefs {
        reliefs: reliefs(lighting, cpu.scene.assets()),
        filter: Cell::new(filter),
        row: RefCell::default(),
    });
    reliefs.filter.set(filter);
    cpu.begin_layer();
    cpu.pen.silhouette = true;
    cpu.with_quad_hook(reliefs, |cpu| cpu.draw(scope));
    cpu.end_layer()
}

/// Repeats [`FRAGMENT`], four pixels at a time.
fn paint(cpu: &mut Cpu, quad: &SoftQuad, relief: &Relief, filter: Filter, row: &mut Vec<Pixel>) {
    let normals = cpu.sampler(relief.normals.page, relief.normals.source.map(u32::from), filter);
    let (Some(colors), Some(normals)) = (quad.sampler, normals) else { return cpu.sprite(quad) };
    let [origin, right, down, _] = quad.corners.map(|point| Vec3::new(point.x, point.y, point.w));
    let span = colors.size.as_vec2();
    let to_texels = Mat3::from_cols((right - origin) / span.x, (down - origin) / span.y, origin).inverse();
    let bounds = quad.corners.iter().fold(Rect::NOWHERE, |all, point| {
        all.union(if point.w > NEAR {
            Rect { min: point.position(), max: point.position() }
        } else {
            Rect::EVERYWHERE
        })
    });
    let area = cpu.pen.clip.within(bounds);
    let gradient =
        |texel: Vec3, middle: f32| (texel - to_texels.row(2) * middle).truncate().normalize_or_zero() / RANGE;
    let (right, down) = (gradient(to_texels.row(0), span.x / 2.0), gradient(to_texels.row(1), span.y / 2.0));

    let (all, shift) = (splat::<f32, f32x4>, relief.shift.as_vec2());
    let within = |u: f32x4, v: f32x4, size: Vec2| {
        u.simd_ge(f32x4::ZERO) & v.simd_ge(f32x4::ZERO) & u.simd_lt(all(size.x)) & v.simd_lt(all(size.y))
    };
    let channel = |texels: wide::u32x4, shift: u32| {
        f32x4::from_i32x4(bytemuck::must_cast(texels >> shift & splat::<u32, wide::u32x4>(255)))
            * all(1.0 / 255.0)
    };
    cpu.pen.silhouette = false;
    for y in area.min.y..area.max.y {
        row.clear();
        let (start, mut x) = (
            to_texels * (uvec2(area.min.x, y).as_vec2() + vec2(0.5, 0.5)).extend(1.0),
            f32x4::from([0.0, 1.0, 2.0, 3.0]),
        );
        for _ in 0..(area.max.x - area.min.x).div_ceil(4) {
            let scale = f32x4::ONE / (all(start.z) + x * all(to_texels.x_axis.z));
            let u = (all(start.x) + x * all(to_texels.x_axis.x)) * scale;
            let v = (all(start.y) + x * all(to_texels.x_axis.y)) * scale;
            x += all(4.0);
            let alpha = (channel(colors.four(u, v), 24) * all(quad.paint.tint.w)) & within(u, v, span);
            let (u, v) = (u + all(shift.x), v + all(shift.y));
            let (texels, weight) = (normals.four(u, v), alpha & within(u, v, normals.size.as_vec2()));
            let signed = |shift: u32| (channel(texels, shift) * all(2.0) - channel(texels, 24)) * weight;
            let (red, green) = (signed(0), signed(8));
            let (x, y) = (red * all(right.x) - green * all(down.x), red * all(right.y) - green * all(down.y));
            let blue = (-x.fast_min(y)).fast_max(f32x4::ZERO);
            for color in f32x4::transpose([x + blue, y + blue, blue, alpha]) {
                row.push(to_pixel(Vec4::from_array(color.to_array())));
            }
        }
        cpu.span(area.min.x, y, &row[..(area.max.x - area.min.x) as usize]);
    }
    cpu.pen.silhouette = true;
}
