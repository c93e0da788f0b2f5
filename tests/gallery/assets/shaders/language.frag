#version 330 core
// Each column checks one thing that desktop GLSL allows, and is green if it holds.
#extension GL_ARB_explicit_attrib_location : enable
precision mediump float;
#define CHECK(holds) if (column == number++ && !(holds)) result = vec4(1, 0, 0, 1);

struct Lamp { vec3 color; float power[2]; bool on; };
uniform Lamp lamps[2] = Lamp[](Lamp(vec3(1, 2, 3), float[](4, 5), true), Lamp(vec3(6), float[2](7, 8), false));
uniform mat3x2 wide = mat3x2(1, 2, 3, 4, 5, 6);
uniform mat2 turn;
uniform uvec2 big;
uniform bvec2 flags;
uniform float weights[3] = float[](9, 9, 9);
uniform sampler2D images[2];
uniform vec2 resolution;
layout(std140) uniform Settings { int level; vec2 wind; } settings;
in vec2 v_uv;
layout(location = 0) out vec4 result;

const int COUNT = 2 * 2 - 1;
const float SOFT = smoothstep(0, 2, 1);
const vec2 WAYS[COUNT] = vec2[](vec2(1, 0), vec2(0, 1), vec2(-1, 0));
float doubled = wide[2].y * 2;
int calls;

float half(float);
int kind(int x) { return 1; }
int kind(float x) { return 2; }
int kind(vec2 x) { return 3; }
float round(float x) { return 42; }
void split(float x, out int whole, inout float rest) { whole = int(x); rest += fract(x); calls++; }
float sum(float values[3]) { return values[0] + values[1] + values[2]; }
float[2] pair(void) { return float[](1, 2); }
float half(float x) { return x / 2; }

void main() {
    int column = int(v_uv.x * 32), number = 0;
    result = vec4(0, 1, 0, 1);
    int three = 3; uint four = 4u; float unset, sample = 1.5f, filter = 2, __odd = .5;

    CHECK(three / 2 == 1 && three / 2. == 1.5 && half(three) == 1.5)
    CHECK(four + three == 7u && four * 0.5 == 2 && - -three == three - -0)
    CHECK(kind(three) == 1 && kind(four) == 2 && kind(ivec2(1)) == 3 && round(1) == 42)
    CHECK(abs(pow(2, three) - 8) < 0.01 && max(1, sample) == 1.5 && clamp(three, 0, 1) == 1)
    CHECK(mix(vec2(0), ivec2(2), 0.5) == vec2(1) && abs(mod(7, 4) - 3) < 0.01 && step(1, filter) == 1)
    CHECK((three > 2 ? 1 : 0.5) == 1 && unset == 0 && __odd.xx == vec2(0.5) && fma(2., 3., 1.) == 7)
    CHECK(lamps[three - 3].color.z == 3 && lamps[1].power[1] == 80 && lamps[0].on && !lamps[1].on)
    CHECK(wide * vec3(1, 0, 1) == vec2(6, 8) && transpose(wide)[1] == vec3(2, 4, 6) && doubled == 12)
    CHECK(turn * ivec2(1, 0) == vec2(1, 2) && determinant(turn) == -2)
    CHECK(big == uvec2(0xffffffffu, 7) && flags == bvec2(false, true) && 0xffffffff == -1)
    CHECK(sum(weights) == 12 && weights.length() == COUNT && pair()[1] == 2)
    CHECK(settings.level == -5 && settings.wind.y == 0.25)
    CHECK(SOFT == 0.5 && WAYS[three - 1].x == -1)
    CHECK(textureSize(images[three - 2], 0) == ivec2(2, 1) && textureSize(images[0], 0) == ivec2(1))
    CHECK(texelFetch(images[1], ivec2(1, 0), 0) == vec4(0, 0, 1, 1))
    CHECK(textureOffset(images[1], vec2(0.25), ivec2(1, 0)).b == 1 && textureProj(images[1], vec3(5, 1, 4)).r == 1)
    CHECK(resolution == vec2(320, 240) && abs(gl_FragCoord.x - v_uv.x * 320) < 0.1)
    CHECK(abs(gl_FragCoord.y - (1 - v_uv.y) * 40) < 0.1)

    int whole; float rest = 1;
    split(2.25, whole, rest);
    CHECK(whole == 2 && rest == 1.25 && calls == 1)
    const float scaled = rest * 2;
    { float rest = rest * 4; CHECK(rest == 5 && scaled == 2.5) }
    float total = 0;
    for (int i = 0, j = 4; i < j; i++, j--) { int i = 10; total += i; }
    do total -= 1; while (total > 18);
    switch (four) { case 1: total = 0; case 4: total *= 2; default: }
    if (total < 0) total = 0; else if (total > 99) total = 1; else total++;
    CHECK(total == 37)
    struct Local { ivec2 at; } local = Local(ivec2(1, 2));
    vec4 v = vec4(0);
    v.wx = local.at; v *= 2; v[1]++;
    CHECK(v == vec4(4, 1, 0, 2) && all(not(lessThan(v, ivec4(0)))))
}
