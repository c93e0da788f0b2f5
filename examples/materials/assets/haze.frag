#version 330
// Adds the glow of each pixel's bright neighbours. The glow alone is a second output.
#include "common.glsl"
in vec2 fragTexCoord;
uniform sampler2D texture0;
uniform float strength = 0.8;
layout(location = 0) out vec4 finalColor;
layout(location = 1) out vec4 glow;

void main() {
    vec3 sum = vec3(0);
    for (int y = -2; y <= 2; y++)
        for (int x = -2; x <= 2; x++) {
            vec3 near = texture(texture0, fragTexCoord + vec2(x, y) / textureSize(texture0, 0)).rgb;
            sum += near * brightness(near);
        }
    glow = vec4(sum / 25 * strength, 1);
    finalColor = texture(texture0, fragTexCoord) + vec4(glow.rgb, 0);
}
