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

// A drop that falls fast is a *streak*, which is entered in this many cells, from its own upward.
const uint kStreakCells = 4;

// The first word of an entry in use, for a flyer's cell or one `above` that.
uint owner_for(uint index, uint above) { return (index + 1) * kStreakCells + above; }
ivec3 cell_of_owner(uint owner) {
    return FlyerList(STATE.flight).at[owner / kStreakCells - 1].cell + ivec3(0, owner % kStreakCells, 0);
}

// An entry's value has a *shape* for its state. That of a drop is two bits each for its place in its cell
// along x, y and z, and for 1 + the axis along which it is fastest. A streak has 0 for that, and for y which
// of its cells this is.
const uint kCubeShape = 255;
