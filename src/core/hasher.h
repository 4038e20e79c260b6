#pragma once

#include <algorithm>
#include <cstring>
#include <string_view>

#include "core/hash.h"

namespace scree {

/// A 64-bit hash of a sequence of values, which is the same on every machine.
class Hasher {
public:
    Hasher& add(uint64_t value) {
        hash_ = mix64(hash_ ^ value);
        return *this;
    }
    Hasher& add(Int3 at) {
        return add(static_cast<uint32_t>(at.x) | uint64_t{static_cast<uint32_t>(at.y)} << 32)
            .add(static_cast<uint32_t>(at.z));
    }
    Hasher& add(std::string_view bytes) {
        add(bytes.size());
        for (size_t at = 0; at < bytes.size(); at += sizeof(uint64_t)) {
            uint64_t word = 0;
            std::memcpy(&word, bytes.data() + at, std::min(sizeof(word), bytes.size() - at));
            add(word);
        }
        return *this;
    }
    [[nodiscard]] uint64_t value() const { return hash_; }

private:
    uint64_t hash_ = 0;
};

}  // namespace scree
