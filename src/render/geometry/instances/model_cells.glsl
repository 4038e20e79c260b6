// Reading the cells of a posed model, in its own coordinates.
#ifndef SCREE_RENDER_MODEL_CELLS_GLSL
#define SCREE_RENDER_MODEL_CELLS_GLSL

#include "render/geometry/instances/bvh.h"
#include "render/visibility/surface_rays.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer Nodes { BvhNode at[]; };
#define NODE(index) Nodes(FRAME.instances).at[index]

bool in_model(BvhNode node, ivec3 cell) { return all(lessThan(uvec3(cell - node.first), uvec3(node.size))); }

// `cell` must be in_model.
uint model_entry(BvhNode node, ivec3 cell) {
    ivec3 brick = (cell >> 3) - (node.first >> 3), bricks = (node.first & 7) + node.size + 7 >> 3;
    return Words(node.cells).at[brick.x + bricks.x * (brick.y + bricks.y * brick.z)];
}

// Without its state.
uint model_value(BvhNode node, uint entry, ivec3 cell) {
    if (!is_stored(entry)) return entry;
    uint value = Words(node.cells).at[slot_of(entry) + index_in_brick(cell)];
    return (value & kMaterialBits) == 0 ? 0 : value & (kMaterialBits | kColorBits);
}

// Turns a vector of the world into the model's axes and cells.
vec3 into_model(BvhNode node, vec3 vector) {
    return vector * mat3(node.axes.x, node.axes.y, node.axes.z) / dot(node.axes.x, node.axes.x);
}

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer EmissiveLeaves {
    EmissiveLeaf at[];
};
#define EMITTER(index) EmissiveLeaves(FRAME.emitters).at[index]

uint emissive_model_cells() { return FRAME.emitters == 0 ? 0 : EMITTER(0).end; }

// One of those cells, and its leaf.
ivec3 emissive_model_cell(uint number, out BvhNode node) {
    uint low = 1, high = EMITTER(0).node;
    while (low < high) {
        uint middle = (low + high) / 2;
        bool later = EMITTER(middle).end <= number;
        low = later ? middle + 1 : low;
        high = later ? high : middle;
    }
    EmissiveLeaf leaf = EMITTER(low);
    node = NODE(leaf.node);
    return node.first +
           ivec3(uvec3(Words(node.cells).at[leaf.list_end + number - leaf.end]) >> uvec3(0, 8, 16) & 255);
}

// The face of a model's cell that a pixel shows.
struct ModelFace {
    BvhNode node;
    ivec3 cell;
    vec3 normal;
    vec3 within;  // From the cell's low corner.
};

// The surface must be a kInstance, with `within` as from point_in_cell.
ModelFace model_face_at(ivec2 pixel, Surface surface, vec3 within) {
    BvhNode node = NODE(color_in(Quads(FRAME.gbuffer).at[pixel_index(pixel)]));
    vec3 point = into_model(node, vec3(surface.cell - FRAME.eye_cell) + within - node.origin);
    vec3 normal = round(normalize(into_model(node, surface.normal))), corner = floor(point - 0.5 * normal);
    return ModelFace(node, node.first + ivec3(corner), normal, clamp(point - corner, 0, 1));
}

#endif
