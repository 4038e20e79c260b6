// A tick moves the cells of 2x2x2 *blocks* (a Margolus neighborhood), on a grid that is shifted by 0 or 1 on
// each axis. The 64 blocks whose low corners lie in one brick form a *task*, which is named by that brick's
// coordinate. A task reaches one cell into the next brick on each shifted axis. Brick coordinates just below
// the world are tasks too, for the blocks at its walls.
#ifndef SCREE_SIM_TICK_ARGS_H
#define SCREE_SIM_TICK_ARGS_H

#include "sim/block/rule_bits.h"
#include "voxel/layout.h"

SCREE_SHARED_BEGIN

// Word offsets in the simulation's buffer, after the rule tables. First come a few flags and counters:
SCREE_CONSTANT uint kUnlevelAt = kTableWords;          ///< Whether the last round found liquid to level.
SCREE_CONSTANT uint kReshapedAt = kTableWords + 1;     ///< Whether any piece has changed since.
SCREE_CONSTANT uint kRecordsLeftAt = kTableWords + 2;  ///< The slots that this round may still take.
SCREE_CONSTANT uint kAnyWaitAt = kTableWords + 3;      ///< Whether any cell may be frozen (kWaiting).
SCREE_CONSTANT uint kExtrasAt = kTableWords + 4;       ///< A TickExtras.
SCREE_CONSTANT uint kPlanesAt = kExtrasAt + 60;
/// Where a member of the TickExtras lies in that buffer, in bytes.
SCREE_FUNCTION uint64_t extras_offset(uint64_t member) { return uint64_t(kExtrasAt) * 4 + member; }

// The planes are brick bitmaps. Planes 0 to 7 hold the tasks that may have a move under that shift.
SCREE_CONSTANT uint kTouchedPlane = 8;    ///< Bricks that may have become uniform.
SCREE_CONSTANT uint kClaimedPlane = 9;    ///< Bricks that get a slot in this tick.
SCREE_CONSTANT uint kHeldPlane = 10;      ///< Bricks that have a flow field.
SCREE_CONSTANT uint kRestlessPlane = 11;  ///< Those of them whose neighbors need one too.
SCREE_CONSTANT uint kWakingPlane = 12;    ///< Bricks that get one in this tick.
SCREE_CONSTANT uint kStalePlane = 13;     ///< Bricks whose pieces of liquid must be found again.
SCREE_CONSTANT uint kWetPlane = 14;       ///< Bricks that have such pieces.
SCREE_CONSTANT uint kPlaneCount = 15;

// The *move tables* follow the planes: moves, claims, bids, links, parents and a list of bricks. They serve
// levelling and flight, so the buffer ends before them until a liquid stands or a cell may fly.
SCREE_CONSTANT uint kMovesPerLane = 8;
SCREE_FUNCTION uint claim_count(uint move_slots) { return move_slots / 2; }
SCREE_FUNCTION uint lane_count(uint move_slots) { return move_slots / kMovesPerLane; }
SCREE_FUNCTION uint moves_at(uint plane_words) { return (kPlanesAt + kPlaneCount * plane_words + 3) / 4 * 4; }
SCREE_FUNCTION uint claims_at(uint plane_words, uint move_slots) {
    return moves_at(plane_words) + 4 * move_slots;
}
SCREE_FUNCTION uint bids_at(uint plane_words, uint move_slots) {
    return claims_at(plane_words, move_slots) + claim_count(move_slots);
}
SCREE_FUNCTION uint links_at(uint plane_words, uint move_slots) {
    return bids_at(plane_words, move_slots) + 2 * lane_count(move_slots);
}

// The world's work lists, as a tick uses them. tick.glsl and pieces.glsl say where their items lie.
SCREE_CONSTANT uint kTaskList = 0;
SCREE_CONSTANT uint kClaimList = 1;
SCREE_CONSTANT uint kLentList = 2;  ///< It only counts the slots that the flow field will borrow.
SCREE_CONSTANT uint kStepList = 3;  ///< The task list again, dispatched for the step.
SCREE_CONSTANT uint kStaleList = 4;
SCREE_CONSTANT uint kWetList = 5;
SCREE_CONSTANT uint kMoveList = 6;
SCREE_CONSTANT uint kNoTask = 0xffffffffU;

SCREE_CONSTANT uint kNoSleep = 1;     ///< Nothing that was learned in earlier ticks is trusted.
SCREE_CONSTANT uint kProbeOnly = 2;   ///< Nothing moves; tasks with no move go to sleep.
SCREE_CONSTANT uint kCommit = 4;      ///< The second pass of a two-pass kernel, which applies the change.
SCREE_CONSTANT uint kThaw = 8;        ///< Clears kWaiting in every cell.
SCREE_CONSTANT uint kNotesCuts = 16;  ///< What takes support from a solid is reported as an event.
SCREE_CONSTANT uint kFlows =
    32;  ///< The flow field's kernels follow. A tick that needs them stalls if they do not.
SCREE_CONSTANT uint kWakesAll = 64;  ///< For plan.comp: every task wakes.

SCREE_CONSTANT uint kTallies = 128;        ///< Reactions are counted in TickExtras::tallies.
SCREE_CONSTANT uint kHasMoveTables = 256;  ///< A tick that finds standing liquid without them stalls.

// The table of tallies is the number of its keys, and then its slots. A slot is a key, a count, and the sums
// of the cells' places in their region. A key has the region's number, and below that a byte each for the
// materials before and after.
SCREE_CONSTANT uint kTallySlots = 4096;
SCREE_CONSTANT uint kTallyWords = 5;
SCREE_CONSTANT uint kMaxTallies = 2048;

// What flow_store.comp does.
SCREE_CONSTANT uint kReadField = 0;
SCREE_CONSTANT uint kWriteField = 1;
SCREE_CONSTANT uint kClearField = 2;
SCREE_CONSTANT uint kClipField = 3;  ///< Reads the bricks outside the world, and lets them go.
SCREE_CONSTANT uint kFlowSubsteps = 4;
SCREE_CONSTANT uint kFlowBricksInGroup = 8;  ///< flow_link.comp counts on their 64 blocks.
SCREE_CONSTANT uint kFlowNodesInGroup = 128;
SCREE_FUNCTION uint flow_list_count(uint move_slots) { return move_slots / 8; }

SCREE_CONSTANT uint kBitmapGroup = 256;
SCREE_CONSTANT uint kTasksInProbeGroup = 64;
SCREE_CONSTANT uint kTeamsInStepGroup = 4;
SCREE_CONSTANT uint kMaxTasksInTeam = 4;  ///< step.comp has a byte of a word for each.
SCREE_CONSTANT uint kStaleInGroup = 16;
SCREE_CONSTANT uint kBricksInGroup = 32;
SCREE_CONSTANT uint kMovesInGroup = 64;

struct TickArgs {
    WorldRef world;
    Address tables;
    Address items;  ///< Those of kTaskList, except in the flow field's kernels; see FlowField.
    uint64_t tick;
    uint list_words;
    uint plane_words;
    uint move_slots;  ///< A power of two.
    uint shift;       ///< A bit for each axis.
    uint salt;        ///< A hash of the seed and the tick.
    uint flags;
};
SCREE_CHECK_SIZE(TickArgs, 128)

/// Something that a tick reports to the host about one cell.
struct TickEvent {
    uint xy;              ///< From the world's lowest cell, 16 bits each.
    uint z_kind_product;  ///< 16 bits, then one of the kinds below, then the material that an obstacle's cell
                          ///< has become.
    uint old;             ///< The cell's value before.
};
SCREE_CONSTANT uint kNoEvent = 0;
SCREE_CONSTANT uint kSolidRemoved = 1;
SCREE_CONSTANT uint kSolidUndermined = 2;
SCREE_CONSTANT uint kObstacleReacted = 3;
SCREE_CONSTANT uint kEventGroup = 64;
// There are two lists of events. If that of the cuts overflows, the bricks of those that found no room are
// marked in two brick bitmaps, one for each kind, which lie behind the lists.
SCREE_CONSTANT uint kCutEvents = 0;
SCREE_CONSTANT uint kReactionEvents = 1;
SCREE_FUNCTION uint overflow_planes_at(uint capacity) { return 2 * capacity * 3; }

/// What obstacles, flight and events add to TickArgs, which is full. The host writes it before each tick.
struct TickExtras {
    WorkList pairs;     ///< Of an obstacle and a brick that it may cover.
    WorkList covered;   ///< The bricks of those, each once.
    WorkList hardened;  ///< Bricks in which a reaction has made a solid.
    WorkList flowing;   ///< Bricks that have a flow field, or get one.
    WorkList live;      ///< Their nodes that are wet or next to a wet one, or have covered cells.
    Address live_nodes;
    Address obstacles;
    Address pair_items;
    Address covered_items;
    Address
        covered_plane;  ///< These two brick bitmaps mark what is in the lists, and are clear between ticks.
    Address hardened_plane;
    Address events;
    Address reported_events;  ///< For the host: the lengths of both lists, and then a copy of `events`.
    Address smooth_tables;    ///< Or 0.
    Address moved_flyers;
    Address tallies;
    ivec3 smooth_min;  ///< The bricks that may have smooth terrain.
    ivec3 smooth_max;
    uint obstacle_count;
    uint covered_cells;    ///< The loose cells that obstacles overlap.
    uint event_counts[2];  // NOLINT(modernize-avoid-c-arrays)
    uint event_capacity;
    uint flight_limit;
    uint moved_count;  ///< The flying cells at the start of the tick,
    uint staying;      ///< and those that have not landed.
    uint drop_count;   ///< The most that the flow field adds to those.
    ivec3 wind;        ///< In the units of gas_flow.h.
};
SCREE_CHECK_SIZE(TickExtras, 240)

SCREE_SHARED_END

#endif
