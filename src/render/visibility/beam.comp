#version 460
// Beam optimization (Laine and Karras 2010): finds, for each tile of pixels, a view depth up to which its
// whole frustum is air. Several invocations share a tile, each with part of the depth range; the nearest
// result wins.
#include "gpu/kernel.glsl"
#include "render/frame.h"

const uint kLanes = 8;
const uint kTries = 20;
const float kFinestStride = 4;

layout(local_size_x = kBeamTilesInGroup, local_size_y = kLanes) in;
layout(push_constant, scalar) uniform Push { FrameArgs args; };
#include "voxel/cells.glsl"
#include "render/visibility/gbuffer.glsl"

shared uint nearest[kBeamTilesInGroup];

// Conservative: it looks at the finest level on which the box spans at most 2x2x2 nodes.
bool box_is_empty(vec3 from, vec3 to) {
    ivec3 low = max(FRAME.eye_cell + ivec3(floor(from)), args.world.min);
    ivec3 high = min(FRAME.eye_cell + ivec3(floor(to)), args.world.max - 1);
    ivec3 span = high - low;
    if (any(lessThan(span, ivec3(0)))) return true;
    int shift = findMSB(max(max(span.x, span.y), max(span.z, 5)) - 1) & ~1;
    if (shift > 6) return false;

    ivec3 first = low >> shift;
    uvec3 covered = (uvec3(2) << (high >> shift) - first) - 1 << (first & 3);
    uint found = 0;
    UNROLL(i, 8) {
        uvec3 bits = covered >> 4 * corner(i) & 15;
        uvec2 mask = Pairs(args.world.pyramid).at[node_index(mix(low, high, bvec3(corner(i))), shift)];
        uint layer = bits.x * (bits.z & 1 | (bits.z & 2) << 3 | (bits.z & 4) << 6 | (bits.z & 8) << 9);
        found |= mask.x & layer * (bits.y & 1 | (bits.y & 2) << 15) |
                 mask.y & layer * (bits.y >> 2 & 1 | (bits.y & 8) << 13);
    }
    return found == 0;
}

void main() {
    uint mine = gl_LocalInvocationID.x;
    uint lane = gl_LocalInvocationID.y;
    uint tile = group_index() * kBeamTilesInGroup + mine;

    vec3 to_min = FRAME.forward * (vec3(args.world.min - FRAME.eye_cell) - FRAME.eye_offset);
    vec3 to_max = FRAME.forward * (vec3(args.world.max - FRAME.eye_cell) - FRAME.eye_offset);
    float near = max(dot(min(to_min, to_max), vec3(1)) - 1, 0);
    float far = max(dot(max(to_min, to_max), vec3(1)) + 1, near);
    if (lane == 0) nearest[mine] = floatBitsToUint(far);
    barrier();

    vec2 corner_pixel = vec2(tile % tiles_across(), tile / tiles_across()) * kTileEdge;
    ViewRay low = ray_through(corner_pixel);
    ViewRay high = low;
    UNROLL(i, 3) {
        ViewRay ray = ray_through(corner_pixel + vec2(corner(i + 1).xy * kTileEdge));
        low = ViewRay(min(low.origin, ray.origin), min(low.direction, ray.direction));
        high = ViewRay(max(high.origin, ray.origin), max(high.direction, ray.direction));
    }
    float margin = 0.01 + far * 1e-6;

    vec2 share = vec2(lane, lane + 1) / kLanes;
    share *= share * 0.5 + 0.5;
    float depth = mix(near, far, share.x);
    float end = mix(near, far, share.y);
    float stride = 32;
    // The racy read of `nearest` is harmless: it only ends a lane that can no longer win.
    for (uint i = 0; depth < end && floatBitsToUint(depth) <= nearest[mine]; ++i) {
        float next = depth + stride;
        if (i < kTries &&
            box_is_empty(low.origin + min(low.direction * depth, low.direction * next) - margin,
                         high.origin + max(high.direction * depth, high.direction * next) + margin)) {
            depth = next;
            stride = min(stride * 2, 128);
        } else if (i < kTries && stride > kFinestStride) {
            stride = max(stride / 4, kFinestStride);
        } else {
            atomicMin(nearest[mine], floatBitsToUint(depth));
            break;
        }
    }
    barrier();
    if (lane == 0) Words(FRAME.starts).at[tile] = nearest[mine];
}
