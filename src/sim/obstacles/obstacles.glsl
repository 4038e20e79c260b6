// What the kernels that list and stamp obstacles share; see obstacle_args.h.
#ifndef SCREE_SIM_OBSTACLES_GLSL
#define SCREE_SIM_OBSTACLES_GLSL

#include "sim/obstacles/obstacle_args.h"

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Obstacles {
    PackedObstacle at[];
};

// In a pair, beside the obstacle's number: the liquid that it overlaps in this brick has to go.
const uint kDisplacingPair = 1u << 31;

bool is_covered_liquid(uint cell) {
    return (cell & kCovered) != 0 && !is_obstacle(cell) && is_liquid(rule_of(cell));
}

// What is stamped for a point in the obstacle's own coordinates, or 0.
uint material_of(PackedObstacle obstacle, ivec3 point, bool with_plugs) {
    if (!in_box(point, ivec3(0), obstacle.size)) return 0;
    if (obstacle.grid == 0) {
        int radius = obstacle.size.x >> 9;
        ivec2 offset = (point.xz >> 8) - radius;
        return offset.x * offset.x + offset.y * offset.y < radius * radius ? kWallCell : 0;
    }
    ivec3 own = point >> kObstacleBits, bricks = obstacle.size >> kObstacleBits + 3;
    uint entry = Words(obstacle.grid).at[(own.x >> 3) + bricks.x * ((own.y >> 3) + bricks.y * (own.z >> 3))],
         index = index_in_brick(own);
    uint material =
        entry < 256 ? entry : Words(obstacle.grid).at[entry - 256 + index / 4] >> 8 * (index & 3) & 255;
    if (material == kPlugMaterial) return with_plugs ? kWallCell : 0;
    // A body is rigid whatever it is made of, so its sand or water must not run into the grid.
    return material == 0 || is_solid(rule_of(material)) ? material : kWallCell;
}

// Lists a brick for stamping with the obstacle of that number, and has it given a slot.
void cover_brick(ivec3 coord, uint number, bool displaces) {
    uint entry = entry_at(brick_of(coord));
    if (entry != 0 && !is_stored(entry) && !(displaces && is_liquid(rule_of(entry)))) return;
    Pairs(EXTRAS.pair_items).at[append_to(EXTRAS_ADDRESS + kPairsOffset, 1, 1)] =
        uvec2(pack_coord(coord), number | (displaces ? kDisplacingPair : 0));
    if (!first_to_mark(EXTRAS.covered_plane, coord)) return;
    Words(EXTRAS.covered_items).at[append_to(EXTRAS_ADDRESS + kCoveredOffset, 1, 1)] = pack_coord(coord);
    if (entry == 0) CLAIMED_BRICK(append(kClaimList, 1, 1)) = pack_coord(coord);
    if (entry != 0 && !is_stored(entry)) claim_brick(coord);
}

#endif
