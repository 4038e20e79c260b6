#pragma once

#include <cassert>

#include "gpu/commands.h"
#include "voxel/list_part_args.h"
#include "voxel/shaders.h"

namespace scree {

/// A WorkList whose length only the GPU knows, and which may be too long for one dispatch.
struct LongList {
    const gpu::Buffer& buffer;
    uint64_t offset;
    uint64_t scratch_offset;  ///< The offset of scratch space for another WorkList.
    uint32_t max_items;
    uint32_t part_items;  ///< A multiple of kListRow, so that no part runs into the next.
};

/// Runs a kernel that has a workgroup for each item, a part of the list at a time. The kernel adds
/// `args.first` to its group_index(), and skips items past the list's count.
template <class Args>
void dispatch_in_parts(gpu::Commands& commands, const gpu::Shader& shader, Args args, const LongList& list) {
    assert(list.part_items % kListRow == 0);
    const bool split = list.max_items > list.part_items;
    const Address base = list.buffer.address();
    commands.in_parts(list.max_items, list.part_items, [&](uint32_t first, uint32_t count) {
        if (split) {
            commands.dispatch(voxel_shaders::kListPart,
                              ListPartArgs{base + list.offset, base + list.scratch_offset, first, count}, {});
        }
        args.first = first;
        commands.dispatch_indirect(shader, args, list.buffer, split ? list.scratch_offset : list.offset);
    });
}

}  // namespace scree
