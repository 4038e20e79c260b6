#include "sandbox/sandbox.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include "sandbox/player_input.h"

namespace scree::sandbox {

Result<> Sandbox::run() {
    app_.device().set_timing(Timing::kPasses);
    app_.input().set_one_press_per_frame(true);  // The order of commands matters, however slow the frames.
    while (!(document_.done() || document_.wants_viewer()) || screenshots_.busy()) SCREE_TRY(frame());
    photo_.stop_saving();
    picture_.set_photo(false);
    modeler_.cancel();
    camera_button_.reset();
    app_.capture_pointer(false);
    return document_.done() && document_.has_world() ? live().engine().stop_recording() : Result<>();
}

Result<> Sandbox::frame() {
    frame_ = app_.next_frame();
    screenshots_.poll();
    const Input& input = app_.input();
    if (input.close_requested()) document_.quit();
    if (!input.dropped().empty() && !map_) document_.open(input.dropped().front().string());
    if (!document_.has_world()) return start_frame();

    adapt_to_world();
    Engine& engine = live().engine();
    if (!live().replays()) engine.follow(camera().position);
    if (std::exchange(recorded_, engine.recording()) && !recorded_) notices_.tell("The recording has ended");
    if (recorded_) engine.notes().camera = camera();
    live().poll();
    if (map_) return map_frame();

    list_actions();
    if (photo_.saving()) {
        if (input.pressed(Key::kEscape)) photo_.stop_saving();
    } else if (!app_.ui().wants_keys() && input.any_pressed()) {
        run_pressed(actions_, input);
        list_actions();
    }
    show_panels();
    const bool replays = live().replays();
    if (!replays && !photo_.saving()) steer();
    show_guides();
    document_.update(area_.width / area_.height, frame_.seconds);
    adapt_to_world();

    // The simulation pauses while a dialog is open or the window is not visible.
    const bool running = document_.question().empty() && frame_.visible && !picture_.photo();
    const int ticks = std::min(frame_.ticks, profiler_.affordable_ticks());
    const bool ticked = running && live().run(ticks);
    if (!replays) use_tool(ticked);
    profiler_.add(app_.device().take_timings(), ticked ? ticks : 0);

    set_title();
    return app_.show(draw(), area_);
}

Result<> Sandbox::start_frame() {
    document_.update(picture_aspect(frame_.width, frame_.height), frame_.seconds);
    const std::string_view question = document_.question();
    app_.set_title(question.empty() ? "Scree" : fmt::format("{} - Scree", question));
    return app_.show();
}

// A model is for editing, and any other world for play.
void Sandbox::adapt_to_world() {
    if (std::exchange(world_number_, document_.world_number()) == document_.world_number()) return;
    modeler_.reset();
    photo_.stop_saving();
    picture_.restart_photo();
    if (document_.reloaded()) return;
    picture_.set_photo(false);
    photo_.forget_focus();
    brush_.mirror.reset();
    const bool model = live().engine().notes().model_box.has_value();
    const bool was_model = std::exchange(edits_model_, model);
    if (model) {
        brush_ = {.tool = Tool::kBuild, .material = kStone, .size = 1, .cube = true, .colored = true};
        if (!live().world().palette().empty()) brush_.choose(live().world().palette().front());
    } else if (was_model) {
        brush_ = {};
        picture_.set_grid(false);
    }
}

void Sandbox::choose(Tool tool) {
    modeler_.cancel();
    brush_.choose(tool, live().world().materials());
}

Mirror Sandbox::middle_mirror(int axis) const {
    return Mirror::through_middle(live().engine().notes().model_box.value_or(live().work_box()), axis);
}

void Sandbox::toggle_map() {
    if (std::exchange(map_, std::nullopt)) return;
    Result<Miniature> made =
        Miniature::create(app_.device(), document_.live().engine(), camera().position, frame_.aspect());
    if (made) map_ = std::move(*made);
    if (!made) notices_.tell(made.error().message);
}

Result<> Sandbox::map_frame() {
    const Input& input = app_.input();
    app_.capture_pointer(false);
    SCREE_ASSIGN(const std::optional<Vec3> chosen, map_->update(app_, frame_));
    app_.set_title(fmt::format("{} - map: {} - Scree", document_.name().string(), map_->stage_name()));
    const GpuImage image = picture_.draw(map_->world(), map_->shot(), frame_);
    if (chosen && walking()) document_.live().engine().physics().player()->position = *chosen;
    if (chosen)
        document_.camera_controller().move(*chosen + Vec3{0, 130, 0} -
                                           document_.camera_controller().camera().position);
    if (chosen) notices_.tell(fmt::format("Going to x {:.0f}, z {:.0f}", chosen->x, chosen->z));
    if (chosen || input.close_requested() || input.pressed(input.shortcut(Key::kJ)) ||
        input.pressed(Key::kEscape))
        map_.reset();
    return app_.show(image);
}

Ray Sandbox::pointed() const {
    const Point pointer = app_.input().pointer();
    return camera().ray((pointer.x - area_.x) / area_.width, (pointer.y - area_.y) / area_.height,
                        area_.width / area_.height);
}

bool Sandbox::points_at_picture() const {
    return !app_.ui().wants_pointer() && area_.contains(app_.input().pointer());
}

bool Sandbox::walking() const { return player_input::walking(document_.live().engine()); }

Camera Sandbox::camera() const {
    Engine& engine = document_.live().engine();
    if (walking()) return engine.physics().camera();
    const Camera own = document_.camera_controller().camera();
    return document_.live().replays() ? engine.notes().camera.value_or(own) : own;
}

void Sandbox::toggle_walking() {
    Engine& engine = document_.live().engine();
    if (walking()) {
        player_input::take_off(engine, document_.camera_controller());
    } else if (document_.only_functions()) {
        notices_.tell("A live function has no cells to walk on");
    } else {
        notices_.check(Topic::kEdit, player_input::land(engine, document_.camera_controller()));
    }
}

void Sandbox::steer() {
    const Input& input = app_.input();
    CameraController& camera_controller = document_.camera_controller();
    camera_controller.poll();
    Engine& engine = document_.live().engine();
    if (walking()) {
        player_input::steer(engine, app_.ui().wants_keys() ? nullptr : &input);
    } else if (!app_.ui().wants_keys()) {
        camera_controller.travel(input, frame_.seconds);
    }

    // Mouse motion in the frame of a press or release is treated as having come before it.
    if (camera_button_) {
        if (walking()) {
            player_input::turn(engine, input.motion());
        } else {
            camera_controller.drag(input, *camera_button_, static_cast<int>(area_.height));
        }
        if (!input.down(*camera_button_)) camera_button_.reset();
    }
    if (!app_.ui().wants_pointer()) {
        for (const Key button : {Key::kMouseRight, Key::kMouseMiddle}) {
            if (input.pressed(button)) camera_button_ = button;
        }
        if (!input.down(Key::kControl)) {
            if (!walking()) camera_controller.zoom(input.wheel(), pointed());
        } else if (input.wheel() != 0) {
            brush_.grow(input.wheel() > 0 ? 1 : -1);
        }
    }
    app_.capture_pointer(camera_button_ == Key::kMouseRight);
}

void Sandbox::use_tool(bool ticked) {
    const Input& input = app_.input();
    const bool clicked = input.pressed(Key::kMouseLeft) && points_at_picture();
    if (picture_.photo()) {
        live().end_stroke();
        if (clicked && !photo_.saving()) report(photo_.focus(live().engine(), pointed()));
        return;
    }
    if (!editable()) return;
    const MaterialTable& materials = live().world().materials();
    if (materials.find(brush_.material) == nullptr && materials.materials.size() > 1) {
        brush_.choose(*bar_materials(materials).front());
    }
    const bool aims = points_at_picture() && !camera_button_;
    modeler_.aim(live(), aims ? std::optional(pointed()) : std::nullopt, frame_.seconds);
    if (clicked && input.down(Key::kAlt)) {
        report(Modeler::pick(live(), brush_, pointed()));
    } else if (modeler_.handles(brush_)) {
        live().end_stroke();
        if (clicked) report(modeler_.press(live(), brush_, pointed()));
        if (input.released(Key::kMouseLeft) && modeler_.dragged(brush_))
            report(modeler_.release(live(), brush_, pointed()));
    } else {
        modeler_.cancel();
        use_brush(ticked);
    }
}

void Sandbox::use_brush(bool ticked) {
    const Input& input = app_.input();
    const bool held = input.down(Key::kMouseLeft);
    if (brush_.sculpts()) live().sculpt(brush_, pointed(), frame_.seconds);
    // However slow the frame of the release, a click must not count as holding.
    if (Stroke* stroke = live().stroke()) stroke->drag(pointed(), held ? frame_.seconds : 0, ticked);
    if (!held || !document_.question().empty()) {
        live().end_stroke();
        wants_stroke_ = false;
        return;
    }
    if (input.pressed(Key::kMouseLeft)) wants_stroke_ = points_at_picture();
    // A click on the sky starts no stroke, so it does not clear the redo history.
    if (wants_stroke_ && meets(pointed(), live().world().bounds()) && live().begin_stroke(brush_, pointed()))
        wants_stroke_ = false;
}

std::optional<BrushPreview> Sandbox::preview() {
    if (wants_screenshot_ || picture_.photo() || brush_.tool == Tool::kThrow || !shows_panels_ ||
        camera_button_ || !points_at_picture() || live().replays() || modeler_.handles(brush_))
        return std::nullopt;
    if (brush_.tool == Tool::kRemove) return removal_preview(live().engine(), pointed());
    if (brush_.sculpts()) return live().chisel().preview(brush_);
    if (const Stroke* stroke = live().stroke()) return stroke->preview(pointed());
    const MaterialTable& materials = live().world().materials();
    return brush_.preview(brush_.aim(pointed(), materials), 0, materials);
}

GpuImage Sandbox::draw() {
    Shot shot = live().engine().shot();
    shot.camera = camera();
    shot.camera.aperture = 0;
    shot.brush = preview();
    shot.functions = document_.functions();
    shot.auto_exposure = picture_.drawn_preset() != Preset::kLow;
    // Larger cells that are carried show as their outline alone.
    if (const std::optional<Box> box = modeler_.landing(live());
        box && !picture_.photo() && chebyshev_distance(box->min, box->max) <= kMaxPosedSide) {
        shot.models.push_back({.model = modeler_.carried(),
                               .position = box->center(),
                               .pivot = modeler_.carried()->cells.box().center()});
    }
    const Frame view = frame_in(frame_, area_);
    const GpuImage image = picture_.photo()
                               ? photo_.draw(live().world(), std::move(shot), view, live().version())
                               : picture_.draw(live().world(), std::move(shot), view);
    if (std::exchange(wants_screenshot_, false))
        screenshots_.add(app_.capture(image), document_.name().stem().string());
    return image;
}

void Sandbox::set_title() {
    LiveWorld& live = document_.live();
    std::string state(document_.question());
    if (state.empty() && live.saving()) state = "saving";
    if (state.empty() && picture_.photo()) state = photo_.saving() ? "rendering a photo" : "photo";
    if (state.empty() && walking() && !live.paused()) state = "on foot";
    if (state.empty() && live.paused()) state = fmt::format("paused at tick {}", live.world().tick());
    app_.set_title(fmt::format("{}{} - {}{}Scree", document_.name().string(), live.unsaved() ? "*" : "",
                               state, state.empty() ? "" : " - "));
}

}  // namespace scree::sandbox
