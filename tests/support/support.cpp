#include "support/support.h"

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

namespace scree::test {

std::filesystem::path source_path(std::string_view relative) {
    return std::filesystem::path(SCREE_SOURCE_DIR) / relative;
}

std::filesystem::path corpus_path() {
    const char* chosen = std::getenv("SCREE_CORPUS");
    return chosen != nullptr ? chosen : source_path("../shared/corpus");
}

ScratchFolder::ScratchFolder() {
    std::random_device random;
    path_ =
        std::filesystem::temp_directory_path() / fmt::format("scree-test-{:08x}{:08x}", random(), random());
    if (!std::filesystem::create_directory(path_)) throw std::runtime_error("cannot make a scratch folder");
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view content) const {
    std::ofstream(path_ / name, std::ios::binary) << content;
    return path_ / name;
}

std::string read_text(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

}  // namespace scree::test
