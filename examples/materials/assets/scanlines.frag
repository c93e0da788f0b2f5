// A green screen, in the dialect of GLSL 1.20.
#include "common.glsl"
varying vec2 uv;
uniform sampler2D tex;
uniform float unused;
uniform float lines = 32;
const float GAIN = 1;
float frequency = lines * TAU;

void main() {
    vec4 texel = texture2D(tex, uv);
    vec3 phosphor = vec3(0.4, 1, 0.5) * GAIN * sqrt(brightness(texel.rgb));
    gl_FragColor = vec4(mix(phosphor, vec3(0, 0.1, 0), (1 + cos(uv.y * frequency)) * 0.35), texel.a);
}
