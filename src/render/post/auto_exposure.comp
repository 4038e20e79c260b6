#version 460
// Automatic exposure. One workgroup meters the first level of bloom, and moves the exposure in `args.to`, in
// stops, toward the metered value.
#include "gpu/kernel.glsl"
#include "render/post/picture.glsl"

layout(local_size_x = 16, local_size_y = 16) in;
layout(push_constant, scalar) uniform Push { BloomArgs args; };

shared uint sum;

void main() {
    if (gl_LocalInvocationIndex == 0) sum = 0;
    barrier();
    float brightness = load(args.from, ivec2((vec2(gl_LocalInvocationID.xy) + 0.5) / 16 *
                                             vec2(args.from.width, args.from.height)))
                           .w;
    atomicAdd(sum, uint(sqrt(brightness) * 65536));
    barrier();
    if (gl_LocalInvocationIndex != 0) return;
    // Compensate for only half of the difference, so that night stays dark.
    float wanted = clamp(log2(0.5 / max(float(sum) / (256 * 65536), 1e-4)), -0.7, 2);
    Floats stops = Floats(args.to.pixels);
    stops.at[0] = args.gain >= 1 || !(abs(stops.at[0]) < 3) ? wanted : mix(stops.at[0], wanted, args.gain);
}
