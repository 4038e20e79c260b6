#include <gmock/gmock.h>
#include <scree/file_access.h>

#include <array>
#include <chrono>
#include <thread>

#include "platform/scratch_file.h"
#include "platform/subprocess.h"
#include "support/support.h"

namespace scree::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

std::span<const std::byte> bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

/// Each test works in a folder whose name has spaces, accents and Chinese letters.
class Platform : public testing::Test {
protected:
    Platform() { fs::create_directory(folder_); }

    [[nodiscard]] auto file_count() const { return std::distance(fs::directory_iterator(folder_), {}); }

    /// Starts a process that claims `path_` and is halfway through replacing it.
    void start_holder(io::Subprocess& holder) {
        must(holder.start({SCREE_CHILD, "hold", path_.string()}, output_));
        std::array<std::byte, 1> first{};
        for (int tries = 0; must(output_.read_at(0, first)) == 0; ++tries) {
            ASSERT_LT(tries, 6000) << "the other process never got ready";
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
    }

    ScratchFolder scratch_;
    fs::path folder_ = scratch_.path() / u8"déjà vu 世界";
    fs::path path_ = folder_ / u8"château 城堡.scree";
    io::OutputFile output_ = must(io::OutputFile::create(scratch_ / "output"));
};

TEST_F(Platform, FileIsReplacedOnlyAtTheCommit) {
    must(io::write_file(path_, bytes_of("old\n\x1a\r\n")));
    io::OutputFile file = must(io::OutputFile::create(path_));
    must(file.write("new"));
    must(file.prepare());
    EXPECT_EQ(must(io::read_start(path_, 100)), "old\n\x1a\r\n");
    must(file.commit());
    EXPECT_EQ(read_text(path_), "new");
    EXPECT_EQ(must(io::input_size(path_)), 3U);
    EXPECT_EQ(file_count(), 1);
}

TEST_F(Platform, AbandonedFileLeavesNothing) {
    for (const bool prepared : {false, true}) {
        {
            io::OutputFile file = must(io::OutputFile::create(path_));
            must(file.write("new"));
            if (prepared) must(file.prepare());
        }
        EXPECT_EQ(file_count(), 0);
    }
}

TEST_F(Platform, ClaimKeepsOutAnotherProcessUntilItEnds) {
    io::Subprocess holder;
    start_holder(holder);
    const Result<std::shared_ptr<void>> refused = claim_path(folder_ / "." / path_.filename());
    ASSERT_FALSE(refused);
    EXPECT_EQ(refused.error().code, ErrorCode::kLocked);
    EXPECT_NE(must(claim_path(folder_ / "other.scree")), nullptr);
    must(holder.finish());
    const std::shared_ptr<void> claim = must(claim_path(path_));
    EXPECT_EQ(must(claim_path(path_)), claim);
}

TEST_F(Platform, KilledWriterLeavesTheOldFileAndNoLitterOrLock) {
    must(io::write_file(path_, bytes_of("old")));
    {
        io::Subprocess holder;
        start_holder(holder);
    }
    EXPECT_EQ(read_text(path_), "old");
    EXPECT_EQ(file_count(), 1);
    EXPECT_TRUE(claim_path(path_));
}

TEST_F(Platform, SubprocessGetsItsArgumentsAndInputUnchanged) {
    const std::vector<std::string> words{"two words", "", "a\"b", "c\\\"d", "e f\\", "%PATH% $HOME", "世界"};
    std::vector<std::string> arguments{SCREE_CHILD, "echo"};
    std::string expected;
    for (const std::string& word : words) {
        arguments.push_back(word);
        expected += word + '\n';
    }
    io::OutputFile file = must(io::OutputFile::create(path_));
    io::Subprocess child;
    must(child.start(arguments, file));
    const std::string input("\r\n\x1a\0\n", 5);
    must(child.write(bytes_of(input)));
    must(child.finish());
    must(file.commit());
    EXPECT_EQ(read_text(path_), expected + input);
    EXPECT_EQ(file_count(), 1);
}

TEST_F(Platform, SubprocessThatFailsIsQuoted) {
    io::Subprocess child;
    must(child.start({SCREE_CHILD, "fail"}, output_));
    // More than a pipe holds, so the write sees that the child has gone.
    EXPECT_THAT(message_of(child.write(std::vector<std::byte>(16 << 20))),
                testing::EndsWith("failed with status 7: first line"));
    EXPECT_THAT(message_of(io::Subprocess().start({"no-such-program"}, output_)),
                HasSubstr("not on the PATH"));
}

TEST(ScratchFile, ReleasingAPieceKeepsTheOthers) {
    io::ScratchFile file;
    const auto first = must(file.append(std::string(100'000, 'a')));
    const auto second = must(file.append("b\n"));
    EXPECT_EQ(must(file.read(first)), std::string(100'000, 'a'));
    file.release(first);
    const auto third = must(file.append("c"));
    EXPECT_EQ(must(file.read(second)) + must(file.read(third)), "b\nc");
}

}  // namespace
}  // namespace scree::test
