#version 460
#define FLOAT_SAMPLES true
#include "scan/march_signs.glsl"
