#version 330
// Shades the folds that flag.vert makes.
in vec2 fragTexCoord;
in float slope;
uniform sampler2D texture0;
out vec4 finalColor;

void main() {
    finalColor = texture(texture0, fragTexCoord);
    finalColor.rgb *= 1 + slope / 3;
}
