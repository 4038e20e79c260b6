#version 460
// Each invocation owns one node. A round reads only what earlier rounds have written to its neighbors.
#include "worldgen/valley/relief.glsl"

uint lowest_way(ivec2 square) {
    uint way = kNowhere;
    int own = int(NODE(square).y), steepest = 0;
    for (uint i = 0; i < 9 && own > 0; ++i) {
        // Diagonals are longer.
        int drop = (own - int(NODE(square + way_of(i)).y)) * ((i & 1) != 0 ? 10 : 7);
        if (drop > steepest) way = i;
        steepest = max(steepest, drop);
    }
    return way;
}

bool drains_to(ivec2 square, uint way) {
    return way != kNowhere && (NODE(square + way_of(way)).z & 15) == 8 - way;
}

// A node is a river if a chain of three drains into it. So is the next one, and no river ends on dry land.
uint flow_at(ivec2 square) {
    uint flow = 0;
    bool river = false;
    for (uint i = 0; i < 9; ++i) {
        if (!drains_to(square, i)) continue;
        for (uint j = 0; j < 9; ++j) {
            if (!drains_to(square + way_of(i), j)) continue;
            ++flow;
            for (uint k = 0; k < 9; ++k) {
                if (!drains_to(square + way_of(i) + way_of(j), k)) continue;
                ++flow;
                river = true;
            }
        }
    }
    return river ? flow : 0;
}

uint biome_for(int height, int warmth, int rain) {
    if (height > 620 * kCell) return kMountains;
    if (warmth < -25 * kPercent) return kTundra;
    if (warmth > 14 * kPercent)
        return rain < -3 * kPercent ? kDesert : rain < 19 * kPercent ? kSavanna : kForest;
    return rain < -18 * kPercent ? kShrubland : rain < 9 * kPercent ? kGrassland : kForest;
}

uint facts_at(ivec2 square) {
    uvec4 node = NODE(square);
    ivec2 at = (square << kNodeShift) + place_in_square(node);
    int height = int(node.y), slope = 0, waters = 0;
    for (uint i = 0; i < 9; ++i) {
        uvec4 other = NODE(square + way_of(i));
        slope = max(slope, abs(int(other.y) - height));
        if (other.z >> 4 != 0 || int(other.y) <= 0) waters += i == kNowhere ? 3 : 1;
    }
    int wild = ramp(distance_from_origin(at), 1000, 9000);
    int warmth = times(wave(at, 15, 21) + wave(at, 13, 22) / 2, wild) - max(height, 0) / 16 + 5 * kPercent;
    int local = wave(at, 12, 25);
    int rain = times(wave(at, 15, 23) + wave(at, 13, 24) / 2, wild) + local / 3;
    uint biome = biome_for(height, warmth, rain), random = random_at(square, 26);

    int wet =
        (rain + local / 2) / kPercent + min(waters, 5) * 3 + int(random & 15) - (biome == kDesert ? 30 : 6);
    int moisture = int(wet > -30) + int(wet > -16) + int(wet > 0) + int(wet > 22);
    int drainage = clamp(
        slope / (36 * kCell) + int(random >> 8 & 255) % 4 + (biome == kDesert ? 2 : 0) - (waters > 4 ? 1 : 0),
        0, 5);
    bool town = waters > 0 && slope < 48 * kCell && height > 8 * kCell && biome < kTundra;
    return biome | moisture << 4 | drainage << 8 | uint(town) << 16;
}

void main() {
    ivec2 index = ivec2(gl_GlobalInvocationID.xy), square = args.first.xz + index;
    if (any(greaterThanEqual(index, args.counts.xz))) return;
    if (args.round == 0) {
        uint random = random_at(square, 20);
        ivec2 place = 205 + ivec2(uvec2(random & 0xffffu, random >> 16) % 614);
        int height = relief_at((square << kNodeShift) + place).height;
        NODE(square) = uvec4(place.x | place.y << 16, height - clamp(height / 2, 0, 14 * kCell), kNowhere, 0);
    } else if (args.round == 1) {
        NODE(square).z = lowest_way(square);
    } else if (args.round == 2) {
        NODE(square).z |= flow_at(square) << 4;
    } else {
        NODE(square).w = facts_at(square);
    }
}
