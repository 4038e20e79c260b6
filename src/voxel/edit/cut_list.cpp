#include "voxel/edit/cut_list.h"

#include "core/try.h"
#include "voxel/shaders.h"
#include "voxel/store.h"

namespace scree {

Result<CutList> CutList::create(WorldStore& store, uint64_t bricks) {
    CutList list;
    SCREE_ASSIGN(list.buffer_, store.context().allocate(kCutRecordsOffset + bricks * sizeof(CutRecord),
                                                        gpu::Memory::kHost, "an edit"));
    return list;
}

void CutList::record_end(Step& step) const {
    if (!buffer_) return;
    step.commands.overlap([&] {
        step.store.dispatch_list(step.commands, voxel_shaders::kFilterCuts, CutArgs{step.world, address()},
                                 kCutList);
        step.commands.copy(step.store.state(),
                           kListsOffset + kCutList * sizeof(WorkList) + offsetof(WorkList, count), buffer_, 0,
                           sizeof(uint32_t));
    });
}

void CutList::append_to(CutRecords& records) const {
    if (!buffer_) return;
    const auto has_bits = [](uint32_t word) { return word != 0; };
    for (const CutRecord& record :
         std::span(buffer_.host<CutRecord>(kCutRecordsOffset), *buffer_.host<uint32_t>())) {
        if (std::ranges::any_of(record.removed, has_bits) || std::ranges::any_of(record.bearing, has_bits))
            records.push_back(record);
    }
}

}  // namespace scree
