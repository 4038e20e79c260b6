#version 460
// Beam optimization for the clipmap. Each invocation traces the ray through one corner of a pixel tile, up to
// the first block of clipmap columns that is at least as wide as the tile. No ray of a tile can hit the
// clipmap before the nearest of its four corner distances.
#define WALK_STOPS_AT_PEAKS
#include "render/geometry/clipmap/clipmap_trace.glsl"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy),
          counts = ivec2(clipmap_beam_corners(FRAME.width), clipmap_beam_corners(FRAME.height));
    if (any(greaterThanEqual(at, counts))) return;
    ViewRay view = ray_through(vec2(at * kClipmapBeamEdge));
    vec3 whole = floor(view.origin);
    Ray ray = Ray(FRAME.eye_cell + ivec3(whole), view.origin - whole, normalize(view.direction), kRayReach,
                  kSightRay);
    LayerHit hit;
    float start = FRAME.orthographic != 0 ? 0 : meet(ray, hit) ? hit.distance : kRayReach;
    Floats(FAR.starts).at[at.x + at.y * counts.x] = start;
}
