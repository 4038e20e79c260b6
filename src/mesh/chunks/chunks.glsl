// The start of a kernel that meshes chunks. A workgroup, of any size, owns one chunk:
//
//     if (!has_chunk()) return;
//     uint chunk = own_chunk();
//
// While args.writes is 0, it sets SPAN(chunk).faces and .vertices, also where they are 0. Otherwise it writes
// exactly that many, from .first_face and .first_vertex on, in an order that depends on the cells alone. It
// may read the cells up to 8 beyond its chunk.
#ifndef SCREE_MESH_CHUNKS_GLSL
#define SCREE_MESH_CHUNKS_GLSL

#include "gpu/kernel.glsl"
#include "mesh/chunks/chunk_args.h"

layout(push_constant, scalar) uniform Push { ChunkArgs args; };
#include "mesh/chunks/chunk_grid.glsl"
#include "mesh/pointers.glsl"

bool has_chunk() { return args.first + group_index() < CHUNKS.work.count; }
uint own_chunk() { return Words(CHUNKS.list).at[args.first + group_index()]; }

#endif
