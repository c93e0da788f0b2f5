#version 330
in vec2 fragTexCoord;
in vec4 fragColor;
uniform sampler2D texture0;
uniform float time;
uniform float speed = 2;
out vec4 finalColor;

void main() {
    float sway = sin(fragTexCoord.y * 20 + time * speed) / 50;
    finalColor = texture(texture0, fragTexCoord + vec2(sway, 0)) * fragColor;
}
