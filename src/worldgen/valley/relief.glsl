// The top of the cascade: fields that are kilometers wide, and the nodes of the network.
// Fractions count in kOne, and heights in kCell.
#ifndef SCREE_WORLDGEN_RELIEF_GLSL
#define SCREE_WORLDGEN_RELIEF_GLSL

#include "gpu/kernel.glsl"
#include "worldgen/valley/survey_args.h"
#include "worldgen/noise/gradient_noise.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push { SurveyArgs args; };

const int kOne = kNoiseOne, kCell = 64, kPercent = kOne / 100;
const uint kGrassland = 0, kSavanna = 1, kShrubland = 2, kForest = 3, kDesert = 4, kTundra = 5,
           kMountains = 6, kCoast = 7, kSea = 8;

int times(int a, int fraction) { return int(int64_t(a) * fraction >> 14); }
int between(int from, int to, int fraction) { return from + times(to - from, fraction); }

// An S curve from 0 at `low` to kOne at `high`, which are less than 2^17 apart.
int ramp(int value, int low, int high) {
    int t = clamp(value - low, 0, high - low) * kOne / (high - low);
    return (t * t >> 14) * (3 * kOne - 2 * t) >> 14;
}

// Rounded down. The float is only a first guess.
int root_of(int square) {
    int root = int(sqrt(float(square)));
    root -= root * root > square ? 1 : 0;
    return root + ((root + 1) * (root + 1) <= square ? 1 : 0);
}
int square_of(ivec2 v) { return v.x * v.x + v.y * v.y; }

uint random_at(ivec2 at, uint salt) { return hash_cell(ivec3(at, salt), args.seed); }

// Noise with waves about 1 << shift cells long. Odd salts turn it, so that the grids of two fields do not
// line up.
int wave(ivec2 at, int shift, uint salt) {
    i64vec2 point = i64vec2(at);
    point = (salt & 1) != 0 ? i64vec2(4 * point.x + 3 * point.y, 4 * point.y - 3 * point.x) : 4 * point;
    uint seed = args.seed + salt;
    return noise_2d((u64vec2(point) << 30 - shift) + u64vec2(seed * 0x9e3779b1u, seed * 0x85ebca77u), seed);
}

int distance_from_origin(ivec2 at) { return root_of(square_of(clamp(at, -400000, 400000) >> 4)) << 4; }

struct Relief {
    int height;
    int inland;     // Above 0 on land.
    int mountains;  // From 0 to kOne.
};

Relief relief_at(ivec2 at) {
    int away = distance_from_origin(at);
    int wide = wave(at, args.shape == 2 ? 14 : 17, 1), middle = wave(at, args.shape == 2 ? 13 : 15, 2);
    int inland = wide + middle / 2 + wave(at, 12, 3) / 14;
    if (args.shape == 0) inland += 9 * kPercent;
    if (args.shape == 1) inland = middle / 2 + inland / 4 + 50 * kPercent - min(away, 120000) / 5;
    if (args.shape == 2) inland -= 7 * kPercent;
    // The origin is on gentle land.
    inland = between(max(inland, 15 * kPercent), inland, ramp(away, 1000, args.shape == 2 ? 6000 : 20000));

    int range = wave(at, 15, 5) + times(14 * kPercent, ramp(away, 6000, 14000) - ramp(away, 18000, 34000));
    int mountains = times(times(ramp(range, 6 * kPercent, 42 * kPercent), ramp(inland, 0, 20 * kPercent)),
                          ramp(away, 3500, 11000));
    int height = inland > 0 ? times(520 * kCell, inland) : max(times(900 * kCell, inland), -110 * kCell);
    int rolling = times(ramp(wave(at, 14, 6), -25 * kPercent, 30 * kPercent) / 4 * 3 + kOne / 4,
                        ramp(inland, -8 * kPercent, 20 * kPercent));
    height += times(times(330 * kCell, wave(at, 12, 7) + 12 * kPercent) + times(130 * kCell, wave(at, 11, 8)),
                    rolling);

    // Ridges, each finer one strongest on the crests of the last.
    int crest = kOne;
    for (int octave = 0; octave < 4 && mountains > 0; ++octave) {
        int ridge = max(kOne - 2 * abs(wave(at, 13 - octave, 9 + octave)), 0);
        ridge = times(times(ridge, ridge), crest);
        height += times(times(1700 * kCell >> octave, ridge) * (10 - 2 * octave) / 10, mountains);
        crest = min(ridge * 3 / 2, kOne);
    }
    return Relief(height + times(350 * kCell, mountains), inland, mountains);
}

// A node is four words: its place in its square, its height, its drain and its facts as in a Column.
// A drain has the way to the lowest neighbor in four bits, and then the number of nodes upstream if it is a
// river.
#define NODE(square)  \
    Quads(args.nodes) \
        .at[((square).x & kNodeTableEdge - 1) + ((square).y & kNodeTableEdge - 1) * kNodeTableEdge]
const uint kNowhere = 4;
ivec2 way_of(uint drain) { return ivec2((drain & 15) % 3, (drain & 15) / 3) - 1; }
ivec2 place_in_square(uvec4 node) { return ivec2(node.x & 0xffffu, node.x >> 16); }

#endif
