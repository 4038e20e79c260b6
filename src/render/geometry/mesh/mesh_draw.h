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

/// The images of the three axes.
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
    Address shown;  ///< The numbers of the faces to rasterise.
    Address seen;   ///< For each pixel, one more than the number of its face, or 0.
    uint most;      ///< Chunks, or else triangles.
    uint value;
    vec3 origin;  ///< From the frame's `eye_cell`.
    Basis axes;
    Basis normals;
    float winding;   ///< -1 if the axes mirror.
    float farthest;  ///< An orthographic picture's depth.
    uint wireframe;
};
SCREE_CHECK_SIZE(MeshDraw, 176)

struct MeshArgs {
    WorldRef world;
    Address frame;
    Address draw;
    uint with_sun;
    uint padding;
};

SCREE_SHARED_END

#endif
