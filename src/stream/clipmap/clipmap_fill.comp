#version 460
// Each invocation converts one column of the valley generator into a clipmap column.
#include "stream/clipmap/clipmap.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push { ClipmapArgs args; };
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Columns { Column at[]; };

void main() {
    ivec2 index = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(index, args.counts.xz))) return;
    Column column = Columns(args.from).at[index.x + index.y * kSurveyEdge];
    ClipmapColumn far = ClipmapColumn(column.ground, column.water, ivec2(kNoWater),
                                      (column.top != 0 ? column.top : column.rock) >> 8 & 0xffffu,
                                      column.rock >> 8 & 0xffffu, column.rock >> 8 & 0xffffu);
    if (column.shelf_high > column.shelf_low) far.span = ivec2(column.shelf_low, column.shelf_high);
    ivec2 plants = ivec2(128, 0);
    uint leaves = 0;
    UNROLL(i, 4) {
        uint bits = column.wood[i] | column.leaves[i];
        if (bits != 0) plants = ivec2(min(plants.x, 32 * i + findLSB(bits)), 32 * i + findMSB(bits) + 1);
        leaves |= column.leaves[i];
    }
    // A shrub would grow with the column.
    if (plants.y > 1 << args.ring) {
        far.span = column.ground + plants;
        far.span_color = (leaves != 0 ? column.leaf_value : column.wood_value) >> 8 & 0xffffu;
        if (plants.x == 0 && plants.y > 24) far.span_color |= column.wood_value >> 8 << 16;
    }
    store_far(args.columns, far_index(args.first.xz + index, args.edge), far);
}
