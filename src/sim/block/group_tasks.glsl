// The tasks of a workgroup of step.comp, and where their cells lie. The step is limited by its arithmetic, so
// all that a task's blocks have in common is worked out here, once.

const int kIsTask = 1;
const int kAtWall = 2;     // Some of its blocks reach outside the world.
const int kNearField = 4;  // Some of its bricks have a flow field.

shared ivec4 tasks[kMaxTasksInGroup];  // The lowest cell of its brick, and those flags.
// The rest is for each of the eight bricks at a task's corners.
shared uint entries[kMaxTasksInGroup][8];
shared uint holds[kMaxTasksInGroup][8];
// Where the task's lowest cell would lie if that brick went on to it. So a cell has the same offset from any.
shared Address origins[kMaxTasksInGroup][8];

// For a cell that is counted from the task's brick.
uint words_to(ivec3 at) { return at.x + 8 * at.y + 64 * at.z; }

// Reads a cell of the task's bricks, or just above them.
uint task_cell(uint mine, ivec3 at) { return Words(origins[mine][corner_holding(at)]).at[words_to(at)]; }

// The brick at a corner of a task, as far as its cells go.
Address cells_of_corner(ivec3 coord, uint which, uint entry) {
    // The bricks above are read even where the task does not reach them, for what lies on its grains.
    bool is_above = (which & ~args.shift) == 2 && has_brick(coord);
    if (is_above) entry = entry_at(brick_of(coord));
    if (is_stored(entry)) return slot_address(slot_of(entry));
    // A brick that the task reaches and that still has no slot is an inert solid.
    return args.tables + 4 * (is_above && !is_world_solid(entry) ? kAirBrickAt : kWallBrickAt);
}

// Finding a task's bricks is a chain of four loads, so a workgroup finds those of all its tasks at once. The
// flags must have been cleared.
void find_bricks(uint mine, uint which, uint item) {
    ivec3 task = unpack_coord(item), low = brick_of(task) * 8;
    uint entry = reached_entry(task, which), hold = has_flag(kFlows) ? reached_hold(task, which) : 0;
    entries[mine][which] = entry;
    holds[mine][which] = hold;
    origins[mine][which] =
        cells_of_corner(task + corner(which), which, entry) - 4 * words_to(8 * corner(which));
    if (hold != 0) atomicOr(tasks[mine].w, kNearField);
    if (which != 0) return;
    UNROLL(axis, 3) tasks[mine][axis] = low[axis];
    atomicOr(tasks[mine].w, in_box(low + corner(args.shift), args.world.min, args.world.max - 7)
                                ? kIsTask
                                : kIsTask | kAtWall);
}
