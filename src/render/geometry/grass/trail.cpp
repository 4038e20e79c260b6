#include "render/geometry/grass/trail.h"

namespace scree::grass {
namespace {

/// Short enough that a running character's footprints still overlap.
constexpr int kTicksPerPrint = 3;
constexpr double kSecondsPerPrint = kTicksPerPrint / 60.0;

}  // namespace

void Trail::tick(std::span<const Sphere> pressing) {
    if (ticks_++ % kTicksPerPrint != 0) return;
    past_.emplace_front(pressing.begin(), pressing.end());
    if (static_cast<double>(past_.size()) * kSecondsPerPrint > kRecoverySeconds) past_.pop_back();
}

std::vector<Footprint> Trail::footprints(std::span<const Sphere> pressing) const {
    std::vector<Footprint> prints;
    for (const Sphere& now : pressing) prints.push_back({now.center, now.radius});
    for (size_t age = 0; age < past_.size(); ++age) {
        const std::span<const Sphere> newer = age == 0 ? pressing : past_[age - 1];
        for (size_t i = 0; i < past_[age].size() && prints.size() < kMaxFootprints; ++i) {
            const Sphere& then = past_[age][i];
            if (i < newer.size() && newer[i].center == then.center) continue;
            prints.push_back({then.center, then.radius, static_cast<double>(age) * kSecondsPerPrint});
        }
    }
    return prints;
}

}  // namespace scree::grass
