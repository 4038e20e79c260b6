#version 460
// Each invocation places one corner of a triangle that covers the window. The scissor cuts it to the image.

void main() { gl_Position = vec4((gl_VertexIndex & 1) * 4 - 1, (gl_VertexIndex & 2) * 2 - 1, 0, 1); }
