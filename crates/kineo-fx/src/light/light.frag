// Adds one light. It repeats `Glow::strength`, `Glow::slant` and `Shadows::reaching`.
uniform highp sampler2D kPictures[3];
// Its colour; its cone; its turn; and whether there are normals and shadows.
uniform vec4 kBeam[4];
in vec2 kPoint;
in vec3 kClip;
out vec4 o;

void main() {
    vec2 p = kPoint, uv = kClip.xy / kClip.z * 0.5 + 0.5;
    float square = dot(p, p), fade = max(1.0 - square, 0.0);
    float lit = fade * fade * smoothstep(0.0, 1.0, dot(p, kBeam[1].xy) * inversesqrt(square + 1e-12) + kBeam[1].z);
    if (kBeam[3].x > 0.0) {
        vec3 normal = textureLod(kPictures[1], uv, 0.0).rgb;
        lit *= max(1.0 - dot((normal.xy - normal.z) * 1.5, mat2(kBeam[2]) * p) * inversesqrt(square + 0.0144), 0.0);
    }
    if (kBeam[3].y > 0.0) {
        float sector = 0.0;
        if (abs(p.x) < abs(p.y)) { p = vec2(p.y, -p.x); sector = 1.0; }
        if (p.x < 0.0) { p = -p; sector += 2.0; }
        float depth = min(p.x * 32.0, 31.999), line = floor(depth);
        vec2 texel = vec2(sector * 128.0 + (p.y / (p.x + 1e-9) + 1.0) * 63.5, line) + 0.5;
        vec4 shares = max(1.0 - abs((depth - line) * 3.0 - vec4(0, 1, 2, 3)), 0.0);
        lit *= 1.0 - dot(textureLod(kPictures[2], texel / vec2(512, 32), 0.0), shares);
    }
    o = kineo_finish(textureLod(kPictures[0], uv, 0.0) * kBeam[0] * lit);
}
