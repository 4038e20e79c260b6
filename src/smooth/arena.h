#pragma once

#include <deque>

#include "gpu/context.h"

namespace scree {

/// A GPU bump allocator for a field's triangles. Kernels allocate units by adding to the count in the
/// buffer's first word; unit 0 is reserved for that count. The host reads the count late, so it keeps enough
/// capacity for the most that the work in flight may allocate.
class Arena {
public:
    Arena(std::shared_ptr<gpu::Context> context, uint32_t unit_bytes)
        : context_(std::move(context)), unit_bytes_(unit_bytes) {}

    /// Reserves `units` more. Call it outside a batch; the buffer may move. If `patient`, it waits for the
    /// true count rather than grow without need.
    Result<> reserve(uint64_t units, bool patient);
    /// Submits a batch that takes at most `units`, which have been reserved.
    Result<> submit(gpu::Commands& commands, uint64_t units);

    [[nodiscard]] const gpu::Buffer& buffer() const { return buffer_; }
    /// An upper bound on the bytes in use after the work submitted so far.
    [[nodiscard]] uint64_t max_bytes() const;

private:
    struct Pending {
        gpu::Serial serial = 0;
        gpu::Buffer count;
        uint64_t units = 0;
    };

    void collect();
    Result<> grow(uint64_t needed_bytes);

    std::shared_ptr<gpu::Context> context_;
    uint32_t unit_bytes_;
    gpu::Buffer buffer_;
    gpu::Buffer next_count_;
    uint64_t count_ = 1;
    std::deque<Pending> pending_;
};

}  // namespace scree
