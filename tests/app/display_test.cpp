#include "app/display.h"

#include <gmock/gmock.h>
#include <scree/app.h>

#include <cmath>

#include "app/desktop.h"
#include "support/support.h"

namespace scree::test {
namespace {

std::pair<int, int> fitted(const app::Display& display, bool wayland) {
    const app::Rectangle window = app::fit_window({0, 0, 1280, 720}, display, wayland);
    return {window.width, window.height};
}

TEST(Displays, WindowFitsInPointsOnWaylandAndInPixelsElsewhere) {
    EXPECT_EQ(fitted({{0, 0, 1920, 1080}, 2}, true), std::pair(944, 460));
    EXPECT_EQ(fitted({{0, 0, 1920, 1080}, 1}, true), std::pair(1280, 720));
    EXPECT_EQ(fitted({{0, 0, 3840, 2160}, 2}, true), std::pair(1280, 720));
    EXPECT_EQ(fitted({{0, 0, 1920, 1080}, 2}, false), std::pair(1280, 720));
    EXPECT_EQ(fitted({{0, 30, 1024, 700}, 1}, false), std::pair(1024, 700));
    EXPECT_EQ(fitted({}, true), std::pair(1280, 720)) << "a display that has no mode";
}

TEST(Displays, RateIsThatOfTheWindowsDisplayUpToSixty) {
    const std::vector<app::Display> document{{{0, 0, 1000, 1000}, 1, 144}, {{1000, 0, 1000, 1000}, 1, 30}};
    EXPECT_EQ(app::default_frame_rate(document, app::Rectangle{700, 0, 400, 300}), 60);
    EXPECT_EQ(app::default_frame_rate(document, app::Rectangle{900, 0, 400, 300}), 30);
    EXPECT_EQ(app::default_frame_rate(document, {}), 60);
    EXPECT_EQ(app::default_frame_rate(std::span(document).last(1), {}), 30);
    EXPECT_EQ(app::default_frame_rate(std::vector<app::Display>(1), {}), 60);
    EXPECT_EQ(app::default_frame_rate({}, {}), 60);
}

TEST(Displays, AppHoldsTheDisplaysRateUnlessItIsGivenOne) {
    const ScratchFolder folder;
    const Desktop desktop(folder.path());
    const auto target = [](std::optional<double> rate, std::optional<double> later_ms = {}) {
        App app = must(App::create({.width = 320, .height = 240, .frame_rate = rate}));
        if (later_ms) app.device().set_frame_target(*later_ms);
        app.next_frame();
        must(app.show());
        return app.device().frame_target_ms();
    };
    EXPECT_DOUBLE_EQ(target({}), 1000.0 / 60);
    EXPECT_DOUBLE_EQ(target(125), 8);
    EXPECT_DOUBLE_EQ(target(0), 0);
    EXPECT_DOUBLE_EQ(target({}, 40), 40);
    EXPECT_DOUBLE_EQ(target({}, 0), 0);
    for (const double rate : {-1.0, double{NAN}, double{INFINITY}})
        EXPECT_THAT(message_of(App::create({.frame_rate = rate})),
                    testing::HasSubstr("the frame rate cannot be"));
}

}  // namespace
}  // namespace scree::test
