#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

namespace scree::physics {

/// A priority queue for whole-number keys, with a stack for each key in a ring. It gives the lowest key
/// first, and among equals the latest item. No key may be below that of the item last taken, or `kSpan` above
/// it.
template <class T>
class BucketQueue {
public:
    static constexpr uint64_t kSpan = 1 << 15;

    [[nodiscard]] bool empty() const { return count_ == 0; }

    void push(uint64_t key, T item) {
        if (entries_.empty()) lowest_ = key;
        assert(key - lowest_ < kSpan);
        if (free_ == kNone) {
            free_ = static_cast<uint32_t>(entries_.size());
            entries_.emplace_back();
        }
        uint32_t& top = tops_[key % kSpan];
        const uint32_t place = free_;
        free_ = entries_[place].next;
        entries_[place] = {item, top};
        top = place;
        ++count_;
    }

    /// It must not be empty.
    T pop() {
        while (tops_[lowest_ % kSpan] == kNone) ++lowest_;
        uint32_t& top = tops_[lowest_ % kSpan];
        const uint32_t place = top;
        top = entries_[place].next;
        entries_[place].next = free_;
        free_ = place;
        --count_;
        return entries_[place].item;
    }

private:
    static constexpr uint32_t kNone = ~0U;
    struct Entry {
        T item{};
        uint32_t next = kNone;  ///< In its stack, or among the free entries.
    };

    std::vector<uint32_t> tops_ = std::vector<uint32_t>(kSpan, kNone);
    std::vector<Entry> entries_;
    uint32_t free_ = kNone;
    uint64_t lowest_ = 0;
    size_t count_ = 0;
};

}  // namespace scree::physics
