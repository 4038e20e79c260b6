// What the tests of all modules share.
#pragma once

#include <gtest/gtest.h>
#include <scree/device.h>

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace scree::test {

#ifdef _WIN32
inline constexpr bool kOnWindows = true;
#else
inline constexpr bool kOnWindows = false;
#endif

/// The value of a result that must have one. Otherwise the test fails with the error's message.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return std::move(*result);
}

inline void must(const Result<>& result) {
    if (!result) throw std::runtime_error(result.error().message);
}

/// The message of a result that should have failed, or "no error".
template <class T>
std::string message_of(const Result<T>& result) {
    return result ? "no error" : result.error().message;
}

/// A device on which any validation message or failed bounds check fails the test, except on Windows.
Device make_device(uint64_t budget_bytes = 0);

/// A path in the source tree.
std::filesystem::path source_path(std::string_view relative);

/// The folder of published test files: $SCREE_CORPUS, or shared/corpus beside the source tree. A test that
/// needs it skips itself where it does not exist.
std::filesystem::path corpus_path();

/// A new, empty folder, which is removed with this object.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
    /// Writes a file in the folder, and returns its path.
    std::filesystem::path write(std::string_view name, std::string_view content) const;

private:
    std::filesystem::path path_;
};

std::string read_text(const std::filesystem::path& path);

}  // namespace scree::test
