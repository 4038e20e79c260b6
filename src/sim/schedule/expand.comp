#version 460
// Each workgroup gives one uniform brick of kClaimList a pool slot, and fills the slot with the brick's
// value.
#include "sim/tick.glsl"
layout(local_size_x = 32) in;

shared uint slot;

void main() {
    if (is_stalled() || group_index() >= STATE.lists[kClaimList].count) return;
    uint lane = gl_LocalInvocationID.x;
    ivec3 brick = brick_of(unpack_coord(CLAIMED_BRICK(group_index())));
    uint value = entry_at(brick);
    if (lane == 0) slot = take_slot();
    barrier();
    UNROLL(i, 4) Quads(slot_address(slot)).at[lane + 32 * i] = uvec4(value);
    if (lane < kMaskWords) Words(args.world.masks).at[slot * kMaskWords + lane] = value == 0 ? 0 : ~0u;
    memoryBarrierBuffer();
    barrier();
    if (lane == 0) set_entry(brick, stored_entry(slot));
}
