#pragma once

#include <bit>
#include <cstddef>
#include <string>
#include <string_view>

namespace scree::io {

static_assert(std::endian::native == std::endian::little, "files hold numbers as they lie in memory");

/// Reads from the front of some bytes. Past their end it gives zeros, and remembers that it overran.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    std::string_view take(size_t count) {
        if (count > rest_.size()) {
            overran_ = true;
            rest_ = {};
            return {};
        }
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    template <class T>
    T read() {
        T value{};
        take(sizeof(T)).copy(reinterpret_cast<char*>(&value), sizeof(T));
        return value;
    }

    [[nodiscard]] size_t left() const { return rest_.size(); }
    [[nodiscard]] bool overran() const { return overran_; }

private:
    std::string_view rest_;
    bool overran_ = false;
};

template <class T>
void append_bytes(std::string& bytes, const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

}  // namespace scree::io
