#version 460
// Reads listed regions of 32³ cells for the search for support. A workgroup writes the SupportBrick of one
// brick, and each invocation climbs one column.
//
// Powder holds a solid only if it is held itself: the gravel in a crater's roof must not hold that roof. So a
// short column of powder between two solids is a *strut*, which the search takes for a solid that joins them.
#include "gpu/kernel.glsl"
#include "voxel/query/query_args.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push { BrickListArgs args; };
#include "voxel/cells.glsl"
#include "voxel/columns.glsl"

// Powder is settled unless a fluid lies this close under it, with only powder between.
const int kSettledDepth = 8;

const int kLongestStrut = 24;

shared uint words[32];

bool is_smooth(ivec3 cell) { return in_smooth(smooth_entries(args.smooth_tables, cell >> 3), cell); }

// A column, with a bit for each cell from kLongestStrut below the brick to as far above it.
struct Column {
    uint64_t solid;
    uint64_t powder;
    uint64_t ground;  // The world's floor, or smooth terrain.
};

// Reads the eight cells from bit `first` on, which lie in one brick. Gives those that are powder.
uint read_part(inout Column column, ivec3 foot, int first) {
    foot.y += first - kLongestStrut;
    uint inside = column_in_world(foot), solid = 0, powder = 0,
         ground = (1u << clamp(args.world.min.y - foot.y, 0, 8)) - 1;
    if (inside != 0) {
        uint cells[8];
        read_brick_column(foot, cells);
        Looks looks = Looks(STATE.looks);
        UNROLL(y, 8) {
            uint phase = looks.at[cells[y] & kMaterialBits].surface >> 24, filled = uint(cells[y] != 0);
            solid |= (filled & uint(phase == kSolidPhase)) << y;
            powder |= (filled & uint(phase == kPowderPhase)) << y;
        }
        for (int y = 0; y < 8 && args.smooth_tables != 0; ++y)
            ground |= uint(is_smooth(foot + ivec3(0, y, 0))) << y & inside;
    }
    column.solid |= uint64_t(solid & inside) << first;
    column.powder |= uint64_t(powder & inside) << first;
    column.ground |= uint64_t(ground) << first;
    return powder & inside;
}

// Beyond the brick, it reads only the bricks that the brick's own powder goes on to.
Column read_column(ivec3 foot) {
    Column column = Column(0, 0, 0);
    uint powder = read_part(column, foot, kLongestStrut);
    [[dont_unroll]] for (int way = -8; way <= 8; way += 16) {
        bool goes_on = (powder & (way < 0 ? 1 : 128)) != 0;
        for (int far = 1; far <= kLongestStrut / 8 && goes_on; ++far)
            goes_on = read_part(column, foot, kLongestStrut + far * way) == 255;
    }
    return column;
}

// Whether the grain at bit `i` is a strut, and whether it bears otherwise.
bvec2 judge_grain(Column column, int i) {
    uint64_t loose = column.powder & ~column.ground;
    int above = findLSB(~uint(loose >> i + 1) | 1u << kLongestStrut),
        below = 31 - findMSB(~uint(loose << 32 >> i) | 1u << 31 - kLongestStrut);
    bool is_short = above + below < kLongestStrut,
         on_solid = below < kLongestStrut && (column.solid >> i - below - 1 & 1) != 0;
    if (is_short && on_solid && (column.solid >> i + above + 1 & 1) != 0) return bvec2(true, false);
    return bvec2(false, below >= kSettledDepth || on_solid || (column.ground >> i - below - 1 & 1) != 0);
}

void main() {
    uint number = group_index(), lane = gl_LocalInvocationIndex;
    if (number >= 64 * args.count) return;
    if (lane < 32) words[lane] = 0;
    barrier();
    Words region = Words(args.list + number / 64 * 12);
    ivec3 brick =
        ivec3(region.at[0], region.at[1], region.at[2]) * 4 + (ivec3(number, number >> 2, number >> 4) & 3);
    ivec3 foot = brick * 8 + ivec3(gl_LocalInvocationID.xzy);
    bool in_reach = in_world(ivec3(foot.x, args.world.min.y, foot.z)) &&
                    (entry_at(brick) != 0 || args.smooth_tables != 0);
    Column column = in_reach ? read_column(foot) : Column(0, 0, 0);
    for (int y = in_reach ? 0 : 8; y < 8; ++y) {
        int i = kLongestStrut + y;
        bvec2 is = (column.powder >> i & 1) != 0 ? judge_grain(column, i)
                                                 : bvec2((column.solid >> i & 1) != 0, false);
        bool smooth_here = (column.ground >> i & 1) != 0 && foot.y + y >= args.world.min.y;
        if (is.x) atomicOr(words[2 * y + lane / 32], 1u << lane % 32);
        if (is.y || smooth_here) atomicOr(words[16 + 2 * y + lane / 32], 1u << lane % 32);
    }
    barrier();
    if (lane < 32) Words(args.result).at[32 * number + lane] = words[lane];
}
