uniform highp sampler2D kineo_page;
// 0: the trimmed part's place in the image, and the image's size, in texels. The size is 0 with no image.
// 1: that part's rectangle in the page.
// 2: the page's size, 1 if the image repeats, and the bias of nearest sampling or 0.
uniform vec4 kineo_image[3];
in vec2 kineo_uv;
in vec4 kineo_tint;

vec4 kineo_texture(vec2 uv) {
    vec2 size = kineo_image[0].zw;
    if (size.x == 0.0) return vec4(1.0);
    float bias = kineo_image[2].w;
    vec2 at = clamp((kineo_image[2].z > 0.0 ? fract(uv) : uv) * size + bias, vec2(0.5), size - 0.5);
    at = (bias > 0.0 ? floor(at) + 0.5 : at) - kineo_image[0].xy;
    // What was trimmed away is transparent.
    vec2 inside = clamp(at, vec2(0.5), kineo_image[1].zw - 0.5), kept = max(1.0 - abs(at - inside), 0.0);
    return textureLod(kineo_page, (kineo_image[1].xy + inside) / kineo_image[2].xy, 0.0) * kept.x * kept.y;
}
