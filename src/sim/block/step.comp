#version 460
// One tick. 64 invocations take one task, and each permutes its own block in place. Blocks never overlap, so
// cells need no atomics and no second buffer. Changes of occupancy are gathered in shared memory and XORed
// into the bricks' masks, which is a third faster than a separate pass over the cells.
#include "sim/tick.glsl"
#include "sim/block/block.glsl"
#include "sim/support/events.glsl"
#include "sim/support/tally.glsl"
layout(local_size_x = 64) in;

shared uint shared_rules[256];
shared uint items[kMaxTasksInGroup];
shared uint entries[kMaxTasksInGroup][8];
shared uint holds[kMaxTasksInGroup][8];
shared bool is_any_held[kMaxTasksInGroup];
shared Address bricks[kMaxTasksInGroup][8];
// Mask words, of 4x2x4 cells each, on the shifted grid: 2x4x2 of them inside a border of zeros.
shared uint flips[2][96];
shared bool changed[2];
// For each block, its top cells that lay under a solid as the tick began.
shared uint roofed[64];

uint flip_index(ivec3 word) { return (word.x + 1) + 4 * (word.z + 1) + 16 * (word.y + 1); }

// The address of a cell of the task's bricks, or just above them. It is 0 in a uniform brick above that is
// not solid.
Address place_of(uint mine, ivec3 at) {
    Address brick = bricks[mine][(at.x >> 3) + 2 * (at.y >> 3) + 4 * (at.z >> 3)];
    return brick == 0 ? 0 : brick + index_in_brick(at) * 4;
}

// Reports the reactions that concern the host, while memory still has the cells as the tick found them. Gives
// the cells of settled powder that have become a fluid.
uint note_reactions(uint mine, ivec3 low_brick_cell, ivec3 first) {
    uint vacated = 0;
    for (uint bits = reacted; bits != 0; bits &= bits - 1) {
        uint i = findLSB(bits), product = material_in(products, i);
        ivec3 cell = low_brick_cell + first + corner(i);
        uint old = Words(place_of(mine, first + corner(i))).at[0], was = shared_rules[rule_index(old)],
             now = shared_rules[product];
        if (is_obstacle(old) || has_flag(kNotesCuts) && is_solid(was) && !is_solid(now)) {
            note_event(cell, is_obstacle(old) ? kObstacleReacted : kSolidRemoved, old, product);
        } else if (has_flag(kNotesCuts) && !is_solid(was) && is_solid(now) &&
                   first_to_mark(EXTRAS.hardened_plane, coord_of(cell >> 3))) {
            ITEM(kProbeList, append_to(EXTRAS_ADDRESS + kHardenedOffset, 1, 1)) =
                pack_coord(coord_of(cell >> 3));
        }
        if (has_flag(kTallies)) tally_reaction(cell, old & kMaterialBits, product);
        if (is_obstacle(old) && !is_solid(now)) atomicAdd(EXTRAS.covered_cells, 1);
        if (is_powder(was) && (old & kUnsettled) == 0 && now < kWallRule) vacated |= 1u << i;
    }
    return vacated;
}

// Marks the cells that lie under the solids of a block's bottom layer. `roof` is one cell of the layer above
// the task, of which each invocation has read one.
void note_roofs(uint lane, uint roof) {
    uint solids = 0;
    UNROLL(n, 4) solids |= uint(is_solid(rules[TOP(n) ^ 2])) << TOP(n);
    if (solids != 0 && (lane & 12) != 0) atomicOr(roofed[lane - 4], solids);
    if (is_solid(shared_rules[rule_index(roof)])) atomicOr(roofed[lane | 12], 1u << TOP(lane >> 2 & 3));
}

// Reports each solid that lay on one of the block's `suspects`.
void note_undermining(uint mine, ivec3 low_brick_cell, ivec3 first, uint suspects) {
    for (; suspects != 0; suspects &= suspects - 1) {
        ivec3 above = first + corner(findLSB(suspects)) + ivec3(0, 1, 0);
        if (low_brick_cell.y + above.y < args.world.max.y &&
            is_world_solid(Words(place_of(mine, above)).at[0]))
            note_event(low_brick_cell + above, kSolidUndermined, 0, 0);
    }
}

// Returns false if the block is all of one material that is at rest by itself. `vacated` gets the cells that
// settled powder has left.
bool step_block(uint mine, ivec3 low_brick_cell, uint lane, inout uint vacated) {
    ivec3 first = block_in_task(lane);
    Address places[8];
    UNROLL(i, 8) {
        ivec3 at = first + corner(i);
        places[i] = bricks[mine][(at.x >> 3) + 2 * (at.y >> 3) + 4 * (at.z >> 3)] + index_in_brick(at) * 4;
    }
    bool paired = (args.shift & 1) == 0;
    if (paired) {
        UNROLL(i, 4) {
            uvec2 pair = Pairs(places[2 * i]).at[0];
            cells[2 * i] = pair.x;
            cells[2 * i + 1] = pair.y;
        }
    } else {
        UNROLL(i, 8) cells[i] = Words(places[i]).at[0];
    }

    Address roof_place =
        place_of(mine, block_in_task(lane | 12) + corner(TOP(lane >> 2 & 3)) + ivec3(0, 1, 0));
    uint roof = has_flag(kNotesCuts) && roof_place != 0 ? Words(roof_place).at[0] : 0;

    ivec3 low_cell = low_brick_cell + first;
    UNROLL(i, 8) rules[i] = shared_rules[rule_index(cells[i])];
    if (has_flag(kNotesCuts)) note_roofs(lane, roof);
    if (!in_box(low_cell, args.world.min, args.world.max - 1)) {
        UNROLL(i, 8) {
            if (!in_world(low_cell + corner(i))) rules[i] = kWallRule;
        }
    }
    uint differences = 0;
    UNROLL(i, 8) differences |= rules[i] ^ rules[0] | cells[i] & (kStateBits | kCovered);
    if ((differences | rules[0] & kDecays | may_react(rules[0], rules[0])) == 0) return false;

    // Liquid that a body covers waits for its flow field. Else it would run out at the body's other side.
    if ((differences & kCovered) != 0 && !is_any_held[mine]) {
        UNROLL(i, 8) {
            if ((cells[i] & kCovered) != 0 && is_liquid(rules[i]))
                rules[i] = rules[i] & ~(255u | kMobilityBits | kStirs) | kWallRule;
        }
    }
    if (has_flag(kFlows) && is_any_held[mine]) {
        uint own[8];
        UNROLL(i, 8) {
            ivec3 at = first + corner(i);
            own[i] = holds[mine][(at.x >> 3) + 2 * (at.y >> 3) + 4 * (at.z >> 3)];
        }
        hold_liquid(own);
    }
    uint before[8] = cells;
    uint top_powder = 0;
    UNROLL(n, 4) top_powder |= uint(is_powder(rules[TOP(n)]) && (cells[TOP(n)] & kUnsettled) == 0) << TOP(n);
    reacted = 0;
    advance_block(low_cell);
    if (reacted != 0) vacated = note_reactions(mine, low_brick_cell, first);
    if (has_flag(kNotesCuts)) {
        UNROLL(n, 4) {
            int top = TOP(n), bottom = top ^ 2;
            if (rules[top] < kWallRule) vacated |= top_powder & 1u << top;
            if (is_powder(rules[bottom]) && (rules[bottom] & kMoved) != 0) cells[bottom] &= ~kUnsettled;
        }
    }
    uint changes = 0;
    uint flipped = 0;
    UNROLL(i, 8) {
        changes |= before[i] ^ cells[i];
        flipped |= uint((before[i] == 0) != (cells[i] == 0)) << mask_bit(corner(i));
    }
    if (changes == 0) return true;

    changed[mine & 1] = true;
    ivec3 block = first >> 1;
    atomicOr(flips[mine & 1][flip_index(block >> ivec3(1, 0, 1))],
             flipped << 2 * (block.x & 1) + 8 * (block.z & 1));
    if (paired) {
        UNROLL(i, 4) {
            uvec2 pair = uvec2(cells[2 * i], cells[2 * i + 1]);
            if (pair != uvec2(before[2 * i], before[2 * i + 1])) Pairs(places[2 * i]).at[0] = pair;
        }
    } else {
        UNROLL(i, 8) {
            if (cells[i] != before[i]) Words(places[i]).at[0] = cells[i];
        }
    }
    return true;
}

// The flips that land in a mask word of the world's own grid, counted from the task's brick.
uint unshifted_flips(uint mine, ivec3 word) {
    ivec3 shift = corner(args.shift);
    uint layers[2];
    UNROLL(y, 2) {
        uint rows[2];
        UNROLL(z, 2) {
            uint here = flips[mine & 1][flip_index(word - ivec3(0, y, z))];
            uint left = flips[mine & 1][flip_index(word - ivec3(1, y, z))];
            rows[z] = shift.x == 0 ? here : here << 1 & 0xeeeeeeeeu | left >> 3 & 0x11111111u;
        }
        layers[y] = shift.z == 0 ? rows[0] : rows[0] << 4 & 0xfff0fff0u | rows[1] >> 12 & 0x000f000fu;
    }
    return shift.y == 0 ? layers[0] : layers[0] << 16 | layers[1] >> 16;
}

// A task reaches 3x5x3 mask words; the lanes after those mark its bricks as dirty.
void publish_changes(uint mine, ivec3 task, uint lane) {
    if (lane < 45) {
        ivec3 word = ivec3(lane % 3, lane / 9, lane / 3 % 3);
        uint flipped = unshifted_flips(mine, word);
        if (flipped == 0) return;
        ivec3 at = word << ivec3(2, 1, 2);
        uint slot = slot_of(entries[mine][(at.x >> 3) + 2 * (at.y >> 3) + 4 * (at.z >> 3)]);
        atomicXor(Words(args.world.masks).at[slot * kMaskWords + mask_word(at)], flipped);
    } else if (lane >= 56 && is_stored(entries[mine][lane - 56])) {
        mark_dirty(task + corner(lane - 56));
    }
}

// Finding a task's bricks is a chain of four loads, so a workgroup finds those of all its tasks at once.
void find_bricks(uint lane, uint count, uint tasks) {
    uint mine = lane >> 3;
    if (mine >= tasks) return;
    uint index = group_index() * tasks + mine;
    uint item = index < count ? ITEM(kTaskList, index) : kNoTask;
    if (item != kNoTask && is_stalled()) {
        keep_awake(unpack_coord(item));
        item = kNoTask;
    }
    items[mine] = item;
    if (item == kNoTask) return;
    // A brick that still has no slot is an inert solid.
    uint entry = reached_entry(unpack_coord(item), lane & 7);
    entries[mine][lane & 7] = entry;
    uint hold = has_flag(kFlows) ? reached_hold(unpack_coord(item), lane & 7) : 0;
    holds[mine][lane & 7] = hold;
    if (hold != 0) is_any_held[mine] = true;
    // The bricks above are read even where the task does not reach them, for what lies on its grains.
    ivec3 coord = unpack_coord(item) + corner(lane & 7);
    bool is_above = (lane & 7 & ~args.shift) == 2 && has_brick(coord);
    if (is_above) entry = entry_at(brick_of(coord));
    bricks[mine][lane & 7] = is_stored(entry)                     ? slot_address(slot_of(entry))
                             : is_above && !is_world_solid(entry) ? 0
                                                                  : args.tables + kWallBrickAt * 4;
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    uint count = STATE.lists[kTaskList].count;
    uint tasks = tasks_in_step_group(count);
    if (lane < kMaxTasksInGroup) is_any_held[lane] = false;
    barrier();
    find_bricks(lane, count, tasks);
    UNROLL(i, 4) shared_rules[lane + 64 * i] = rule_of(lane + 64 * i);

    for (uint mine = 0; mine < tasks; ++mine) {
        flips[mine & 1][lane] = 0;
        if (lane < 32) flips[mine & 1][64 + lane] = 0;
        if (lane == 0) changed[mine & 1] = false;
        roofed[lane] = 0;
        barrier();

        ivec3 task = unpack_coord(items[mine]);
        uint vacated = 0;
        bool varied = items[mine] != kNoTask && step_block(mine, brick_of(task) * 8, lane, vacated);
        barrier();

        if (has_flag(kNotesCuts))
            note_undermining(mine, brick_of(task) * 8, block_in_task(lane), vacated & (roofed[lane] | 0x33u));
        if (changed[mine & 1]) {
            publish_changes(mine, task, lane);
        } else if (varied && has_move()) {
            keep_awake(task);
        }
    }
}
