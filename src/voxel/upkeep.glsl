// For kernels that change a world: brick coordinates, work lists, and taking and freeing slots.
#ifndef SCREE_VOXEL_UPKEEP_GLSL
#define SCREE_VOXEL_UPKEEP_GLSL

#include "voxel/cells.glsl"

bool is_stalled() { return STATE.status.stalled_sequence != 0; }

ivec3 coord_counts() { return brick_counts() + 2; }
uint coord_total() { return coord_counts().x * coord_counts().y * coord_counts().z; }
ivec3 coord_of(ivec3 brick) { return brick - lowest_brick() + 1; }
ivec3 brick_of(ivec3 coord) { return coord + lowest_brick() - 1; }
bool has_brick(ivec3 coord) { return all(lessThan(uvec3(coord - 1), uvec3(brick_counts()))); }
uint coord_word(ivec3 coord) {
    return (coord.x >> 5) + args.world.row_words * (coord.y + coord_counts().y * coord.z);
}
uint coord_bit(ivec3 coord) { return 1u << (coord.x & 31); }

// A brick coordinate in one word. Each axis takes one bit more than the table's bricks do.
uint pack_coord(ivec3 coord) {
    ivec3 bits = findMSB(args.world.period) - 2;
    return coord.x | (coord.y | coord.z << bits.y) << bits.x;
}
int coord_bits() {
    ivec3 bits = findMSB(args.world.period) - 2;
    return bits.x + bits.y + bits.z;
}
ivec3 unpack_coord(uint word) {
    ivec3 bits = findMSB(args.world.period) - 2;
    return ivec3(uvec3(word, word >> bits.x, word >> bits.x + bits.y) & (uvec3(1) << bits) - 1);
}

void mark_dirty(ivec3 coord) { atomicOr(Words(STATE.dirty).at[coord_word(coord)], coord_bit(coord)); }

// Sets the version of a brick's region. Racing writers store the same value. Change tracking must be on
// (WorldStore::watch_changes).
void bump_region_version(ivec3 brick, uint channel) {
    ivec3 size = args.world.period >> 6;
    Words(STATE.regions).at[channel * size.x * size.y * size.z + region_index(brick >> 3)] =
        uint(args.world.sequence);
}

// If changes are tracked, updates the versions of a changed brick's region and of the chunks that it touches.
void bump_versions(ivec3 coord) {
    Address versions = STATE.versions;
    if (versions == 0) return;
    if (!is_stalled()) bump_region_version(brick_of(coord), kCellChannel);
    ivec3 counts = chunk_counts();
    ivec3 low = max(coord - 2, 0) / (kChunkEdge / 8);
    ivec3 high = min(coord / (kChunkEdge / 8), counts - 1);
    UNROLL(i, 8) {
        ivec3 chunk = low + corner(i);
        if (all(lessThanEqual(chunk, high))) {
            Words(versions).at[chunk.x + counts.x * (chunk.y + counts.y * chunk.z)] =
                uint(args.world.sequence);
        }
    }
}

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer WorkListRef { WorkList at; };

// Reserves `count` items in a work list whose consumer takes `per_group` items in each workgroup. Returns the
// index of the first.
uint append_to(Address list, uint count, uint per_group) {
    uint first = atomicAdd(WorkListRef(list).at.count, count);
    // Atomics on one word are serialized, so the indirect dispatch size is updated only by a caller whose
    // items start a new workgroup or a new row of them.
    uvec2 groups = (uvec2(first, first + count) + per_group - 1) / per_group;
    uvec2 columns = min(groups, kListRow);
    uvec2 rows = (groups + kListRow - 1) / kListRow;
    if (columns.y != columns.x) atomicMax(WorkListRef(list).at.groups.x, columns.y);
    if (rows.y != rows.x) atomicMax(WorkListRef(list).at.groups.y, rows.y);
    return first;
}
// The same, for one of the world's own lists.
uint append(uint list, uint count, uint per_group) {
    uint first = append_to(args.world.state + kListsOffset + 16 * list, count, per_group);
    return kCheckBounds && list == 0 ? checked(first, coord_total() - count + 1) : first;
}

// The free list is a ring buffer. Slots may be taken and freed in one dispatch: reserve.comp has ensured that
// the head never passes where the tail was before the dispatch.
uint take_slot() { return Words(STATE.ring).at[atomicAdd(STATE.status.ring_head, 1) & STATE.ring_mask]; }
void free_slot(uint slot) {
    Words(STATE.ring).at[atomicAdd(STATE.status.ring_tail, 1) & STATE.ring_mask] = slot;
}

void set_entry(ivec3 brick, uint entry) { Words(args.world.table).at[table_index(brick)] = entry; }

#endif
