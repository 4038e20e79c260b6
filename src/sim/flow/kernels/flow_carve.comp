#version 460
// An invocation reads the cells of one block, and makes its nodes.
#include "sim/tick.glsl"
#include "sim/flow/field.glsl"
#include "sim/flow/holding.glsl"
#include "sim/flow/carving.glsl"
layout(local_size_x = 8 * kFlowBricksInGroup) in;

Contents read_block(ivec3 first) {
    Contents contents = Contents(0ul, 0ul, 0ul, 0ul, 0ul, 0ul, 0, 0);
    uint64_t inside = ~0ul;
    if (!in_box(first, args.world.min, args.world.max - 3)) {
        for (int bit = 0; bit < 64; ++bit) inside &= in_world(first + place_of(bit)) ? ~0ul : ~(1ul << bit);
    }
    uint entry = entry_at(first >> 3);
    // Cells come in runs, and each run is looked up once.
    uint last = is_stored(entry) ? 0 : entry;
    uint64_t run = is_stored(entry) ? 0ul : ~0ul;
    if (is_stored(entry)) {
        Quads cells = Quads(slot_address(slot_of(entry)) + 4 * index_in_brick(first));
        for (int layer = 0; layer < 4; ++layer) {
            uvec4 rows[4];
            UNROLL(z, 4) rows[z] = cells.at[2 * layer + 16 * z] & ~kStateBits;
            uint filled = 0, same = 0;
            UNROLL(i, 16) {
                filled |= uint(rows[i >> 2][i & 3] != 0) << i;
                same |= uint(rows[i >> 2][i & 3] == last) << i;
            }
            contents.air |= uint64_t(~filled & 0xffffu) << 16 * layer & inside;
            run |= uint64_t(same & filled) << 16 * layer;
            for (uint rest = filled & ~same; rest != 0; rest &= ~same) {
                if ((run & inside) != 0) add_cell(contents, last, run & inside);
                int next = findLSB(rest);
                same = 0;
                UNROLL(i, 16) last = i == next ? rows[i >> 2][i & 3] : last;
                UNROLL(i, 16) same |= uint(rows[i >> 2][i & 3] == last) << i;
                run = uint64_t(same) << 16 * layer;
            }
        }
        contents.open |= contents.air;
    }
    if ((run & inside) != 0) add_cell(contents, last, run & inside);
    return contents;
}

void main() {
    ivec3 first;
    uint entry = take_block(first);
    if (entry == 0) return;
    uvec2 ids = uvec2(id_in_block(entry, 0), id_in_block(entry, 1));
    if ((HEADER(entry, kCalmWord) & kFresh) != 0) {
        clear_state(ids.x);
        clear_state(ids.y);
    }
    carve(node_of(ids.x), node_of(ids.y), read_block(first));
    if ((HEADER(entry, kCalmWord) & kFresh) != 0)
        ROW(node_of(ids.x), kIdleRow) = ROW(node_of(ids.y), kIdleRow) = HEADER(entry, kLeastIdleWord);
}
