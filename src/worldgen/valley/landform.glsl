// The ground of one column: the relief, carved by the network's rivers and lakes, with cliffs and small
// bumps.
#include "worldgen/valley/relief.glsl"

// From a bank to where the land is its own again.
const int kValleyWidth = 400;

struct Waters {
    int shore;  // The distance to the nearest river or lake; negative in it.
    int level;  // Its height there.
    int depth;
    int plain;  // The height of the valley's floor, which has no step where two valleys meet.
    uint facts;
};

// `bent` makes rivers meander, and `jagged` does the same for the borders of Voronoi cells.
Waters waters_at(ivec2 bent, ivec2 jagged) {
    Waters waters = Waters(kValleyWidth, 0, 0, 0, 0);
    ivec2 first = (bent + 512 >> kNodeShift) - 2;
    int64_t sum = 0;
    int total = 1, nearest = 1 << 30;
    [[dont_unroll]] for (int i = 0; i < 16; ++i) {
        ivec2 square = first + ivec2(i & 3, i >> 2);
        uvec4 node = NODE(square);
        ivec2 from = bent - (square << kNodeShift) - place_in_square(node);
        if (square_of(from + jagged) < nearest) waters.facts = node.w;
        nearest = min(nearest, square_of(from + jagged));

        int flow = int(node.z >> 4), level = int(node.y), width = 9 + min(flow, 14),
            depth = 8 + min(flow, 12) / 3;
        bool pit = (node.z & 15) == kNowhere;
        if (level <= 0 || !pit && flow == 0) continue;
        if (pit) {
            width = flow != 0 ? 130 + int(node.x % 150) : 30 + int(node.x % 50);
            depth = 6 + width / 9;
        } else {
            uvec4 next = NODE(square + way_of(node.z));
            ivec2 along = (way_of(node.z) << kNodeShift) + place_in_square(next) - place_in_square(node);
            int part = int(int64_t(clamp(from.x * along.x + from.y * along.y, 0, square_of(along))) * kOne /
                           square_of(along));
            from -= along * part >> 14;
            level = between(level, int(next.y), part);
            width = between(width, 9 + min(int(next.z >> 4), 14), part);
        }
        int shore = root_of(square_of(from)) - width;
        if (shore >= kValleyWidth) continue;
        int weight = kOne - max(shore, 0) * kOne / kValleyWidth;
        weight = times(weight, weight);
        weight = weight * weight >> 8;
        sum += int64_t(level + 4096 * kCell) * weight;
        total += weight;
        if (shore < waters.shore) waters = Waters(shore, level, depth, 0, waters.facts);
    }
    waters.plain = total > 1 ? int(sum / (total - 1)) - 4096 * kCell : waters.level;
    return waters;
}

struct Landform {
    int ground;  // In cells, as are the next three.
    int water;
    ivec2 shelf;
    int shore;
    int cliff;  // The height of a cliff that is near, or 0.
    bool rocky;
    uint biome;
    uint facts;
    ivec2 jagged;
};

Landform landform_at(ivec2 at) {
    Relief relief = relief_at(at);
    int coarse = wave(at, 9, 31), fine = wave(at, 7, 32), grit = wave(at, 5, 33);
    ivec2 bent =
        at + (ivec2(wave(at, 9, 34), coarse) * 230 + ivec2(wave(at, 8, 39), wave(at, 8, 35)) * 120 >> 14);
    ivec2 jagged = ivec2(grit + 3 * fine, wave(at, 4, 36) / 2 - 2 * fine + grit) * 22 >> 14;
    Waters waters = waters_at(bent, jagged * 2);

    int rough = ramp(relief.height, 300 * kCell, 1100 * kCell),
        dry = ramp(relief.inland, -3 * kPercent, 6 * kPercent);
    int height = relief.height + times(between(8, 26, dry) * kCell + times(110 * kCell, rough), coarse) +
                 times(3 * kCell + times(34 * kCell, rough), fine) + times(times(9 * kCell, rough), grit);
    int own = ramp(waters.shore + kValleyWidth / 10, 0, kValleyWidth * 11 / 10);
    height = between(waters.plain + kCell + clamp(waters.shore, 0, 16) * kCell / 8 + times(3 * kCell, fine),
                     height, own);

    // A plateau ends in a cliff, whose top reaches out in places.
    int rise = times(times(times(120 * kCell, ramp(wave(at, 13, 37), 8 * kPercent, 34 * kPercent)), dry),
                     ramp(waters.shore, 30, 260));
    int edge = wave(at, 11, 38) + fine / 22 + grit / 150 - 10 * kPercent, lip = max(fine / 40, 0);
    int top = height + rise >> 6;
    bool steep = rise > 20 * kCell;
    Landform form = Landform(height + times(rise, ramp(edge, 0, 60)) >> 6, kNoWater, ivec2(0), waters.shore,
                             steep && abs(edge) < 260 ? rise >> 6 : 0, steep && edge > -25 && edge < 60,
                             waters.facts & 15, waters.facts, jagged);
    if (steep && lip > 0 && edge > -lip && top > form.ground)
        form.shelf = ivec2(max(top - 2 - (edge + lip) / 7, form.ground), top);

    if (waters.shore < 0) {
        // A river is a chain of level pools.
        form.water = max(waters.level >> 6, 0) / 3 * 3;
        form.ground = min(form.water, waters.level >> 6) - min(1 - waters.shore * 3 / 4, waters.depth);
    }
    if (form.ground < 0) form.water = max(form.water, 0);
    int jag = jagged.x + jagged.y;
    form.rocky = form.rocky || form.ground + 6 * jag + times(700, coarse) > 900;
    if (form.ground + 2 * jag > 700) form.biome = kMountains;
    if (relief.inland < 7 * kPercent && form.ground < 7 + jag / 6)
        form.biome = form.water == 0 ? kSea : kCoast;
    return form;
}
