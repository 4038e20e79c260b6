// The scan viewer, in the real program's window.
#include <scree/scan_files.h>
#include <scree/voxelize.h>

#include <cmath>
#include <cstring>
#include <string>

#include "app/program_window.h"
#include "core/for_each.h"
#include "scan/leg.h"
#include "support/heavy_formats.h"

namespace scree::test {
namespace {

bool is_ivory(Rgb color) { return color.r > color.b + 12; }
bool is_backdrop(Rgb color) { return color.b > 100 && color.b >= color.r; }
bool is_white(Rgb color) { return color.r > 240 && color.b > 240; }
bool is_middle_gray(Rgb color) { return color.r > 110 && color.r < 170 && color.b == color.r; }

/// At 800 x 600, the panel ends at x = 272, and the slices start at x = 600.
class ViewerWindow : public ProgramWindow {
protected:
    void show(std::vector<std::string> arguments, const std::string& title) {
        arguments.insert(arguments.end(), {"--resolution", "800x600"});
        launch(arguments);
        wait_for_title(title + " - Scree");
        desktop_.xdotool({"mousemove", "140", "550"});
        // A panel takes no clicks until it has been drawn. This is the tool bar's first button.
        wait_for_pixel(10, 46, is_ivory);
    }

    void hold_drag(int x, int y, int to_x, int to_y) {
        desktop_.xdotool({"mousemove", std::to_string(x), std::to_string(y), "mousedown", "1", "mousemove",
                          std::to_string(to_x), std::to_string(to_y)});
    }
    void drag(int x, int y, int to_x, int to_y) {
        hold_drag(x, y, to_x, to_y);
        desktop_.xdotool({"mouseup", "1"});
    }
    void click_at(int x, int y) {
        desktop_.xdotool({"mousemove", std::to_string(x), std::to_string(y), "click", "1"});
    }

    /// The rest of the line of the next message that starts so.
    std::string message_after(const std::string& start) {
        wait_for_message(start);
        wait_for("the line's end", [&] { return messages().find('\n', read_) != std::string::npos; });
        return messages().substr(read_, messages().find('\n', read_) - read_);
    }

    /// Runs the command of the last export in a shell, and expects it to write the same `file` again.
    void expect_command_repeats(const std::string& file) {
        const std::string command = message_after("To repeat the export: scree ");
        const std::string exported = read_text(folder_ / file);
        ASSERT_TRUE(remove(folder_ / file));
        Child shell({"sh", "-c", "\"$0\" " + command, SCREE_PROGRAM}, folder_.path(), logs_ / "mesh.log");
        ASSERT_EQ(shell.wait(), 0) << read_text(logs_ / "mesh.log");
        EXPECT_TRUE(read_text(folder_ / file) == exported) << command;
    }

    /// Of the box around a binary STL file.
    Vec3 size_of(const std::string& file) {
        const std::string bytes = read_text(folder_ / file);
        Vec3 low{INFINITY, INFINITY, INFINITY};
        Vec3 high = -low;
        for (size_t triangle = 84; triangle + 50 <= bytes.size(); triangle += 50) {
            std::array<float, 3> at{};
            std::memcpy(at.data(), &bytes[triangle + 12], sizeof at);
            low = min(low, Vec3{at[0], at[1], at[2]});
            high = max(high, Vec3{at[0], at[1], at[2]});
        }
        return high - low;
    }
};

TEST_F(ViewerWindow, DropsTheTableMeasuresTheBoneAndExportsIt) {
    if (!read_scan(folder_.write("Bob's $leg.nrrd", leg_nrrd()))) GTEST_SKIP() << "this build reads no NRRD";
    show({"Bob's $leg.nrrd"}, "level 300");
    // The axial slice has the bone in front of the table.
    wait_for_pixel(685, 130, is_white);
    wait_for_pixel(675, 110, is_middle_gray);

    wait_for_pixel(500, 300, is_ivory);
    keys({"4"});
    click_at(500, 300);
    wait_for_pixel(500, 300, is_backdrop);

    keys({"5"});
    drag(680, 135, 723, 135);
    EXPECT_NEAR(std::stod(message_after("Measured ")), 12.8, 0.8);
    drag(700, 252, 700, 387);
    EXPECT_NEAR(std::stod(message_after("Measured ")), 102, 2);

    // A wrong path stays in the field, where it can be mended.
    keys({"6", "ctrl+e"});
    enter("out put/bone.stl");
    wait_for_message("the folder out put does not exist");
    create_directory(folder_ / "out put");
    keys({"Return"});
    expect_command_repeats("out put/bone.stl");
    const Vec3 size = size_of("out put/bone.stl");
    EXPECT_NEAR(size.x, 12.8, 0.8);
    EXPECT_NEAR(size.y, 12.8, 0.8);
    EXPECT_NEAR(size.z, 102, 2);

    // Gaps so wide would join the table to the bone, and dropping it then would drop the bone too.
    click_at(200, 85);
    keys({"ctrl+a"});
    enter("22");
    wait_for_message("A removed piece now touches the rest");

    // Every other step at once. The crop makes the table the smaller piece, and it must stay away.
    click_at(200, 85);
    keys({"ctrl+a"});
    enter("9");
    click_at(150, 118);
    click_at(160, 150);
    keys({"3"});
    drag(700, 237, 700, 290);
    drag(700, 231, 700, 198);
    keys({"l"});
    enter("250");
    keys({"ctrl+s"});
    expect_command_repeats("Bob's $leg.stl");
    EXPECT_THAT(messages(),
                testing::ContainsRegex(
                    "--iso 250 --close 9 --cut back=.* --cut top=.* --drop-piece 2 --relax .* --simplify"));
    EXPECT_NEAR(size_of("Bob's $leg.stl").x, 12.8, 0.8);
    EXPECT_NEAR(size_of("Bob's $leg.stl").z, 74, 2);
}

TEST_F(ViewerWindow, ShowsLabelsInTheirColorsAndExportsThoseThatAreLeft) {
    std::string samples;
    for_each_in({{}, {24, 8, 8}},
                [&](Int3 at) { samples += static_cast<char>(at.x % 8 < 6 ? at.x / 8 + 1 : 0); });
    folder_.write("parts_24x8x8_uint8.raw", samples);
    show({"parts_24x8x8_uint8.raw"}, "labels");
    wait_for_pixel(630, 135, [](Rgb color) { return color.r > 200 && color.g < 120; });
    wait_for_pixel(690, 135, [](Rgb color) { return color.g > 200 && color.r < 120; });

    keys({"4"});
    click_at(692, 120);
    wait_for_message("Removed a piece");
    // A file that the user did not name is not replaced.
    folder_.write("a-3.stl", "old");
    keys({"ctrl+e"});
    enter("a.stl");
    wait_for_message("a-3.stl exists");
    EXPECT_EQ(read_text(folder_ / "a-3.stl"), "old");
    wait_for_title("Export");
    keys({"ctrl+a"});
    enter("b.stl");
    expect_command_repeats("b-3.stl");
    EXPECT_TRUE(exists(folder_ / "b-1.stl"));
    EXPECT_FALSE(exists(folder_ / "b-2.stl"));
}

/// Shows a scan whose values fall from 240 at its middle by 20 a sample, so that each level is a ball.
class ScanViewer : public ViewerWindow {
protected:
    void SetUp() override {
        std::string samples;
        for_each_in({{}, {25, 25, 25}}, [&](Int3 at) {
            const double value = 240 - 20 * length(to_vec3(at - Int3{12, 12, 12}));
            samples += static_cast<char>(static_cast<int>(std::max(value, 0.0)));
        });
        folder_.write("ball.raw", samples);
        show({"ball.raw", "--set", "dims=[25,25,25]", "--iso", "20"}, "ball.raw - level 20");
    }
};

TEST_F(ScanViewer, RemeshesWhileTheSliderIsDraggedAndCuts) {
    wait_for_pixel(480, 320, is_ivory);
    hold_drag(36, 221, 270, 221);
    wait_for_title("level 239.9 ");
    wait_for_pixel(480, 320, is_backdrop);
    desktop_.xdotool({"mouseup", "1"});

    // A wrong level stays in the field.
    keys({"l"});
    enter("300");
    wait_for_message("outside the scan's range");
    keys({"End", "BackSpace", "Return"});
    wait_for_title("level 30 ");
    keys({"bracketleft"});
    wait_for_title("level 27.6 ");
    wait_for_pixel(480, 320, is_ivory);

    // The camera is before the patient's left, which is on the right of the picture.
    keys({"c", "period", "period", "period", "period", "period", "period", "period", "period", "period"});
    wait_for_pixel(480, 320, is_backdrop);
    wait_for_pixel(400, 320, is_ivory);
    // Turning the scan brings what is left of it to the other side.
    drag(290, 420, 730, 420);
    wait_for_pixel(480, 320, is_ivory);
}

TEST_F(ScanViewer, SavesTheSurfaceSurvivesABadFileAndHandsOverToTheSandbox) {
    SCREE_NEED_HEAVY_FORMATS();
    keys({"ctrl+s"});
    wait_for_message("Saved ball.stl");
    EXPECT_GT(file_size(folder_ / "ball.stl"), 100'000U);

    // What is saved is what is shown.
    keys({"c", "ctrl+s"});
    wait_for_message("Saved ball-2.stl");
    const auto cells = [&](const char* name) {
        int count = 0;
        for_each_filled(must(voxelize_mesh(folder_ / name, {.cells = 22})).model.cells,
                        [&](Int3, Cell) { ++count; });
        return count;
    };
    EXPECT_NEAR(2 * cells("ball-2.stl"), cells("ball.stl"), 200);

    keys({"l"});
    enter("20:100");
    keys({"ctrl+s"});
    expect_command_repeats("ball-3.stl");
    EXPECT_THAT(messages(), testing::HasSubstr("--iso 20:100 --cut left=0.5"));
    keys({"l"});
    enter("20");

    desktop_.drop(folder_.write("cut.nii", "too short"));
    wait_for_message("cut.nii");
    wait_for_title("ball.raw - level 20 - Scree");

    keys({"p"});
    wait_for_title("ball.raw - Scree");
    desktop_.close_window();
    EXPECT_EQ(program_->wait(), 0);
}

}  // namespace
}  // namespace scree::test
