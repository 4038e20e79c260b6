// Typed pointers to the parts of a mesh. CHUNKS and SPAN need push constants `args` with the `state` of a
// ChunkState.
#ifndef SCREE_MESH_POINTERS_GLSL
#define SCREE_MESH_POINTERS_GLSL

#include "mesh/chunks/chunk_args.h"

layout(buffer_reference, scalar, buffer_reference_align = 16) buffer ChunkStateRef { ChunkState at; };
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer Spans { ChunkSpan at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer Vertices { MeshVertex at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Faces { MeshQuad at[]; };
#define CHUNKS ChunkStateRef(args.state).at
#define SPAN(chunk) Spans(CHUNKS.spans).at[chunk]

#endif
