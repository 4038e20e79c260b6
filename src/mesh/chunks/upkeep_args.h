// Arguments of the kernels that list the stale chunks and allocate buffer space for them.
#ifndef SCREE_MESH_UPKEEP_ARGS_H
#define SCREE_MESH_UPKEEP_ARGS_H

#include "mesh/chunks/chunk_args.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT uint kUpkeepGroup = 256;

struct MeshSize {
    uint faces;
    uint vertices;
};

struct ChunkStatus {
    MeshSize needed;  ///< By all chunks of the range. It stops at 2^31.
    MeshSize used;    ///< Where the free part of the buffers begins.
    uint stale;       ///< The chunks that were counted.
    uint full;        ///< 1 if they did not fit, and so kept the mesh that they had.
};

/// Of kUpkeepGroup chunks: their faces, their vertices, and those that have any.
struct RunSums {
    uvec3 all;
    uvec3 stale;
    MeshSize used;  ///< That of the status, before any were placed.
};

struct UpkeepArgs {
    Address state;     ///< A ChunkState.
    Address status;    ///< A ChunkStatus.
    Address versions;  ///< The world's,
    Address meshed;    ///< and what each was when its chunk was last written.
    Address placed;    ///< A ChunkSpan for each chunk, as it was last written.
    Address runs;      ///< Room for their RunSums.
    MeshSize room;
    uint first;  ///< The range of chunks.
    uint end;
    uint places;  ///< For place_chunks.comp.
};

SCREE_SHARED_END

#endif
