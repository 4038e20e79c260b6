#include <gmock/gmock.h>
#include <png.h>
#include <scree/files.h>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <cstring>

#include "support/full_disk.h"
#include "support/support.h"

namespace scree::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::StartsWith;

class Output : public testing::Test {
protected:
    [[nodiscard]] auto file_count() const {
        return std::distance(fs::directory_iterator(folder_.path()), {});
    }

    ScratchFolder folder_;
    FloatImage picture_{64, 32, 1, std::vector<float>(2048)};
};

TEST_F(Output, PngHoldsItsPixels) {
    for (const int channels : {1, 3, 4}) {
        ByteImage image{3, 2, channels};
        for (int index = 0; index < 6 * channels; ++index)
            image.values.push_back(static_cast<uint8_t>(index * 10));
        must(write_png(folder_ / "a.png", image));
        png_image png{.version = PNG_IMAGE_VERSION};
        ASSERT_NE(png_image_begin_read_from_file(&png, (folder_ / "a.png").string().c_str()), 0);
        EXPECT_EQ(png.width, 3);
        std::vector<uint8_t> values(PNG_IMAGE_SIZE(png));
        ASSERT_NE(png_image_finish_read(&png, nullptr, values.data(), 0, nullptr), 0);
        EXPECT_EQ(values, image.values);
    }
    EXPECT_THAT(message_of(write_png(folder_ / "b.png", {3, 2, 3, {1}})), HasSubstr("do not make a picture"));
}

TEST_F(Output, NpyHasItsShapeAndAlignedValues) {
    const FloatImage image{2, 1, 3, {1, 2, 3, 4, 5, std::numeric_limits<float>::infinity()}};
    must(write_npy(folder_ / "a.npy", image));
    const std::string bytes = read_text(folder_ / "a.npy");
    ASSERT_EQ(bytes.size(), 128 + 24);
    EXPECT_THAT(bytes, StartsWith(std::string("\x93NUMPY\x01\x00\x76\x00", 10) +
                                  "{'descr': '<f4', 'fortran_order': False, 'shape': (1, 2, 3), } "));
    EXPECT_EQ(bytes[127], '\n');
    std::vector<float> values(6);
    std::memcpy(values.data(), &bytes[128], 24);
    EXPECT_EQ(values, image.values);

    must(write_npy(folder_ / "a.npy", picture_));
    EXPECT_THAT(read_text(folder_ / "a.npy"), HasSubstr("'shape': (32, 64), }"));
}

TEST_F(Output, NpyInPiecesAppearsOnlyWhenComplete) {
    NpyWriter writer = must(NpyWriter::create(folder_ / "a.npy", {3, 1, 2}));
    must(writer.append(std::vector<uint8_t>{'a', 'b', 'c', 'd'}));
    EXPECT_THAT(message_of(writer.finish()), HasSubstr("holds 6 values, but 4"));
    EXPECT_FALSE(exists(folder_ / "a.npy"));
    must(writer.append(std::vector<uint8_t>{'e', 'f'}));
    must(writer.finish());
    const std::string bytes = read_text(folder_ / "a.npy");
    EXPECT_THAT(bytes, HasSubstr("'descr': '|u1', 'fortran_order': False, 'shape': (2, 1, 3)"));
    EXPECT_EQ(bytes.substr(128), "abcdef");
}

TEST_F(Output, FullDiskLeavesTheOldFile) {
#ifdef _WIN32
    GTEST_SKIP() << "a full disk is faked with a POSIX resource limit";
#else
    const fs::path path = folder_.write("a.npy", "old");
    const Result<> written = [&] {
        const FullDisk full(4096);
        return write_npy(path, picture_);
    }();
    EXPECT_EQ(message_of(written), path.string() + ": cannot write: File too large");
    EXPECT_EQ(read_text(path), "old");
    EXPECT_EQ(file_count(), 1);
#endif
}

TEST_F(Output, KeepsPermissionsAndFollowsLinks) {
#ifdef _WIN32
    GTEST_SKIP() << "it needs POSIX modes and symbolic links";
#else
    const fs::path real = folder_.write("real.npy", "old");
    fs::permissions(real, fs::perms{0640});
    fs::create_symlink("real.npy", folder_ / "link.npy");
    fs::create_symlink("new.npy", folder_ / "dangling.npy");
    must(write_npy(folder_ / "link.npy", picture_));
    must(write_npy(folder_ / "dangling.npy", picture_));
    EXPECT_TRUE(is_symlink(folder_ / "link.npy"));
    EXPECT_EQ(status(real).permissions(), fs::perms{0640});
    EXPECT_EQ(read_text(real), read_text(folder_ / "new.npy"));
    EXPECT_EQ(file_count(), 4);
#endif
}

TEST_F(Output, WritesIntoAPipeWithoutReplacingIt) {
#ifdef _WIN32
    GTEST_SKIP() << "it needs a POSIX named pipe";
#else
    const fs::path path = folder_ / "pipe.npy";
    ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
    const int reader = open(path.c_str(), O_RDONLY | O_NONBLOCK);
    must(write_npy(path, {1, 1, 1, {0}}));
    std::string bytes(256, '\0');
    EXPECT_EQ(read(reader, bytes.data(), bytes.size()), 132);
    close(reader);
    EXPECT_TRUE(is_fifo(path));
#endif
}

TEST_F(Output, CheckingAPathChangesNothing) {
    must(check_writable(folder_.write("old.png", "old")));
    must(check_writable(folder_ / "new.png"));
    EXPECT_EQ(read_text(folder_ / "old.png"), "old");
    EXPECT_EQ(file_count(), 1);
    EXPECT_THAT(message_of(check_writable(folder_ / "none/a.png")), HasSubstr("none does not exist"));
    EXPECT_THAT(message_of(check_writable(folder_.path())), HasSubstr("Is a directory"));
}

}  // namespace
}  // namespace scree::test
