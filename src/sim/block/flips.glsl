// Changes of occupancy in step.comp. They are gathered in shared memory and XORed into the bricks' masks,
// which is a third faster than a separate pass over the cells.

// Mask words, of 4x2x4 cells each, on the shifted grid: 2x4x2 of them for each task. A border of zeros lies
// between each two rows, layers and tasks.
const uint kFlipWords = 3 * 3 * 5, kFlipBorder = 1 + 3 + 9;
shared uint flips[kFlipBorder + kMaxTasksInGroup * kFlipWords];

uint flip_index(ivec3 word) { return kFlipBorder + word.x + 3 * word.z + 9 * word.y; }

// The mask_bit of each of a block's cells that is not air.
uint filled_among(uint values[8]) {
    uint filled = 0;
    UNROLL(i, 8) filled += min(values[i], 1) * (1u << mask_bit(corner(i)));
    return filled;
}

// `flipped` has those of the invocation's block that have become air, or ceased to be.
void note_flips(uint mine, uint lane, uint flipped) {
    ivec3 block = block_in_task(lane) >> 1;
    atomicOr(flips[mine * kFlipWords + flip_index(block >> ivec3(1, 0, 1))],
             flipped << 2 * (block.x & 1) + 8 * (block.z & 1));
}

// The flips that land in a mask word of the world's own grid, from the shifted word at `index` and those
// before.
uint unshifted_along_x(uint index) {
    uint here = flips[index];
    return (args.shift & 1) == 0 ? here : here << 1 & 0xeeeeeeeeu | flips[index - 1] >> 3 & 0x11111111u;
}
uint unshifted_in_layer(uint index) {
    uint here = unshifted_along_x(index);
    return (args.shift & 4) == 0 ? here
                                 : here << 4 & 0xfff0fff0u | unshifted_along_x(index - 3) >> 12 & 0x000f000fu;
}
uint unshifted_flips(uint index) {
    uint here = unshifted_in_layer(index);
    return (args.shift & 2) == 0 ? here : here << 16 | unshifted_in_layer(index - 9) >> 16;
}

// A task reaches 2x4x2 mask words, and one more on each shifted axis. An invocation takes the same word of
// each of the team's `count` tasks.
void publish_flips(uint lane, uint count) {
    ivec3 reach = ivec3(2, 4, 2) + corner(args.shift);
    uint row = reach.x == 2 ? lane / 2 : lane / 3, layer = reach.z == 2 ? row / 2 : row / 3;
    ivec3 word = ivec3(lane - row * reach.x, layer, row - layer * reach.z), at = word << ivec3(2, 1, 2);
    for (uint mine = task_of(0); mine < task_of(count) && layer < reach.y; ++mine) {
        uint flipped = unshifted_flips(mine * kFlipWords + flip_index(word));
        uint slot = slot_of(entries[mine][corner_holding(at)]);
        if (flipped != 0) atomicXor(Words(args.world.masks).at[slot * kMaskWords + mask_word(at)], flipped);
    }
}
