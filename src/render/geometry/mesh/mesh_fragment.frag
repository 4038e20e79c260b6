#version 460
// Writes the visibility buffer: which face each pixel sees. Everything else is done in compute shaders, which
// some GPUs run far faster.

layout(location = 0) flat in uint seen;
layout(location = 1) in float kept;
layout(location = 0) out uint word;

void main() {
    if (kept < 0) discard;
    word = seen;
}
