// The ramps, the images, then the ring of births.
uniform highp usampler2D table;
// 0: gravity, -drag, swirl.
// 1: turbulence and its rate, the streak or -1, pixels to a unit.
// 2: the high and low halves of now, the row of the ring, its capacity less one.
// 3: the place of the oldest birth, the number of images, 1 if they are played, the page being drawn.
// 4: the least half size, and what is added to it.
uniform vec4 settings[5];
// From -1 to 1 across a shape, or texels of the page.
out vec2 spot;
flat out vec4 tint;
// An image's first and last texel centres; or in x, a disc's radius in pixels.
flat out vec4 box;

vec2 times(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// A GPU's own sine may be coarse.
vec2 spoke(float angle) {
    float rest = (angle - 6.2831853 * floor(angle / 6.2831853 + 0.5)) / 4.0, square = rest * rest;
    vec2 quarter = vec2(1.0 + square * (-0.5 + square * (1.0 / 24.0 + square * (-1.0 / 720.0 + square / 40320.0))),
        rest + rest * square * (-1.0 / 6.0 + square * (1.0 / 120.0 - square / 5040.0)));
    vec2 twice = times(quarter, quarter);
    return times(twice, twice);
}

void main() {
    int number = gl_VertexID / 6;
    int row = int(settings[2].z) + 3 * ((int(settings[3].x) + number) & int(settings[2].w));
    uvec4 birth = kineo_row(table, row + 1);
    float age = float(int((uint(settings[2].x) << 16 | uint(settings[2].y)) - birth.x)) / 65536.0;
    float life = uintBitsToFloat(birth.y), share = age / life;
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    spot = vec2(0.0);
    tint = box = vec4(0.0);
    if (age < 0.0 || age >= life) return;
    vec4 start = uintBitsToFloat(kineo_row(table, row)), more = uintBitsToFloat(kineo_row(table, row + 2));

    // Repeats `motion`.
    const vec2 one = vec2(1.0, 0.0);
    vec2 z = settings[0].zw * age, decay, first, second;
    if (dot(z, z) < 0.25) {
        second = times(times(times(z / 720.0 + one / 120.0, z) + one / 24.0, z) + one / 6.0, z) + one / 2.0;
        first = times(second, z) + one;
        decay = times(first, z) + one;
    } else {
        vec2 over = vec2(z.x, -z.y) / dot(z, z);
        decay = spoke(z.y) * exp(z.x);
        first = times(decay - one, over);
        second = times(first - one, over);
    }
    vec2 pull = settings[0].xy * age, velocity = times(decay, start.zw) + times(first, pull);
    vec2 point = start.xy + (times(first, start.zw) + times(second, pull)) * age;
    if (settings[1].x > 0.0) {
        float phase = more.z * 6.2831853, turned = settings[1].y * 6.2831853 * age * (0.75 + more.z / 2.0);
        point += (spoke(phase + turned) - spoke(phase) + spoke(7.0 * phase - 0.62 * turned) - spoke(7.0 * phase))
            * (settings[1].x / 2.0);
    }

    // Repeats `Looks::at` and `soft::draw`.
    int stage = min(int(share * 100.0), 99);
    uvec4 from = kineo_row(table, stage), to = kineo_row(table, stage + 1);
    float between = share * 100.0 - float(stage), speed = length(velocity);
    vec4 own = vec4(uvec4(birth.w) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
    tint = mix(kineo_color(from.xy), kineo_color(to.xy), between) * vec4(own.rgb, 1.0) * own.a * kineo_figure_tint();
    vec2 radii = vec2(uintBitsToFloat(birth.z) * mix(uintBitsToFloat(from.z), uintBitsToFloat(to.z), between) / 2.0);
    vec2 heading = spoke(more.x + more.y * age);
    if (settings[1].z >= 0.0) {
        heading = speed > 0.0 ? velocity / speed : one;
        radii.x += speed * settings[1].z / 2.0;
    }
    if (settings[4].x > 0.0) {
        vec2 wanted = radii * settings[1].w, drawn = max(wanted, settings[4].x);
        tint *= wanted.x * wanted.y / (drawn.x * drawn.y);
        drawn += settings[4].y;
        radii = drawn / settings[1].w;
        box.x = min(drawn.x, drawn.y);
    }

    // The corners 0, 1, 2 and 2, 1, 3.
    int which = 0xda4 >> (gl_VertexID - number * 6) * 2 & 3;
    vec2 corner = vec2(which & 1, which >> 1), reach = corner * 2.0 - 1.0;
    spot = reach;
    float images = settings[3].y;
    if (images > 0.0) {
        row = 101 + 3 * int(min((settings[3].z > 0.0 ? share : more.w) * images, images - 1.0));
        if (uintBitsToFloat(kineo_row(table, row + 2).x) != settings[3].w) return;
        vec4 texels = uintBitsToFloat(kineo_row(table, row)), extent = uintBitsToFloat(kineo_row(table, row + 1));
        reach = mix(extent.xy, extent.zw, corner);
        spot = texels.xy + texels.zw * corner;
        box = vec4(texels.xy + 0.5, texels.xy + texels.zw - 0.5);
    }
    gl_Position = kineo_project(point + times(heading, reach * radii));
}
