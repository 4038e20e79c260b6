#version 460
// A workgroup takes the obstacles out of one brick again, and frees its slot if only air is left. It also
// runs after the tick has stalled.
#include "sim/tick.glsl"
layout(local_size_x = 64) in;

shared uint masks[kMaskWords];
shared bool filled;

void main() {
    if (group_index() >= EXTRAS.covered.count) return;
    uint lane = gl_LocalInvocationID.x;
    ivec3 coord = unpack_coord(Words(EXTRAS.covered_items).at[group_index()]),
          row = ivec3(0, lane & 7, lane >> 3);
    uint entry = entry_at(brick_of(coord));
    if (lane == 0) {
        unmark(EXTRAS.covered_plane, coord);
        filled = false;
    }
    if (lane < kMaskWords) masks[lane] = 0;
    barrier();
    if (is_stored(entry)) {
        Quads cells = Quads(slot_address(slot_of(entry)));
        UNROLL(i, 2) {
            uvec4 stamped = cells.at[2 * lane + i],
                  own = mix(stamped, uvec4(0), equal(stamped >> 24, uvec4(kObstacleState)));
            UNROLL(x, 4) {
                if ((own[x] & kCovered) != 0 && is_liquid(rule_of(own[x]))) own[x] &= ~kCovered;
            }
            if (own != stamped) cells.at[2 * lane + i] = own;
            uvec4 bits = min(own, 1u) << uvec4(0, 1, 2, 3);
            if (own == uvec4(0)) continue;
            atomicOr(masks[mask_word(row + ivec3(4 * i, 0, 0))], (bits.x | bits.y | bits.z | bits.w)
                                                                     << mask_bit(row));
            filled = true;
        }
    }
    barrier();
    if (!is_stored(entry)) return;
    if (filled) {
        if (lane < kMaskWords) Words(args.world.masks).at[slot_of(entry) * kMaskWords + lane] = masks[lane];
    } else if (lane == 0) {
        set_entry(brick_of(coord), 0);
        free_slot(slot_of(entry));
        // The tick will need it again when it is retried.
        if (is_stalled()) atomicAdd(STATE.status.wanted_slots, 1);
    }
}
