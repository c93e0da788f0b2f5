#version 330
// Embroiders the picture in crosses.
in vec2 fragTexCoord;
uniform sampler2D texture0;
uniform int cell = 4;
uniform float threads = 128;
out vec4 finalColor;

vec4 stitch(sampler2D cloth, vec2 uv) {
    ivec2 thread = ivec2(uv * threads), within = thread % cell;
    vec2 middle = (thread - within + cell / 2 + 0.5) / threads;
    if (within.x == within.y || within.x + within.y == cell) {
        return texture(cloth, middle) * vec4(1.2, 1.2, 1.2, 1);
    } else {
        return texture(cloth, middle) * vec4(0.45, 0.45, 0.45, 1);
    }
}

void main() {
    finalColor = stitch(texture0, fragTexCoord);
}
