// Repeats `Frame::quad`. Nothing is an attribute: each vertex fetches its quad from the tables.
uniform highp usampler2D tables[7];
// The camera's basis; then its shift, and two over the surface's size.
uniform vec4 lens[2]; //-
// For each unit: one over its texture's size, and its sampling bias in texels.
// The first also has a bit for each table whose rows are places in the order, not slots.
uniform vec4 units[8];
out vec2 uv;
flat out vec4 box;
flat out vec4 tint;
flat out int unit;

#define FETCH(table, row) texelFetch(tables[table], ivec2((row) & 2047u, (row) >> 11), 0)
#define NODE(table) FETCH(table, (int(units[0].w) >> table & 1) == 0 ? slot : place)

vec4 unpack(uint color) {
    return vec4(uvec4(color, color >> 8, color >> 16, color >> 24) & 255u) / 255.0;
}

// A GPU's own sine may be coarse, and is seldom exact at right angles.
mat2 rotation(float angle) {
    float quarters = floor(angle * 0.63661975 + 0.5);
    float rest = angle - quarters * 1.5707964;
    float square = rest * rest;
    float s = rest + rest * square * (-1.0 / 6.0 + square * (1.0 / 120.0 - square / 5040.0));
    float c = 1.0 + square * (-0.5 + square * (1.0 / 24.0 + square * (-1.0 / 720.0 + square / 40320.0)));
    int quadrant = int(quarters);
    vec2 x = ((quadrant & 1) == 0 ? vec2(c, s) : vec2(-s, c)) * float(1 - (quadrant & 2));
    return mat2(x, -x.y, x.x);
}

//+ vec2 kineo_point, kineo_corner, kineo_local, kineo_across, kineo_down;
//+ uvec2 kineo_source_words;
//+ mat3 kineo_model;
//+ void kineo_read(uint place) {
void main() { //-
    uint place = uint(gl_VertexID) / 6u; //-
    uint item = FETCH(6, place).x;
    // The corners 0, 1, 2 and 2, 1, 3.
    int number = 0xda4 >> gl_VertexID % 6 * 2 & 3;
    vec2 corner = vec2(number & 1, number >> 1);
    uint slot = item;
    uvec4 face;
    vec2 point;
    tint = vec4(1.0);
    if (item < 0x80000000u) {
        face = NODE(4);
        point = uintBitsToFloat(face.xy) + corner * vec2((uvec2(face.w, face.w >> 11) & 2047u) + 1u);
        //+ kineo_across = vec2((face.w & 2047u) + 1u, 0);
        //+ kineo_down = vec2(0, (face.w >> 11 & 2047u) + 1u);
    } else {
        uint row = (item & 0x7fffffffu) * 3u;
        vec4 pair = uintBitsToFloat(FETCH(5, row + uint(number >> 1)));
        point = corner.x == 0.0 ? pair.xy : pair.zw;
        //+ vec4 top = uintBitsToFloat(FETCH(5, row));
        //+ kineo_across = top.zw - top.xy;
        //+ kineo_down = uintBitsToFloat(FETCH(5, row + 1u).xy) - top.xy;
        face = FETCH(5, row + 2u).zwxy;
        tint = unpack(face.x);
        slot = face.y - 1u;
    }
    //+ kineo_local = point;
    //+ kineo_source_words = face.zw;
    //+ kineo_model = mat3(1.0);
    if (slot != 0xffffffffu) {
        mat2 basis = rotation(uintBitsToFloat(NODE(1).x)) * mat2(uintBitsToFloat(NODE(3)));
        point = uintBitsToFloat(NODE(0).xy) + basis * point;
        //+ kineo_model = mat3(basis[0], 0.0, basis[1], 0.0, uintBitsToFloat(NODE(0).xy), 1.0);
        tint *= unpack(NODE(2).x);
    }
    tint.rgb *= tint.a;
    //+ kineo_point = point;
    //+ kineo_corner = corner;
    point = floor(mat2(lens[0]) * point * 16.0 + 0.5) / 16.0; //-
    point += lens[1].xy - vec2(equal(fract(point), vec2(0.5))) / 16.0; //-
    gl_Position = vec4((point * lens[1].zw - 1.0) * vec2(1.0, -1.0), 0.0, 1.0); //-

    vec4 source = vec4(uvec4(face.z, face.z >> 11, face.w, face.w >> 11) & 2047u);
    unit = int(face.z >> 22);
    vec4 sampling = units[unit & 7];
    uv = (source.xy + corner * (source.zw + 1.0) + sampling.z) * sampling.xy;
    box = (vec4(source.xy, source.xy + source.zw) + 0.5) * sampling.xyxy;
}
