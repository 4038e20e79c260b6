#version 460
// Each invocation climbs one column twice: to count its gaps, and to write them. Where they land in the
// output is a matter of timing, but each head says where.
#include "gpu/kernel.glsl"
#include "physics/navigation/floor_args.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push { FloorArgs args; };
#include "voxel/cells.glsl"
#include "voxel/versions.glsl"

// Gives their number. With no address, it only counts.
uint find_gaps(ivec2 column, Address gaps) {
    int height = args.world.max.y - args.world.min.y, floor_y = 0, liquid_top = 0;
    uint count = 0, ground = 1, liquid = 0;
    for (int y = 0; y <= height;) {
        ivec3 cell = ivec3(column.x, args.world.min.y + min(y, height - 1), column.y);
        uint entry = entry_at(cell >> 3), value = cell_in(entry, cell), phase = phase_in_look(value);
        uvec2 layers = args.smooth_tables != 0 ? smooth_entries(args.smooth_tables, cell >> 3) : uvec2(0);
        if (in_smooth(layers, cell)) {
            value = cell_in(is_inside_sample(cell_in(layers.x, cell)) ? layers.x : layers.y, cell);
            phase = kSolidPhase;
        }
        int run = is_stored(entry) || is_stored(layers.x) || is_stored(layers.y)
                      ? 1
                      : clamp(height - y, 1, 8 - (cell.y & 7));
        // Powder and liquid that are still falling do not count.
        bool is_sky = y == height, is_firm = phase == kSolidPhase || phase == kPowderPhase && y == floor_y;
        if (is_sky || is_firm) {
            if ((is_sky || y - floor_y >= kLowestGap) && count < kMaxGapsInColumn) {
                if (gaps != 0)
                    Pairs(gaps).at[count] = uvec2(floor_y | (is_sky ? kOpenSky : y) << 16,
                                                  ground | liquid << 8 | liquid_top << 16);
                ++count;
            }
            floor_y = liquid_top = y + run;
            ground = value & kMaterialBits;
            liquid = 0;
        } else if (phase == kLiquidPhase && y == liquid_top) {
            liquid_top = y + run;
            liquid = value & kMaterialBits;
        }
        y += run;
    }
    return count;
}

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy), first = args.world.min.xz >> kPlotShift;
    uvec2 plots = gl_NumWorkGroups.xy / 8;
    uint plot = (at.x >> kPlotShift) + plots.x * (at.y >> kPlotShift), plot_count = plots.x * plots.y;
    if (!has_column_changed(first + (at >> kPlotShift), args.since, int(kChannelCount))) return;
    ivec2 column = first * kPlotEdge + at;
    uint count = in_world(ivec3(column.x, args.world.min.y, column.y)) ? find_gaps(column, 0) : 0;
    uint index = atomicAdd(Words(args.counter).at[0], count), heads = (plot_count + 2) / 2 * 2;
    Words words = Words(args.output_words);
    if ((at & kPlotEdge - 1) == ivec2(0)) words.at[1 + plot] = 1;
    words.at[heads + plot * kPlotColumns + (at.x & kPlotEdge - 1) + kPlotEdge * (at.y & kPlotEdge - 1)] =
        index << kGapCountBits | count;
    if (count != 0 && index + count <= args.capacity)
        find_gaps(column,
                  args.output_words + 4 * uint64_t(heads + plot_count * kPlotColumns) + 8 * uint64_t(index));
}
