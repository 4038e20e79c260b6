// Where a world's chunks are.
#ifndef SCREE_MESH_CHUNK_GRID_GLSL
#define SCREE_MESH_CHUNK_GRID_GLSL

#include "voxel/cells.glsl"

// In the world's coordinates, and a multiple of 8. A chunk may stick out of the world on any side.
ivec3 lowest_cell_of(uint chunk) {
    uvec3 counts = uvec3(chunk_counts());
    return lowest_brick() * 8 +
           kChunkEdge * ivec3(chunk % counts.x, chunk / counts.x % counts.y, chunk / counts.x / counts.y);
}

#endif
