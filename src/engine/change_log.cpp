#include "engine/change_log.h"

#include "core/for_each.h"
#include "core/try.h"
#include "persist/chunk_store.h"
#include "voxel/store.h"

namespace scree {
namespace {

class ChangedRegionsJob final : public JobFor<std::vector<Box>> {
public:
    ChangedRegionsJob(std::shared_ptr<const std::map<uint64_t, uint32_t>> sequences, uint64_t tick)
        : sequences_(std::move(sequences)), tick_(tick) {}

    Result<> record(Step& step) override {
        const Versions& versions = step.store.versions();
        layout_.regions = versions.regions;
        bounds_ = step.store.desc().bounds;
        const auto later = sequences_->upper_bound(tick_);
        since_ = later == sequences_->begin() ? std::nullopt : std::optional(std::prev(later)->second);
        SCREE_ASSIGN(layout_.buffer, step.store.context().allocate(versions.regions_bytes(),
                                                                   gpu::Memory::kHost, "changed regions"));
        step.commands.copy(versions.buffer, versions.regions_offset(), layout_.buffer, 0,
                           versions.regions_bytes());
        return {};
    }

private:
    Result<std::vector<Box>> yield() override {
        std::vector<Box> boxes;
        for_each_in(io::chunks_of(bounds_), [&](Int3 region) {
            bool changed = !since_;
            for (uint32_t channel = 0; channel < kChannelCount && since_; ++channel)
                changed = changed || static_cast<int32_t>(
                                         layout_.buffer.host<uint32_t>()[layout_.index_of(region, channel)] -
                                         *since_) > 0;
            if (changed) boxes.push_back(intersect(persist::cells_of_region(region), bounds_));
        });
        return boxes;
    }

    std::shared_ptr<const std::map<uint64_t, uint32_t>> sequences_;
    uint64_t tick_;
    std::optional<uint32_t> since_;
    Box bounds_;
    Versions layout_;  ///< Its buffer is a copy of the regions' versions.
};

}  // namespace

void ChangeLog::note_tick(Turn& turn) {
    constexpr size_t kMaxTicksKept = 1 << 16;
    if (!sequences_) return;
    turn.push(make_job([sequences = sequences_](Step& step) {
        sequences->try_emplace(step.tick, static_cast<uint32_t>(step.world.sequence));
        if (sequences->size() > kMaxTicksKept) sequences->erase(sequences->begin());
    }));
}

Ticket<std::vector<Box>> ChangeLog::changed_since(Turn& turn, uint64_t tick) {
    SCREE_TRY(world_.watch_changes());
    const bool starts = !sequences_;
    if (starts) sequences_ = std::make_shared<std::map<uint64_t, uint32_t>>();
    const Ticket<std::vector<Box>> changed =
        turn.push<std::vector<Box>>(std::make_shared<ChangedRegionsJob>(sequences_, tick));
    if (starts) note_tick(turn);
    return changed;
}

}  // namespace scree
