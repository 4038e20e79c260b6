// Sums over a workgroup of kMarchGroup invocations, for any subgroup size.
#ifndef SCREE_MESH_PREFIX_SUM_GLSL
#define SCREE_MESH_PREFIX_SUM_GLSL

const uint kSegment = 16;
// Each segment has its total at its end, which also spreads the segments over the memory's banks.
shared uvec2 segments[kMarchGroup / kSegment][kSegment + 1];

// An exclusive prefix sum: the sum of `value` over the invocations before this one. All must call it, and
// pass a barrier before they do so again.
uvec2 sum_before(uvec2 value) {
    uint lane = gl_LocalInvocationID.x;
    segments[lane / kSegment][lane % kSegment] = value;
    barrier();
    if (lane < kMarchGroup / kSegment) {
        uvec2 sum = uvec2(0);
        for (uint i = 0; i < kSegment; ++i) {
            uvec2 next = segments[lane][i];
            segments[lane][i] = sum;
            sum += next;
        }
        segments[lane][kSegment] = sum;
    }
    barrier();
    uvec2 sum = segments[lane / kSegment][lane % kSegment];
    for (uint i = 0; i < lane / kSegment; ++i) sum += segments[i][kSegment];
    return sum;
}

#endif
