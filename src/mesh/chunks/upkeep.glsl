// What list_stale.comp and place_chunks.comp share.
#include "gpu/kernel.glsl"
#include "mesh/chunks/upkeep_args.h"

layout(local_size_x = kUpkeepGroup) in;
layout(push_constant, scalar) uniform Push { UpkeepArgs args; };
#include "mesh/pointers.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 8) buffer StatusRef { ChunkStatus at; };
#define STATUS StatusRef(args.status).at

bool is_stale(uint chunk) { return Words(args.versions).at[chunk] != Words(args.meshed).at[chunk]; }

uvec3 groups_for(uint count) { return uvec3(min(count, kListRow), (count + kListRow - 1) / kListRow, 1); }
