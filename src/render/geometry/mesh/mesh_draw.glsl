// Fetching a mesh's faces and placing them in the picture, for vertex and compute shaders alike. The includer
// declares push constants `args` that are MeshArgs, and FRAME.
#ifndef SCREE_RENDER_MESH_DRAW_GLSL
#define SCREE_RENDER_MESH_DRAW_GLSL

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer DrawRef { MeshDraw at; };
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer DrawnVertices {
    MeshVertex at[];
};
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer DrawnQuads { MeshQuad at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Numbers { uint at[]; };
MeshDraw DRAW = DrawRef(args.draw).at;

// The view depth at which a perspective picture begins.
const float kNear = 1.0 / 1024;
// In pixels: more than rasterisers move a vertex when they round it.
const float kSlack = 1.0 / 64;

bool draws_quads() { return DRAW.vertices == 0; }
mat3 matrix_of(Basis basis) { return mat3(basis.x, basis.y, basis.z); }

// Points count from the camera. Whole cells are subtracted first, which is exact. They are not `precise`,
// because glslc 2023.2 then never finishes resolve_triangles.comp.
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

// The middle of this frame, in pixels from that of the whole picture.
vec2 section_middle() {
    return vec2(FRAME.first_x, FRAME.first_y) +
           vec2(FRAME.width - FRAME.whole_width, FRAME.height - FRAME.whole_height) * 0.5;
}

// Divided by w, x and y are pixels from the frame's middle, moved so that each pixel's ray is at its center.
// z is the view depth.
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
