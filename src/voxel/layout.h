// The layout of a world in GPU memory.
//
// The brick table and the occupancy-mask pyramid are addressed toroidally: a cell's index in them comes from
// its coordinates modulo `period`. Everything else uses *brick coordinates*, which count from the world's
// lowest brick, plus a margin of one.
#ifndef SCREE_VOXEL_LAYOUT_H
#define SCREE_VOXEL_LAYOUT_H

#include "core/brick_entry.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT uint kBrickBytes = 2048;
/// The words in a slot's occupancy masks: two for each 4x4x4 cells. See mask_word and mask_bit.
SCREE_CONSTANT uint kMaskWords = 16;
/// Slots in a page, which is contiguous. The pool grows by whole pages.
SCREE_CONSTANT uint kPageSlots = 512;
/// Slots that only digging may use, so that a world at its budget can still be dug.
SCREE_CONSTANT uint kSpareSlots = 128;
/// Cells across a node at the top of the pyramid, and so the smallest period.
SCREE_CONSTANT uint kTopNodeEdge = 256;
/// Cells across a *chunk*, the unit in which changes are tracked. Chunks count from the world's lowest brick,
/// x fastest, and cover one cell more than the world on each high side.
SCREE_CONSTANT int kChunkEdge = 32;
/// Workgroups in a row of a WorkList's dispatch.
SCREE_CONSTANT uint kListRow = 1024;
/// The world has storage for the items of the first only.
SCREE_CONSTANT uint kListCount = 8;

// A world has a brick table for each *channel*. All have the same shape and share one pool. One channel holds
// the cells, and two side channels hold the layers of smooth terrain.
SCREE_CONSTANT uint kCellChannel = 0;
SCREE_CONSTANT uint kFirstSmoothChannel = 1;
SCREE_CONSTANT uint kChannelCount = 3;
/// Whether a sample of a smooth channel lies inside the terrain; see smooth/field_args.h.
SCREE_FUNCTION bool is_inside_sample(uint word) { return word != 0 && word < 0x80000000U; }

/// What every kernel needs to find cells. It leads their push constants.
struct WorldRef {
    Address table;      ///< A brick entry for each brick: x runs fastest, then y, then z.
    Address pyramid;    ///< 64-bit masks of 16, 64 and 256 cells across. See node_index.
    Address masks;      ///< kMaskWords for each slot.
    Address state;      ///< A WorldState, then the address of each page.
    uint64_t sequence;  ///< The sequence number of this step in the world's queue, from 1.
    ivec3 min;
    ivec3 max;
    ivec3 period;    ///< In cells. Powers of two.
    uint row_words;  ///< A brick bitmap has rows of this many words along x, ordered by y, then z.
};
SCREE_CHECK_SIZE(WorldRef, 80)

/// The length of a list that one kernel fills, with the indirect dispatch of the kernel that reads it.
struct WorkList {
    uvec3 groups;
    uint count;
};

/// The status that the host reads back after each batch.
struct WorldStatus {
    uint64_t stalled_sequence;  ///< The step that found too few free slots, or 0. It and all later ones do
                                ///< nothing.
    uint64_t scanned_sequence;  ///< The last step that looked for awake bricks,
    uint64_t awake_sequence;    ///< and the last that found one.
    uint64_t changed_tick;      ///< The last tick that began with changed cells.
    uint64_t flow_sequence;     ///< The last step that had a flow field, or wanted one.
    uint wanted_slots;          ///< The free slots that the stalled step asked for,
    uint wants_move_tables;     ///< and whether it needs those; see tick_args.h.
    uint ring_head;             ///< Free slots are taken from here,
    uint ring_tail;             ///< and returned to here. Both wrap.
    uint lent_slots;            ///< Slots that hold something other than a brick's cells.
    uint flying_cells;
    uint flow_bricks;
    uint out_of_bounds;  ///< Set by a failed bounds check.
};

struct WorldState {
    WorldStatus status;
    Address ring;   ///< The free slots, and then as much room for each of two lists of a tick.
    Address dirty;  ///< A brick bitmap: bricks that changed since the last tick began.
    Address looks;  ///< A PackedLook for each material id, then for each palette entry.
    uint ring_mask;
    uint slot_count;
    Address versions;            ///< The chunks' versions, or 0 if changes are not tracked; see versions.h.
    WorkList lists[kListCount];  // NOLINT(modernize-avoid-c-arrays)
    Address regions;             ///< The versions of the regions, in the same buffer.
    Address flight;              ///< The flying cells, or 0 until the first may be thrown; see flight_args.h.
    Address flow;  ///< The table of the flow field, or 0 until liquid first moves; see flow_layout.h.
};
SCREE_CHECK_SIZE(WorldState, 264)
SCREE_CONSTANT uint kListsOffset = 112;
SCREE_CONSTANT uint kPagesOffset = 384;

struct PackedLook {
    uint color;    ///< Bytes from the lowest: sRGB red, green, blue, speckle.
    uint surface;  ///< Roughness, metal, transparency, Phase.
    float emission;
    uint decays;  ///< Not 0 for a material that turns into another by itself.
};
SCREE_CHECK_SIZE(PackedLook, 16)

/// Stalls the queue unless the pool has a free slot for each item of a list, plus `spare`.
struct ReserveArgs {
    WorldRef world;
    uint list;
    uint spare;
    uint more;        ///< Added to the list's count.
    uint other_list;  ///< Its count is added too, unless it is 0.
};

/// Adds the slots from `first` up to `end` to the free list, and moves that to a new ring buffer.
struct GrowArgs {
    WorldRef world;
    Address new_ring;
    uint new_ring_mask;
    uint first;
    uint end;
    uint commit;  ///< 0 fills the new ring, 1 switches to it.
};

struct RefreshArgs {
    WorldRef world;
    Address first_cell;  ///< An ivec3 in the first node to refresh, or 0 for the world's lowest cell.
};

struct CollapseArgs {
    WorldRef world;
    Address coords;  ///< The items of list 0.
};

SCREE_SHARED_END

#endif
