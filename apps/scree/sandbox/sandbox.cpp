#include "sandbox/sandbox.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include "sandbox/player_input.h"

namespace scree::sandbox {
namespace {

// Whether `ray` passes through `box`.
bool meets(const Ray& ray, const Box& box) {
    double enter = 0;
    double leave = ray.max_distance;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = (box.min[axis] - ray.origin[axis]) / ray.direction[axis];
        const double high = (box.max[axis] - ray.origin[axis]) / ray.direction[axis];
        enter = std::fmax(enter, std::fmin(low, high));
        leave = std::fmin(leave, std::fmax(low, high));
    }
    return enter <= leave;
}

}  // namespace

Result<> Sandbox::run() {
    app_.device().set_timing(Timing::kPasses);
    app_.input().set_one_press_per_frame(true);  // The order of commands matters, however slow the frames.
    while (!document_.done() || screenshots_.busy()) SCREE_TRY(frame());
    return document_.live().engine().stop_recording();
}

Result<> Sandbox::frame() {
    frame_ = app_.next_frame();
    Engine& engine = document_.live().engine();
    const bool replays = document_.live().replays();
    if (!replays) engine.follow(camera().position);
    if (std::exchange(recorded_, engine.recording()) && !recorded_) notices_.tell("The recording has ended");
    if (recorded_) engine.notes().camera = camera();
    document_.live().poll();
    screenshots_.poll();

    const Input& input = app_.input();
    if (input.close_requested()) document_.quit();
    if (map_) return map_frame();
    if (!input.dropped().empty()) document_.open(input.dropped().front().string());
    if (!app_.ui().wants_keys()) {
        if (input.down(Key::kControl)) {
            handle_shortcuts();
        } else {
            handle_keys();
            handle_method_keys();
        }
    }
    show_panels();
    document_.update(frame_.aspect());
    if (!replays) steer();

    // The simulation pauses while a dialog is open or the window is not visible.
    const bool running = document_.question().empty() && frame_.visible && !picture_.photo();
    const int ticks = std::min(frame_.ticks, profiler_.affordable_ticks());
    const bool ticked = running && document_.live().run(ticks);
    if (!replays) use_brush(ticked);
    profiler_.add(app_.device().take_timings(), ticked ? ticks : 0);

    set_title();
    return app_.show(draw());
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
    return camera().ray(pointer.x / frame_.width, pointer.y / frame_.height, frame_.aspect());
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
            camera_controller.drag(input, *camera_button_, frame_.height);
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

void Sandbox::use_brush(bool ticked) {
    const Input& input = app_.input();
    LiveWorld& live = document_.live();
    const MaterialTable& materials = live.world().materials();
    if (materials.find(brush_.material) == nullptr && materials.materials.size() > 1) {
        brush_.choose(*bar_materials(materials).front());
    }
    if (brush_.sculpts()) live.sculpt(brush_, pointed(), frame_.seconds);
    if (Stroke* stroke = live.stroke()) stroke->drag(pointed(), frame_.seconds, ticked);
    if (!input.down(Key::kMouseLeft) || !document_.question().empty()) {
        live.end_stroke();
        wants_stroke_ = false;
        return;
    }
    if (input.pressed(Key::kMouseLeft)) wants_stroke_ = !app_.ui().wants_pointer();
    // A click on the sky starts no stroke, so it does not clear the redo history.
    if (wants_stroke_ && meets(pointed(), live.world().bounds()) && live.begin_stroke(brush_, pointed())) {
        wants_stroke_ = false;
        has_drawn_stroke_ = true;
    }
}

std::optional<BrushPreview> Sandbox::preview() {
    if (wants_screenshot_ || picture_.photo() || brush_.tool == Tool::kThrow || !shows_panels_ ||
        camera_button_ || app_.ui().wants_pointer() || document_.live().replays())
        return std::nullopt;
    LiveWorld& live = document_.live();
    if (brush_.tool == Tool::kRemove) return removal_preview(live.engine(), pointed());
    if (brush_.sculpts()) return live.chisel().preview(brush_);
    if (const Stroke* stroke = live.stroke()) return stroke->preview(pointed());
    const MaterialTable& materials = live.world().materials();
    return brush_.preview(brush_.aim(pointed(), materials), 0, materials);
}

GpuImage Sandbox::draw() {
    Engine& engine = document_.live().engine();
    Shot shot = engine.shot();
    shot.camera = camera();
    shot.camera.aperture = picture_.photo() ? aperture_ : 0;
    shot.brush = preview();
    shot.functions = document_.functions();
    shot.exposure = picture_.photo() ? exposure_ : 0;
    shot.auto_exposure = picture_.drawn_preset() != Preset::kLow;
    const GpuImage image = picture_.draw(engine.world(), shot, frame_, document_.live().version());
    if (std::exchange(wants_screenshot_, false))
        screenshots_.add(app_.capture(image), document_.name().stem().string());
    return image;
}

void Sandbox::set_title() {
    LiveWorld& live = document_.live();
    std::string state(document_.question());
    if (state.empty() && live.saving()) state = "saving";
    if (state.empty() && picture_.photo()) state = "photo";
    if (state.empty() && walking() && !live.paused()) state = "on foot";
    if (state.empty() && live.paused()) state = fmt::format("paused at tick {}", live.world().tick());
    app_.set_title(fmt::format("{}{} - {}{}Scree", document_.name().string(), live.unsaved() ? "*" : "",
                               state, state.empty() ? "" : " - "));
}

}  // namespace scree::sandbox
