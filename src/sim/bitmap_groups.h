#pragma once

#include "sim/tick_args.h"
#include "voxel/store.h"

namespace scree {

/// For a kernel in which an invocation takes one word of the world's brick bitmaps.
inline gpu::Groups bitmap_groups(const WorldStore& store) {
    return gpu::linear_groups(gpu::divide_up(store.bitmap_words(), kBitmapGroup));
}

}  // namespace scree
