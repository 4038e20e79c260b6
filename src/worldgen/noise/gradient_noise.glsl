// Gradient noise (Perlin 1985, with the quintic fade of Perlin 2002) in integers, so that every device
// agrees.
//
// A point has 32 bits of lattice coordinate and 32 of fraction on each axis. It may wrap, which the lattice
// does with it, so negative and distant points need no care. Results are within about kNoiseOne of 0.
#ifndef SCREE_WORLDGEN_GRADIENT_NOISE_GLSL
#define SCREE_WORLDGEN_GRADIENT_NOISE_GLSL

#include "core/hash.h"
#include "worldgen/noise/noise_args.h"

const int kFractionBits = 15;
const int kWhole = 1 << kFractionBits;

ivec3 fade(ivec3 t) {
    ivec3 square = t * t >> kFractionBits;
    return (square * t >> kFractionBits) * (6 * square - 15 * t + 10 * kWhole) >> kFractionBits;
}

int blend(int from, int to, int weight) { return from + ((to - from) * (weight >> 1) >> kFractionBits - 1); }
ivec2 blend(ivec2 from, ivec2 to, int weight) {
    return from + ((to - from) * (weight >> 1) >> kFractionBits - 1);
}

// The slope toward one of 16 directions, all of about length 1, that the low four bits choose.
int slope_2d(uint bits, ivec2 offset) {
    offset = (bits & 1) != 0 ? offset.yx : offset;
    offset = mix(offset, -offset, bvec2(bits & 2, bits & 4));
    ivec2 gradient = (bits & 8) != 0 ? ivec2(251, 50) : ivec2(213, 142);
    return gradient.x * offset.x + gradient.y * offset.y >> 9;
}

// The slope toward a point of the unit cube that the low 15 bits choose.
int slope_3d(uint bits, ivec3 offset) {
    ivec3 terms = (ivec3(uvec3(bits, bits >> 5, bits >> 10) & 31u) * 2 - 31) * offset;
    return terms.x + terms.y + terms.z >> 6;
}

int noise_2d(u64vec2 point, uint seed) {
    ivec2 node = ivec2(point >> 32);
    ivec2 within = ivec2(uvec2(point) >> 32 - kFractionBits);
    int slopes[4];
    UNROLL(i, 4) {
        ivec2 side = corner(i).xy;
        slopes[i] = slope_2d(hash_cell(ivec3(node + side, 0), seed), within - side * kWhole);
    }
    ivec3 weight = fade(ivec3(within, 0));
    return blend(blend(slopes[0], slopes[1], weight.x), blend(slopes[2], slopes[3], weight.x), weight.y);
}

// Two unrelated fields for the price of one set of hashes.
ivec2 noise_pair_3d(u64vec3 point, uint seed) {
    ivec3 node = ivec3(point >> 32);
    ivec3 within = ivec3(uvec3(point) >> 32 - kFractionBits);
    ivec2 slopes[8];
    UNROLL(i, 8) {
        uint bits = hash_cell(node + corner(i), seed);
        ivec3 offset = within - corner(i) * kWhole;
        // Both would be 0 at every node, were they not shifted.
        slopes[i] =
            ivec2(slope_3d(bits, offset), slope_3d(bits >> 15, offset) + (int(bits) >> 30) * 2048 + 1024);
    }
    ivec3 weight = fade(within);
    UNROLL(i, 4) slopes[i] = blend(slopes[i], slopes[i + 4], weight.z);
    UNROLL(i, 2) slopes[i] = blend(slopes[i], slopes[i + 2], weight.y);
    return blend(slopes[0], slopes[1], weight.x);
}

#endif
