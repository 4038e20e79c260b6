#pragma once

#include <deque>

#include "gpu/context.h"

namespace scree {

/// The heap of a field's triangles: a buffer from which kernels take units, by adding to the count in its
/// first word. Unit 0 holds that count. The host learns it late, so it keeps room for the most that the work
/// in flight may take.
class Arena {
public:
    Arena(std::shared_ptr<gpu::Context> context, uint32_t unit_bytes)
        : context_(std::move(context)), unit_bytes_(unit_bytes) {}

    /// Makes room for `units` more, outside a batch. The buffer may move. If `patient`, it waits for the true
    /// count rather than grow without need.
    Result<> reserve(uint64_t units, bool patient);
    /// Submits a batch that takes at most `units`, which have been reserved.
    Result<> submit(gpu::Commands& commands, uint64_t units);

    [[nodiscard]] const gpu::Buffer& buffer() const { return buffer_; }
    /// No more than this is in use after the work submitted so far.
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
