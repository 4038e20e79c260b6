#version 460
// One invocation casts the brush's ray, as an aimed edit would.
#include "gpu/kernel.glsl"
#include "render/post/picture.h"

layout(local_size_x = 1) in;
layout(push_constant, scalar) uniform Push { BrushArgs args; };
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer BrushRef { Brush at; };
#define BRUSH BrushRef(args.brush).at
#define PICK_HITS BRUSH.hits
#include "voxel/query/pick.glsl"

void main() { BRUSH.hit = pick(BRUSH.ray); }
