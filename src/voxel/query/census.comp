#version 460
// Counts, bounds and hashes the cells of a box. Each invocation takes one brick; all totals are sums, minima
// or maxima, so their order does not matter.
//
// The hash is the sum, over cells other than air, of a product of three hashes: of the brick, of the place in
// it, and of the value. A uniform brick then costs one product.
#include "gpu/kernel.glsl"
#include "voxel/query/query_args.h"

layout(local_size_x = kCensusGroup) in;
layout(push_constant, scalar) uniform Push { BoxArgs args; };
#include "core/hash.h"
#include "voxel/cells.glsl"

shared uint counts[256];
shared uint extents[6];
shared uint64_t hashes[kCensusGroup];
shared uint64_t place_sums[kCensusGroup];

uint64_t place_hash(uint index) { return mix64(uint64_t(index)) | 1; }

uint64_t value_hash(uint cell) {
    uint painted = (cell & kColorBits) == 0 ? 0 : look_of(cell).color & 0xffffffu | 0x1000000u;
    return mix64(uint64_t(painted) << 32 | uint64_t(cell & ~kColorBits));
}

uint64_t brick_hash(ivec3 brick) {
    return mix64(mix64(uint64_t(uint(brick.x)) << 32 | uint64_t(uint(brick.z))) + uint64_t(uint(brick.y))) |
           1;
}

uint64_t count_brick(ivec3 brick) {
    uint entry = entry_at(brick);
    if (entry == 0) return 0;
    ivec3 first = brick * 8;
    ivec3 low = first;
    ivec3 high = first + 7;
    uint64_t sum = 0;
    if (!is_stored(entry) && in_box(low, args.min, args.max) && in_box(high, args.min, args.max)) {
        atomicAdd(counts[entry & kMaterialBits], 512);
        for (uint i = 0; i < kCensusGroup; ++i) sum += place_sums[i];
        sum *= value_hash(entry);
    } else {
        low = first + 8;
        high = first - 1;
        for (uint i = 0; i < 512; ++i) {
            ivec3 cell = first + ivec3(i & 7, i >> 3 & 7, i >> 6);
            uint value = cell_in(entry, cell);
            if (value == 0 || !in_box(cell, args.min, args.max)) continue;
            atomicAdd(counts[value & kMaterialBits], 1);
            sum += place_hash(i) * value_hash(value);
            low = min(low, cell);
            high = max(high, cell);
        }
        if (low.x > high.x) return 0;
    }
    UNROLL(axis, 3) {
        atomicMax(extents[axis], uint(args.max[axis] - low[axis]));
        atomicMax(extents[3 + axis], uint(high[axis] + 1 - args.min[axis]));
    }
    return sum * brick_hash(brick);
}

void main() {
    uint id = gl_LocalInvocationID.x;
    uint64_t places = 0;
    UNROLL(i, 8) places += place_hash(id * 8 + i);
    place_sums[id] = places;
    UNROLL(i, 4) counts[id * 4 + i] = 0;
    if (id < 6) extents[id] = 0;
    barrier();

    uvec3 size = uvec3(((args.max - 1) >> 3) - (args.min >> 3) + 1);
    uint index = args.first + group_index() * kCensusGroup + id;
    ivec3 brick = (args.min >> 3) + ivec3(index % size.x, index / size.x % size.y, index / size.x / size.y);
    hashes[id] = index < size.x * size.y * size.z ? count_brick(brick) : 0;
    barrier();

    Words result = Words(args.result);
    UNROLL(i, 4) {
        uint material = id * 4 + i;
        if (counts[material] != 0) atomic_add_wide(result, kCensusCounts + 2 * material, counts[material]);
    }
    if (id < 6 && extents[id] != 0) atomicMax(result.at[kCensusLow + id], extents[id]);
    if (id != 0) return;
    uint64_t sum = 0;
    for (uint i = 0; i < kCensusGroup; ++i) sum += hashes[i];
    if (sum != 0) atomic_add_wide(result, kCensusHash, sum);
}
