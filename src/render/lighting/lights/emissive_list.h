#pragma once

#include "render/lighting/lights/emissive_args.h"
#include "voxel/store.h"

namespace scree {

/// Keeps the list that emissive_args.h describes. Its scan of the cells finds the gases too.
class EmissiveList {
public:
    /// Call it outside a batch.
    Result<> prepare(const std::shared_ptr<WorldStore>& store);
    /// Rescans the chunks that have changed.
    void scan(gpu::Commands& commands, WorldStore& store);
    /// That, and then writes the list.
    void update(gpu::Commands& commands, WorldStore& store);
    [[nodiscard]] Address address() const { return list_.address(); }

    /// Sets the shaders' FRAME.meets_gas from the last scan.
    void upload_gas_count(gpu::Commands& commands) const;
    [[nodiscard]] bool has_scanned() const { return scanned_.has_value(); }
    /// See EmissiveArgs.
    [[nodiscard]] Address gas_bricks() const { return gas_bricks_.address(); }
    /// As of the last scan that the GPU has finished.
    [[nodiscard]] uint32_t gas_brick_count() const { return *gas_count_.host<uint32_t>(); }

private:
    [[nodiscard]] EmissiveArgs args_for(const WorldStore& store, uint32_t step) const;

    std::weak_ptr<WorldStore> world_;
    gpu::Buffer chunks_;
    gpu::Buffer list_;
    Address versions_ = 0;
    gpu::Buffer gas_bricks_;
    gpu::Buffer gas_count_;
    std::optional<uint64_t> scanned_;  ///< These two are the world's revision at the last scan and update.
    std::optional<uint64_t> listed_;
};

}  // namespace scree
