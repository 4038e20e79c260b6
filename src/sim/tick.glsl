// What the kernels of a tick share.
#ifndef SCREE_SIM_TICK_GLSL
#define SCREE_SIM_TICK_GLSL

#include "gpu/kernel.glsl"
#include "sim/tick_args.h"

layout(push_constant, scalar) uniform Push { TickArgs args; };
#include "voxel/upkeep.glsl"
#include "voxel/flow/flow.glsl"

#define TASK(index) Words(args.items).at[index]
// A tick that claims more bricks than the pool has slots stalls, and never reads the items that wrapped.
#define CLAIMED_BRICK(index) Words(STATE.ring).at[STATE.ring_mask + 1 + ((index) & STATE.ring_mask)]
// Room for a list of bricks that have a slot.
Address stored_bricks() { return STATE.ring + 8 * uint64_t(STATE.ring_mask + 1); }
#define STORED_BRICK(index) Words(stored_bricks()).at[index]
#define TABLE(index) Words(args.tables).at[index]
#define PLANE(plane, word) TABLE(kPlanesAt + (plane) * args.plane_words + (word))

layout(buffer_reference, scalar, buffer_reference_align = 16) buffer ExtrasRef { TickExtras at; };
#define EXTRAS_ADDRESS (args.tables + kExtrasAt * 4)
#define EXTRAS ExtrasRef(EXTRAS_ADDRESS).at
const uint kPairsOffset = 0, kCoveredOffset = 16, kHardenedOffset = 32, kFlowingOffset = 48,
           kLiveOffset = 64;  // Of its work lists.

bool has_flag(uint flag) { return (args.flags & flag) != 0; }
// The cell's material, or 255 (a wall) if it is frozen: the arithmetic shift spreads kWaiting, the sign bit,
// over the whole word.
uint rule_index(uint cell) { return (cell | uint(int(cell) >> 31)) & kMaterialBits; }
uint rule_of(uint cell) { return FixedWords(args.tables).at[kRulesAt + rule_index(cell)]; }
uint cell_or_wall(ivec3 cell) { return in_world(cell) ? cell_at(cell) : kWallCell; }

// Whether a cell with rule `first` can take the place of one with rule `second`, which is then *open* to it.
// The shift moves the first's weight (lowest byte) up to compare with the second's resistance (highest byte).
bool displaces(uint first, uint second) { return first << 24 > second; }
bool is_solid(uint rule) { return (rule & (kWallRule | kMobilityBits)) == kWallRule; }
bool is_powder(uint rule) { return (rule & (kWallRule | kMobilityBits)) > kWallRule; }
bool is_obstacle(uint cell) { return cell >> 24 == kObstacleState; }
// Whether a cell is a solid of the grid itself. Obstacles and frozen cells only have a solid's rule.
bool is_world_solid(uint cell) { return cell < kWaiting && !is_obstacle(cell) && is_solid(rule_of(cell)); }
bool is_liquid(uint rule) { return (rule & (kStirs | kGas)) == kStirs && (rule & kMobilityBits) != 0; }
bool is_air_or_gas(uint rule) { return rule < kWallRule && (rule & (kStirs | kGas)) != kStirs; }
// Whether a cell can change with no help from its neighbors.
bool is_restless(uint cell, uint rule) {
    return (rule & kDecays) != 0 || (rule & kStirs) != 0 && (cell & kStateBits) != 0;
}

// Nonzero if a cell with rule `first` might react with one with rule `second`. The shift lines up the first's
// "reacts with" class bits with the second's "reacts as" bits.
uint may_react(uint first, uint second) {
    return first >> kReactionClasses & second & ((1u << kReactionClasses) - 1) << kReactsAsShift;
}

// The entry of one of the eight bricks at a task's corners: a wall if the task does not reach it.
uint reached_entry(ivec3 task, uint index) {
    ivec3 coord = task + corner(index);
    // The table wraps, so any brick may be read. With no branch, several such loads are in flight together.
    uint entry = entry_at(brick_of(coord));
    return all(bvec2((index & ~args.shift) == 0, has_brick(coord))) ? entry : kWallCell;
}

// Whether a brick has no slot, and would need one for its cells to change.
bool is_open(uint entry) { return !is_stored(entry) && rule_of(entry) != kWallRule; }

// A team of step.comp takes several tasks only when there are still enough teams to fill the GPU.
uint tasks_in_team(uint count) { return clamp(count / 8192, 1, kMaxTasksInTeam); }

// Sets a brick's bit in a bitmap, and tells whether it was clear.
bool first_to_mark(Address plane, ivec3 coord) {
    return (atomicOr(Words(plane).at[coord_word(coord)], coord_bit(coord)) & coord_bit(coord)) == 0;
}
void unmark(Address plane, ivec3 coord) { atomicAnd(Words(plane).at[coord_word(coord)], ~coord_bit(coord)); }

void keep_awake(ivec3 task) { atomicOr(PLANE(args.shift, coord_word(task)), coord_bit(task)); }

// Requests a pool slot for a uniform brick before the block step. The bitmap keeps it from being listed
// twice.
void claim_brick(ivec3 coord) {
    if ((atomicOr(PLANE(kClaimedPlane, coord_word(coord)), coord_bit(coord)) & coord_bit(coord)) == 0) {
        CLAIMED_BRICK(append(kClaimList, 1, 1)) = pack_coord(coord);
    }
}

// The host leaves out the flow field's kernels until a tick asks for them, by stalling.
bool require_flow() {
    if (has_flag(kFlows) || has_flag(kProbeOnly)) return has_flag(kFlows);
    if (!is_stalled())
        STATE.status.stalled_sequence = STATE.status.flow_sequence = STATE.status.awake_sequence =
            args.world.sequence;
    return false;
}
bool is_held(ivec3 coord) { return (PLANE(kHeldPlane, coord_word(coord)) & coord_bit(coord)) != 0; }
void wake_field(ivec3 coord) {
    if (!is_held(coord) && require_flow()) atomicOr(PLANE(kWakingPlane, coord_word(coord)), coord_bit(coord));
}

// For one of the eight bricks at a task's corners: 0 if it has no flow field, and otherwise 256 plus its main
// liquid.
uint reached_hold(ivec3 task, uint index) {
    uint entry = (index & ~args.shift) == 0 ? flow_entry(brick_of(task + corner(index))) : 0;
    return entry == 0 ? 0 : 256 | HEADER(entry, kLiquidWord) & 255;
}

// The brick coordinate of bit 0 in a word of a bitmap.
ivec3 first_coord_in(uint word) {
    uint row = word / args.world.row_words;
    return ivec3(word % args.world.row_words * 32, row % coord_counts().y, row / coord_counts().y);
}

#endif
