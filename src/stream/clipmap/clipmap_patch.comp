#version 460
// A workgroup writes one vertical stack of changed regions into the clipmap, from the top down. An invocation
// owns the clipmap columns whose centers lie in one column of the regions' summaries.
#include "stream/clipmap/clipmap.glsl"

layout(local_size_x = kSummaryEdge, local_size_y = kSummaryEdge) in;
layout(push_constant, scalar) uniform Push { ClipmapArgs args; };
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Summaries {
    RegionSummary at[];
};
#define SUMMARY(index) Summaries(args.from).at[index]

int lowest_bit(uint64_t bits) {
    return uint(bits) != 0 ? findLSB(uint(bits)) : bits != 0 ? 32 + findLSB(uint(bits >> 32)) : 64;
}
int highest_bit(uint64_t bits) {
    return bits >> 32 != 0 ? 32 + findMSB(uint(bits >> 32)) : findMSB(uint(bits));
}

void apply(inout ClipmapColumn far, RegionColumn now, int low) {
    int high = low + 64, run = lowest_bit(~now.solid);
    if (far.water > low && far.water <= high) far.water = now.water == 0 ? low : kNoWater;
    if (now.water > 0) far.water = max(far.water, low + now.water);
    if (far.ground > high) return;
    if (far.span.y <= high) far.span.y = min(far.span.y, low);
    if (far.span.x >= low) far.span.x = max(far.span.x, high);
    if (far.span.x >= far.span.y) far.span = ivec2(kNoWater);
    if (far.ground >= low) {
        far.ground = low + run;
        if (run > 0) far.top = now.colors & 0xffffu;
        now.solid = run == 64 ? 0 : now.solid >> run << run;
    }
    if (now.solid == 0) return;
    ivec2 span = low + ivec2(lowest_bit(now.solid), highest_bit(now.solid) + 1);
    if (span.y > far.span.y) far.span_color = now.colors >> 16;
    far.span = ivec2(far.span.y == kNoWater ? span.x : min(span.x, far.span.x), max(span.y, far.span.y));
}

void main() {
    uint first = group_index();
    if (first >= args.counts.y || first > 0 && SUMMARY(first - 1).below != 0) return;
    int shift = args.ring + 1;
    UNROLL(i, 4) {
        ivec2 cell = SUMMARY(first).region.xz * 64 + ivec2(gl_LocalInvocationID.xy) * 4 + corner(i).xy * 2;
        ivec2 column = cell >> shift;
        bool owns = (cell & (1 << shift) - 1) == ivec2(1 << shift >> 1 & ~1);
        if (!owns || any(greaterThanEqual(uvec2(column - args.first.xz), uvec2(args.counts.xz)))) continue;
        ClipmapColumn far = load_far(args.columns, far_index(column, args.edge));
        for (uint index = first; index <= first + SUMMARY(first).below; ++index) {
            apply(far, SUMMARY(index).columns[gl_LocalInvocationIndex], SUMMARY(index).region.y * 64);
        }
        store_far(args.columns, far_index(column, args.edge), far);
    }
}
