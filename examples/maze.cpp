// The game of `scree play maze`: dig through the earth between the walls, and climb to the green light.
// To start a game of your own, copy this file, and link it with scree::scree and scree::app.
#include <scree/app.h>
#include <scree/scree.h>

#include <algorithm>
#include <cstdio>
#include <optional>
#include <string>

namespace maze {

using namespace scree;  // NOLINT(google-build-using-namespace)

constexpr double kReach = 26;  // Lengths are in cells.
constexpr double kDigRadius = 7;
constexpr double kBuildRadius = 4.5;
constexpr double kGoalRadius = 7;
constexpr int kTicksPerSwing = 8;
constexpr double kRadiansPerPixel = 0.003;

/// The rules. They need no window.
class Game {
public:
    enum class Stage : uint8_t { kStart, kDigging, kPaused, kWon };

    /// `first` is the scene of level 1.
    Game(Device& device, SceneDesc first) : device_(device), scene_(std::move(first)) {
        scene_.overrides.insert(scene_.overrides.begin(), {"maze.roof=true", "player.view=first"});
    }

    /// Builds the next level, two corridors wider than the last.
    Result<> next_level() {
        if (engine_) {
            const int corridors = engine_->world().bounds().size().x / Maze::kPitch;
            scene_.overrides.push_back("seed=" + std::to_string(engine_->world().seed() + 1));
            scene_.overrides.push_back("maze.corridors=" +
                                       std::to_string(std::min(corridors + 2, Maze::kMostCorridors)));
        }
        SCREE_ASSIGN(Scene scene, load_scene(device_, scene_));
        swing_.reset();
        engine_ = std::move(scene.engine);
        ticks_ = 0;
        ++level_;
        return {};
    }

    /// One frame, in which `ticks` have come due.
    Result<> update(const Input& input, int ticks) {
        engine_->poll();
        if (stage_ != Stage::kDigging) {
            if (!input.pressed(Key::kEnter) && !input.pressed(Key::kMouseLeft)) return {};
            if (stage_ == Stage::kWon) SCREE_TRY(next_level());
            stage_ = Stage::kDigging;
            return {};
        }
        steer(input);
        SCREE_TRY(use_shovel(input, ticks));
        if (const Ticket<> stepped = engine_->step(ticks); stepped.ready()) SCREE_TRY(stepped.wait());
        ticks_ += ticks;
        if (input.pressed(Key::kEscape)) stage_ = Stage::kPaused;
        if (length(goal() - player().eye()) < kGoalRadius) stage_ = Stage::kWon;
        return {};
    }

    void show(Ui& ui) {
        const int seconds = ticks_ / kTicksPerSecond;
        const std::string time =
            std::to_string(seconds / 60) + (seconds % 60 < 10 ? ":0" : ":") + std::to_string(seconds % 60);
        const std::string level = "Level " + std::to_string(level_);
        if (stage_ == Stage::kDigging) {
            ui.panel("aim", {Anchor::kCenter, false, false}, [&] { ui.text("+"); });
            ui.panel("status", {Anchor::kTop, false},
                     [&] { ui.text(level + "    " + time + "    " + bearing()); });
            return;
        }
        ui.panel("screen", {Anchor::kCenter, false}, [&] {
            const bool won = stage_ == Stage::kWon;
            ui.text(won ? level + " done in " + time : "The maze", TextStyle::kHeading);
            ui.text(won ? "The next maze is larger."
                        : "Dig your way to the green light, and build a heap to reach it.");
            if (!won) {
                ui.table({{"Mouse,  W A S D", "Look, walk"},
                          {"Shift,  Space", "Run, jump"},
                          {"Left button,  right button", "Dig, build"},
                          {"V,  Esc", "See yourself; pause"}},
                         TextStyle::kAccent);
            }
            ui.text("Click or press Enter to go on. Q quits.", TextStyle::kDim);
        });
    }

    [[nodiscard]] Stage stage() const { return stage_; }
    [[nodiscard]] int level() const { return level_; }
    [[nodiscard]] Engine& engine() { return *engine_; }
    [[nodiscard]] Player& player() { return *engine_->physics().player(); }
    [[nodiscard]] Vec3 goal() { return engine_->notes().lamps.front().position; }

private:
    void steer(const Input& input) {
        const auto axis = [&](Key more, Key less) {
            return (input.down(more) ? 1.0 : 0) - (input.down(less) ? 1.0 : 0);
        };
        Player& me = player();
        me.yaw += input.motion().x * kRadiansPerPixel;
        me.pitch = std::clamp(me.pitch - input.motion().y * kRadiansPerPixel, -1.55, 1.55);
        if (input.pressed(Key::kV)) {
            me.view =
                me.view == PlayerView::kFirstPerson ? PlayerView::kThirdPerson : PlayerView::kFirstPerson;
        }
        engine_->physics().steer(Steering{.forward = axis(Key::kW, Key::kS),
                                          .right = axis(Key::kD, Key::kA),
                                          .run = input.down(Key::kShift),
                                          .jump = input.down(Key::kSpace)});
    }

    // A swing casts a ray, and lands in a later frame, once the answer has come.
    Result<> use_shovel(const Input& input, int ticks) {
        if (swing_ && swing_->ready()) SCREE_TRY(land_swing());
        rest_ -= ticks;
        if (!swing_ && rest_ <= 0 && (input.down(Key::kMouseLeft) || input.down(Key::kMouseRight))) {
            swing_ = engine_->smooth().cast({player().eye(), player().sight(), kReach});
            builds_ = !input.down(Key::kMouseLeft);
            rest_ = kTicksPerSwing;
        }
        return {};
    }

    Result<> land_swing() {
        SCREE_ASSIGN(const std::optional<SmoothHit> hit, Result(swing_->wait()));
        swing_.reset();
        if (!hit) return {};
        if (!builds_) return engine_->smooth().dig(Sphere{hit->point + hit->normal * 3.0, kDigRadius});
        // A heap may lift the player by a step. It may not bury them, or press them into the roof.
        const Sphere heap{hit->point - hit->normal * 2.0, kBuildRadius};
        const Vec3 from = heap.center - player().position;
        const bool lifts = from.y + heap.radius < kStepHeight &&
                           heap.center.y + heap.radius + kPlayerHeight < Maze::kHeight - Maze::kWall;
        if (!lifts && std::hypot(from.x, from.z) < heap.radius + kPlayerRadius) return {};
        return engine_->smooth().build(heap, kSoil);
    }

    /// Where the goal lies, as the crow flies. Eight cells make a meter.
    std::string bearing() {
        const Vec3 to = goal() - player().eye();
        const double turn = std::remainder(std::atan2(to.x, -to.z) - player().yaw, 6.2832) / 1.5708;
        const std::array<const char*, 5> sides{"behind", "to the left", "ahead", "to the right", "behind"};
        return "The light is " + std::to_string(std::lround(length(to) / 8)) + " m " +
               sides.at(std::lround(turn) + 2);
    }

    Device& device_;
    SceneDesc scene_;
    std::optional<Engine> engine_;
    Stage stage_ = Stage::kStart;
    int level_ = 0;
    int ticks_ = 0;
    int rest_ = 0;  ///< Ticks until the next swing.
    std::optional<Ticket<std::optional<SmoothHit>>> swing_;
    bool builds_ = false;
};

/// Unless `preset` and `scale` say otherwise, the renderer chooses those that hold the display's frame rate.
inline Result<> play(App& app, const SceneDesc& first, Preset preset = Preset::kAuto,
                     std::optional<double> scale = {}) {
    Game game(app.device(), first);
    SCREE_TRY(game.next_level());
    SCREE_ASSIGN(Renderer renderer,
                 Renderer::create(app.device(), {.width = 64, .height = 64, .scale = scale}));
    while (true) {
        const Frame frame = app.next_frame();
        const bool digging = game.stage() == Game::Stage::kDigging;
        if (app.input().close_requested() || (!digging && app.input().pressed(Key::kQ))) return {};
        SCREE_TRY(game.update(app.input(), frame.ticks));
        app.capture_pointer(digging);
        app.set_title("Maze - level " + std::to_string(game.level()) + (digging ? "" : " - waiting") +
                      " - Scree");
        game.show(app.ui());

        // A CPU is slow even to upscale, so there the window stretches a small picture.
        const int shrink = app.device().info().software && !scale ? 1 + frame.height / 300 : 1;
        SCREE_TRY(renderer.resize(std::max(frame.width / shrink, 1), std::max(frame.height / shrink, 1)));
        Shot shot = game.engine().shot();
        shot.preset = preset;
        SCREE_TRY(renderer.draw(game.engine().world(), shot));
        SCREE_TRY(app.show(renderer.image()));
    }
}

}  // namespace maze

#ifndef SCREE_MAZE_WITHOUT_MAIN
int main() {
    auto app = scree::App::create({.title = "Maze"});
    const scree::Result<> played = app ? maze::play(*app, {.input = "maze"}) : app.error();
    if (!played) std::fprintf(stderr, "%s\n", played.error().message.c_str());
    return played ? 0 : 1;
}
#endif
