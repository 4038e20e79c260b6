#include "smooth/arena.h"

namespace scree {
namespace {

constexpr const char* kArenaPurpose = "smooth terrain";
/// Past this, the caller is far ahead of the GPU, and a larger buffer would only let it get farther.
constexpr uint64_t kMaxPendingBytes = uint64_t{48} << 20;

}  // namespace

uint64_t Arena::max_bytes() const {
    uint64_t units = count_;
    for (const Pending& pending : pending_) units += pending.units;
    return units * unit_bytes_;
}

void Arena::collect() {
    for (; !pending_.empty() && context_->done(pending_.front().serial); pending_.pop_front()) {
        count_ = *pending_.front().count.host<uint32_t>();
    }
}

Result<> Arena::reserve(uint64_t units, bool patient) {
    if (!next_count_) {
        SCREE_ASSIGN(next_count_, context_->allocate(sizeof(uint32_t), gpu::Memory::kHost, kArenaPurpose));
    }
    const auto needed = [&] { return max_bytes() + units * unit_bytes_; };
    collect();
    if (needed() <= buffer_.bytes()) return {};
    const bool far_ahead = max_bytes() - count_ * unit_bytes_ > kMaxPendingBytes;
    if (patient || far_ahead || needed() > context_->free_bytes()) {
        SCREE_TRY(context_->wait_idle());
        collect();
    }
    return needed() <= buffer_.bytes() ? Result<>() : grow(needed());
}

Result<> Arena::grow(uint64_t needed_bytes) {
    const uint64_t roomy = needed_bytes + needed_bytes / 4;
    const bool affordable = roomy <= std::min(context_->free_bytes(), context_->max_buffer_bytes());
    SCREE_ASSIGN(gpu::Buffer larger,
                 context_->allocate(affordable ? roomy : needed_bytes, gpu::Memory::kDevice, kArenaPurpose));
    SCREE_ASSIGN(gpu::Commands* const commands, context_->begin());
    if (buffer_) {
        commands->copy(buffer_, 0, larger, 0, max_bytes());
    } else {
        commands->fill(larger, 1, 0, unit_bytes_);
    }
    buffer_ = std::move(larger);
    SCREE_TRY(context_->submit(*commands));
    return {};
}

Result<> Arena::submit(gpu::Commands& commands, uint64_t units) {
    commands.copy(buffer_, 0, next_count_, 0, sizeof(uint32_t));
    SCREE_ASSIGN(const gpu::Serial serial, context_->submit(commands));
    pending_.push_back({serial, std::move(next_count_), units});
    return {};
}

}  // namespace scree
