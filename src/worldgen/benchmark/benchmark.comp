#version 460
// The source of the `hills` and `storm` worlds. Other engines are timed on these same cells.
#include "voxel/edit/edit_begin.glsl"
#include "core/hash.h"
#include "worldgen/benchmark/benchmark_args.h"
SOURCE_STRUCT(BenchmarkSource)

const uint kStone = 1, kWater = 2, kLava = 3, kSand = 4;

// Value noise from 0 to 65,535, on a lattice 1 << shift apart.
int value_noise(ivec3 at, int shift) {
    ivec3 fade = (at & (1 << shift) - 1) << 8 >> shift;
    fade = fade * fade * (768 - 2 * fade) >> 16;
    int sum = 0;
    UNROLL(i, 8) {
        ivec3 weight = mix(256 - fade, fade, bvec3(corner(i)));
        sum +=
            int(hash_cell((at >> shift) + corner(i), shift) >> 24) * (weight.x * weight.y * weight.z >> 8) >>
            8;
    }
    return sum;
}

bool is_ground(ivec3 at) {
    int level = 14000 + at.y * 128;
    int coarse =
        (8 * value_noise(at, 8) + 4 * value_noise(at, 7) + 2 * value_noise(at, 6) + value_noise(at, 5)) / 15;
    // The fine octaves add less than 3,600, so far from the surface they cannot matter.
    if (coarse > level || coarse + 3600 < level) return coarse > level;
    return coarse + value_noise(at, 4) / 28 + value_noise(at, 3) / 56 > level;
}

uint source_cell(ivec3 cell) {
    bool storm = SOURCE.storm != 0;
    ivec3 scaled = cell * (1024 / SOURCE.edge);
    bool rim = any(equal(cell.xz, ivec2(0))) || any(equal(cell.xz, ivec2(SOURCE.edge - 1))) || cell.y == 0;
    if (rim && (storm || scaled.y <= 60) || is_ground(scaled)) return kStone;
    uint random = hash_cell(cell, 99) % 100;
    if (!storm || random >= 40 || cell.y == SOURCE.edge / 2 - 1) return kNoCell;
    return random < 19 ? kSand : random < 39 ? kWater : kLava;
}

uint source_brick(ivec3 low) { return scan_brick(low); }

#include "voxel/edit/edit_end.glsl"
