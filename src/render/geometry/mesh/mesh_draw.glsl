// Fetches and projects a mesh's faces, for both vertex and compute shaders. The includer declares FRAME, and
// push constants `args` of type MeshArgs.
#ifndef SCREE_RENDER_MESH_DRAW_GLSL
#define SCREE_RENDER_MESH_DRAW_GLSL

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer DrawRef { MeshDraw at; };
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer DrawnVertices {
    MeshVertex at[];
};
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer DrawnQuads { MeshQuad at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Numbers { uint at[]; };
MeshDraw DRAW = DrawRef(args.draw).at;

// The near plane of a perspective view.
const float kNear = 1.0 / 1024;
// In pixels: more than rasterisers move a vertex when they round it.
const float kSlack = 1.0 / 64;

bool draws_quads() { return DRAW.vertices == 0; }
mat3 matrix_of(Basis basis) { return mat3(basis.x, basis.y, basis.z); }

// Points are relative to the camera. Whole cells are subtracted first, which is exact. The points are not
// `precise`, because glslc 2023.2 then never finishes compiling resolve_triangles.comp.
vec3 quad_point(MeshQuad quad, uint corner) {
    return vec3(quad_corner(quad, corner)) + DRAW.origin - FRAME.eye_offset;
}
vec3 vertex_point(uint vertex) {
    return matrix_of(DRAW.axes) * DrawnVertices(DRAW.vertices).at[vertex].position + DRAW.origin -
           FRAME.eye_offset;
}
uint vertex_of(uint triangle, uint corner) { return Numbers(DRAW.faces).at[3 * triangle + corner]; }

// How far a point is on the kept side of the clipping plane. 0 where there is none.
float kept_by(vec3 point) { return FRAME.clip_offset - dot(FRAME.clip_normal, point + FRAME.eye_offset); }

// The offset of this section's center from the whole picture's center, in pixels.
vec2 section_middle() {
    return vec2(FRAME.first_x, FRAME.first_y) +
           vec2(FRAME.width - FRAME.whole_width, FRAME.height - FRAME.whole_height) * 0.5;
}

// Projects a point. After the divide by w, x and y are pixels from the frame's center, shifted by the jitter
// so that each pixel's ray passes through its center. z is the view depth.
vec4 projected(vec3 point) {
    float depth = dot(point, FRAME.forward);
    float w = FRAME.orthographic != 0 ? 1 : depth;
    vec2 across = vec2(dot(point, FRAME.right), dot(point, FRAME.down)) / dot(FRAME.right, FRAME.right);
    return vec4(across + (0.5 - vec2(FRAME.jitter_x, FRAME.jitter_y) - section_middle()) * w, depth, w);
}

// The width of a pixel at a point, in cells.
float pixel_width_at(vec3 point) {
    return length(FRAME.right) * (FRAME.orthographic != 0 ? 1 : length(point));
}

#endif
