// The includer declares push constants `args` that have the Address `stage` of a Stage.
#ifndef SCREE_RENDER_STAGE_GLSL
#define SCREE_RENDER_STAGE_GLSL

#include "render/stage.h"

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer StageRef { Stage at; };
Stage STAGE = StageRef(args.stage).at;

#endif
