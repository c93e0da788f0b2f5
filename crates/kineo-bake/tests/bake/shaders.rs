//! What the shader compiler accepts and refuses. Real drivers judge its output in the engine's tests.

use crate::support::{Package, assert_mentions};
use kineo_bake::Asset;
use kineo_pack::shader::{Purpose, ShaderData};

const TAIL: &str = "\nout vec4 result; void main() { result = vec4(1); }";
const BUSY: &str = "#version 330 core
#define TWICE(x) ((x) * 2)
#if defined(GL_ES) || __VERSION__ < 330
#error not here
#endif
struct Lamp { vec2 at; float power[2]; };
uniform Lamp lamps[2];
uniform sampler2D picture;
in vec2 uv;
out vec4 result;
float glow(in Lamp lamp, out int steps) {
    for (steps = 0; steps < 2; ++steps) if (lamp.power[steps] > 1) break;
    return steps > 0 ? TWICE(lamp.at.x) : 1;
}
void main() {
    int steps; mat2 turn = mat2(1, 0, 0, 1);
    switch (steps) { case 1 << 1: discard; default: }
    result = texture(picture, turn * uv).bgra * glow(lamps[1], steps);
}";

fn data(package: &Package, name: &str) -> ShaderData {
    let pack = package.bake(name);
    let Some(Asset::Shader(shader)) = pack.asset else { panic!("{name} is no shader") };
    kineo_pack::decode(pack.blob(shader.0)).unwrap()
}

fn compile(code: &str) -> ShaderData {
    data(Package::new().asset("a.frag", code), "a.frag")
}

/// The words of the first uniform.
fn initial(declarations: &str) -> Vec<u32> {
    let shader = compile(&format!("{declarations}{TAIL}"));
    shader.slots[0].words.iter().map(|&word| shader.defaults[usize::from(word)]).collect()
}

#[test]
fn uniforms_keep_their_initial_values() {
    let floats: &[(&str, &[f32])] = &[
        ("uniform float a = 3;", &[3.0]),
        ("uniform float a = 7 / 2 + 1.5f;", &[4.5]),
        ("const vec2 SIZE = vec2(800, 450); uniform vec3 a = vec3(SIZE.yx / 2, -1);", &[225.0, 400.0, -1.0]),
        ("uniform float a[] = float[](1, degrees(radians(90)), max(2, 2.5));", &[1.0, 90.0, 2.5]),
        ("uniform mat2 a = mat2(mat3(2)) * mat2(1, 2, 3, 4);", &[2.0, 4.0, 6.0, 8.0]),
        ("uniform vec2 a = vec2(1, 2) * mat2(1, 2, 3, 4);", &[5.0, 11.0]),
        ("uniform vec2 a = mat2(1, 2, 3, 4) * vec2(1, 2);", &[7.0, 10.0]),
        ("struct S { int i; vec2 v; }; const S s = S(1, vec2(2, 3)); uniform float a = s.v[1];", &[3.0]),
        ("uniform vec2 a = normalize(1 < 2 ? vec2(0, 5) : vec2(1));", &[0.0, 1.0]),
        ("uniform vec4 colDiffuse;", &[1.0; 4]),
        ("uniform vec2 a;", &[0.0; 2]),
    ];
    for (code, expected) in floats {
        assert_eq!(initial(code).into_iter().map(f32::from_bits).collect::<Vec<_>>(), *expected, "{code}");
    }
    assert_eq!(initial("uniform ivec3 a = ivec3(-7 / 2, 010, 0x1f & ~1);"), [-3_i32 as u32, 8, 30]);
    assert_eq!(initial("uniform uint a = 0xffffffffu * 0xffffffffu + (0x80000000u >> 31);"), [2]);
    assert_eq!(initial("uniform bvec2 a = bvec2(0.5, false);"), [1, 0]);
}

#[test]
fn uniforms_lie_where_std140_puts_them() {
    let code = "struct S { float f; vec2 v; };
        uniform vec3 a; uniform float b; uniform float c[2]; uniform mat2 d; uniform S e; uniform int f;";
    let shader = compile(&format!("{code}{TAIL}"));
    let words: Vec<&[u16]> = shader.slots.iter().map(|slot| &slot.words[..]).collect();
    assert_eq!(words[..7], [&[4, 5, 6][..], &[7], &[8, 12], &[16, 17, 20, 21], &[24], &[26, 27], &[28]]);
    assert_eq!(shader.defaults.len(), 32);
}

#[test]
fn the_engine_supplies_time_and_resolution_unless_they_have_values() {
    let shader = compile(&format!("uniform float u_time, time = 1; uniform vec3 iResolution;{TAIL}"));
    let purposes: Vec<_> = shader.slots.iter().map(|slot| slot.purpose).collect();
    assert_eq!(purposes, [Purpose::Time, Purpose::Value, Purpose::Resolution, Purpose::Output(0)]);
}

#[test]
fn macros_and_conditions_work_as_in_c() {
    let code = "#define ADD(a, b) ((a) + \\\n (b))
        #define SUM ADD
        #define JOIN(a, b) a ## b
        #define X1 4
        #define self self
        #if 0
          it's not even GLSL
        #  if 1
        #    error no
        #  endif
        #elif defined X1 && !defined(Y) && X1 * 2 > 7
        uniform ivec2 self = ivec2(SUM(ADD(1, 2), JOIN(X, 1)), __LINE__);
        #else
        #error no
        #endif";
    assert_eq!(initial(code), [7, 13]);
}

#[test]
fn a_handle_has_the_type_of_its_uniform() {
    let package = Package::new();
    package.asset("a.frag", BUSY).asset("b.fs", format!("uniform sampler2D picture;{TAIL}")).source(
        r#"asset!("a.frag"); asset!("a.frag#lamps[1].power"); asset!("a.frag#lamps[0].at");
           asset!("a.frag#result");"#,
    );
    package.build();
    let types = ["::Shader(", "Uniform::<[f32; 2]>(", "glsl::Vector<f32, 2>>(", "glsl::Output>("];
    assert_mentions(&package.generated(), &types);
    assert_eq!(package.bake("a.frag#picture").asset, package.bake("b.fs#picture").asset);
}

#[test]
fn a_uniform_that_does_not_exist_fails_the_build_at_the_line_that_names_it() {
    let package = Package::new();
    package.asset("a.frag", BUSY).source("\n\nasset!(\"a.frag#pictures\")");
    let error = package.try_build().unwrap_err().to_string();
    assert_mentions(&error, &["no uniform `pictures`", "src/main.rs:3:8", "did you mean \"picture\""]);
}

#[test]
fn a_mistake_is_reported_with_its_line() {
    let in_main = [
        ("float speed = 1; sped++;", "did you mean `speed`"),
        ("int i = 0.5;", "expected `int`, but this is `float`"),
        ("int i; i *= 0.5;", "expected `int`"),
        ("vec3 v = vec2(1) + vec3(1);", "there is no `vec2 + vec3`"),
        ("vec3 v = vec3(1, 2);", "cannot make `vec3`"),
        ("vec2 v = vec2(1, 2, 3);", "cannot make `vec2`"),
        ("float f = 1.0 % 2.0;", "mod(x, y)"),
        ("float f = vec2(1).z;", "no part `z`"),
        ("result.xx = vec2(1);", "cannot be changed"),
        ("level = 1;", "cannot be changed"),
        ("float f = mix(1.0, 2.0);", "`mix` does not take (float, float)"),
        ("float f = smoothstp(0, 1, 2);", "did you mean `smoothstep`"),
        ("float f[2]; f[2] = 1;", "out of range"),
        ("float f[int(level)];", "constant whole number"),
        ("if (level) discard;", "expected `bool`"),
        ("float a, a;", "declared twice"),
        ("break;", "cannot be used here"),
        ("float f = 1", "expected `;`"),
        ("double d;", "use `float`"),
        ("main();", "calls itself"),
        ("float f = 1.2.3;", "not a 32-bit number"),
        ("float é;", "expected a name"),
        ("switch (1) { case 1: case 1: break; }", "already has this case"),
    ];
    for (line, words) in in_main {
        let code = format!("uniform float level; out vec4 result;\nvoid main() {{\n{line}\n}}");
        Package::new().asset("a.frag", code).refuses("a.frag", &["a.frag:3:", words]);
    }
    let outside = [
        ("in vec2 mystery;", "nothing gives the input `vec2 mystery`"),
        ("uniform samplerCube sky;", "use `sampler2D`"),
        ("uniform float a; uniform float b = a;", "cannot work out"),
        ("uniform vec4 many[2000];", "16384 bytes"),
        ("float f() {}", "returns nothing"),
        ("float f(); float g = f();", "never defined"),
        ("#if 1", "never ends"),
        ("/* open", "never ends"),
        ("#inclde \"x\"", "cannot read the directive"),
        ("#include \"x.glsl\"", "no asset \"x.glsl\""),
    ];
    for (line, words) in outside {
        Package::new().asset("a.frag", format!("\n{line}{TAIL}")).refuses("a.frag", &["a.frag:2:", words]);
    }
}

#[test]
fn an_error_in_an_include_names_the_included_file() {
    let package = Package::new();
    package.asset("a.frag", format!("#include \"lib\\noise.glsl\"\n#include <lib/noise.glsl>{TAIL}"));
    package.asset("lib/noise.glsl", "#pragma once\nuniform float a = 2;");
    assert_eq!(data(&package, "a.frag").defaults[1], 2_f32.to_bits());
    package.asset("lib/noise.glsl", "#pragma once\nfloat a = true;");
    package.refuses("a.frag", &["noise.glsl:2:11", "expected `float`"]);
}

#[test]
fn the_stages_are_checked_against_each_other() {
    let package = Package::new();
    let vertex = "in vec3 aPos; uniform mat4 mvp; uniform float sway = 2; out vec2 bend;
        void main() { bend = aPos.xy * sway; gl_Position = mvp * vec4(aPos, 1); }";
    package.asset("a.vert", vertex).asset("a.frag", format!("in vec2 bend; uniform float sway;{TAIL}"));
    package.asset("b.frag", format!("#pragma vertex \"a.vert\"\nin vec3 bend;{TAIL}"));
    package.asset("c.frag", format!("#pragma vertex \"a.vert\"\nuniform int sway;{TAIL}"));
    let shader = data(&package, "a.frag");
    assert!(shader.vertex.is_some());
    assert_eq!((shader.slots.len(), shader.defaults[1]), (2, 2_f32.to_bits()));
    package.refuses("b.frag", &["b.frag:2:", "gives `bend` as `vec2`"]);
    package.refuses("c.frag", &["c.frag:2:", "declared in another way"]);
    package.refuses("a.vert", &["not an asset by itself"]);
}

#[test]
fn a_shader_as_windows_saves_it_compiles_the_same() {
    let saved = format!("\u{feff}// Lumière\r\n{}\r\n", BUSY.replace('\n', " \r\n"));
    assert_eq!(compile(&saved), compile(BUSY));
    assert_eq!(compile(&saved.replace('\n', "")), compile(BUSY));
}

#[test]
fn a_shader_that_grows_without_end_is_refused() {
    let doubling: String = (0..40).map(|n| format!("#define M{} M{n} M{n}\n", n + 1)).collect();
    let deep = |open: &str| format!("void main() {{ {} }}", open.repeat(100_000));
    let calls = "#define F(x) x\n".to_owned() + &"F(".repeat(5_000) + &")".repeat(5_000);
    let itself = "#include \"a.frag\"".to_owned();
    for code in [doubling + "M40", deep("("), deep("{"), deep("- "), deep("if (true) "), calls, itself] {
        Package::new().asset("a.frag", code).refuses("a.frag", &["the limit of"]);
    }
}

#[test]
fn no_slip_of_the_keyboard_crashes_the_compiler() {
    let mut rng = fastrand::Rng::with_seed(5);
    let words: Vec<&str> = BUSY.split_inclusive(|letter: char| !letter.is_alphanumeric()).collect();
    let package = Package::new();
    for _ in 0..1500 {
        let mut slipped = words.clone();
        for _ in 0..rng.usize(1..4) {
            slipped[rng.usize(..words.len())] = if rng.bool() { "" } else { words[rng.usize(..words.len())] };
        }
        if let Err(error) = package.asset("a.frag", slipped.concat()).try_bake("a.frag") {
            assert!(error.place().is_some_and(|place| place.position.is_some()), "{error}");
        }
    }
}
