#pragma vertex "moved.vs"
in Varyings { vec2 uv; flat int mark; } from;
in vec4 fragColor;
uniform sampler2D image;
struct Move { vec2 by; float scale; };
uniform Move move;
out vec4 result;

void main() {
    result = texture(image, from.uv) * fragColor * (from.mark - 6) * sign(move.scale);
}
