//! Joins a compiled shader with the engine's own GLSL. `kineo_pack::shader` says what each side defines.

use super::{bindings, lookup};
use crate::render::glsl::{COVER_FRAGMENT, FIGURE_VERTEX, FINISH, QUAD_FRAGMENT, QUAD_VERTEX};
use crate::render::{Gpu, Program};
use kineo_pack::shader::{MAX_SAMPLERS, ShaderData};

/// The engine's side of a program, for one kind of thing that is drawn.
pub(super) struct Host {
    /// Ends by defining `void kBegin()`, which sets the vertex stage's globals and `gl_Position`.
    vertex: [&'static str; 4],
    /// Ends by defining `kOwn`, `kOwnSize`, `kOwnEdges` and the premultiplied `kTint`.
    fragment: [&'static str; 2],
}

/// Sets what a vertex needs to be placed as `kineo_project` would, from a transform to its plane.
macro_rules! place {
    () => {
        "vec4 kClip(vec2 p,float w,float one){return vec4((p*kineo_lens[2].xy-w)*vec2(1,-1),w-.0625*one,w);}\
        void kPlace(mat3 model,vec2 local){\
            gl_Position=kineo_project((model*vec3(local,1)).xy);\
            mat3 m=transpose(mat3(kineo_style[0].xyz,kineo_style[1].xyz,kineo_style[2].xyz))*model;\
            float near=kineo_lens[3].x;\
            kPosition=vec4(local,0,1);\
            kModel=mat4(m[0],0,m[1],0,0,0,1,0,m[2],1);\
            kProjection=mat4(kClip(kineo_lens[0].xy,0.,0.),kClip(kineo_lens[0].zw,0.,0.),\
                kClip(kineo_lens[1].zw*near,near,0.),kClip(kineo_lens[1].xy,1.,1.));\
            kColor=kStraight(kineo_tint);\
        }"
    };
}

/// A trimmed frame grows back to its whole image, which `kTrim` and `kSpan` then place it in.
pub(super) const QUADS: Host = Host {
    vertex: [
        QUAD_VERTEX,
        lookup::GLSL,
        place!(),
        "flat out vec4 kTrim;flat out vec2 kSpan;flat out float kBias;\
        void kBegin(){\
            kineo_fetch();\
            uvec2 grows;uvec4 trim;kFind(grows,trim);\
            kSpan=vec2((uvec2(kineo_source_words.y,kineo_source_words.y>>11)&2047u)+1u);\
            kTrim=trim.z>0u?vec4(trim):vec4(0,0,kSpan);\
            vec2 own=kTrim.xy+kineo_corner*kSpan,at=grows.x>0u?kineo_corner*kTrim.zw:own;\
            kUv=vec4(at/kTrim.zw,0,1);kBias=kineo_units[kineo_unit&7].z;\
            kPlace(kineo_model,kineo_local+mat2(kineo_across,kineo_down)*((at-own)/kSpan));\
        }",
    ],
    fragment: [
        QUAD_FRAGMENT,
        "flat in vec4 kTrim;flat in vec2 kSpan;flat in float kBias;const float kOwnEdges=0.;\
        vec4 kTint(){return kineo_tint;}\
        vec2 kOwnSize(){return kTrim.zw;}\
        vec4 kOwn(vec2 uv){\
            vec2 at=min(uv*kTrim.zw+kBias,max(uv,1.)*kTrim.zw)-kTrim.xy;\
            if(at!=clamp(at,vec2(0),kSpan))return vec4(0);\
            return kineo_texture(kineo_box.xy+(kineo_box.zw-kineo_box.xy)*(at-.5)/max(kSpan-1.,1.));\
        }",
    ],
};

/// A mesh knows for itself whether its image repeats.
pub(super) const fn meshes([vertex, fragment]: [&'static str; 2]) -> Host {
    Host {
        vertex: [
            FIGURE_VERTEX,
            vertex,
            place!(),
            "void kBegin(){kineo_fetch();kUv=vec4(kineo_corner,0,1);kPlace(mat3(1),kineo_local);}",
        ],
        fragment: [
            fragment,
            "const float kOwnEdges=3.;\
            vec4 kTint(){return kineo_tint;}\
            vec2 kOwnSize(){return max(kineo_image[0].zw,1.);}\
            vec4 kOwn(vec2 uv){return kineo_texture(uv);}",
        ],
    }
}

pub(super) const PASSES: Host = Host {
    vertex: [
        "out vec2 kineo_uv;out float kineo_haze;",
        "",
        "",
        "void kBegin(){\
            kineo_uv=vec2(gl_VertexID&1,gl_VertexID>>1)*2.;kineo_haze=0.;\
            kUv=vec4(kineo_uv,0,1);kColor=vec4(1);\
            gl_Position=kPosition=vec4(kineo_uv*2.-1.,0,1);\
        }",
    ],
    fragment: [
        COVER_FRAGMENT,
        "const float kOwnEdges=1.;\
        vec4 kTint(){return vec4(1);}\
        vec2 kOwnSize(){return kineo_input_scale.zw;}\
        vec4 kOwn(vec2 uv){return kineo_input(uv);}",
    ],
};

/// Ends the block of uniforms. The first vector ends with the edges of the image being drawn and of
/// the others. Each other image has its rectangle in its page,
/// then its trimmed part's place and its size.
const COMMON: &str = "vec4 kEngine[17];};\
    vec4 kPosition,kUv,kColor;\
    vec4 kStraight(vec4 c){return c.a>0.?vec4(c.rgb/c.a,c.a):vec4(c.rgb,1);}";
pub(super) const ENGINE_VECTORS: usize = 17;
const _: () = assert!(ENGINE_VECTORS == 1 + 2 * MAX_SAMPLERS);

const SAMPLING: &str = "\
    vec4 kImage(highp sampler2D page,int i,vec2 uv){\
        vec4 rect=kEngine[2*i-1];\
        vec2 at=uv*kEngine[2*i].zw-kEngine[2*i].xy;\
        if(at!=clamp(at,vec2(0),rect.zw))return vec4(0);\
        return textureLod(page,(rect.xy+clamp(at,vec2(.5),rect.zw-.5))/vec2(textureSize(page,0)),0.);\
    }\
    vec4 kSample(int i,vec2 uv);\
    ivec2 kSize(int i){return ivec2(i>0?kEngine[2*i].zw:kOwnSize());}\
    vec4 kTexture(int i,vec2 uv){\
        float edges=i>0?kEngine[0].w:kEngine[0].z<0.?kOwnEdges:kEngine[0].z;\
        vec2 within=clamp(uv,0.,1.);\
        if(edges==2.&&uv!=within)return vec4(0);\
        vec4 c=kSample(i,edges==0.?fract(uv):edges==1.?within:uv);\
        return c.a>0.?vec4(c.rgb/c.a,c.a):c;\
    }";

const VERTEX_GLOBALS: &str = "mat4 kModel=mat4(1),kView=mat4(1),kProjection=mat4(1);out vec4 kWhere;out vec3 kSeen;\
    const float kOwnEdges=0.;vec2 kOwnSize(){return vec2(1);}vec4 kOwn(vec2 uv){return vec4(1);}";
const VERTEX_MAIN: &str =
    "void main(){kBegin();kWhere=vec4(kUv.xy,(kModel*kPosition).xy);kVertex();kSeen=gl_Position.xyw;}";

/// A tint with no alpha adds light. `gl_FragCoord` would count from the corner of any bars round the picture.
const FRAGMENT_MAIN: &str = "in vec4 kWhere;in vec3 kSeen;out vec4 kResult;\
    void main(){\
        kUv=vec4(kWhere.xy,0,1);kPosition=vec4(kWhere.zw,0,1);kColor=kStraight(kTint());\
        kFragCoord=vec4(floor((kSeen.xy/kSeen.z+1.)/kineo_lens[2].xy)+.5,gl_FragCoord.zw);\
        vec4 c=kFragment();\
        c.a=kTint()==vec4(0)?0.:clamp(c.a,0.,1.);\
        kResult=kineo_finish(vec4(c.rgb*c.a,kTint().a>0.?c.a:0.));\
    }";

const ERROR_PATTERN: &str = "vec4 kFragment(){\
    ivec2 square=ivec2(kFragCoord.xy)/8;\
    return vec4(vec3(1,0,1)*float((square.x^square.y)&1),1);}";

/// What draws in place of a shader that the driver refuses.
pub(super) fn error_pattern(gpu: &mut Gpu, host: &Host) -> Program {
    let pattern = ShaderData { fragment: ERROR_PATTERN.to_owned(), ..ShaderData::default() };
    link(gpu, host, &pattern, 0).unwrap_or_else(|log| panic!("GL refused a shader: {log}"))
}

/// Builds a shader to sample this many images besides its own. If the driver refuses, gives its log.
pub(super) fn link(gpu: &mut Gpu, host: &Host, data: &ShaderData, images: usize) -> Result<Program, String> {
    let digit = |number: usize| &"012345678"[number..=number];
    let (mut samplers, mut sample) = (String::new(), "vec4 kSample(int i,vec2 uv){".to_owned());
    for number in (1..=images).map(digit) {
        samplers.extend(["uniform highp sampler2D kImage", number, ";"]);
        sample.extend(["if(i==", number, ")return kImage(kImage", number, ",", number, ",uv);"]);
    }
    let head = [&data.structs, "layout(std140)uniform kBlock{", &data.uniforms, COMMON, &samplers].concat();
    let sampling = [SAMPLING, &sample, "return kOwn(uv);}"].concat();
    let ([a, b, c, d], [e, f]) = (host.vertex, host.fragment);
    let own_vertex = data.vertex.as_deref().unwrap_or("void kVertex(){}");
    let vertex = [&head, VERTEX_GLOBALS, "\n", a, "\n", b, c, d, &sampling, own_vertex, VERTEX_MAIN];
    let fragment =
        [&head, "vec4 kFragCoord;", FINISH, "\n", e, "\n", f, &sampling, &data.fragment, FRAGMENT_MAIN];
    let program = gpu.program(&vertex, &fragment, &[])?;
    gpu.gl().set_integers(&gpu.uniform(&program, "kLookup"), &[lookup::UNIT as i32]);
    for number in 1..=images {
        let sampler = gpu.uniform(&program, &["kImage", digit(number)].concat());
        gpu.gl().set_integers(&sampler, &[bindings::FIRST as i32 + number as i32 - 1]);
    }
    Ok(program)
}
