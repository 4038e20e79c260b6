// Drives the real program's window, as a user does. Its title and its messages tell when it has caught up.
#pragma once

#include <gmock/gmock.h>

#include <optional>

#include "app/desktop.h"
#include "support/support.h"

namespace scree::test {

class ProgramWindow : public testing::Test {
protected:
    void TearDown() override {
        if (HasFailure()) ADD_FAILURE() << "title: " << desktop_.title() << "\nmessages:\n" << messages();
        EXPECT_THAT(messages(), testing::Not(testing::HasSubstr("Validation")));
        EXPECT_FALSE(std::filesystem::exists(folder_ / "imgui.ini"));
    }

    void launch(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"env", "XDG_STATE_HOME=" + logs_.path().string(),
                                             "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation", SCREE_PROGRAM,
                                             "play", "--resolution", resolution_, "--render-percent", "15"});
        program_.emplace(arguments, folder_.path(), logs_ / "scree.log");
    }
    void start(const std::vector<std::string>& arguments) {
        launch(arguments);
        wait_for_title(arguments[0] + " - ");
        desktop_.xdotool({"mousemove", "240", "200"});
        keys({"F2"});  // In a window this small, the panels would be under the pointer.
    }

    void wait_for(const std::string& what, const std::function<bool()>& condition) {
        wait_until(what, [&] {
            const bool ended = program_->status().has_value();
            if (condition()) return true;
            if (ended) throw std::runtime_error("the program ended before " + what);
            return false;
        });
    }
    void wait_for_title(const std::string& part) {
        wait_for("the title " + part, [&] { return desktop_.title().find(part) != std::string::npos; });
    }
    /// Each message is found once.
    void wait_for_message(const std::string& part) {
        wait_for("the message " + part, [&] { return messages().find(part, read_) != std::string::npos; });
        read_ = messages().find(part, read_) + part.size();
    }
    void wait_for_pixel(int x, int y, bool (*test)(Rgb)) {
        wait_for("a pixel's color", [&] { return test(desktop_.pixel(x, y)); });
    }
    [[nodiscard]] std::string messages() const { return read_text(logs_ / "scree.log"); }

    void keys(std::vector<std::string> names) {
        names.insert(names.begin(), "key");
        desktop_.xdotool(names);
    }
    void enter(const std::string& text) {
        desktop_.xdotool({"type", text});
        keys({"Return"});
    }
    void click() { desktop_.xdotool({"click", "1"}); }

    std::string resolution_ = "480x400";
    ScratchFolder folder_;
    ScratchFolder logs_;
    Desktop desktop_{logs_.path()};
    std::optional<Child> program_;
    size_t read_ = 0;
};

}  // namespace scree::test
