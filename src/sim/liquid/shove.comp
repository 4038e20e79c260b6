#version 460
// Shoving, which makes liquid flow quickly. The block rules move only the surface of a liquid body, so it
// would creep like honey. So wherever liquid is moving, each cell with an open side searches back along a
// random horizontal line through its body, and pulls the top of a column there out in front of itself. Bodies
// then collapse, fronts are round, and the flow through a hole follows its area. Lines cross faces only, so
// nothing passes between solids that share an edge.
//
// A workgroup takes one task's 8x8x8 cells. It only reads cells, and proposes moves.
#include "sim/tick.glsl"
#include "sim/liquid/moves.glsl"
layout(local_size_x = 64) in;

const int kLongestWalk = 64;  // Back along the line, and again up the column.
const int kLongestThrow = 8;
const int kLookAhead = 12;

shared bool astir;
// The resistances, a byte each, of the task's rows along z, and of the rows beside and below them.
shared uint rows[10 * 9][2];
shared uint
    launchers[512];  // Where each is (9 bits), which of +x, -x, +z and -z are open (4), and its material.
shared uint launcher_count;
shared uint entries[8];
shared Address bricks[8];

#define ROW(x, y) rows[(x) + 1 + 10 * ((y) + 1)]

struct Line {
    ivec3 origin;
    ivec2 signs;
    int slant;  // Of 32 strides, this many go along x, and the rest along z.
    int phase;
};

ivec3 point_on(Line line, int strides) {
    int along_x = line.phase + strides * line.slant >> 5;
    return line.origin + ivec3(line.signs.x * along_x, 0, line.signs.y * (strides - along_x));
}

// As cell_or_wall, but with no branch, so that the loads of several calls overlap.
uint peek(ivec3 cell) {
    uint entry = entry_at(clamp(cell, args.world.min, args.world.max - 1) >> 3);
    uint stored = Words(slot_address(is_stored(entry) ? slot_of(entry) : 0)).at[index_in_brick(cell)];
    return !in_world(cell) ? kWallCell : is_stored(entry) ? stored : entry;
}

bool is_of(ivec3 cell, uint material) { return (peek(cell) & kMaterialBits) == material; }
bool is_open_to(ivec3 cell, uint rule) { return displaces(rule, rule_of(peek(cell))); }

// Counts for how many n, from 1 on, `holds` is true. Four are tried at once, so that their loads overlap.
#define COUNT_RUN(count, holds)              \
    for (count = 0; count < kLongestWalk;) { \
        uint misses = 16;                    \
        UNROLL(i, 4) {                       \
            int n = count + 1 + i;           \
            misses |= (holds) ? 0 : 1u << i; \
        }                                    \
        count += findLSB(misses);            \
        if (misses != 16) break;             \
    }

void shove(ivec3 cell, uint open_sides, uint material) {
    uint rule = rule_of(material);
    uint random = hash_cell(cell, args.salt + 1);
    if ((random & 255) >= TABLE(kMobilitiesAt + material)) return;
    uvec2 sides = uvec2(random >> 8, random >> 9) & 1;
    sides ^= ~uvec2(open_sides >> sides.x, open_sides >> 2 + sides.y) & 1;
    Line line = Line(cell, 1 - 2 * ivec2(sides), int(random >> 10 & 15) * 2 + 1, int(random >> 14 & 31));

    int run;
    COUNT_RUN(run, is_of(point_on(line, -n), material))
    ivec3 from = point_on(line, -(int(random >> 19 & 127) * (run + 1) >> 7));
    int head;
    COUNT_RUN(head, is_of(from + ivec3(0, n, 0), material))
    from.y += head;

    // If the line's first stride is blocked, it sets out along the other axis instead.
    ivec3 to = point_on(line, 1);
    if ((open_sides >> (to.x != cell.x ? sides.x : 2 + sides.y) & 1) == 0) {
        to = 2 * cell + ivec3(line.signs.x, 0, line.signs.y) - to;
    }
    line.origin += to - point_on(line, 1);

    // Pressure throws the cell. With none, it goes only if there is a step down ahead.
    int last = head > 0 ? 1 + (int(random >> 26) * min(head / 2 + 1, kLongestThrow) >> 6) : kLookAhead;
    for (int n = 1;; ++n) {
        bool steps_down = is_open_to(to - ivec3(0, 1, 0), rule);
        bool goes_on = is_open_to(point_on(line, n + 1), rule);
        if (head == 0 && steps_down) {
            --to.y;
            break;
        }
        if (n == last || !goes_on) {
            if (head == 0) return;
            break;
        }
        to = point_on(line, n + 1);
    }
    ivec3 low_bits = cell & 511;
    propose(from, to, kShoveTag | scramble(low_bits.x | low_bits.y << 9 | low_bits.z << 18, 28));
}

uint resistance_at(ivec3 cell) { return rule_of(peek(cell)) >> kResistanceShift; }

// Whether cell z of a row is open to a rule.
bool yields(uint row[2], int z, uint rule) {
    return displaces(rule, row[z >> 2] >> 8 * (z & 3) << kResistanceShift);
}

void main() {
    if (is_stalled() || group_index() >= STATE.lists[kShoveList].count) return;
    uint item = ITEM(kTaskList, ITEM(kShoveList, group_index()));
    if (item == kNoTask) return;
    ivec3 low = brick_of(unpack_coord(item)) * 8 + corner(args.shift);
    uint lane = gl_LocalInvocationID.x;
    ivec2 across = ivec2(lane & 7, lane >> 3);
    if (lane < 8) {
        uint entry = reached_entry(unpack_coord(item), lane);
        entries[lane] = entry;
        bricks[lane] = slot_address(is_stored(entry) ? slot_of(entry) : 0);
        astir = false;
        launcher_count = 0;
    }
    if (lane < 16) ROW(-1 + 9 * int(lane >> 3), across.x) = uint[](0, 0);
    if (lane < 8) ROW(across.x, -1) = uint[](0, 0);
    barrier();

    uint cells[8];
    uint rules[10];  // From z = -1 to 8.
    uint own_row[2] = uint[](0, 0);
    UNROLL(z, 8) {
        ivec3 at = ivec3(across, z) + corner(args.shift);
        uint brick = (at.x >> 3) + 2 * (at.y >> 3) + 4 * (at.z >> 3);
        uint entry = in_world(low + ivec3(across, z)) ? entries[brick] : kWallCell;
        uint stored = Words(bricks[brick]).at[index_in_brick(at)];
        cells[z] = is_stored(entry) ? stored : entry;
    }
    UNROLL(z, 8) {
        rules[z + 1] = rule_of(cells[z]);
        own_row[z >> 2] |= rules[z + 1] >> kResistanceShift << 8 * (z & 3);
        if (is_liquid(rules[z + 1]) && (cells[z] & kStateBits) != 0) astir = true;
    }
    ROW(across.x, across.y) = own_row;
    barrier();
    if (!astir) return;

    rules[0] = rule_of(peek(low + ivec3(across, -1)));
    rules[9] = rule_of(peek(low + ivec3(across, 8)));
    ivec3 border[3] = ivec3[](ivec3(-1, across), ivec3(8, across), ivec3(across.x, -1, across.y));
    uint resistances[3];
    UNROLL(i, 3) resistances[i] = resistance_at(low + border[i]);
    UNROLL(i, 3) atomicOr(ROW(border[i].x, border[i].y)[across.y >> 2], resistances[i] << 8 * (across.y & 3));
    barrier();

    uint ahead[2] = ROW(across.x + 1, across.y), behind[2] = ROW(across.x - 1, across.y);
    uint under[2] = ROW(across.x, across.y - 1);
    UNROLL(z, 8) {
        uint rule = rules[z + 1];
        uint open_sides = uint(yields(ahead, z, rule)) | uint(yields(behind, z, rule)) << 1 |
                          uint(displaces(rule, rules[z + 2])) << 2 | uint(displaces(rule, rules[z])) << 3;
        if (is_standing(cells[z], rule) && open_sides != 0 && !yields(under, z, rule)) {
            launchers[atomicAdd(launcher_count, 1)] =
                lane | z << 6 | open_sides << 9 | (cells[z] & kMaterialBits) << 13;
        }
    }
    barrier();
    for (uint i = lane; i < launcher_count; i += 64) {
        uint launcher = launchers[i];
        shove(low + ivec3(launcher & 7, launcher >> 3 & 7, launcher >> 6 & 7), launcher >> 9 & 15,
              launcher >> 13);
    }
}
