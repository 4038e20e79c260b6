#include <gmock/gmock.h>
#include <scree/files.h>

#include "app/desktop.h"
#include "support/support.h"

namespace scree::test {
namespace {

class Example : public testing::Test {
protected:
    std::string output_of(const std::string& name, std::vector<std::string> arguments = {}) {
        arguments.insert(arguments.begin(), SCREE_EXAMPLES "/" + name);
        EXPECT_EQ(Child(arguments, folder_.path(), folder_ / "out").wait(), 0);
        return read_text(folder_ / "out");
    }

    ScratchFolder folder_;
};

TEST_F(Example, CustomLandKeepsItsHoney) {
    EXPECT_EQ(output_of("custom_land"), "2176 cells of honey\n");
    EXPECT_GT(file_size(folder_ / "waffle.png"), 10'000);
}

TEST_F(Example, ScanToMeshMeasuresACube) {
    NpyWriter scan = must(NpyWriter::create(folder_ / "cube.npy", {10, 10, 10}));
    must(scan.append(std::vector<uint8_t>(999, 200)));
    must(scan.append(std::vector<uint8_t>(1, 0)));
    must(scan.finish());
    EXPECT_THAT(output_of("scan_to_mesh", {"cube.npy", "100", "cube.stl"}),
                testing::ContainsRegex("^[79][0-9][0-9] cubic millimeters, closed"));
    EXPECT_GT(file_size(folder_ / "cube.stl"), 1000);
}

TEST_F(Example, AGuestWhoJoinsLateEndsInTheHostsWorld) {
    Child host({SCREE_EXAMPLES "/lockstep", "host", "0"}, folder_.path(), folder_ / "host");
    wait_until("the host's port",
               [&] { return read_text(folder_ / "host").ends_with('\n') || host.status(); });
    const std::string waiting = read_text(folder_ / "host");
    const std::string guest = output_of("lockstep", {"join", waiting.substr(waiting.rfind(' ') + 1)});
    EXPECT_EQ(host.wait(), 0);
    EXPECT_THAT(guest, testing::StartsWith("2 characters at tick 240; state hash"));
    EXPECT_EQ(read_text(folder_ / "host"), waiting + guest);
}

#ifdef SCREE_HAS_APP
TEST_F(Example, AnIdlePlayerLosesTheSiege) {
    EXPECT_THAT(output_of("siege", {"idle"}), testing::HasSubstr("\nlost in wave 2"));
}

TEST_F(Example, AGamesOwnTriangleGoesThroughAWallOfCells) {
    const Desktop desktop(folder_.path());
    // Without a runtime folder, which every desktop has, Wayland's library complains.
    Child game({"env", "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation",
                "XDG_RUNTIME_DIR=" + folder_.path().string(), SCREE_EXAMPLES "/own_vulkan"},
               folder_.path(), folder_ / "out");
    const auto is_triangle = [](Rgb color) { return color.r > 240 && color.g < 50 && color.b > 240; };
    wait_until("the triangle", [&] { return is_triangle(desktop.pixel(150, 200)) || game.status(); });
    EXPECT_TRUE(is_triangle(desktop.pixel(210, 120))) << "above the wall";
    const Rgb hidden = desktop.pixel(260, 210);
    EXPECT_GT(hidden.b, hidden.r + 40);
    desktop.close_window();
    EXPECT_EQ(game.wait(), 0);
    EXPECT_EQ(read_text(folder_ / "out"), "");
}

TEST_F(Example, TheMazeRunsByItself) {
    const Desktop desktop(folder_.path());
    Child game({SCREE_EXAMPLES "/maze"}, folder_.path(), folder_ / "out");
    wait_until("its start screen",
               [&] { return desktop.title().find("level 1") != std::string::npos || game.status(); });
    desktop.close_window();
    EXPECT_EQ(game.wait(), 0);
}
#endif

}  // namespace
}  // namespace scree::test
