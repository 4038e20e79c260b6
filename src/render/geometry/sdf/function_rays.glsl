#version 460
// Each invocation intersects one queued ray with a distance function's cells. Here `args.skylight` is the ray
// buffer, and `args.number` the index of the ray list.
#include "render/geometry/sdf/function_pass.glsl"
#include "render/visibility/ray_lists.glsl"

void main() {
    uint index;
    if (!take_ray(args.number, index) || !is_open(args.skylight, index)) return;
    Ray ray = read_ray(args.skylight, index);
    FunctionHit hit;
    // Light comes from no farther than the side of the largest world.
    if (march(ray.cell, ray.offset, ray.direction,
              min(ray.reach, ray.kind < kSightRay ? 16384 : kFunctionReach), hit)) {
        vec3 normal = hit.normal == vec3(0) ? -ray.direction : hit.normal;
        shorten_ray(args.skylight, index, LayerHit(hit.distance, normal, value_of(hit.cell), 0, 0), kOnLive);
    }
}
