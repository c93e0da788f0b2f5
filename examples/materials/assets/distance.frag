#version 330
// Draws a shape with a crisp edge at any size, from the distance to that edge.
in vec2 fragTexCoord;
in vec4 fragColor;
uniform sampler2D texture0;
out vec4 finalColor;

void main() {
    float distance = texture(texture0, fragTexCoord).a - 0.5;
    float pixel = length(vec2(dFdx(distance), dFdy(distance))) + 1e-4;
    finalColor = vec4(fragColor.rgb, fragColor.a * smoothstep(-pixel, pixel, distance));
}
