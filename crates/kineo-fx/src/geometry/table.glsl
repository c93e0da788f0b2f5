uvec4 kineo_row(highp usampler2D table, int row) {
    return texelFetch(table, ivec2(row & 2047, row >> 11), 0);
}

vec4 kineo_color(uvec2 words) {
    return vec4(words.x & 65535u, words.x >> 16, words.y & 65535u, words.y >> 16) / 1020.0;
}
