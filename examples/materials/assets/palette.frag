#version 330
// Looks each pixel's red up in a table of colours.
const int COLORS = 8;
in vec2 fragTexCoord;
uniform sampler2D texture0;
uniform ivec3 palette[COLORS];
out vec4 finalColor;

void main() {
    vec4 texel = texture(texture0, fragTexCoord);
    int index = min(int(texel.r * COLORS), COLORS - 1);
    finalColor = vec4(palette[index] / 255.0, texel.a);
}
