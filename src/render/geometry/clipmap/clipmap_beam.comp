#version 460
// Each invocation follows the ray through one corner of a square of pixels, up to the first block of far
// columns that is no narrower than such a square. No ray between four corners meets far land before the
// nearest of those.
#define WALK_STOPS_AT_PEAKS
#include "render/geometry/clipmap/clipmap_trace.glsl"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy),
          counts = ivec2(far_beam_corners(FRAME.width), far_beam_corners(FRAME.height));
    if (any(greaterThanEqual(at, counts))) return;
    ViewRay view = ray_through(vec2(at * kFarBeamEdge));
    vec3 whole = floor(view.origin);
    Ray ray = Ray(FRAME.eye_cell + ivec3(whole), view.origin - whole, normalize(view.direction), kRayReach,
                  kSightRay);
    LayerHit hit;
    float start = FRAME.orthographic != 0 ? 0 : meet(ray, hit) ? hit.distance : kRayReach;
    Floats(FAR.starts).at[at.x + at.y * counts.x] = start;
}
