// The numbers in the files that the tests write.
#pragma once

#include <scree/geometry.h>

#include <algorithm>
#include <string>
#include <vector>

namespace scree::test {

using Values = std::vector<double>;

/// A different value for each sample.
inline Values ramp(Int3 dims, double first = 0, double step = 1) {
    Values values(Box{{}, dims}.volume());
    for (size_t i = 0; i < values.size(); ++i) values[i] = first + step * static_cast<double>(i);
    return values;
}

template <class T>
std::string stored_as(const Values& values, bool big_endian = false) {
    std::string bytes;
    for (const double value : values) {
        const auto number =
            std::is_integral_v<T> ? static_cast<T>(static_cast<int64_t>(value)) : static_cast<T>(value);
        bytes.append(reinterpret_cast<const char*>(&number), sizeof(T));
        if (big_endian) std::reverse(bytes.end() - sizeof(T), bytes.end());
    }
    return bytes;
}

inline std::string npy_file(const std::string& type, const std::string& shape, const std::string& samples,
                            bool fortran = false) {
    const std::string header = "{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") +
                               ", 'shape': " + shape + ", }\n";
    return "\x93NUMPY" + stored_as<uint16_t>({1, static_cast<double>(header.size())}) + header + samples;
}

}  // namespace scree::test
