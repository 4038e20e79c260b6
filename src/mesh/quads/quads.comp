#version 460
// The cubes and greedy meshers. A workgroup owns a chunk and takes its six sides in rounds. First all
// invocations find a side's exposed faces in the world's masks, 32 cells at a time, and gather them as rows
// of bits. Then one invocation for each of the 32 planes merges its rows. Most chunks of a landscape have one
// value besides air, and take three sides in a round. In the others, each face is compared with its
// neighbors, which needs the room of those two sides.
#include "mesh/chunks/chunks.glsl"
#include "mesh/quads/quad_args.h"
#include "mesh/quads/see_through.glsl"

// Shared memory lets only a few workgroups run at once, so they are large.
const int kGroup = 256;
layout(local_size_x = kGroup) in;

// The chunk's 4x4x4 bricks and those around them.
const int kBricks = 6 * 6 * 6;
shared uint entries[kBricks];
shared Address slots[kBricks];
shared bool has_cells, has_gaps;
// The bits that are set in any, and in all, of the values of the chunk's own cells other than air.
shared uint any_bits, all_bits;
// A bit for each side that has a face.
shared uint sides_found;

// Three arrays, indexed by 32 * row + plane: the faces of three sides, or else of one side and its *seams*. A
// seam is on a face that looks unlike the one before it in its row, or in its column.
const uint kRowSeams = 1024, kColumnSeams = 2048;
shared uint faces[3 * 1024];
shared uint plane_quads[3 * 32];

bool has_flag(uint flag) { return (args.flags & flag) != 0; }

bool has_one_value() { return any_bits == all_bits; }

// Cells count from the chunk's lowest.
uint brick_index(ivec3 cell) {
    ivec3 brick = (cell >> 3) + 1;
    return brick.x + 6 * brick.y + 36 * brick.z;
}

uint value_at(ivec3 cell) {
    uint brick = brick_index(cell);
    uint value = entries[brick];
    if (is_stored(value)) value = Words(slots[brick]).at[index_in_brick(cell)];
    return value & (kMaterialBits | kColorBits);
}

uint filled_bits(uint entry, ivec3 cell) {
    if (!is_stored(entry)) return entry == 0 ? 0 : ~0u;
    return Words(args.world.masks).at[slot_of(entry) * kMaskWords + mask_word(cell)];
}

uint see_through_bits(uint entry, ivec3 cell) {
    if (!is_stored(entry)) return entry != 0 && is_see_through(entry) ? ~0u : 0;
    return Words(args.tables).at[slot_of(entry) * kMaskWords + mask_word(cell)];
}

// For each cell of a mask word, the bit of its neighbor on `side`. `beyond` is the next word on that side.
uint neighbor_bits(uint here, uint beyond, uint side) {
    uint axis = side >> 1;
    uint stride = axis == 0 ? 1 : axis == 1 ? 16 : 4;
    uint across = axis == 0 ? 3 : axis == 1 ? 16 : 12;
    uint lowest = axis == 0 ? 0x11111111u : axis == 1 ? 0xffffu : 0x000f000fu;
    if ((side & 1) != 0) return here >> stride & ~(lowest << across) | (beyond & lowest) << across;
    return here << stride & ~lowest | beyond >> across & lowest;
}

void gather_word(ivec3 low, uint side, uint array, bool finds_seams) {
    uint axis = side >> 1;
    ivec3 outward = ivec3(from_axis(axis, 1, 0, 0)) * ((side & 1) != 0 ? 1 : -1);
    ivec3 next = low + outward * ivec3(4, 2, 4);
    uint entry = entries[brick_index(low)];
    uint next_entry = entries[brick_index(next)];
    if (entry == 0 || entry == next_entry && !is_stored(entry)) return;

    uint filled = filled_bits(entry, low);
    uint open = ~neighbor_bits(filled, filled_bits(next_entry, next), side);
    uint glazed = 0;
    if (has_flag(kKeepsInnerFaces)) {
        glazed = neighbor_bits(see_through_bits(entry, low), see_through_bits(next_entry, next), side);
    }
    uint left = filled & (open | glazed);
    if (left != 0 && (sides_found >> side & 1) == 0) atomicOr(sides_found, 1u << side);
    for (; left != 0; left &= left - 1) {
        int bit = findLSB(left);
        ivec3 cell = low + ivec3(bit & 3, bit >> 4, bit >> 2 & 3);
        if ((glazed >> bit & 1) != 0 && value_at(cell) == value_at(cell + outward)) continue;
        ivec3 place = axis == 0 ? cell : axis == 1 ? cell.yzx : cell.zxy;
        uint row = 32 * place.z + place.x;
        atomicOr(faces[1024 * array + row], 1u << place.y);
        if (!finds_seams) continue;
        uint value = value_at(cell);
        uint in_row = value_at(cell - ivec3(from_axis(axis, 0, 1, 0)));
        uint in_column = value_at(cell - ivec3(from_axis(axis, 0, 0, 1)));
        if (value != in_row) atomicOr(faces[kRowSeams + row], 1u << place.y);
        if (value != in_column) atomicOr(faces[kColumnSeams + row], 1u << place.y);
    }
}

// `chunk` is the chunk's lowest cell, from the world's.
void write_quad(Faces quads, uint index, ivec3 chunk, uint side, ivec3 cell, uint width, uint height) {
    uvec3 at = uvec3(chunk + cell);
    uint value = any_bits;
    if (!has_one_value()) value = value_at(cell);
    quads.at[index] = MeshQuad(at.x | at.z << 16, at.y | width << 16 | height << 22 | side << 28, value);
}

// A row's quads are runs of bits in `covered`. These two work on all runs at once, by letting a carry travel
// along each.

// The last bits of the runs that have any of `marked`.
uint ends_of_runs(uint marked, uint covered, uint ends) {
    return ((marked & ~ends) + (covered & ~ends) | marked) & ends;
}

// All bits of the runs that end at `chosen`.
uint whole_runs(uint chosen, uint covered, uint starts) {
    uint bodies = bitfieldReverse(covered & ~starts);
    return bitfieldReverse(bodies + bitfieldReverse(chosen) ^ bodies);
}

// Greedy meshing in one sweep: a quad starts as wide as it can, and grows for as long as the next row has
// alike faces all along it. The quads that are still growing are bits: where each starts and ends, and the
// five digits of its first row. Returns the number of quads.
uint merge_plane(uint side, bool has_seams, ivec3 chunk, bool writes, uint first) {
    uint plane = gl_LocalInvocationID.x & 31, array = gl_LocalInvocationID.x >> 5;
    uint apart = has_flag(kMergesFaces) ? 0 : ~0u;
    Faces quads = Faces(CHUNKS.faces);
    uint covered = 0, starts = 0, ends = 0, count = 0;
    uint born[5] = uint[](0, 0, 0, 0, 0);
    [[dont_unroll]] for (uint row = 0; row <= 32; ++row) {
        uint at = 32 * (row & 31) + plane;
        uint here = row < 32 ? faces[1024 * array + at] : 0;
        uint column_seams = has_seams ? faces[kColumnSeams + at] : apart;
        uint finished = ends_of_runs(covered & (~here | column_seams), covered, ends);
        uint index = first + count;
        for (uint left = writes ? finished : 0; left != 0; left &= left - 1) {
            int end = findLSB(left);
            int start = findMSB(starts & (2u << end) - 1);
            uint first_row = 0;
            UNROLL(digit, 5) first_row |= (born[digit] >> start & 1) << digit;
            ivec3 cell = ivec3(from_axis(side >> 1, plane, start, first_row));
            write_quad(quads, index++, chunk, side, cell, end - start + 1, row - first_row);
        }
        count += bitCount(finished);
        covered &= ~whole_runs(finished, covered, starts);
        uint fresh = here & ~covered;
        uint seams = has_seams ? faces[kRowSeams + at] : apart;
        starts = starts & covered | fresh & (~(fresh << 1) | seams);
        ends = ends & covered | fresh & (~(fresh >> 1) | seams >> 1);
        UNROLL(digit, 5) born[digit] = born[digit] & covered | fresh * (row >> digit & 1);
        covered = here;
    }
    return count;
}

void find_bricks(ivec3 low_cell) {
    uint first = entry_at(low_cell >> 3);
    for (uint i = gl_LocalInvocationID.x; i < kBricks; i += kGroup) {
        ivec3 place = ivec3(i % 6, i / 6 % 6, i / 36) - 1;
        ivec3 brick = (low_cell >> 3) + place;
        uint entry = in_box(brick, lowest_brick(), lowest_brick() + brick_counts()) ? entry_at(brick) : 0;
        entries[i] = entry;
        if (is_stored(entry)) slots[i] = slot_address(slot_of(entry));
        if (entry != 0 && in_box(place, ivec3(0), ivec3(4))) has_cells = true;
        if (entry == 0 || is_stored(entry) || has_flag(kKeepsInnerFaces) && entry != first) has_gaps = true;
    }
}

// Each invocation reads four cells of every other row of bricks.
void survey_values() {
    uint any = 0, all = ~0u;
    [[dont_unroll]] for (uint turn = gl_LocalInvocationID.x; turn < 16 * 128; turn += kGroup) {
        int row = int(turn / 128);
        uvec4 cells[4];
        UNROLL(x, 4) {
            uint brick = brick_index(8 * ivec3(x, row & 3, row >> 2));
            cells[x] = uvec4(entries[brick]);
            if (is_stored(entries[brick])) cells[x] = Quads(slots[brick]).at[turn % 128];
        }
        UNROLL(i, 16) {
            uint cell = cells[i / 4][i % 4];
            any |= cell;
            all &= cell == 0 ? ~0u : cell;
        }
    }
    atomicOr(any_bits, any & (kMaterialBits | kColorBits));
    atomicAnd(all_bits, all & (kMaterialBits | kColorBits));
}

void main() {
    if (!has_chunk()) return;
    uint chunk = own_chunk();
    uint id = gl_LocalInvocationID.x;
    ivec3 low_cell = lowest_cell_of(chunk);
    if (id == 0) {
        has_cells = has_gaps = false;
        any_bits = sides_found = 0;
        all_bits = ~0u;
    }
    barrier();
    find_bricks(low_cell);
    barrier();
    uint sides = has_cells && has_gaps ? 6 : 0;
    if (sides != 0) survey_values();
    barrier();

    bool finds_seams = has_flag(kMergesFaces) && has_flag(kKeepsColors) && !has_one_value();
    uint at_once = finds_seams ? 1 : 3, total = 0;
    [[dont_unroll]] for (uint first_side = 0; first_side < sides; first_side += at_once) {
        for (uint i = id; i < 3 * 1024; i += kGroup) faces[i] = 0;
        barrier();
        [[dont_unroll]] for (uint turn = id; turn < at_once * 64 * kMaskWords; turn += kGroup) {
            uint array = turn / (64 * kMaskWords);
            gather_word(8 * ivec3(turn >> 4 & 3, turn >> 6 & 3, turn >> 8 & 3) + mask_word_corner(turn),
                        first_side + array, array, finds_seams);
        }
        barrier();
        uint side = first_side + id / 32;
        bool merges = id < 32 * at_once;
        if (merges)
            plane_quads[id] =
                (sides_found >> side & 1) != 0 ? merge_plane(side, finds_seams, ivec3(0), false, 0) : 0;
        barrier();
        if (merges) {
            uint before = total;
            for (uint plane = 0; plane < 32 * at_once; ++plane) {
                if (plane == id) before = total;
                total += plane_quads[plane];
            }
            if (args.writes != 0 && plane_quads[id] != 0)
                merge_plane(side, finds_seams, low_cell - args.world.min, true,
                            SPAN(chunk).first_face + before);
        }
        barrier();
    }
    if (id == 0 && args.writes == 0) SPAN(chunk) = ChunkSpan(total, 0, 0, 0);
}
