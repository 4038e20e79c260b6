// A scripted player, with no means but the events of a keyboard and a mouse.
#include <gmock/gmock.h>

#include "app/program_window.h"
#include "support/support.h"

#define SCREE_MAZE_WITHOUT_MAIN
#include "../../examples/maze.cpp"

namespace scree::test {
namespace {

using Stage = maze::Game::Stage;

// Enough for turns and dead ends. The time grows with the square of this.
constexpr int kCorridors = 3;

class MazeGame : public testing::TestWithParam<int> {
protected:
    void frame() {
        input_.advance();
        must(game_.update(input_, 8));
        must(game_.engine().run(0));
        ASSERT_LT(++frames_, 3000) << "stuck at " << game_.player().position.x << ", "
                                   << game_.player().position.y << ", " << game_.player().position.z;
    }
    void hold(Key key, bool down) {
        if (input_.down(key) != down) input_.push(KeyEvent{key, down});
    }
    void look(Vec3 along) {
        const Player& me = game_.player();
        const double turn = std::remainder(std::atan2(along.x, -along.z) - me.yaw, 6.283185307);
        input_.push(MotionEvent{{turn / maze::kRadiansPerPixel,
                                 (me.pitch - std::asin(normalize(along).y)) / maze::kRadiansPerPixel}});
    }
    void dig_to(Vec3 place) {
        double nearest = 1e9;
        int idle = 0;
        while (!HasFailure() && game_.stage() == Stage::kDigging) {
            const Vec3 at = game_.player().position;
            const Vec3 to{place.x - at.x, 0, place.z - at.z};
            if (length(to) < 3) return;
            idle = length(to) < nearest - 0.1 ? 0 : idle + 1;
            nearest = std::min(nearest, length(to));
            // High and low in turn, for a tunnel as tall as the player. These can all miss a lip of earth
            // between two holes, so a player who gets no nearer looks about, as far as to either side.
            const double turn = idle > 12 ? 1.7 * std::sin(idle * 2.4) : 0;
            const double slope =
                idle > 12 ? 1.5 * std::sin(idle * 1.1) - 0.4 : std::array{0.1, -0.9, -2.5}.at(frames_ % 3);
            const Vec3 ahead = normalize(to);
            look(ahead * std::cos(turn) + cross(ahead, Vec3{0, 1, 0}) * std::sin(turn) + Vec3{0, slope, 0});
            hold(Key::kW, true);
            hold(Key::kMouseLeft, true);
            frame();
        }
    }

    Device device_ = make_device();
    maze::Game game_{device_,
                     {.input = "maze",
                      .overrides = {"seed=" + std::to_string(GetParam()),
                                    "maze.corridors=" + std::to_string(kCorridors)}}};
    Input input_;
    int frames_ = 0;
};

TEST_P(MazeGame, APlayerDigsToTheGoalAndWinsAndNoWallYields) {
    must(game_.next_level());
    const Maze layout = must(Maze::create(GetParam(), kCorridors));
    ASSERT_EQ(game_.stage(), Stage::kStart);
    hold(Key::kEnter, true);
    frame();
    hold(Key::kEnter, false);
    for (const Vec3 place : layout.way) dig_to(place);
    EXPECT_EQ(game_.stage(), Stage::kDigging) << "the goal should be out of reach from the floor";
    hold(Key::kW, false);
    hold(Key::kMouseLeft, false);
    while (!HasFailure() && game_.stage() == Stage::kDigging) {
        look({0.01, -1, 0});
        hold(Key::kMouseRight, true);
        frame();
    }
    ASSERT_EQ(game_.stage(), Stage::kWon);

    for (const Box& wall : layout.walls) {
        const Box core{wall.min + Int3{1, 1, 1}, wall.max - Int3{1, 1, 1}};
        ASSERT_THAT(must(game_.engine().smooth().patch(core).wait()).solid, testing::Each(true));
    }
    hold(Key::kEnter, true);
    frame();
    EXPECT_EQ(game_.level(), 2);
    EXPECT_GT(game_.engine().world().bounds().size().x, layout.bounds.size().x);
}

INSTANTIATE_TEST_SUITE_P(Seeds, MazeGame, testing::Values(1, 2, 3));

class MazeWindow : public ProgramWindow {};

TEST_F(MazeWindow, StartsPausesAndQuits) {
    launch({"maze", "--set", "maze.corridors=2"});
    wait_for_title("level 1 - waiting");
    desktop_.xdotool({"mousemove", "240", "200"});
    keys({"Return"});
    wait_for_title("level 1 - Scree");
    keys({"Escape"});
    wait_for_title("level 1 - waiting");
    keys({"q"});
    wait_until("the end", [&] { return program_->status().has_value(); });
    EXPECT_EQ(program_->status(), 0);
}

}  // namespace
}  // namespace scree::test
