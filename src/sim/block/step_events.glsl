// What step.comp reports: reactions that concern the host, and solids that powder has left.
#include "sim/support/events.glsl"
#include "sim/support/tally.glsl"

// For each material. Sums of these tell about several cells at once, and cost less than tests of their rules.
const uint kSolidKind = 1, kPowderKind = 16;
shared uint kinds[256];
uint kind_of_rule(uint rule) { return is_solid(rule) ? kSolidKind : is_powder(rule) ? kPowderKind : 0; }

// What an invocation's blocks held as the tick began. Each has four bits for each turn, by the n of TOP(n).
struct SupportBits {
    uint floors;   // The solids of the bottom layer.
    uint roofs;    // Only bit 0: the invocation's cell above the task is solid.
    uint settled;  // The settled powder of the top layer.
};
// For each block, its top cells that lay under a solid.
shared uint roofed[64 * kTeamsInStepGroup];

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

// Adds the loaded block to `support`. `roof` is the invocation's cell above the task.
void note_support(inout SupportBits support, uint turn, uint roof, uint states) {
    uint bottom = 0, top = 0, place = 1u << 4 * turn;
    UNROLL(n, 4) {
        bottom += kinds[cells[TOP(n) ^ 2] & kMaterialBits] * (1u << n);
        top += kinds[cells[TOP(n)] & kMaterialBits] * (1u << n);
    }
    if ((states & kUnsettled) != 0) {
        UNROLL(n, 4) top &= (cells[TOP(n)] & kUnsettled) != 0 ? ~(kPowderKind << n) : ~0u;
    }
    support.floors += (bottom & 15) * place;
    support.roofs += (kinds[roof & kMaterialBits] & kSolidKind) * place;
    support.settled += top / kPowderKind * place;
}

// Tells the blocks below what lies on them.
void share_roofs(SupportBits support, uint lane) {
    if ((lane & 12) != 0) roofed[gl_LocalInvocationIndex - 4] = support.floors;
    if (support.roofs != 0) atomicOr(roofed[gl_LocalInvocationIndex | 12], support.roofs << (lane >> 2 & 3));
}

// From a bit for each n to one for each cell.
uint top_cells(uint bits) { return (bits & 3) << TOP(0) | (bits >> 2 & 3) << TOP(2); }

void note_if_undermined(uint mine, ivec3 vacated) {
    ivec3 above = vacated + ivec3(0, 1, 0);
    if (tasks[mine].y + above.y < args.world.max.y && is_world_solid(task_cell(mine, above)))
        note_event(tasks[mine].xyz + above, kSolidUndermined, 0, 0);
}

// Reports each solid whose settled powder has gone. `melted` has a byte from note_reactions for each turn.
void note_undermining(uint lane, uint settled, uint melted) {
    const uint kBottomLayer = 0x33;
    uint roofs = roofed[gl_LocalInvocationIndex];
    if ((roofs & settled | melted) == 0) return;
    for (uint turn = 0; turn < kMaxTasksInTeam; ++turn) {
        uint mine = task_of(turn), under = top_cells(roofs >> 4 * turn),
             gone = melted >> 8 * turn & (under | kBottomLayer);
        for (uint rest = under & top_cells(settled >> 4 * turn) | gone; rest != 0; rest &= rest - 1) {
            ivec3 at = block_in_task(lane) + corner(findLSB(rest));
            if ((gone & rest & -rest) != 0 || shared_rules[rule_index(task_cell(mine, at))] < kWallRule)
                note_if_undermined(mine, at);
        }
    }
}
