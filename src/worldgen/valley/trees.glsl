// The shapes of trees. Cells count from the lowest cell of the trunk.
#ifndef SCREE_WORLDGEN_TREES_GLSL
#define SCREE_WORLDGEN_TREES_GLSL

#include "core/hash.h"

const uint kWood = 7, kLeaves = 8;
const uint kNoTree = 0, kBroadleaf = 1, kPine = 2, kPalm = 3;

struct Tree {
    uint kind;
    ivec3 foot;
    int radius;  // No cell is farther from the trunk along x or z. From 4 to 6.
    uint random;
};

// `shade` is from 0 to 2, and the color has five bits a channel.
uint leaves(uvec3 darkest, uint shade) {
    uvec3 color = darkest + shade;
    return kLeaves | (0x8000u | color.r << 10 | color.g << 5 | color.b) << 8;
}

int square(ivec3 v) { return v.x * v.x + v.y * v.y + v.z * v.z; }

uint broadleaf_cell(Tree tree, ivec3 at, uint random) {
    int r = tree.radius;
    ivec3 lean = ivec3(tree.random >> 4 & 2, 0, tree.random >> 5 & 2) - 1;
    ivec3 low = at - ivec3(0, r + 4, 0);
    ivec3 high = low - ivec3(lean.x, r - 2, lean.z);
    int rough = int(random & 7);
    if (square(low) + low.y * low.y <= r * r + r - rough || square(high) <= (r - 1) * (r - 2) - rough / 2) {
        // A few are in blossom or autumn leaf.
        uint season = tree.random >> 8 & 15;
        uint shade = (random >> 8) % 3;
        if (season == 0) return leaves(uvec3(28, 18, 21), shade);
        if (season == 1) return leaves(uvec3(26, 16, 4), shade);
        return season < 6 ? leaves(uvec3(12, 18, 4), shade) : kLeaves;
    }
    return at.y < r + 4 && (at.x & ~1) == 0 && (at.z & ~1) == 0 ? kWood : kNoCell;
}

uint pine_cell(Tree tree, ivec3 at, uint random) {
    int below_tip = 4 * tree.radius - at.y;
    // In quarters of a cell: a cone, cut back into tiers.
    int reach = min(below_tip * 3 / 4 + 2 * (below_tip & 3), 4 * tree.radius);
    if (below_tip >= 0 && at.y >= 4 && 16 * (at.x * at.x + at.z * at.z) <= reach * reach + int(random & 7)) {
        return leaves(uvec3(4, 11, 7), (random >> 8) % 3);
    }
    return at.y < 4 && at.x == 0 && at.z == 0 ? kWood : kNoCell;
}

uint palm_cell(Tree tree, ivec3 at, uint random) {
    int top = 2 * tree.radius + 2;
    int bend = at.y * at.y < top * top / 4 ? 2 : at.y * at.y < top * top * 2 / 3 ? 1 : 0;
    ivec2 lean = (tree.random & 16) != 0 ? ivec2(bend, 0) : ivec2(0, -bend);
    if (at.y < top && at.xz == lean) return kWood;
    // Eight fronds, which rise from the crown and then droop.
    ivec2 away = abs(at.xz);
    int out_by = max(away.x, away.y) + min(away.x, away.y) / 3;
    int across = min(min(away.x, away.y), abs(away.x - away.y) * 2);
    bool on_frond = across <= (out_by >= 2 && out_by < tree.radius - 1 ? 1 : 0) && out_by <= tree.radius;
    int level = top + 1 - (out_by - 2) * (out_by - 2) / 4;
    return on_frond && (at.y == level || at.y == level + 1 && across == 0 && out_by > 3)
               ? leaves(uvec3(7, 18, 5), (random >> 8) % 3)
               : kNoCell;
}

// Or kNoCell. The trunk goes on a little below the foot, to meet sloping ground.
uint tree_cell(Tree tree, ivec3 cell) {
    ivec3 at = cell - tree.foot;
    if (tree.kind == kNoTree || at.y < -kTreeRoot || at.y >= kTreeHeight) return kNoCell;
    uint random = hash_cell(at, tree.random);
    if (tree.kind == kBroadleaf) return broadleaf_cell(tree, at, random);
    return tree.kind == kPine ? pine_cell(tree, at, random) : palm_cell(tree, at, random);
}

#endif
