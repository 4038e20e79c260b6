// The window of `siege`: its screens, its controls and its HUD.
#pragma once

#include <scree/app.h>

#include <string>

#include "rules.h"

namespace siege {

struct PlayDesc {
    SceneDesc scene{.input = "siege"};
    Preset preset = Preset::kAuto;
    std::optional<double> scale;
    std::filesystem::path record;  ///< If given, the first game is recorded there.
};

class Screen {
public:
    Screen(App& app, PlayDesc desc) : app_(app), desc_(std::move(desc)) {}

    Result<> run() {
        SCREE_TRY(new_game());
        if (!desc_.record.empty()) SCREE_TRY(game_->engine.record(desc_.record));
        SCREE_ASSIGN(Renderer renderer,
                     Renderer::create(app_.device(), {.width = 64, .height = 64, .scale = desc_.scale}));
        while (true) {
            const Frame frame = app_.next_frame();
            const Input& input = app_.input();
            if (input.close_requested() || (!fights() && input.pressed(Key::kQ)))
                return game_->engine.stop_recording();
            if (input.pressed(Key::kF11)) app_.set_fullscreen(!app_.fullscreen());
            game_->engine.poll();
            SCREE_TRY(fights() ? fight(frame) : wait(frame));
            app_.set_title("Siege - wave " + std::to_string(game_->rules.wave()) +
                           (fights() ? "" : " - waiting") + " - Scree");
            SCREE_TRY(draw(renderer, frame));
        }
    }

private:
    struct Game {
        explicit Game(Engine own) : engine(std::move(own)) {}
        Engine engine;
        Rules rules{engine};
    };
    struct Control {
        std::string_view name;
        Key key;
        Key button;
        Key pad;
        Rgb color;
    };
    static constexpr std::array<Control, 4> kControls{
        {{"Cannon", Key::k1, Key::kMouseLeft, Key::kPadA, {200, 200, 210}},
         {"Oil", Key::k2, Key::kMouseRight, Key::kPadX, {150, 110, 50}},
         {"Fire", Key::k3, Key::kSpace, Key::kPadB, {255, 120, 30}},
         {"Sluice", Key::k4, Key::kMouseMiddle, Key::kPadY, {60, 140, 230}}}};

    [[nodiscard]] bool fights() const { return !paused_ && game_->rules.outcome() == Outcome::kOpen; }

    Result<> new_game() {
        SCREE_ASSIGN(Scene scene, load_scene(app_.device(), desc_.scene));
        if (game_) SCREE_TRY(game_->engine.stop_recording());
        pointed_.reset();
        game_ = std::make_unique<Game>(std::move(scene.engine));
        return game_->rules.start();
    }

    Result<> advance(int ticks) {
        const Ticket<> stepped = game_->rules.update(ticks);
        return stepped.ready() ? stepped.wait() : Result<>();
    }

    /// The start screen, a pause, or the end, behind which the dust settles.
    Result<> wait(const Frame& frame) {
        const Rules& rules = game_->rules;
        const bool is_over = rules.outcome() != Outcome::kOpen;
        best_ = std::max(best_, rules.score());
        Ui& ui = app_.ui();
        ui.panel("screen", {Anchor::kCenter, false}, [&] {
            if (is_over) {
                ui.text(rules.outcome() == Outcome::kWon ? "The keep stands" : "The keep has fallen",
                        TextStyle::kHeading);
                ui.text("Score " + std::to_string(rules.score()) + ", best " + std::to_string(best_));
            } else {
                show_help(ui);
            }
            ui.text("Enter or Start goes on. Q quits.", TextStyle::kDim);
        });
        if (is_over) SCREE_TRY(advance(frame.ticks));
        const Input& input = app_.input();
        if (!input.pressed(Key::kEnter) && !input.pressed(Key::kPadStart)) return {};
        paused_ = false;
        return is_over ? new_game() : Result<>();
    }

    static void show_help(Ui& ui) {
        ui.text("Siege", TextStyle::kHeading);
        ui.text(
            "Keep five waves away from the lamp. Red raiders hack the gate, yellow sappers blow up the wall, "
            "and purple brutes break it and shrug off the cannon. "
            "Oil burns, columns fall, the flood sweeps the field, and your own shots make breaches too. "
            "Kills in a row score more.");
        ui.table({{"Mouse,  left stick", "Aim"},
                  {"Left button,  1,  A", "Cannon"},
                  {"Right button,  2,  X", "Pour oil"},
                  {"Space,  3,  B", "Throw fire"},
                  {"4,  Y", "Open the sluice"},
                  {"Left and right,  right stick", "Turn the view"},
                  {"Esc,  Start;  F11", "Pause; fullscreen"}},
                 TextStyle::kAccent);
    }

    /// The mouse aims at what it points at, which is known a frame later. A stick moves the aim over the
    /// ground.
    Result<> aim(const Frame& frame) {
        const Input& input = app_.input();
        Camera camera = game_->engine.notes().camera.value_or(Camera{});
        const double turn =
            input.axis(Axis::kRightX) + (input.down(Key::kRight) ? 1 : 0) - (input.down(Key::kLeft) ? 1 : 0);
        if (turn != 0) game_->engine.notes().camera = camera = orbited(camera, 70 * turn * frame.seconds);
        const Vec3 right = camera.axes().right;
        const Vec3 stick =
            right * input.axis(Axis::kLeftX) + cross(right, {0, 1, 0}) * input.axis(Axis::kLeftY);
        uses_mouse_ = input.motion() != Point{} || (uses_mouse_ && stick == Vec3{});
        if (stick != Vec3{})
            aim_ = min(max(aim_ + stick * (90 * frame.seconds), {2, kGround, 2}), {174, kGround, 110});
        if (pointed_ && pointed_->ready()) {
            SCREE_ASSIGN(const auto hits, Result(pointed_->wait()));
            if (hits[0] && uses_mouse_) aim_ = to_vec3(hits[0]->cell + hits[0]->normal) + Vec3{0.5, 0, 0.5};
            pointed_.reset();
        }
        const Ray ray =
            camera.ray(input.pointer().x / frame.width, input.pointer().y / frame.height, frame.aspect());
        if (!pointed_ && uses_mouse_)
            pointed_ = game_->engine.world().cast(std::span(&ray, 1), ~MaterialSet{kFire, kSmoke, kSteam});
        return {};
    }

    Result<> fight(const Frame& frame) {
        const Input& input = app_.input();
        Rules& rules = game_->rules;
        SCREE_TRY(aim(frame));
        for (size_t i = 0; i < kControls.size(); ++i) {
            const Control& own = kControls.at(i);
            if (input.down(own.key) || input.down(own.button) || input.down(own.pad))
                SCREE_TRY(rules.use(static_cast<Weapon>(i), aim_));
        }
        paused_ = input.pressed(Key::kEscape) || input.pressed(Key::kPadStart);
        Ui& ui = app_.ui();
        ui.panel("keep", {Anchor::kTopLeft, false}, [&] {
            ui.text("Wave " + std::to_string(rules.wave()) + " of " + std::to_string(kWaves.size()) +
                    "    Score " + std::to_string(rules.score()));
            ui.bar("Keep", static_cast<double>(rules.keep()) / kFullKeep, {255, 200, 80});
        });
        ui.panel("weapons", {Anchor::kBottomLeft, false}, [&] {
            for (size_t i = 0; i < kControls.size(); ++i)
                ui.bar(std::to_string(i + 1) + "  " + std::string(kControls.at(i).name),
                       rules.readiness(static_cast<Weapon>(i)), kControls.at(i).color);
        });
        if (!rules.news().empty())
            ui.panel("news", {Anchor::kTop, false}, [&] { ui.text(rules.news(), TextStyle::kHeading); });
        return advance(frame.ticks);
    }

    Result<> draw(Renderer& renderer, const Frame& frame) {
        // A CPU is slow even to upscale, so there the window stretches a small picture.
        const int shrink = app_.device().info().software && !desc_.scale ? 1 + frame.height / 300 : 1;
        SCREE_TRY(renderer.resize(std::max(frame.width / shrink, 1), std::max(frame.height / shrink, 1)));
        Shot shot = game_->engine.shot();
        shot.preset = desc_.preset;
        if (fights())
            shot.models.push_back({.model = ring_, .position = aim_ + Vec3{0, 0.2, 0}, .scale = 0.5});
        SCREE_TRY(renderer.draw(game_->engine.world(), shot));
        return app_.show(renderer.image());
    }

    static std::shared_ptr<const Model> make_ring() {
        constexpr int kRadius = 12;
        Model model{*CellGrid::create({{-kRadius, 0, -kRadius}, {kRadius, 1, kRadius}}),
                    {Look{{255, 255, 255}}}};
        for (int z = -kRadius; z < kRadius; ++z) {
            for (int x = -kRadius; x < kRadius; ++x) {
                if (std::abs(std::hypot(x + 0.5, z + 0.5) - (kRadius - 1)) < 0.9)
                    model.cells.set({x, 0, z}, Cell::of(kStone, 1));
            }
        }
        return std::make_shared<const Model>(std::move(model));
    }

    App& app_;
    PlayDesc desc_;
    std::unique_ptr<Game> game_;
    std::shared_ptr<const Model> ring_ = make_ring();
    bool paused_ = true;
    int best_ = 0;
    Vec3 aim_{80, kGround, 64};
    bool uses_mouse_ = false;
    std::optional<Ticket<std::vector<std::optional<Hit>>>> pointed_;
};

inline Result<> play(App& app, PlayDesc desc = {}) { return Screen(app, std::move(desc)).run(); }

}  // namespace siege
