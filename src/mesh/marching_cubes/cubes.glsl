// Marching cubes on one strip, whatever the field. The includer defines CASES as the address of the case
// table.
#ifndef SCREE_MESH_CUBES_GLSL
#define SCREE_MESH_CUBES_GLSL

// `rows` are the signs of a strip, and of those one step along y, along z and along both.
uint crossed_cubes(uvec4 rows) {
    uint some = rows.x | rows.y | rows.z | rows.w;
    uint every = rows.x & rows.y & rows.z & rows.w;
    return (some | some >> 1) & ~(every & every >> 1);
}

uint case_at(uvec4 rows, uint point) {
    uvec4 pairs = rows >> point & 3;
    return pairs.x | pairs.y << 2 | pairs.z << 4 | pairs.w << 6;
}

uint triangles_in(uint cube_case) { return Words(CASES).at[cube_case * kCaseWords + kCaseWords - 1]; }
uint triangle_of(uint cube_case, uint nth) { return Words(CASES).at[cube_case * kCaseWords + nth]; }

// The vertices of a strip that come before the one on an edge. A point's edges count in the order y, z, x, so
// that this also holds for the point after the strip, whose edge along x the strip does not know.
uint vertices_before(uvec3 strip, uint point, uint axis) {
    uint before = (1u << point) - 1;
    uint through = before << 1 | 1;
    return bitCount((strip.x ^ strip.x >> 1) & before) + bitCount(strip.y & (axis == 1 ? before : through)) +
           bitCount(strip.z & (axis == 0 ? through : before));
}

#endif
