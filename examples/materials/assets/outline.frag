#version 330
// Inks the clear pixels that touch the sprite.
in vec2 fragTexCoord;
in vec4 fragColor;
uniform sampler2D texture0;
uniform vec2 textureSize;
uniform float thickness = 1;
uniform vec4 ink = vec4(1, 0.85, 0.3, 1);
out vec4 finalColor;

void main() {
    vec4 texel = texture(texture0, fragTexCoord);
    float nearby = 0;
    for (int corner = 0; corner < 4; corner++) {
        vec2 way = vec2(corner % 2, corner / 2) * 2 - 1;
        nearby = max(nearby, texture(texture0, fragTexCoord + way * thickness / textureSize).a);
    }
    finalColor = mix(vec4(ink.rgb, ink.a * nearby), texel, texel.a) * fragColor;
}
