uniform highp sampler2D pages[UNITS];
in vec2 uv;
flat in vec4 box;
flat in vec4 tint;
flat in int unit;
out vec4 color; //-

#define SAMPLE(n) if (unit == n) texel = textureLod(pages[n], at, 0.0);

//+ vec4 kineo_texture(vec2 uv) {
void main() { //-
    // Clamping keeps a frame's neighbours in the atlas out of it, under either filter.
    vec2 at = clamp(uv, box.xy, box.zw);
    // A unit past the last one is plain white.
    vec4 texel = vec4(1.0);
    SAMPLE(0)
#if UNITS > 1
    SAMPLE(1)
#endif
#if UNITS > 2
    SAMPLE(2) SAMPLE(3)
#endif
#if UNITS > 4
    SAMPLE(4) SAMPLE(5) SAMPLE(6) SAMPLE(7)
#endif
    //+ return texel;
    color = texel * tint; //-
}
