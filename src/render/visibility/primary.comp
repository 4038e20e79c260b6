#version 460
// Fills the G-buffer; see primary.glsl.
#include "render/visibility/primary.glsl"
