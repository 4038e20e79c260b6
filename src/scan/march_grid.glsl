// Places in a MarchGrid. The includer declares push constants `args` that have one named `grid`.
#ifndef SCREE_SCAN_MARCH_GRID_GLSL
#define SCREE_SCAN_MARCH_GRID_GLSL

const uint kOwnPoints = (1u << kStripPoints) - 1;

uint strips_in_row() { return (uint(args.grid.size.x) + kStripPoints - 1) / kStripPoints; }
uint strips_in_layer() { return gl_NumWorkGroups.x * kMarchGroup; }
uint grid_layer() { return args.grid.first_layer + gl_WorkGroupID.y; }
uint grid_group() { return grid_layer() * gl_NumWorkGroups.x + gl_WorkGroupID.x; }

// Of one of this workgroup's strips.
uint strip_index(uint lane) { return grid_group() * kMarchGroup + lane; }
ivec3 first_point(uint lane) {
    uint strip = gl_WorkGroupID.x * kMarchGroup + lane;
    uint row = strip / strips_in_row();
    return ivec3((strip - row * strips_in_row()) * kStripPoints, row, grid_layer());
}

uint low_bits(int count) { return count <= 0 ? 0 : ~0u >> 32 - min(count, 32); }

// A bit for each of the 32 points from `first` on that is in the grid.
uint points_in_grid(ivec3 first) {
    return first.y < args.grid.size.y && first.z < args.grid.size.z ? low_bits(args.grid.size.x - first.x)
                                                                    : 0;
}
uint cubes_in_grid(ivec3 first) { return points_in_grid(first + ivec3(0, 1, 1)) >> 1; }

// The edges with a vertex that a strip owns, along x, y and z.
uvec3 own_edges(uvec3 strip, ivec3 first) {
    return uvec3((strip.x ^ strip.x >> 1) & points_in_grid(first) >> 1, strip.yz & kOwnPoints);
}

#endif
