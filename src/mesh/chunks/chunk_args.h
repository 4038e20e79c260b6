// What a kernel that meshes a world's chunks works with. See chunks.glsl.
#ifndef SCREE_MESH_CHUNK_ARGS_H
#define SCREE_MESH_CHUNK_ARGS_H

#include "mesh/formats.h"
#include "voxel/layout.h"

SCREE_SHARED_BEGIN

/// A chunk's part of the buffers. A *face* is a quad or a triangle; both take three words.
struct ChunkSpan {
    uint faces;
    uint vertices;
    uint first_face;
    uint first_vertex;
};

struct ChunkState {
    WorkList work;     ///< A workgroup for each chunk to mesh.
    Address list;      ///< The numbers of those chunks.
    Address spans;     ///< A ChunkSpan for each chunk of the world.
    Address faces;     ///< MeshQuad, or triangles whose indices count from the start of `vertices`.
    Address vertices;  ///< MeshVertex, with positions that count from the world's lowest corner.
    Address values;    ///< A cell value other than air for each vertex.
};

struct ChunkArgs {
    WorldRef world;
    Address state;   ///< A ChunkState.
    Address tables;  ///< The kernel's own.
    uint writes;     ///< 0 to count, 1 to write.
    uint flags;      ///< The kernel's own.
    uint first;      ///< The first item of the list that this dispatch takes.
    uint padding;
};

SCREE_SHARED_END

#endif
