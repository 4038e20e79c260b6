#version 460
// Fills the G-buffer and the sunlight buffer; see primary.glsl.
#define TRACE_SUN
#include "render/visibility/primary.glsl"
