#version 460
// The source of a NoiseTerrain. A column's *ground* is the level of its lowest cell of open air.
#include "voxel/edit/edit_begin.glsl"
#include "worldgen/noise/gradient_noise.glsl"
#include "worldgen/valley/trees.glsl"
SOURCE_STRUCT(NoiseSource)

#define NOISE SOURCE
#include "worldgen/noise/noise_ground.glsl"

// The land is cut into plots of 16x16 columns, laid like bricks in a wall. Each has at most one tree, wholly
// inside it, so one tree decides a cell and a brick.
Tree tree_of_plot(ivec2 column) {
    int stagger = column.y >> 1 & 8;
    ivec2 plot = ivec2((column.x + stagger & ~15) - stagger, column.y & ~15);
    uint random = hash_cell(ivec3(plot, 0), SOURCE.seed - 3);
    if (random >> 24 >= SOURCE.tree_chance) return Tree(kNoTree, ivec3(0), 0, 0);
    int radius = 4 + int((random & 255) % 3);
    ivec2 foot = plot + radius + ivec2((uvec2(random >> 8, random >> 16) & 255u) % uint(16 - 2 * radius));
    Tree tree = Tree(kBroadleaf, ivec3(foot.x, ground_at(foot), foot.y), radius, mix32(random));
    if (tree.foot.y + int(tree.random >> 29) - 4 > SOURCE.pine_level) tree.kind = kPine;
    if (tree.foot.y - 2 <= SOURCE.shore) tree.kind = tree.foot.y + 1 >= SOURCE.shore ? kPalm : kNoTree;
    if (SOURCE.island_radius > 0 && tree.foot.y == 0 || is_cave(tree.foot - ivec3(0, 1, 0)))
        tree.kind = kNoTree;
    return tree;
}

bool may_hold_tree(ivec3 low) {
    Tree tree = tree_of_plot(low.xz);
    return tree.kind != kNoTree && low.y + 8 > tree.foot.y - kTreeRoot && low.y < tree.foot.y + kTreeHeight;
}

uint source_cell(ivec3 cell) {
    int ground = ground_at(cell.xz);
    if (cell.y >= ground) return SOURCE.tree_chance == 0 ? kNoCell : tree_cell(tree_of_plot(cell.xz), cell);
    bool sandy = ground <= SOURCE.shore;
    if (cell.y < ground - (sandy ? kShoreRoof : 0) && is_cave(cell)) return kNoCell;
    if (cell.y < ground - kCoverDepth) return kStone;
    return sandy ? kSand : cell.y == ground - 1 ? kGrass : kSoil;
}

uint source_brick(ivec3 low) {
    if (low.y + 8 > SOURCE.lowest - kCoverDepth) {
        bool open = true, buried = true;
        for (int i = 0; i < 64 && (open || buried); ++i) {
            int ground = ground_at(low.xz + ivec2(i & 7, i >> 3));
            open = open && ground <= low.y;
            buried = buried && ground - kCoverDepth >= low.y + 8;
        }
        if (!buried) return open && !may_hold_tree(low) ? kNoCell : kMixed;
    }
    for (int i = 0; i < 512 && SOURCE.cave_width > 0; ++i) {
        if (is_cave(low + ivec3(i & 7, i >> 3 & 7, i >> 6))) return kMixed;
    }
    return kStone;
}

#include "voxel/edit/edit_end.glsl"
