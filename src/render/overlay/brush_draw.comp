#version 460
// Each invocation draws the brush over one output pixel: a translucent shape with a bright outline, and a
// tint on the cells inside. Occluded parts of the outline show faintly.
#include "gpu/kernel.glsl"
#include "render/post/picture.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { BrushArgs args; };
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer BrushRef { Brush at; };
Brush BRUSH = BrushRef(args.brush).at;
#include "render/visibility/gbuffer.glsl"

// Where a ray enters and leaves the shape, and how many cells each of those points is from its outline.
struct Crossing {
    vec2 distances;
    vec2 to_outline;
};

// Both take a ray that starts at `origin` from the shape's center. The distances are equal if it misses.
Crossing cross_sphere(vec3 origin, vec3 direction) {
    float radius = BRUSH.reach.x;
    float middle = -dot(origin, direction);
    float passes = length(origin + direction * middle);
    float half_chord = sqrt(max(radius * radius - passes * passes, 0));
    return Crossing(middle + vec2(-half_chord, half_chord), vec2(radius - passes));
}

float to_box_edge(vec3 point) {
    vec3 gaps = BRUSH.reach - abs(point);
    return max(min(gaps.x, gaps.y), min(max(gaps.x, gaps.y), gaps.z));
}

Crossing cross_box(vec3 origin, vec3 direction) {
    vec3 inverse = 1 / mix(direction, vec3(1e-12), lessThan(abs(direction), vec3(1e-12)));
    vec3 enters = -origin * inverse - BRUSH.reach * abs(inverse);
    vec3 leaves = -origin * inverse + BRUSH.reach * abs(inverse);
    float first = max(enters.x, max(enters.y, enters.z));
    float last = max(first, min(leaves.x, min(leaves.y, leaves.z)));
    return Crossing(vec2(first, last),
                    vec2(to_box_edge(origin + direction * first), to_box_edge(origin + direction * last)));
}

bool covers(vec3 point) {
    return BRUSH.sphere != 0 ? length(point) <= BRUSH.reach.x : all(lessThan(abs(point), BRUSH.reach));
}

float opacity(ivec2 pixel, ivec2 size) {
    ivec3 anchor = BRUSH.hit.cell + BRUSH.hit.normal * BRUSH.offset;
    ViewRay ray = ray_through(point_in_frame(vec2(pixel) + 0.5, size));
    vec3 origin = ray.origin - vec3(anchor - FRAME.eye_cell) - BRUSH.center;
    // Most rays pass far from the shape, and from the cells that stick out of it.
    float radius = (BRUSH.sphere != 0 ? BRUSH.reach.x : length(BRUSH.reach)) + 1;
    if (length(cross(origin, normalize(ray.direction))) > radius) return 0;

    Surface surface = read_surface(pixel_in_frame(pixel, size));
    float tint = surface.value != 0 && covers(vec3(surface.cell - anchor) + 0.5 - BRUSH.center) ? 0.3 : 0;
    Crossing crossing = cross_box(origin, normalize(ray.direction));
    if (BRUSH.sphere != 0) crossing = cross_sphere(origin, normalize(ray.direction));
    vec2 distances = crossing.distances;
    if (distances.x == distances.y || distances.y <= 0) return tint;

    vec2 pixels = crossing.to_outline / (length(FRAME.right) * FRAME.detail *
                                         (FRAME.orthographic != 0 ? vec2(1) : max(distances, 1e-3)));
    bvec2 seen = lessThan(distances, vec2(surface.distance + 0.01));
    vec2 lines = (1 - smoothstep(1, 2.2, pixels)) * step(0, distances) * mix(vec2(0.25), vec2(0.9), seen);
    return max(max(lines.x, lines.y), max(tint, seen.x && distances.x > 0 ? 0.14 : 0));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = ivec2(args.bytes.width, args.bytes.height);
    if (any(greaterThanEqual(pixel, size)) || BRUSH.hit.value == 0) return;
    float share = opacity(pixel, size);
    if (share == 0) return;
    Words bytes = Words(args.bytes.pixels + 4 * uint64_t(pixel.x + pixel.y * size.x));
    bytes.at[0] = packUnorm4x8(mix(unpackUnorm4x8(bytes.at[0]), vec4(BRUSH.color, 1), share));
}
