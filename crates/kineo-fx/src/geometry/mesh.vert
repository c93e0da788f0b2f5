// Faces, then corners.
uniform highp usampler2D kineo_triangles;
uniform highp usampler2D kineo_stamps;
// The columns of the projection; the first two w are the faces, and 1 if stamped. Then uv per unit.
uniform vec4 kineo_mesh[4];
out vec2 kineo_uv;
out vec4 kineo_tint;
vec2 kineo_point, kineo_local, kineo_corner;

// An edge's outward normal, and how many pixels thick a unit across it is.
vec3 kineo_side(mat2 basis, float area, vec2 edge) {
    vec2 along = basis * edge;
    return vec3(vec2(along.y, -along.x) * sign(area), abs(area) * length(edge)) / length(along);
}

void kineo_fetch() {
    int faces = int(kineo_mesh[0].w), face = gl_VertexID / 3, stamp = face / faces;
    int row = faces + 2 * int(kineo_row(kineo_triangles, face - stamp * faces)[gl_VertexID - face * 3]);
    vec4 place = uintBitsToFloat(kineo_row(kineo_triangles, row));
    uvec4 rest = kineo_row(kineo_triangles, row + 1);
    kineo_tint = kineo_color(rest.xy) * kineo_figure_tint();
    mat2 turn = mat2(1.0);
    vec2 shift = vec2(0.0);
    if (kineo_mesh[1].w > 0.0) {
        uvec4 second = kineo_row(kineo_stamps, stamp * 2 + 1);
        turn = mat2(uintBitsToFloat(kineo_row(kineo_stamps, stamp * 2)));
        shift = uintBitsToFloat(second.xy);
        kineo_tint *= kineo_color(second.zw);
    }

    // Repeats `basis_at` and `Corner::fringe`.
    vec3 x = kineo_mesh[0].xyz, y = kineo_mesh[1].xyz;
    vec3 seen = mat3(x, y, kineo_mesh[2].xyz) * vec3(turn * place.xy + shift, 1.0);
    mat2 basis = mat2(x.xy - seen.xy * (x.z / seen.z), y.xy - seen.xy * (y.z / seen.z)) / seen.z * turn;
    float depth = uintBitsToFloat(rest.w), area = basis[0].x * basis[1].y - basis[0].y * basis[1].x;
    if (depth != 0.0 && area != 0.0) {
        const float feather = 0.465;
        vec4 edges = vec4(ivec4(uvec4(rest.z) << uvec4(24, 16, 8, 0)) >> 24);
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
