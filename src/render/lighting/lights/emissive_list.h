#pragma once

#include "voxel/store.h"

namespace scree {

/// Keeps the list that emissive_args.h describes.
class EmissiveList {
public:
    /// Call it outside a batch.
    Result<> prepare(const std::shared_ptr<WorldStore>& store);
    /// Rescans the chunks that have changed.
    void update(gpu::Commands& commands, WorldStore& store);
    [[nodiscard]] Address address() const { return list_.address(); }

private:
    std::weak_ptr<WorldStore> world_;
    gpu::Buffer chunks_;
    gpu::Buffer list_;
    Address versions_ = 0;
    std::optional<uint64_t> revision_;  ///< The world's revision at the last update.
};

}  // namespace scree
