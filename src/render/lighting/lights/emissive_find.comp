#version 460
// Each workgroup counts or lists the emissive cells of one chunk; each invocation takes a quarter of a brick.
#include "gpu/kernel.glsl"
#include "render/lighting/lights/emissive_args.h"

layout(local_size_x = kGlowGroup) in;
layout(push_constant, scalar) uniform Push { EmissiveArgs args; };
#include "voxel/cells.glsl"

shared uint counts[kGlowGroup];
shared uint gas_bricks[2];
// For each material, whether its cells neither glow nor are a gas, unless a palette entry says so.
shared bool is_dull[kGlowGroup];

bool lets_light_pass(uint value) {
    return value == 0 || (look_of(value).surface & 0xff0000u) != 0 || is_gas_cell(value);
}

// Emissive glass and clear liquids are not listed: they light only the rays that happen to hit them.
bool glows(uint value) {
    if (value == 0 || look_of(value).emission <= 0) return false;
    return !lets_light_pass(value) || is_gas_cell(value);
}

bool is_exposed(ivec3 cell, uint value) {
    bool open = lets_light_pass(value);
    for (int i = 0; i < 6 && !open; ++i) {
        ivec3 other = cell + corner(1u << (i + 1) % 3) * (i < 3 ? 1 : -1);
        uint beside = in_world(other) ? cell_at(other) : 0;
        open = beside != value && lets_light_pass(beside);
    }
    return open;
}

ivec3 cell_of(ivec3 low, uint number) { return low + ivec3(number & 7, number >> 3 & 7, number >> 6); }

// Whether a quarter of a stored brick has only dull cells, as most have. It is far quicker than the search.
bool is_all_dull(uint entry, uint quarter) {
    Quads cells = Quads(slot_address(slot_of(entry)));
    uint least_entry = ~0u, dull = 1;
    for (uint part = 0; part < 32; part += 8) {
        UNROLL(i, 8) {
            uvec4 four = cells.at[32 * quarter + part + i];
            UNROLL(x, 4) {
                least_entry = min(least_entry, (four[x] & kColorBits) - 1);
                dull &= uint(is_dull[four[x] & kMaterialBits]);
            }
        }
    }
    // Palette entries lie between no color and the direct colors; see look_of.
    return dull != 0 && least_entry >= (0x8000u << 8) - 1;
}

void main() {
    uint chunk = group_index(), lane = gl_LocalInvocationID.x;
    if (chunk >= args.count) return;
    uvec4 known = Quads(args.chunks).at[chunk];
    uint stamp = Words(args.versions).at[chunk];
    bool wanted =
        args.step == 2 ? known.y != 0 && Words(args.list).at[0] != 0 : args.step == 0 || stamp != known.x;
    if (!wanted) return;
    if (lane < 2) gas_bricks[lane] = 0;
    is_dull[lane] = lane == 0 || look_of(lane).emission <= 0 && !is_gas_cell(lane);
    barrier();

    uvec3 size = uvec3(chunk_counts());
    ivec3 brick = lowest_brick() +
                  4 * ivec3(chunk % size.x, chunk / size.x % size.y, chunk / size.x / size.y) +
                  ivec3(lane >> 2 & 3, lane >> 4 & 3, lane >> 6);
    ivec3 low = brick * 8 + ivec3(0, 0, 2 * (lane & 3));
    uint entry = in_box(brick, lowest_brick(), lowest_brick() + brick_counts()) ? entry_at(brick) : 0;
    uvec4 found = uvec4(0);
    uint last = 0;
    bool last_glows = false, has_gas = entry != 0 && !is_stored(entry) && is_gas_cell(entry);
    bool searches = is_stored(entry) ? !is_all_dull(entry, lane & 3) : glows(entry);
    for (uint i = searches ? 0 : 128; i < 128; ++i) {
        ivec3 cell = cell_of(low, i);
        uint value = cell_in(entry, cell) & (kMaterialBits | kColorBits);
        if (value != last) {
            last_glows = glows(value);
            has_gas = has_gas || value != 0 && is_gas_cell(value);
        }
        last = value;
        if (last_glows && in_world(cell) && is_exposed(cell, value))
            found |= uvec4(equal(uvec4(0, 1, 2, 3), uvec4(i >> 5))) << (i & 31);
    }
    ivec4 ones = bitCount(found);
    uint own = ones.x + ones.y + ones.z + ones.w, before = 0;
    counts[lane] = own;
    if (has_gas) atomicOr(gas_bricks[lane >> 5 & 1], 1u << (lane >> 2 & 3) + 4 * (lane >> 6) + (lane & 16));
    barrier();
    for (uint i = 0; i < lane && (args.step == 2 ? own != 0 : lane == kGlowGroup - 1); ++i)
        before += counts[i];
    if (args.step != 2) {
        if (lane != kGlowGroup - 1) return;
        Pairs(args.chunks).at[2 * chunk] = uvec2(stamp, before + own);
        uvec2 was = Pairs(args.gas_bricks).at[1 + chunk], now = uvec2(gas_bricks[0], gas_bricks[1]);
        if (now == was) return;
        Pairs(args.gas_bricks).at[1 + chunk] = now;
        ivec2 gained = bitCount(now) - bitCount(was);
        atomicAdd(Words(args.gas_bricks).at[0], gained.x + gained.y);
        return;
    }
    UNROLL(word, 4) {
        for (uint bits = found[word]; bits != 0 && before < known.y; bits &= bits - 1) {
            ivec3 cell = cell_of(low, 32 * word + findLSB(bits));
            Quads(args.list).at[1 + known.z + before++] =
                uvec4(cell, cell_in(entry, cell) & (kMaterialBits | kColorBits));
        }
    }
}
