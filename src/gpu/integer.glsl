// Integer arithmetic that gives the same bits on every device.
#ifndef SCREE_GPU_INTEGER_GLSL
#define SCREE_GPU_INTEGER_GLSL

// The integer square root, rounded down, of a number below 2^63. A float gives an estimate, which integer
// steps correct.
int64_t root_of(int64_t square) {
    int64_t root = int64_t(sqrt(float(square)));
    if (root > 1 << 20) root = root + square / root >> 1;
    while (root * root > square) --root;
    while ((root + 1) * (root + 1) <= square) ++root;
    return root;
}

int64_t squared_length(i64vec3 v) { return v.x * v.x + v.y * v.y + v.z * v.z; }

#endif
