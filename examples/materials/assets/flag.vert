#version 330
// Waves a mesh in the wind, from its left edge.
in vec3 vertexPosition;
in vec2 vertexTexCoord;
uniform mat4 mvp;
uniform float time;
out float slope;

void main() {
    float phase = vertexTexCoord.x * 8 + vertexTexCoord.y * 2 - time * 4;
    slope = cos(phase) * vertexTexCoord.x;
    gl_Position = mvp * vec4(vertexPosition + vec3(0, sin(phase) * vertexTexCoord.x * 3, 0), 1);
}
