#version 460
// A game with a depth buffer would instead write Scree's depth to gl_FragDepth, in the first triangle.
#extension GL_EXT_buffer_reference : require

layout(buffer_reference) readonly buffer Words { uint at[]; };
layout(push_constant) uniform Push {
    Words picture;
    Words depth;
    uint width;
};
layout(location = 0) in vec4 own;
layout(location = 0) out vec4 color;

void main() {
    uint pixel = uint(gl_FragCoord.x) + uint(gl_FragCoord.y) * width;
    if (own.w > uintBitsToFloat(depth.at[pixel])) discard;
    color = vec4(own.w > 0 ? own.rgb : unpackUnorm4x8(picture.at[pixel]).rgb, 1);
}
