uniform highp sampler2D page;
// One over the page's size, its sampling bias, and what is drawn: an image, a glow, a disc or a square.
uniform vec4 style;
in vec2 spot;
flat in vec4 tint;
flat in vec4 box;
out vec4 color;

void main() {
    vec4 shape = vec4(1.0);
    if (style.w == 0.0) {
        shape = textureLod(page, clamp(spot + style.z, box.xy, box.zw) * style.xy, 0.0);
    } else if (style.w == 1.0) {
        float rest = max(1.0 - dot(spot, spot), 0.0);
        shape *= rest * rest * rest;
    } else if (style.w == 2.0) {
        shape *= clamp((1.0 - length(spot)) * box.x, 0.0, 1.0);
    }
    color = kineo_finish(shape * tint);
}
