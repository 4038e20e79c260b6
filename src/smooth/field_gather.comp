#version 460
// Each workgroup copies one brick's span to the host, at a place that it takes from a counter, and notes
// which of the brick's samples are inside.
#include "gpu/kernel.glsl"
#include "smooth/field_spans.glsl"

layout(local_size_x = 64) in;
layout(push_constant, scalar) uniform Push { FieldGatherArgs args; };
#include "smooth/field.glsl"
layout(buffer_reference, scalar, buffer_reference_align = 4) writeonly buffer Gathered {
    GatheredBrick at[];
};

shared uint first;

void main() {
    uint lane = gl_LocalInvocationID.x;
    ivec3 brick = args.first_brick + ivec3(gl_WorkGroupID);
    uvec2 span = Pairs(args.spans).at[brick_number(brick)];
    uint words = span.y & 0xffffu;
    if (lane == 0) {
        first = atomicAdd(Words(args.count).at[0], words);
        Gathered(args.bricks).at[place_in_box()].first = first;
        Gathered(args.bricks).at[place_in_box()].words = words;
    }
    if (lane < 16) {
        uvec2 both = entries_of(brick);
        uint solid = 0;
        for (uint bit = 0; bit < 32; ++bit) {
            ivec3 place = sample_place(32 * lane + bit);
            solid |=
                (density_of(sample_in(both.x, place)) | density_of(sample_in(both.y, place))) / kInsideDensity
                << bit;
        }
        Gathered(args.bricks).at[place_in_box()].solid[lane] = solid;
    }
    barrier();
    for (uint i = lane; i < words && first + words <= args.room; i += 64) {
        Words(args.words).at[first + i] = Words(span_address(args.heap, span.x)).at[i];
    }
}
