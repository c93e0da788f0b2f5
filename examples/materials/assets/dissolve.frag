#version 330
// Burns the sprite away where a drifting mask is dark.
in vec2 fragTexCoord;
uniform sampler2D texture0;
uniform sampler2D mask;
uniform int frame;
uniform float threshold = 0.4;
out vec4 finalColor;

void main() {
    float fuel = texture(mask, fragTexCoord + vec2(0, frame / 256.0)).r - threshold;
    if (fuel < 0) discard;
    vec4 texel = texture(texture0, fragTexCoord);
    finalColor = vec4(mix(vec3(1, 0.55, 0.1), texel.rgb, min(fuel * 6, 1)), texel.a);
}
