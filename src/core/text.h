#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace scree {

/// With ASCII letters in lower case.
std::string lower_case(std::string_view text);
/// Such as ".vox" for "Castle.VOX".
std::string lower_case_extension(const std::filesystem::path& path);

/// Such as "512 B" or "1.5 GiB".
std::string format_bytes(uint64_t bytes);

}  // namespace scree
