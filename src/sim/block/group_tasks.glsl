// The tasks of a workgroup of step.comp, and where their cells lie. All that a task's blocks have in common
// is worked out here, once.

const int kIsTask = 1;
const int kAtWall = 2;     // Some of its blocks reach outside the world.
const int kNearField = 4;  // Some of its bricks have a flow field.

shared ivec4 tasks[kMaxTasksInGroup];  // The lowest cell of its brick, and those flags.
// The rest is for each of the eight bricks at a task's corners.
shared uint entries[kMaxTasksInGroup][8];
shared uint holds[kMaxTasksInGroup][8];
// Each brick's address, offset so that words_to can count from the task's lowest cell.
shared Address origins[kMaxTasksInGroup][8];

// For a cell that is counted from the task's brick.
uint words_to(ivec3 at) { return at.x + 8 * at.y + 64 * at.z; }

// Reads a cell of the task's bricks, or just above them.
uint task_cell(uint mine, ivec3 at) { return Words(origins[mine][corner_holding(at)]).at[words_to(at)]; }

// Where an invocation's block lies in every task. It is in shared memory, since a compiler would otherwise
// work it out again for each task.
struct BlockPlace {
    uint last_corner;  // The corner_holding of its highest cell.
    uint offset;       // Of its lowest cell from an origin, in bytes.
    uint roof_corner;  // The same for a cell of the layer above the task, of which each invocation has one.
    uint roof_offset;
};
shared uvec4 block_places[64];

void find_block_place(uint lane) {
    ivec3 first = block_in_task(lane),
          roof = block_in_task(lane | 12) + corner(TOP(lane >> 2 & 3)) + ivec3(0, 1, 0);
    block_places[lane] =
        uvec4(corner_holding(first + 1), 4 * words_to(first), corner_holding(roof), 4 * words_to(roof));
}
BlockPlace block_place_of(uint lane) {
    uvec4 words = block_places[lane];
    return BlockPlace(words.x, words.y, words.z, words.w);
}

// A cell of a block, or two that are next to each other along x.
#define BLOCK_CELL(mine, place, i) \
    Words(origins[mine][place.last_corner & (i)] + place.offset).at[words_to(corner(i))]
#define BLOCK_PAIR(mine, place, i) \
    Pairs(origins[mine][place.last_corner & (i)] + place.offset).at[words_to(corner(i)) / 2]
bool is_paired() { return (args.shift & 1) == 0; }

void load_cells(uint mine, BlockPlace place) {
    if (is_paired()) {
        UNROLL(i, 4) {
            uvec2 pair = BLOCK_PAIR(mine, place, 2 * i);
            cells[2 * i] = pair.x;
            cells[2 * i + 1] = pair.y;
        }
    } else {
        UNROLL(i, 8) cells[i] = BLOCK_CELL(mine, place, i);
    }
}

// Storing all is as quick as storing those that have changed. A cell of the wall brick is stored as it was.
void store_cells(uint mine, BlockPlace place) {
    if (is_paired()) {
        UNROLL(i, 4) BLOCK_PAIR(mine, place, 2 * i) = uvec2(cells[2 * i], cells[2 * i + 1]);
    } else {
        UNROLL(i, 8) BLOCK_CELL(mine, place, i) = cells[i];
    }
}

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
