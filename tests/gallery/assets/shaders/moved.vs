#version 330 core
layout(location = 3) in vec2 aTexCoord;
layout(location = 1) in vec3 aPos;
uniform mat4 model, view, projection;
struct Move { vec2 by; float scale; };
uniform Move move = Move(vec2(0), 1);
out Varyings { vec2 uv; flat int mark; } to;

void main() {
    to.uv = aTexCoord;
    to.mark = 7;
    gl_Position = projection * view * model * vec4(aPos.xy * move.scale + move.by, 0, 1);
}
