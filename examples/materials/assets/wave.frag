#version 330
// Ripples the picture. The engine supplies `time`.
in vec2 fragTexCoord;
uniform sampler2D texture0;
out vec4 finalColor;
uniform float time;
uniform float freqX = 11, freqY = 17;
uniform float ampX = 1.5, ampY = 1;
uniform float speedX = 3, speedY = 2;
uniform vec2 size = vec2(64);

void main() {
    vec2 p = fragTexCoord;
    p += vec2(ampX * sin(p.y * freqY + time * speedX), ampY * cos(p.x * freqX + time * speedY)) / size;
    finalColor = texture(texture0, clamp(p, 0.001, 0.999));
}
