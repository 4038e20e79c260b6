#include "core/text.h"

#include <fmt/format.h>

#include <array>

namespace scree {

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string lower_case_extension(const std::filesystem::path& path) {
    return lower_case(path.extension().string());
}

std::string format_bytes(uint64_t bytes) {
    constexpr std::array kUnits{"B", "KiB", "MiB", "GiB", "TiB"};
    auto amount = static_cast<double>(bytes);
    size_t unit = 0;
    for (; amount >= 1024 && unit + 1 < kUnits.size(); ++unit) amount /= 1024;
    return fmt::format("{:.4g} {}", amount, kUnits[unit]);
}

}  // namespace scree
