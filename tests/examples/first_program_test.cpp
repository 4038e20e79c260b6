#include <fcntl.h>
#include <png.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <vector>

#include "support/support.h"

namespace scree::test {
namespace {

/// Runs a program in `folder`, with its output in the file `out` there, and returns its wait status.
int run_in(const ScratchFolder& folder, std::string program) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder.path().c_str());
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "out", O_WRONLY | O_CREAT, 0600);
    const std::array<char*, 2> arguments{program.data(), nullptr};
    pid_t child = 0;
    int status = posix_spawn(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
    if (status == 0) waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return status;
}

TEST(FirstProgram, KeepsEveryCellAndDrawsSandInAPond) {
    const ScratchFolder folder;
    ASSERT_EQ(run_in(folder, SCREE_EXAMPLES "/first_program"), 0);
    // A sphere of radius 8 around a corner holds 2,176 cell centers, and the pond is 40 x 4 x 40.
    EXPECT_EQ(read_text(folder / "out"), "2176 cells of sand, 6400 of water\n");

    png_image png{.version = PNG_IMAGE_VERSION};
    ASSERT_NE(png_image_begin_read_from_file(&png, (folder / "pond.png").c_str()), 0);
    std::vector<std::array<uint8_t, 3>> pixels(size_t{png.width} * png.height);
    png.format = PNG_FORMAT_RGB;
    ASSERT_NE(png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr), 0);
    int sandy = 0;
    int grassy = 0;
    for (const auto [red, green, blue] : pixels) {
        if (red > green && green > blue + 10) ++sandy;
        if (green > red + 10 && green > blue + 10) ++grassy;
    }
    EXPECT_GT(sandy, 1000);
    EXPECT_GT(grassy, 1000);
}

}  // namespace
}  // namespace scree::test
