in vec2 uv;
in vec4 color;
uniform sampler2D image;
uniform vec4 gain = vec4(1);
out vec4 result;

void main() {
    result = texture(image, uv) * color * gain;
}
