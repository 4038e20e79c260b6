#include <gmock/gmock.h>
#include <scree/app.h>

#include <cmath>

#include <thread>

#include "app/clock.h"
#include "app/desktop.h"
#include "app/font.h"
#include "app/gamepad.h"
#include "core/access.h"
#include "gpu/context.h"
#include "support/support.h"

namespace scree::test {
namespace {

void tap(Input& input, Key key) {
    input.push(KeyEvent{key, true});
    input.push(KeyEvent{key, false});
}

TEST(Input, SeesEachPressOfABurstInOrderWithItsModifiers) {
    Input input;
    input.set_one_press_per_frame(true);
    input.push(KeyEvent{Key::kControl, true});
    tap(input, Key::kZ);
    tap(input, Key::kZ);
    input.push(KeyEvent{Key::kControl, false});
    tap(input, Key::kS);
    std::string seen;
    for (int frame = 0; frame < 10; ++frame) {
        input.advance();
        const std::string prefix = input.down(Key::kControl) ? "^" : "";
        if (input.pressed(Key::kZ)) seen += prefix + "Z";
        if (input.pressed(Key::kS)) seen += prefix + "S";
    }
    EXPECT_EQ(seen, "^Z^ZS");
    EXPECT_FALSE(input.down(Key::kS));
}

TEST(Input, KeepsThePointerWhereAButtonChanged) {
    Input input;
    input.set_one_press_per_frame(true);
    input.push(PointerEvent{{10, 20}});
    input.push(KeyEvent{Key::kMouseLeft, true});
    input.push(PointerEvent{{15, 20}});
    input.push(KeyEvent{Key::kMouseLeft, false});
    input.push(PointerEvent{{99, 99}});
    input.advance();
    EXPECT_TRUE(input.pressed(Key::kMouseLeft));
    EXPECT_EQ(input.pointer(), (Point{10, 20}));
    input.advance();
    EXPECT_TRUE(input.released(Key::kMouseLeft));
    EXPECT_EQ(input.motion(), (Point{5, 0}));
}

TEST(Input, TakesTypingInOneFrameButNotTheKeyAfterIt) {
    Input input;
    for (int i = 0; i < 3; ++i) {
        tap(input, Key::kA);
        input.push(TextEvent{U'ä'});
    }
    tap(input, Key::kEnter);
    input.advance(true);
    EXPECT_EQ(input.text(), U"äää");
    EXPECT_FALSE(input.down(Key::kEnter));
    input.advance(true);
    EXPECT_TRUE(input.pressed(Key::kEnter));
}

TEST(Input, SeesAllThatArrivesTogetherInOneFrame) {
    Input input;
    const std::array keys{Key::kW, Key::kD, Key::kSpace, Key::kMouseLeft, Key::kPadA};
    for (const Key key : keys) input.push(KeyEvent{key, true});
    input.push(MotionEvent{{3, 4}});
    input.advance();
    for (const Key key : keys) EXPECT_TRUE(input.pressed(key) && input.down(key)) << input.label(key);
    EXPECT_EQ(input.motion(), (Point{3, 4}));
    input.advance();
    EXPECT_FALSE(input.any_pressed());
    EXPECT_TRUE(input.down(Key::kW));
}

TEST(Input, ListsTheTapsOfAFrameWithTheirModifiersAndPointer) {
    Input input;
    input.push(KeyEvent{Key::kControl, true});
    tap(input, Key::kZ);
    input.push(KeyEvent{Key::kControl, false});
    input.push(PointerEvent{{10, 20}});
    tap(input, Key::kZ);
    input.push(PointerEvent{{99, 99}});
    input.advance();
    EXPECT_TRUE(input.pressed(Key::kZ) && input.released(Key::kZ) && input.down(Key::kZ));
    ASSERT_EQ(input.presses().size(), 3U);
    EXPECT_TRUE(input.presses()[1].control);
    EXPECT_FALSE(input.presses()[2].control);
    EXPECT_EQ(input.presses()[2].pointer, (Point{10, 20}));
    EXPECT_EQ(input.pointer(), (Point{99, 99}));
    input.advance();
    EXPECT_FALSE(input.down(Key::kZ) || input.released(Key::kZ));
}

TEST(Input, SticksHaveARoundDeadZoneAndTriggersNone) {
    Input input;
    const auto tilt = [&](double x, double y) {
        input.push(AxisEvent{Axis::kRightX, x});
        input.push(AxisEvent{Axis::kRightY, y});
        input.advance();
        return Point{input.axis(Axis::kRightX), input.axis(Axis::kRightY)};
    };
    EXPECT_EQ(tilt(0.19, 0), Point{});
    EXPECT_GT(tilt(0.19, 0.19).x, 0);
    EXPECT_NEAR(tilt(0, 0.6).y, 0.5, 1e-9);
    EXPECT_NEAR(tilt(1, -1).y, -std::sqrt(0.5), 1e-9);
    EXPECT_EQ(tilt(-7, std::nan("")), (Point{-1, 0}));
    input.push(AxisEvent{Axis::kLeftTrigger, 0.1});
    input.advance();
    EXPECT_EQ(input.axis(Axis::kLeftTrigger), 0.1);
    EXPECT_EQ(input.axis(Axis::kLeftX), 0);
}

TEST(Input, ShortcutsFollowTheLetterAndKeepClearOfMovement) {
    Input input;
    EXPECT_EQ(input.shortcut(Key::kR), Key::kR);
    // Part of Colemak.
    input.push(LayoutEvent{{{Key::kS, "R"}, {Key::kD, "S"}, {Key::kG, "D"}, {Key::kR, "P"}, {Key::kP, ";"}}});
    input.advance();
    EXPECT_EQ(input.shortcut(Key::kP), Key::kR);
    EXPECT_EQ(input.shortcut(Key::kR, {}), Key::kS);
    EXPECT_EQ(input.label(input.shortcut(Key::kR)), "D");
    EXPECT_EQ(input.label(Key::k7), "7");
    EXPECT_EQ(input.label(Key::kEscape), "Esc");
}

TEST(Gamepads, AnUnpluggedPadReleasesWhatItHeld) {
    Input input;
    app::Gamepads gamepads;
    const app::GamepadState first{.buttons = {true, false}, .axes = {0.05}};
    const app::GamepadState second{.buttons = {true, true}, .axes = {-1, 0, 0, 0, 0, 1}};
    gamepads.update(std::array{first, second}, input);
    input.advance();
    EXPECT_TRUE(input.pressed(Key::kPadA) && input.pressed(Key::kPadB));
    EXPECT_EQ(input.axis(Axis::kLeftX), -1);
    EXPECT_EQ(input.axis(Axis::kRightTrigger), 1);
    gamepads.update(std::array{first}, input);
    input.advance();
    EXPECT_TRUE(input.down(Key::kPadA) && input.released(Key::kPadB));
    EXPECT_EQ(input.axis(Axis::kLeftX), 0);
    EXPECT_EQ(input.axis(Axis::kRightTrigger), 0);
    gamepads.update({}, input);
    input.advance();
    EXPECT_FALSE(input.down(Key::kPadA));
}

TEST(BuiltInFont, EqualsTheFileThatWasEmbedded) {
    EXPECT_TRUE(app::built_in_font() == read_text(SCREE_FONT));
}

TEST(TickClock, GivesSixtyTicksASecondAtAnyFrameRate) {
    for (const int rate : {5, 24, 50, 59, 60, 61, 75, 144}) {
        app::TickClock clock;
        Frame frame;
        int ticks = 0;
        for (int i = 0; i < rate * 10; ++i) {
            clock.advance(1.0 / rate, frame);
            ticks += frame.ticks;
        }
        EXPECT_NEAR(ticks, 600, 2) << rate;
    }
}

TEST(TickClock, IsSteadyUnderJitterAndForgetsAStall) {
    app::TickClock clock;
    Frame frame;
    clock.advance(30, frame);
    EXPECT_EQ(frame.ticks, kMaxTicksPerFrame);
    for (int i = 0; i < 100; ++i) {
        clock.advance((i % 2 == 0 ? 0.9 : 1.1) / 60, frame);
        ASSERT_EQ(frame.ticks, 1) << i;
    }
}

class AppWindow : public testing::Test {
protected:
    static AppDesc desc() {
        const auto complain = [](std::string_view message) { ADD_FAILURE() << message; };
        return {.width = 400, .height = 300, .device = {.on_validation_message = complain}, .lockstep = true};
    }

    /// Shows empty frames until `condition` holds.
    static void run_until(App& app, const std::function<bool()>& condition) {
        wait_until("the window to catch up", [&] {
            if (condition()) return true;
            app.next_frame();
            must(app.show());
            return false;
        });
    }

    ScratchFolder folder_;
    Desktop desktop_{folder_.path()};
};

TEST_F(AppWindow, StretchesAPictureOverEachSizeOfTheWindowAndCapturesIt) {
    App app = must(App::create(desc()));
    const gpu::Buffer pixels = must(context_of(app.device())->allocate(8, gpu::Memory::kHost, "a test"));
    pixels.host<uint32_t>()[0] = 0xff'20'80'f0;
    pixels.host<uint32_t>()[1] = 0xff'c0'40'10;
    const GpuImage picture{&pixels, 2, 1};
    const auto wait_for_corners = [&](int width, int height) {
        wait_until("the picture to fill the window", [&] {
            const Frame frame = app.next_frame();
            must(app.show(picture));
            return frame.width == width && desktop_.pixel(0, 0) == Rgb{0xf0, 0x80, 0x20} &&
                   desktop_.pixel(width - 1, height - 1) == Rgb{0x10, 0x40, 0xc0};
        });
    };
    wait_for_corners(400, 300);
    const std::string window = std::to_string(desktop_.window());
    desktop_.xdotool({"windowsize", window, "701", "503"});
    wait_for_corners(701, 503);

    desktop_.xdotool({"windowunmap", window, "windowsize", window, "333", "250"});
    for (int i = 0; i < 5; ++i) {
        app.next_frame();
        must(app.show());
    }
    desktop_.xdotool({"windowmap", window});
    wait_for_corners(333, 250);

    EXPECT_THAT(must(app.capture(picture).wait()).values,
                testing::ElementsAre(0xf0, 0x80, 0x20, 0x10, 0x40, 0xc0));
}

TEST_F(AppWindow, ScriptedInputWorksTheInterface) {
    App app = must(App::create(desc()));
    Ui& ui = app.ui();
    bool asking = false;
    std::string name = "replaced";
    std::string answer;
    int ticks = 0;
    const auto run = [&](int frames) {
        for (int i = 0; i < frames; ++i) {
            ticks += app.next_frame().ticks;
            ui.panel("menu", {}, [&] { asking = ui.button("Start") || asking; });
            if (asking) ui.dialog("Name", [&] { answer = ui.text_field("name", name) ? name : answer; });
            must(app.show());
        }
    };
    desktop_.xdotool({"mousemove", "1000", "700"});  // Where the real pointer does not interfere.
    run(3);
    app.input().push(PointerEvent{{40, 30}});
    tap(app.input(), Key::kMouseLeft);
    for (const char32_t character : std::u32string(U"50%s é##x")) app.input().push(TextEvent{character});
    tap(app.input(), Key::kBackspace);
    tap(app.input(), Key::kEnter);
    run(20);
    EXPECT_EQ(answer, "50%s é##");
    EXPECT_TRUE(ui.wants_keys());
    EXPECT_EQ(ticks, 23);

    // Enter is held for long enough to repeat.
    app.input().push(KeyEvent{Key::kEnter, true});
    for (int i = 0; i < 30; ++i) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        run(1);
    }
    app.input().push(KeyEvent{Key::kEnter, false});
    app.input().push(TextEvent{U'y'});
    run(1);
    EXPECT_EQ(name, "y");
}

TEST_F(AppWindow, MovesByPlaceAndFindsToolsByLetterOnAzerty) {
    ASSERT_EQ(Child({"setxkbmap", "fr"}, folder_.path(), folder_ / "setxkbmap.log").wait(), 0);
    App app = must(App::create(desc()));
    const Input& input = app.input();
    run_until(app, [&] { return desktop_.window() != 0; });
    EXPECT_EQ(input.label(Key::kW), "Z");
    EXPECT_EQ(input.label(Key::k1), "1");
    EXPECT_EQ(input.shortcut(Key::kM), Key::kSemicolon);
    desktop_.xdotool({"mousemove", "50", "50", "key", "25", "47"});  // X's codes for the places of W and ;.
    run_until(app, [&] { return input.pressed(Key::kW); });
    run_until(app, [&] { return input.pressed(input.shortcut(Key::kM)); });
}

TEST_F(AppWindow, StartsFullscreenAndReturnsToItsSize) {
    AppDesc window = desc();
    window.fullscreen = true;
    App app = must(App::create(window));
    const auto wait_for_size = [&](int width, int height) {
        wait_until("the window's new size", [&] {
            const Frame frame = app.next_frame();
            must(app.show());
            return frame.width == width && frame.height == height;
        });
    };
    wait_for_size(1024, 768);
    EXPECT_TRUE(app.fullscreen());
    app.set_fullscreen(false);
    wait_for_size(400, 300);
    EXPECT_FALSE(app.fullscreen());
}

TEST_F(AppWindow, ACapturedPointerReportsMotionPastTheScreen) {
    App app = must(App::create(desc()));
    run_until(app, [&] { return desktop_.window() != 0; });
    desktop_.xdotool({"mousemove", "200", "150"});
    run_until(app, [&] { return app.input().pointer() == Point{200, 150}; });
    app.capture_pointer(true);
    for (int i = 0; i < 3; ++i) {
        desktop_.xdotool({"mousemove_relative", "450", "0"});
        run_until(app, [&] { return app.input().motion().x == 450; });
        app.next_frame();
        must(app.show());
    }
}

TEST_F(AppWindow, DrawsBarsAndBlendsAnImageThatIsDroppedInItsFrame) {
    App app = must(App::create(desc()));
    Ui& ui = app.ui();
    const gpu::Buffer blue = must(context_of(app.device())->allocate(4, gpu::Memory::kHost, "a test"));
    *blue.host<uint32_t>() = 0xff'ff'00'00;
    const ByteImage reds{3, 1, 4, {255, 0, 0, 255, 255, 0, 0, 51, 255, 0, 0, 0}};
    constexpr Rgb kGreen{0, 200, 0};
    // The content starts at (21, 19). A line is 16 pixels high, and a bar is 160 wide.
    wait_until("the bar to appear", [&] {
        app.next_frame();
        ui.panel("hud", {.background = false}, [&] {
            ui.image(must(app.load_image(reds)), 2);
            ui.bar("Keep", 0.5, kGreen);
            ui.bar("Oil", std::nan(""), kGreen);
            ui.image({}, 2);
        });
        must(app.show({&blue, 1, 1}));
        return desktop_.pixel(90, 65) == kGreen;
    });
    EXPECT_NE(desktop_.pixel(110, 65), kGreen);
    EXPECT_NE(desktop_.pixel(30, 87), kGreen);
    EXPECT_EQ(desktop_.pixel(37, 35), (Rgb{255, 0, 0}));
    EXPECT_NEAR(desktop_.pixel(69, 35).r, 51, 1);
    EXPECT_NEAR(desktop_.pixel(69, 35).b, 204, 1);
    EXPECT_EQ(desktop_.pixel(101, 35), (Rgb{0, 0, 255}));
}

TEST_F(AppWindow, RefusesAMalformedImageAndLetsAGoodOneOutliveIt) {
    UiImage kept;
    App app = must(App::create(desc()));
    EXPECT_THAT(message_of(app.load_image({})), testing::HasSubstr("0x0 pixels"));
    EXPECT_THAT(message_of(app.load_image({2, 2, 3, {1, 2, 3}})), testing::HasSubstr("3 values"));
    kept = must(app.load_image({1, 1, 1, {128}}));
}

TEST_F(AppWindow, NamesAFontThatCannotBeRead) {
    AppDesc window = desc();
    window.font = folder_.write("plain.ttf", "not a font");
    EXPECT_THAT(message_of(App::create(window)), testing::HasSubstr("plain.ttf: cannot read this font"));
}

}  // namespace
}  // namespace scree::test
