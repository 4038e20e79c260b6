// Common preamble of a layer's kernels; see layer.h. The kernel then defines
//     bool meet(Ray ray, out LayerHit hit)
// which finds the nearest hit before ray.reach, and finally includes layer_view.glsl or layer_rays.glsl.
// A kernel that does not work on rays defines LAYER_GROUP, the size of its workgroups.
#include "gpu/kernel.glsl"
#include "render/visibility/rays.h"

#ifdef LAYER_GROUP
layout(local_size_x = LAYER_GROUP) in;
#else
layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
#endif
layout(push_constant, scalar) uniform Push { LayerArgs args; };
#include "render/visibility/ray_lists.glsl"

vec3 inverse_of(vec3 direction) {
    return 1 / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20)));
}
