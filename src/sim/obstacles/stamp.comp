#version 460
// A workgroup stamps one obstacle into the air of one brick, with an invocation for each row. Where obstacles
// overlap, the highest number wins. After the tick's moves, the kCommit pass throws out the powder that
// bodies and characters overlap.
#include "sim/tick.glsl"
#include "sim/obstacles/sweeping.glsl"
#include "voxel/flight/flight.glsl"
#include "core/hash.h"
layout(local_size_x = 64) in;

// Its velocity follows from its place alone, since two obstacles may race for it.
void throw_out(Words cells, ivec3 cell, uint grain) {
    if (atomicCompSwap(cells.at[index_in_brick(cell)], grain, 0) != grain) return;
    uint random = hash_cell(cell, args.salt + 3);
    ivec3 velocity =
        ivec3(random & 1023, 256 + (random >> 10 & 255), random >> 20 & 1023) - ivec3(512, 0, 512);
    throw_cell(PackedFlyer(cell, grain & ~kUnsettled, velocity, kCenterFraction));
    mark_dirty(coord_of(cell >> 3));
}

void main() {
    if (is_stalled() || group_index() >= EXTRAS.pairs.count) return;
    uvec2 pair = Pairs(EXTRAS.pair_items).at[group_index()];
    bool displaces_liquid = (pair.y & kDisplacingPair) != 0;
    pair.y &= ~kDisplacingPair;
    bool throws = has_flag(kCommit), is_smooth = pair.y == 0;
    if (throws && (is_smooth || EXTRAS.covered_cells == 0 ||
                   EXTRAS.moved_count + EXTRAS.drop_count + EXTRAS.covered_cells > EXTRAS.flight_limit))
        return;
    ivec3 brick = brick_of(unpack_coord(pair.x)),
          row = brick * 8 + ivec3(0, gl_LocalInvocationID.x & 7, gl_LocalInvocationID.x >> 3);
    uint slot = slot_of(entry_at(brick));
    Words cells = Words(slot_address(slot));
    PackedObstacle obstacle;
    uvec2 samples = uvec2(0);
    if (is_smooth) {
        samples = smooth_entries(EXTRAS.smooth_tables, brick);
    } else {
        obstacle = Obstacles(EXTRAS.obstacles).at[pair.y - 1];
    }

    uint stamped = 0, overlapped = 0;
    for (int x = 0; x < 8; ++x) {
        ivec3 cell = row + ivec3(x, 0, 0);
        uint material = is_smooth ? (in_smooth(samples, cell) ? kWallCell : 0)
                                  : material_of(obstacle, obstacle_point(obstacle, cell), !throws);
        if (material == 0 && !is_smooth && !throws && is_swept(obstacle, cell, 1)) material = kWallCell;
        if (material == 0 || !in_world(cell)) continue;
        uint old = cells.at[index_in_brick(cell)];
        if (throws) {
            if (is_powder(rule_of(old))) throw_out(cells, cell, old);
        } else if (old == 0 || is_obstacle(old)) {
            atomicMax(cells.at[index_in_brick(cell)], kObstacleState << 24 | pair.y << 8 | material);
            stamped |= 1u << x;
        } else if (!is_smooth && !is_solid(rule_of(old))) {
            // A grain may yet take the place of a fluid.
            ++overlapped;
            if (!displaces_liquid || !is_liquid(rule_of(old))) continue;
            cells.at[index_in_brick(cell)] = old | kCovered;
            wake_field(coord_of(brick));
        }
    }
    if (overlapped != 0) atomicAdd(EXTRAS.covered_cells, overlapped);
    UNROLL(i, 2) {
        uint bits = (stamped >> 4 * i & 15) << mask_bit(row);
        if (bits != 0)
            atomicOr(Words(args.world.masks).at[slot * kMaskWords + mask_word(row + ivec3(4 * i, 0, 0))],
                     bits);
    }
}
