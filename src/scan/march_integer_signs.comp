#version 460
#define FLOAT_SAMPLES false
#include "scan/march_signs.glsl"
