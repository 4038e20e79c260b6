#version 460
// A workgroup fills in one of the listed SurfaceBricks, of which there is room for `args.list`. If
// `args.number` is not 0, the picture counts on clear liquid, and a brick with any other is left to be cubes.
#include "render/visibility/free_surface/surface_brick.h"
#define LAYER_GROUP kSurfaceGroup
#include "render/geometry/layer.glsl"
#include "render/lighting/materials/media.glsl"
#include "render/visibility/free_surface/surface_bricks.glsl"
#include "voxel/flow/masks.glsl"

// level_in_block for the brick's blocks and one more all around, at x + 4z + 16y.
shared vec2 levels[64];

bool is_liquid_at(ivec3 cell) { return phase_in_look(value_at(cell)) == kLiquidPhase; }

// The height of the liquid in a block, and from 0 to 1 how surely it stands at that height: little or falling
// liquid says nothing about a surface.
vec2 level_in_block(ivec3 first) {
    vec2 level = vec2(0);
    uint entry = flow_entry(first >> 3);
    if (entry == 0) {
        // Beside the field, a column of cells stands for its block. It has half the weight at the border, so
        // twice the drop lifts the surface to meet it there.
        [[dont_unroll]] for (ivec3 cell = first + ivec3(1, 0, 1); cell.y < first.y + 4; ++cell.y) {
            if (is_liquid_at(cell)) level = vec2(cell.y - first.y + 1 + 2 * kSurfaceDrop, 1);
        }
        return level;
    }
    [[dont_unroll]] for (int number = 0; number < 2; ++number) {
        Node node = node_of(node_id(first, number));
        uint64_t cells = mask_in(node, kCellsRow);
        if (cells == 0) continue;
        int mass = ROW(node, kSealedRow) != 0 ? count_of(cells) * kFlowOne : ROW(node, kMassRow);
        vec3 own = vec3(level_of(cells, mass), ROW(node, kSupportRow), mass) / kFlowOne;
        own.y = max(own.y * clamp(own.z, 0, 1), smoothstep(8, 32, own.z));
        if (own.x * own.y > level.x * level.y) level = own.xy;
    }
    return level;
}

uint read_row(ivec3 first, ivec3 brick) {
    uint row = 0;
    bool is_clear = true;
    [[dont_unroll]] for (int x = 0; x < 10; ++x) {
        ivec3 cell = first + ivec3(x, 0, 0);
        uint value = in_world(cell) ? cell_at(cell) : value_at(cell);
        bool is_liquid = phase_in_look(value) == kLiquidPhase;
        row |= (uint(value != 0 || !in_world(cell)) | uint(is_liquid) << 16) << x;
        is_clear = is_clear && !(is_liquid && is_opaque(value));
    }
    if (!is_clear) SURFACE_BRICKS.has_opaque = 1;
    if (!is_clear && args.number != 0) SURFACE_NUMBER(table_index(brick)) = 0;
    return row;
}

// The highest sure level counts, of a block and those under and over it.
uint top_near(uint block) {
    vec2 top = vec2(0);
    UNROLL(y, 3) {
        vec2 level = levels[block + 16 * y];
        top = mix(top, vec2(4 * y - 4 + level.x, 1), level.y);
    }
    return packSnorm2x16(vec2(top.x / max(top.y, 1e-6) / kTopRange, top.y));
}

void main() {
    uint place = group_index(), lane = gl_LocalInvocationID.x;
    if (place >= min(SURFACE_BRICKS.count, args.list)) return;
    ivec3 low = SURFACE_BRICKS.at[place].brick * 8;
    if (lane < 64) levels[lane] = level_in_block(low + 4 * place_of(int(lane)) - 4);
    if (lane < kSurfaceRows)
        SURFACE_BRICKS.at[place].rows[lane] = read_row(low + ivec3(0, lane / 10, lane % 10) - 1, low >> 3);
    barrier();
    if (lane < kSurfaceTops) SURFACE_BRICKS.at[place].tops[lane] = top_near(lane);
}
