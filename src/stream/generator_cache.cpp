#include "stream/generator_cache.h"

#include "core/try.h"

namespace scree::stream {

Result<std::vector<Model>> GeneratorCache::generate(const Box& box) {
    constexpr int32_t kPieceEdge = 256;
    const std::lock_guard lock(generating_);
    std::vector<Model> models;
    for (Int3 low = box.min; low.z < box.max.z; low.z += kPieceEdge) {
        for (low.x = box.min.x; low.x < box.max.x; low.x += kPieceEdge) {
            const Box piece{low, min(box.max, low + Int3{kPieceEdge, box.size().y, kPieceEdge})};
            SCREE_ASSIGN(models.emplace_back(), generator_.make(piece));
            if (models.back().cells.box() != piece)
                return fail("the generator gave another box than it was asked for");
        }
    }
    return models;
}

void GeneratorCache::prefetch(const Box& box) {
    if (!generator_.make || !generator_.background ||
        std::ranges::any_of(prefetched_, [&](const auto& one) { return one.first == box; }))
        return;
    prefetched_.emplace_back(box, in_background<std::vector<Model>>([this, box] { return generate(box); }));
}

Ticket<std::vector<Model>> GeneratorCache::take(const Box& box) {
    if (!generator_.make) return Result(std::vector<Model>());
    if (!generator_.background) return generate(box);
    prefetch(box);
    const auto found = std::ranges::find_if(prefetched_, [&](const auto& one) { return one.first == box; });
    Ticket<std::vector<Model>> models = found->second;
    prefetched_.erase(found);
    return models;
}

void GeneratorCache::trim(const Box& window) {
    prefetched_.remove_if([&](const auto& one) {
        const Int3 gained = unite(window, one.first).size() - window.size();
        return gained.x + gained.y + gained.z != kRegionEdge && one.second.ready();
    });
}

}  // namespace scree::stream
