// The scan viewer, in the real program's window.
#include <scree/voxelize.h>

#include <cmath>
#include <string>

#include "app/program_window.h"
#include "core/for_each.h"

namespace scree::test {
namespace {

bool is_ivory(Rgb color) { return color.r > color.b + 12; }
bool is_panel(Rgb color) { return color.r < 90 && color.g < 90 && color.b < 90; }
bool is_backdrop(Rgb color) { return color.b > 100 && color.b >= color.r; }

/// Shows a scan whose values fall from 240 at its middle by 20 a sample, so that each level is a ball.
class ScanViewer : public ProgramWindow {
protected:
    void SetUp() override {
        std::string samples;
        for_each_in({{}, {25, 25, 25}}, [&](Int3 at) {
            const double value = 240 - 20 * length(to_vec3(at - Int3{12, 12, 12}));
            samples += static_cast<char>(static_cast<int>(std::max(value, 0.0)));
        });
        folder_.write("ball.raw", samples);
        launch({"ball.raw", "--set", "dims=[25,25,25]", "--iso", "20"});
        wait_for_title("ball.raw - level 20 - Scree");
    }

    void drag(int x, int y, int to_x, int to_y) {
        desktop_.xdotool({"mousemove", std::to_string(x), std::to_string(y), "mousedown", "1", "mousemove",
                          std::to_string(to_x), std::to_string(to_y)});
    }
};

TEST_F(ScanViewer, RemeshesWhileTheSliderIsDraggedAndCuts) {
    wait_for_pixel(300, 200, is_ivory);
    // A panel takes no clicks until it has been drawn, which is later than the first picture.
    wait_for_pixel(200, 370, is_panel);
    drag(200, 370, 479, 370);
    wait_for_title("level 239.9 ");
    wait_for_pixel(300, 200, is_backdrop);
    desktop_.xdotool({"mouseup", "1"});

    keys({"F2", "l"});
    enter("300");
    wait_for_message("outside the scan's range");
    keys({"l"});
    enter("20");
    keys({"bracketright"});
    wait_for_title("level 22.4 ");
    wait_for_pixel(290, 200, is_ivory);

    // The camera is before the patient's left, which is on the right of the picture.
    keys({"c", "period", "period", "period", "period", "period", "period", "period", "period", "period"});
    wait_for_pixel(290, 200, is_backdrop);
    wait_for_pixel(190, 220, is_ivory);
    // Turning the scan brings what is left of it to the other side.
    drag(30, 250, 470, 250);
    wait_for_pixel(290, 200, is_ivory);
}

TEST_F(ScanViewer, SavesTheSurfaceSurvivesABadFileAndHandsOverToTheSandbox) {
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
