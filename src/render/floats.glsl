// Tests for infinity and NaN by their bits. A driver may assume that floats are finite, and then turns GLSL's
// own tests into `false`.
#ifndef SCREE_RENDER_FLOATS_GLSL
#define SCREE_RENDER_FLOATS_GLSL

const uint kInfinityBits = 0x7f800000u;

float infinity() { return uintBitsToFloat(kInfinityBits); }
bool is_infinite(float value) { return (floatBitsToUint(value) & 0x7fffffffu) == kInfinityBits; }
bvec3 is_nan(vec3 values) { return greaterThan(floatBitsToUint(values) & 0x7fffffffu, uvec3(kInfinityBits)); }
bool all_finite(vec3 values) {
    return all(lessThan(floatBitsToUint(values) & 0x7fffffffu, uvec3(kInfinityBits)));
}

#endif
