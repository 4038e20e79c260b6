// The passes that draw a mesh: cull, rasterise, and resolve into the G-buffer.
#ifndef SCREE_RENDER_MESH_DRAW_H
#define SCREE_RENDER_MESH_DRAW_H

#include "mesh/quads/quad_args.h"
#include "render/frame.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT uint kCullGroup = 128;
/// The triangles that a workgroup culls, of a mesh that has no chunks.
SCREE_CONSTANT uint kCullRun = 1024;
/// Added to the number of a triangle that is seen from behind.
SCREE_CONSTANT uint kBackFace = 0x80000000U;

/// The columns of a 3 x 3 matrix.
struct Basis {
    vec3 x;
    vec3 y;
    vec3 z;
};

struct MeshDraw {
    uint vertex_count;  ///< The first four words are an indirect draw.
    uint instance_count;
    uint first_vertex;
    uint first_instance;
    Address faces;
    Address vertices;  ///< 0 if the faces are quads.
    Address values;
    Address spans;  ///< A ChunkSpan for each chunk of the world, or 0.
    Address count;  ///< As in PlacedMesh.
    Address shown;  ///< The indices of the faces that passed culling.
    Address seen;   ///< Visibility buffer: each pixel's face index plus 1, or 0 for none.
    uint most;      ///< The number of chunks or, without chunks, the maximum number of triangles.
    uint value;
    vec3 origin;  ///< From the frame's `eye_cell`.
    Basis axes;
    Basis normals;
    float winding;   ///< -1 if the axes mirror.
    float farthest;  ///< The depth range of an orthographic view.
    uint wireframe;
};
SCREE_CHECK_SIZE(MeshDraw, 176)

struct MeshArgs {
    WorldRef world;
    Address draw;
    uint with_sun;
    uint padding;
};

SCREE_SHARED_END

#endif
