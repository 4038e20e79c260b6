#version 460
// A workgroup finds the materials in one box.
#include "gpu/kernel.glsl"
#include "voxel/query/touch_args.h"

layout(local_size_x = 64) in;
layout(push_constant, scalar) uniform Push { TouchArgs args; };
#include "voxel/cells.glsl"

shared uint found[kMaterialWords];

void main() {
    uint lane = gl_LocalInvocationID.x;
    Words box = Words(args.boxes + gl_WorkGroupID.x * 24);
    ivec3 low = max(ivec3(box.at[0], box.at[1], box.at[2]), args.world.min),
          high = min(ivec3(box.at[3], box.at[4], box.at[5]), args.world.max);
    uvec3 size = all(lessThan(low, high)) ? uvec3(high - low) : uvec3(0);
    if (lane < kMaterialWords) found[lane] = 0;
    barrier();
    uint last = 0;
    for (uint i = lane; i < size.x * size.y * size.z; i += 64) {
        uint material =
            cell_at(low + ivec3(i % size.x, i / size.x % size.y, i / size.x / size.y)) & kMaterialBits;
        if (material != last && material != 0) atomicOr(found[material / 32], 1u << material % 32);
        last = material;
    }
    barrier();
    if (lane < kMaterialWords)
        Words(args.materials).at[gl_WorkGroupID.x * kMaterialWords + lane] = found[lane];
}
