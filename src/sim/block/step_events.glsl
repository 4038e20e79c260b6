// What step.comp reports: reactions that concern the host, and solids that powder has left.
#include "sim/support/events.glsl"
#include "sim/support/tally.glsl"

// For each block, its top cells that lay under a solid as the tick began: four bits for each task.
shared uint roofed[64];

// Call it while memory still has the cells as the tick found them. Gives the cells of settled powder that
// have become a fluid.
uint note_reactions(uint mine, ivec3 first) {
    uint vacated = 0;
    for (uint bits = reacted; bits != 0; bits &= bits - 1) {
        uint i = findLSB(bits), product = material_in(products, i);
        ivec3 cell = tasks[mine].xyz + first + corner(i);
        uint old = task_cell(mine, first + corner(i)), was = shared_rules[rule_index(old)],
             now = shared_rules[product];
        if (is_obstacle(old) || has_flag(kNotesCuts) && is_solid(was) && !is_solid(now)) {
            note_event(cell, is_obstacle(old) ? kObstacleReacted : kSolidRemoved, old, product);
        } else if (has_flag(kNotesCuts) && !is_solid(was) && is_solid(now) &&
                   first_to_mark(EXTRAS.hardened_plane, coord_of(cell >> 3))) {
            STORED_BRICK(append_to(EXTRAS_ADDRESS + kHardenedOffset, 1, 1)) = pack_coord(coord_of(cell >> 3));
        }
        if (has_flag(kTallies)) tally_reaction(cell, old & kMaterialBits, product);
        if (is_obstacle(old) && !is_solid(now)) atomicAdd(EXTRAS.covered_cells, 1);
        if (is_powder(was) && (old & kUnsettled) == 0 && now < kWallRule) vacated |= 1u << i;
    }
    return vacated;
}

// Each invocation reads one cell of the layer above the task.
uint read_roof(uint mine, uint lane) {
    return task_cell(mine, block_in_task(lane | 12) + corner(TOP(lane >> 2 & 3)) + ivec3(0, 1, 0));
}

// Marks the cells that lie under that one, and under the block's bottom layer, where those are solid.
void note_roofs(uint mine, uint lane, uint roof) {
    uint solids = 0;
    UNROLL(n, 4) solids |= is_solid(rules[TOP(n) ^ 2]) ? 1u << n : 0;
    if (both(solids != 0, (lane & 12) != 0)) atomicOr(roofed[lane - 4], solids << 4 * mine);
    if (is_solid(shared_rules[rule_index(roof)]))
        atomicOr(roofed[lane | 12], 1u << 4 * mine + (lane >> 2 & 3));
}

// Reports each solid that lay on one of the block's `vacated` cells.
void note_undermining(uint mine, uint lane, uint vacated) {
    const uint kBottomLayer = 0x33;
    uint roofs = roofed[lane] >> 4 * mine;
    for (vacated &= (roofs & 3) << TOP(0) | (roofs >> 2 & 3) << TOP(2) | kBottomLayer; vacated != 0;
         vacated &= vacated - 1) {
        ivec3 above = block_in_task(lane) + corner(findLSB(vacated)) + ivec3(0, 1, 0);
        if (tasks[mine].y + above.y < args.world.max.y && is_world_solid(task_cell(mine, above)))
            note_event(tasks[mine].xyz + above, kSolidUndermined, 0, 0);
    }
}
