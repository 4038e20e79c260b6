// A column of the clipmap; see stream_args.h.
#include "gpu/kernel.glsl"
#include "stream/stream_args.h"

struct ClipmapColumn {
    int ground;
    int water;
    ivec2 span;  // Both are kNoWater for none.
    uint top;
    uint rock;
    uint span_color;
};

uint far_index(ivec2 column, int edge) { return (column.x & edge - 1) + (column.y & edge - 1) * edge; }
ivec2 halves_of(uint word) { return ivec2(word << 16, word) >> 16; }
uint word_of(ivec2 halves) {
    return uint(clamp(halves.x, -32768, 32767)) & 0xffffu | uint(clamp(halves.y, -32768, 32767)) << 16;
}

ClipmapColumn load_far(Address columns, uint index) {
    uvec4 words = Quads(columns).at[index];
    return ClipmapColumn(halves_of(words.x).x, halves_of(words.x).y, halves_of(words.y), words.z & 0xffffu,
                         words.z >> 16, words.w);
}

void store_far(Address columns, uint index, ClipmapColumn column) {
    Quads(columns).at[index] = uvec4(word_of(ivec2(column.ground, column.water)), word_of(column.span),
                                     column.top | column.rock << 16, column.span_color);
}

int far_peak(ClipmapColumn column) { return max(max(column.ground, column.water), column.span.y); }
