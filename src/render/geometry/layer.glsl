// Common preamble of a layer's kernels; see layer.h. The kernel then defines
//     bool meet(Ray ray, out LayerHit hit)
// which finds the nearest hit before ray.reach, and finally includes layer_view.glsl or layer_rays.glsl.
#include "gpu/kernel.glsl"
#include "render/visibility/rays.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { LayerArgs args; };
#define FRAME_UP_FRONT
#include "render/visibility/ray_lists.glsl"

vec3 inverse_of(vec3 direction) {
    return 1 / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20)));
}
