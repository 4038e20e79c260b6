// Motion vectors: where a surface point was in the last frame, by the motion of the camera and of posed
// models.
#ifndef SCREE_RENDER_REPROJECT_GLSL
#define SCREE_RENDER_REPROJECT_GLSL

#include "render/visibility/gbuffer.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Motions { Motion at[]; };

struct Reprojection {
    vec2 place;      // Relative to the previous frame's center, in units of its height.
    float distance;  // Along that frame's ray.
    bool ahead;      // False if the point was behind the camera.
};

// `point` is relative to FRAME.eye_cell, and moves with the surface that `pixel` shows.
Reprojection reproject(vec3 point, ivec2 pixel) {
    if (FRAME.motions != 0 && (marks_at(pixel) & kInstance) != 0) {
        Motion motion = Motions(FRAME.motions).at[color_in(Quads(FRAME.gbuffer).at[pixel_index(pixel)])];
        point = mat3(motion.x, motion.y, motion.z) * point + motion.shift;
    }
    point -= PAST.eye_offset + vec3(PAST.eye_cell - FRAME.eye_cell);
    float depth = dot(point, PAST.forward);
    vec2 across =
        vec2(dot(point, PAST.right), dot(point, PAST.down)) / (dot(PAST.right, PAST.right) * PAST.height);
    if (PAST.orthographic != 0) return Reprojection(across, depth, depth > 0);
    return Reprojection(across / max(depth, 1e-6), length(point), depth > 0);
}

#endif
