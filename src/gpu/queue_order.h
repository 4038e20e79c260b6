// Async compute: which of a device's two queues a batch runs on, and what it waits for.
//
// The last passes of a picture, its *tail*, read no world. A world's next batches, such as a tick, run beside
// the tail on the async queue. All else runs on the main queue, after them.
//
//     main:   | rays | tail | present |   | rays | tail | present |
//     async:         | tick, edits ...    |      | tick, edits ...    |
#pragma once

#include <cstdint>
#include <utility>

namespace scree::gpu {

/// Numbers batches from 1, in the order in which they are submitted.
using Serial = uint64_t;

/// All that a batch reads or writes.
enum class Scope : uint8_t {
    kAny,
    kWorlds,    ///< Nothing that a renderer writes. It draws no triangles.
    kPictures,  ///< Only what renderers and windows own.
};

enum class QueueKind : uint8_t { kMain, kAsync };
constexpr QueueKind other_than(QueueKind kind) {
    return kind == QueueKind::kMain ? QueueKind::kAsync : QueueKind::kMain;
}

/// Each queue counts up a timeline semaphore, which the other waits for. A count of 0 stands for none.
class QueueOrder {
public:
    struct Place {
        QueueKind queue = QueueKind::kMain;
        uint64_t waits_for = 0;  ///< The count of the other queue, before the batch starts.
        uint64_t signals = 0;    ///< The count of its own queue, when it ends.
        bool operator==(const Place&) const = default;
    };

    /// Places the next batch, when all up to `finished` have run.
    Place place(Scope scope, Serial finished) {
        if (scope == Scope::kPictures) return {};
        // With no tail to run beside, crossing queues would only add a delay.
        if (scope == Scope::kWorlds && picture_ > finished) {
            tails_to_signal_ = kTailsAfterUse;
            if (tail_count_ != 0) return {QueueKind::kAsync, tail_count_, unawaited_ = ++async_count_};
        }
        picture_ = 0;
        return {.waits_for = std::exchange(unawaited_, 0)};
    }

    /// Notes that the rest of the batch `picture` is a tail. Returns the count that the main queue is to
    /// signal there. That costs a submission, so it is 0 unless a world's batch has lately found a picture
    /// unfinished.
    uint64_t begin_tail(Serial picture) {
        picture_ = picture;
        if (tails_to_signal_ == 0) return tail_count_ = 0;
        --tails_to_signal_;
        return tail_count_ = ++main_count_;
    }

    /// Enough for ticks at 60 Hz between frames at 480.
    static constexpr uint32_t kTailsAfterUse = 8;

private:
    Serial picture_ = 0;       ///< The last batch with a tail, until the main queue has more work on worlds.
    uint64_t tail_count_ = 0;  ///< What begin_tail gave for it.
    uint32_t tails_to_signal_ = 0;
    uint64_t main_count_ = 0;
    uint64_t async_count_ = 0;
    uint64_t unawaited_ = 0;  ///< The async queue's count, until the main queue has waited for it.
};

}  // namespace scree::gpu
