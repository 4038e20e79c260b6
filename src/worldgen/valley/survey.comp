#version 460
// Each invocation works out one column.
#include "worldgen/valley/landform.glsl"
#include "worldgen/valley/cover.glsl"
#include "worldgen/valley/flora.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 16) writeonly buffer Columns { Column at[]; };

// No column farther from a shore has a neighbor in that water.
const int kBankWidth = 10;

void main() {
    ivec2 index = ivec2(gl_GlobalInvocationID.xy), at = args.first.xz + index * args.step;
    if (any(greaterThanEqual(index, args.counts.xz))) return;
    int rag = int(random_at(at, 50) & 255);
    wood = leaves = uvec4(0);
    bark_rgb = leaf_rgb = 0x604428u;

    // One loop visits the column, its four neighbors and four trees, so that there is one copy of
    // landform_at.
    Landform own;
    [[dont_unroll]] for (int probe = 0; probe < 9; ++probe) {
        ivec2 other = at, plot = (at - kCrownReach - 1 >> kTreePlotShift) + corner(probe - 5).xy;
        uint random = random_at(plot, 52);
        if (probe > 4) {
            other = (plot << kTreePlotShift) + 6 + ivec2(uvec2(random >> 8 & 255, random >> 16 & 255) % 52);
            if (square_of(other - at) > kCrownReach * kCrownReach) continue;
        } else if (probe > 0) {
            if (own.shore > kBankWidth || args.round == 0) continue;
            other += way_of(2 * probe - 1);
        }
        Landform form = landform_at(other);
        if (probe == 0) {
            own = form;
        } else if (probe > 4) {
            bool fit = form.water == kNoWater && form.shore > kBankWidth + 4 && !form.rocky &&
                       form.cliff == 0 && form.biome != kSea;
            uint chance = tree_chance(form.biome) + (form.shore < 70 && form.biome < kDesert ? 30 : 0);
            if (fit && (random & 255) < chance)
                grow_tree(at - other, form.ground - own.ground, form, mix32(random), rag);
        } else if (form.water > max(own.ground, own.water)) {
            // A column beside higher water becomes a sill, so that all water is at rest.
            own.ground = form.water;
            own.water = kNoWater;
            own.rocky = true;
        }
    }

    Column column;
    column.ground = own.ground;
    column.water = own.water;
    cover(at, own, column);
    int boulder = own.water == kNoWater ? grow_undergrowth(at, own, rag) : 0;
    if (boulder > 0 && own.shelf == ivec2(0)) own.shelf = own.ground + ivec2(0, boulder);
    column.shelf_low = own.shelf.x;
    column.shelf_high = own.shelf.y;
    UNROLL(i, 4) {
        column.wood[i] = wood[i];
        column.leaves[i] = leaves[i];
    }
    column.wood_value = cell_of(kWoodMaterial, bark_rgb);
    column.leaf_value = cell_of(kLeafMaterial, leaf_rgb);
    // Caves open in cliffs and mountains, and elsewhere only at the heart of their fields.
    int hollow = wave(at, 11, 53),
        roof = own.cliff > 0 || own.rocky ? 0 : times(24, kOne - ramp(hollow, 36 * kPercent, 46 * kPercent));
    column.cave_width =
        times(times(900, ramp(hollow, 4 * kPercent, 16 * kPercent)), ramp(own.shore, kBankWidth, 80)) |
        roof << 16;
    Columns(args.columns).at[index.x + index.y * kSurveyEdge] = column;
}
