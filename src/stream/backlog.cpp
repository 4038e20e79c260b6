#include "stream/backlog.h"

#include <algorithm>

#include "core/for_each.h"

namespace scree::stream {
namespace {

Box reach_of(const EditPlan& plan) { return {plan.params.min, plan.params.max}; }

/// A double, because the count can overflow an integer in an endless world.
double region_count(const Box& cells) {
    if (cells.empty()) return 0;
    const Vec3 size = to_vec3(io::chunks_of(cells).size());
    return size.x * size.y * size.z;
}

}  // namespace

std::vector<Int3> BacklogEntry::pending_in(const Box& cells) const {
    std::vector<Int3> owed;
    const Box both = intersect(reach_of(*plan), cells);
    for_each_in(both.empty() ? Box{} : io::chunks_of(both), [&](Int3 region) {
        if (!io::chunks_of(firing.window).contains(region) &&
            std::ranges::count(firing.received, region) == 0)
            owed.push_back(region);
    });
    return owed;
}

void BacklogEntry::add_steps(const Box& cells, std::vector<RecordStep>& steps) const {
    for (const Int3 region : pending_in(cells)) {
        steps.emplace_back([own = plan, box = intersect(cells, persist::cells_of_region(region))](
                               Step& step) { own->record(step, box); });
    }
}

void Backlog::note(const Emitter& emitter, std::shared_ptr<const EditPlan> plan, const Box& window) {
    std::erase_if(*this, [&](const BacklogEntry& entry) { return entry.firing.emitter.id == emitter.id; });
    if (unite(window, reach_of(*plan)) != window) push_back({{emitter, window}, std::move(plan)});
}

void Backlog::settle(EmitterId id, Int3 region) {
    const auto entry =
        std::ranges::find(*this, id, [](const BacklogEntry& one) { return one.firing.emitter.id; });
    if (entry == end()) return;
    io::LateFiring& firing = entry->firing;
    if (io::chunks_of(firing.window).contains(region) || std::ranges::count(firing.received, region) > 0)
        return;
    firing.received.push_back(region);
    const Box reach = reach_of(*entry->plan);
    if (region_count(intersect(reach, firing.window)) + static_cast<double>(firing.received.size()) >=
        region_count(reach))
        erase(entry);
}

}  // namespace scree::stream
