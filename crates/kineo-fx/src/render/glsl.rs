//! Pieces of GLSL to build [programs](super::Gpu::program) from. Every name in them starts with `kineo_`.

/// Joins constant strings, which `concat!` cannot.
macro_rules! join {
    ($($part:expr),+) => {{
        const BYTES: [u8; 0 $(+ $part.len())+] = {
            let mut bytes = [0; 0 $(+ $part.len())+];
            let mut _rest: &mut [u8] = &mut bytes;
            $(
                let (part, rest) = _rest.split_at_mut($part.len());
                part.copy_from_slice($part.as_bytes());
                _rest = rest;
            )+
            bytes
        };
        match std::str::from_utf8(&BYTES) {
            Ok(joined) => joined,
            Err(_) => unreachable!(),
        }
    }};
}

// `kineo_lens` is laid out in `Gpu::prepare`. The first three of `kineo_style` are the rows of a plane.
const PROJECT: &str = "uniform vec4 kineo_lens[6];out float kineo_haze;\
    vec4 kineo_project(vec2 p){\
        vec3 q=vec3(p,1.)*mat3(kineo_style[0].xyz,kineo_style[1].xyz,kineo_style[2].xyz);\
        vec4 d=kineo_lens[3];\
        vec2 s=kineo_lens[1].xy,c=kineo_lens[1].zw;\
        float w=1.+q.z*d.x;\
        kineo_haze=(q.z-d.y)*d.z;\
        p=mat2(kineo_lens[0])*q.xy+kineo_lens[2].zw*q.z;\
        if(w>.03125){\
            if(w!=1.)p=(p+s-c)/w+c-s;\
            p=floor(p*16.+.5)/16.;\
            p=(p+s-vec2(equal(fract(p),vec2(.5)))/16.)*w;\
        }else p+=s+c*(w-1.);\
        return vec4((p*kineo_lens[2].xy-w)*vec2(1,-1),w-.0625,w);\
    }";

/// For a figure's vertex shader: `vec4 kineo_project(vec2 local)`, which gives `gl_Position`, and
/// `vec4 kineo_figure_tint()`.
pub const FIGURE_VERTEX: &str =
    join!("uniform vec4 kineo_style[4];vec4 kineo_figure_tint(){return kineo_style[3];}", PROJECT);

/// For every fragment shader: `vec4 kineo_finish(vec4 premultiplied)`, which gives its output. It
/// adds fog, and fits the colour to the target and the blend mode.
pub const FINISH: &str = "uniform vec4 kineo_lens[6];in float kineo_haze;\
    vec4 kineo_finish(vec4 c){\
        c.rgb=mix(c.rgb,kineo_lens[4].rgb*c.a,clamp(kineo_haze,0.,1.)*kineo_lens[4].a);\
        return clamp(c,0.,kineo_lens[3].w)*kineo_lens[5].xxxy;\
    }";

/// For the vertex shader of the scene's quads. After `kineo_fetch()`, give `kineo_project(kineo_point)`
/// as `gl_Position`. It also sets:
///
/// | Global | Holds |
/// | --- | --- |
/// | `vec2 kineo_local` | The vertex, in its node's coordinates |
/// | `vec2 kineo_corner` | Which corner it is, from 0 to 1 |
/// | `vec2 kineo_across`, `kineo_down` | The quad's top and left edges, in its node's coordinates |
/// | `mat3 kineo_model` | From its node's coordinates to its layer's |
/// | `uvec2 kineo_source_words` | Its [`Source`](kineo_core::frame::Source) |
pub const QUAD_VERTEX: &str = join!(
    kineo_gl::QUAD_READER,
    "vec4 kineo_style[3];",
    PROJECT,
    "uniform highp usampler2D kineo_styles[2];\
    vec4 kineo_row(uint i){return uintBitsToFloat(texelFetch(kineo_styles[1],ivec2(i&2047u,i>>11),0));}\
    void kineo_fetch(){\
        int i=gl_VertexID/6;\
        uvec4 turn=texelFetch(kineo_styles[0],ivec2(i&2047,i>>11),0);\
        uint s=turn.y*3u;\
        kineo_read(turn.x);\
        kineo_style=vec4[3](kineo_row(s),kineo_row(s+1u),kineo_row(s+2u));\
        kineo_tint*=vec4(kineo_style[0].www,kineo_style[1].w);\
    }"
);

/// For the fragment shader of the scene's quads: `vec4 kineo_texture(vec2 uv)`, and the inputs
/// `kineo_uv`, `kineo_tint` and `kineo_box`, the least and greatest `uv` of the quad's own texels.
pub const QUAD_FRAGMENT: &str = join!(kineo_gl::QUAD_SAMPLER, "\n#undef UNITS\n");

/// The whole vertex shader for [`Gpu::cover`](super::Gpu::cover).
pub const COVER_VERTEX: &str = "out vec2 kineo_uv;out float kineo_haze;\
    void main(){\
        kineo_uv=vec2(gl_VertexID&1,gl_VertexID>>1)*2.;\
        kineo_haze=0.;\
        gl_Position=vec4(kineo_uv*2.-1.,0,1);\
    }";

/// For the fragment shader of [`Gpu::cover`](super::Gpu::cover): `kineo_uv`, from 0
/// to 1 with y up, and `vec4 kineo_input(vec2 uv)`. In pixels from the top left, the same are
/// `vec2 kineo_pixel()` and `vec4 kineo_at(vec2 pixel)`.
pub const COVER_FRAGMENT: &str = "in vec2 kineo_uv;uniform highp sampler2D kineo_source;\
    uniform vec4 kineo_input_scale;\
    vec4 kineo_input(vec2 uv){return textureLod(kineo_source,uv,0.)*kineo_input_scale.xxxy;}\
    vec2 kineo_pixel(){return floor(vec2(kineo_uv.x,1.-kineo_uv.y)*kineo_input_scale.zw)+.5;}\
    vec4 kineo_at(vec2 p){p/=vec2(textureSize(kineo_source,0));return kineo_input(vec2(p.x,1.-p.y));}";

/// The corner, from 0 to 1, of one of the six vertices of a quad with no attributes.
pub(super) const CORNER: &str = "vec2 corner(){int n=0xda4>>gl_VertexID*2;return vec2(n&1,n>>1&1);}";
