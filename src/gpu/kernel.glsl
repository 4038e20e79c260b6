// What every kernel starts from: typed pointers, and its place in a folded dispatch.
#ifndef SCREE_GPU_KERNEL_GLSL
#define SCREE_GPU_KERNEL_GLSL

#include "core/shared.h"

// On when the device validates. Validation layers cannot see behind pointers, so kernels check for
// themselves.
layout(constant_id = 0) const bool kCheckBounds = false;

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Words { uint at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Floats { float at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer Pairs { uvec2 at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer Quads { uvec4 at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer Addresses { Address at[]; };
// For memory that no invocation of the kernel writes. A driver may merge and reorder such loads.
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer FixedWords { uint at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer FixedPairs { uvec2 at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer FixedAddresses { Address at[]; };

#define UNROLL(i, count) [[unroll]] for (int i = 0; i < (count); ++i)

// The workgroup's number in a dispatch made by linear_groups.
uint group_index() { return gl_WorkGroupID.x + gl_WorkGroupID.y * gl_NumWorkGroups.x; }

// The corners of a cube, numbered x + 2y + 4z.
ivec3 corner(uint i) { return ivec3(i & 1, i >> 1 & 1, i >> 2 & 1); }

// Adds to the 64-bit number in words[index] and words[index + 1], with no 64-bit atomics.
void atomic_add_wide(Words words, uint index, uint64_t amount) {
    uint low = uint(amount);
    uint high = uint(amount >> 32) + (atomicAdd(words.at[index], low) > ~low ? 1 : 0);
    if (high != 0) atomicAdd(words.at[index + 1], high);
}

#endif
