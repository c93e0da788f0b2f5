#version 330
in vec2 uv;
uniform sampler2D image;
out vec4 color;

void main() {
    color = texture(image, uv) * vec4(1, 0.6, 0.4, 1);
}
