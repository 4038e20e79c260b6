#version 460
// Spatial GI denoiser: one pass of a separable, edge-stopping blur from `args.skylight` to `args.light`. Each
// invocation writes its own texel. It uses only texels on a similar surface, and stops at one that sticks out
// of the plane, so light does not leak over walls.
#include "gpu/kernel.glsl"
#include "render/lighting/lighting_constants.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { ShadeArgs args; };
#include "render/lighting/shading_record.glsl"

const int kReach = 4;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (!has_texel(texel)) return;
    Texel own = load_texel(args.skylight, texel);
    if (own.distance != 0) {
        // Rounds go along x and y in turn, and then again with a longer step.
        ivec2 along = corner(1 + (args.round & 1)).xy * int(1 + (args.round & 2));
        vec3 point = point_on(pixel_of(texel), own.distance);
        float slack = slack_at(own.distance), total = own.light.a < 0 ? 0 : 1;
        // A texel that cast no ray in this frame, and has no similar texel in its row or column, takes any
        // neighbor's light.
        float least = total == 0 && args.round != 0 ? 1e-3 : 0;
        own.light *= total;
        UNROLL(side, 2) {
            float open = 1;
            UNROLL(i, kReach) {
                ivec2 at = texel + along * (i + 1) * (2 * side - 1);
                if (!has_texel(at)) open = 0;
                at = clamp(at, ivec2(0), texel_counts() - 1);
                Texel other = load_texel(args.skylight, at);
                float off = dot(point_on(pixel_of(at), other.distance) - point, own.normal) / slack;
                if (off > 6) open = 0;
                float weight = open * likeness(own.normal, other.normal, off * 0.5) * (1 - 0.2 * i) +
                               (i == 0 ? least : 0);
                if (other.distance == 0 || other.light.a < 0) weight = 0;
                own.light += other.light * weight;
                total += weight;
            }
        }
        own.light = total > (args.round == 0 ? 0.05 : 0)
                        ? own.light / total
                        : vec4(LIGHTING.daylight.ambient * 0.6, args.round == 0 ? -1 : 1);
    }
    store_texel(args.light, texel, own);
}
