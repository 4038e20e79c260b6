// Addressing in the structure at `args.data`; see flying_args.h. The includer has included cells.glsl.
#include "core/hash.h"
#include "render/geometry/flying/flying_args.h"
#include "voxel/flight/flight_args.h"

layout(buffer_reference, scalar, buffer_reference_align = 16) buffer FlyingIndexRef { FlyingIndex at; };
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer FlyerList { PackedFlyer at[]; };
#define INDEX FlyingIndexRef(args.data).at
#define BITMAPS Words(args.data + kFlyingBitmapsOffset)
#define TABLE Words(args.data + kFlyingTableOffset)

// The number of a cell's bit, counted through all the bitmaps.
uint bit_of(ivec3 cell, int level) {
    ivec3 node = cell >> 2 * level & kFlyingBitmapEdge - 1;
    return node.x + kFlyingBitmapEdge * (node.y + kFlyingBitmapEdge * (node.z + kFlyingBitmapEdge * level));
}
bool is_set(uint bit) { return (BITMAPS.at[bit >> 5] >> (bit & 31) & 1) != 0; }

// The first word of an entry in use, for a flyer's cell or one `above` that.
uint owner_for(uint index, uint above) { return (index + 1) * kStreakCells + above; }
ivec3 cell_of_owner(uint owner) {
    return FlyerList(STATE.flight).at[owner / kStreakCells - 1].cell + ivec3(0, owner % kStreakCells, 0);
}

// An entry's value has a *shape* in its top byte. For a drop, its pairs of bits are, from the lowest:
// - its place in its cell along x;
// - the same along y, or for a streak which of its cells this is;
// - the same along z;
// - 1 + the axis along which it is fastest, or 0 for a streak.
const uint kCubeShape = 255;
