// Faces and then corners, or else the rungs of ribbons.
uniform highp usampler2D kineo_triangles;
uniform highp usampler2D kineo_stamps;
// The columns of the projection. Their w are the faces, or 0 for rungs; and the first stamp, or -1.
// Then uv per unit.
uniform vec4 kineo_mesh[4];
out vec2 kineo_uv;
out vec4 kineo_tint;
vec2 kineo_point, kineo_local, kineo_corner;

// An edge's outward normal, and how many pixels thick a unit across it is.
vec3 kineo_side(mat2 basis, float area, vec2 edge) {
    vec2 along = basis * edge;
    return vec3(vec2(along.y, -along.x) * sign(area), abs(area) * length(edge)) / length(along);
}

vec2 kineo_way(vec2 step) {
    return step == vec2(0.0) ? step : normalize(step);
}

void kineo_fetch() {
    int faces = int(kineo_mesh[0].w), face = gl_VertexID / 3, stamp;
    vec4 place, edges;
    uvec4 rest;
    float depth;
    if (faces > 0) {
        stamp = face / faces;
        int row = faces + 2 * int(kineo_row(kineo_triangles, face - stamp * faces)[gl_VertexID - face * 3]);
        place = uintBitsToFloat(kineo_row(kineo_triangles, row));
        rest = kineo_row(kineo_triangles, row + 1);
        edges = vec4(ivec4(uvec4(rest.z) << uvec4(24, 16, 8, 0)) >> 24);
        depth = uintBitsToFloat(rest.w);
    } else {
        // Repeats `widen`. Each row has three quads back to the row before, or one across an end.
        int row = face / 6 * 2, band = face / 2 % 3, corner = 0xe24 >> gl_VertexID % 6 * 2 & 3;
        rest = kineo_row(kineo_triangles, row + 1);
        stamp = int(rest.w >> 2);
        int lane = (band == 1 ? 0xeb : band == 0 ? 0x14 : 0x69) >> corner * 2 & 3;
        if ((rest.w & 1u) != 0u) lane = band == 0 ? corner : 0;
        if ((rest.w & 1u) == 0u ? corner < 2 : (rest.w & 2u) != 0u) row -= 2;
        place = uintBitsToFloat(kineo_row(kineo_triangles, row));
        rest = kineo_row(kineo_triangles, row + 1);
        bool first = (rest.w & 1u) != 0u;
        vec2 leaving = kineo_way(uintBitsToFloat(kineo_row(kineo_triangles, row + 2).xy) - place.xy);
        vec2 heading = first ? leaving : kineo_way(place.xy - uintBitsToFloat(kineo_row(kineo_triangles, row - 2).xy)) + leaving;
        heading = dot(heading, heading) > 1e-12 ? normalize(heading) : vec2(1.0, 0.0);
        bool last = (rest.w & 2u) != 0u, inner = lane == 1 || lane == 2;
        vec2 left = vec2(heading.y, -heading.x);
        float side = lane < 2 ? 1.0 : -1.0, core = inner ? uintBitsToFloat(rest.z) : 1.0;
        edges = side * vec4((lane < 2 ? first : last) ? left : heading, (lane < 2 ? last : first) ? -left : heading);
        if (core < 1.0) edges = vec4(heading, -heading);
        depth = max(place.w, 1e-9) * (inner ? 1.0 : -1.0);
        float bend = last ? 1.0 : max(dot(heading, leaving), 0.5);
        place = vec4(place.xy + left * (side * core * place.w / bend), place.z, 0.5 - side * core / 2.0);
    }
    kineo_tint = kineo_color(rest.xy) * kineo_figure_tint();
    mat2 turn = mat2(1.0);
    vec2 shift = vec2(0.0);
    if (kineo_mesh[1].w >= 0.0) {
        stamp = (stamp + int(kineo_mesh[1].w)) * 2;
        uvec4 second = kineo_row(kineo_stamps, stamp + 1);
        turn = mat2(uintBitsToFloat(kineo_row(kineo_stamps, stamp)));
        shift = uintBitsToFloat(second.xy);
        kineo_tint *= kineo_color(second.zw);
    }

    // Repeats `basis_at` and `Corner::fringe`.
    vec3 x = kineo_mesh[0].xyz, y = kineo_mesh[1].xyz;
    vec3 seen = mat3(x, y, kineo_mesh[2].xyz) * vec3(turn * place.xy + shift, 1.0);
    mat2 basis = mat2(x.xy - seen.xy * (x.z / seen.z), y.xy - seen.xy * (y.z / seen.z)) / seen.z * turn;
    float area = basis[0].x * basis[1].y - basis[0].y * basis[1].x;
    if (depth != 0.0 && area != 0.0) {
        const float feather = 0.465;
        vec3 first = kineo_side(basis, area, edges.xy), second = kineo_side(basis, area, edges.zw);
        vec2 mitre = (first.xy + second.xy) / max(1.0 + dot(first.xy, second.xy), 0.25);
        float inset = min(abs(depth) * min(first.z, second.z), feather);
        vec2 move = inverse(basis) * mitre * (depth > 0.0 ? -inset : 2.0 * feather - inset);
        place += vec4(move, move * kineo_mesh[3].xy);
        kineo_tint *= depth > 0.0 ? inset / feather : 0.0;
    }
    kineo_point = kineo_local = turn * place.xy + shift;
    kineo_uv = kineo_corner = place.zw;
}
