#include "commands/vox_render.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <scree/app.h>

#include <algorithm>
#include <cmath>

namespace scree::cli {
namespace {

/// The camera in `slot`. Errors leave out the name of INPUT.
Result<Camera> camera_in_slot(const std::vector<VoxCamera>& cameras, int slot) {
    std::vector<int32_t> slots;
    for (const VoxCamera& stored : cameras) {
        if (stored.slot == slot && stored.camera) return stored.camera;
        if (stored.slot == slot)
            return Error{fmt::format("camera {} cannot be used: {}", slot, stored.camera.error().message)};
        slots.push_back(stored.slot);
    }
    if (slots.empty()) return Error{"--camera names a camera of a .vox file, and none is stored in it"};
    return Error{fmt::format("it has no camera {}, only {}", slot, fmt::join(slots, ", "))};
}

/// Gives the engine the first camera that can be used.
void use_first_camera(const std::vector<VoxCamera>& cameras, Session& session) {
    for (const VoxCamera& stored : cameras) {
        const Result<Camera> camera = camera_in_slot(cameras, stored.slot);
        if (!camera) {
            print_warning(session.blame(camera.error()).message);
            continue;
        }
        session.engine.notes().camera = *camera;
        print_note(fmt::format(
            "this is the view of the file's camera {}; --camera auto frames the whole model", stored.slot));
        return;
    }
}

/// The box that the animation needs, or why it cannot be played in place of the simulation.
Result<Box> room_to_animate(const VoxDocument& source, Session& session) {
    bool simulates = session.replay || !session.engine.emitters().empty();
    for (const Phase phase : {Phase::kPowder, Phase::kLiquid, Phase::kGas}) {
        SCREE_ASSIGN(const bool loose, holds_phase(session.engine.world(), phase));
        simulates = simulates || loose;
    }
    if (simulates) return Error{"the world is simulated, with loose cells, emitters or a replay"};
    SCREE_ASSIGN(const Box box, source.animation_box());
    return unite(box, session.engine.world().bounds());
}

}  // namespace

VoxPlayback::VoxPlayback(VoxDocument source, World world, const RenderOptions& options, uint64_t first_tick)
    : source_(std::move(source)),
      world_(std::move(world)),
      fps_(options.animation_fps),
      start_seconds_(options.input.time),
      first_tick_(first_tick) {}

Result<> VoxPlayback::seek(uint64_t tick) {
    // A frame that is due exactly now must not be missed by rounding.
    constexpr double kSlack = 1e-6;
    const double due = std::floor(
        (start_seconds_ + static_cast<double>(tick - first_tick_) / kTicksPerSecond) * fps_ + kSlack);
    const double count = source_.frame_count();
    const auto frame = static_cast<uint32_t>(std::fmod(std::fmod(due, count) + count, count));
    if (shown_ == frame) return {};
    SCREE_ASSIGN(const Model cells, source_.frame(frame));
    SCREE_TRY(world_.restore(cells, 0).wait());
    shown_ = frame;
    return {};
}

Result<std::optional<VoxPlayback>> stage_vox_source(const RenderOptions& options, Session& session,
                                                    bool films) {
    std::optional<VoxSource> found = session.vox_source();
    VoxDocument* const source = found ? &found->document() : nullptr;
    Engine& engine = session.engine;
    const int slot = options.camera.value_or(kAutomaticCamera);
    const bool names_camera = slot != kAutomaticCamera;
    const bool sets_camera = std::ranges::any_of(
        options.input.overrides, [](const std::string& text) { return text.starts_with("camera"); });
    if (names_camera && sets_camera)
        return Error{"--camera and --set camera both choose the view; give only one"};
    if (options.camera == kAutomaticCamera && !sets_camera && found) engine.notes().camera.reset();
    const bool wants_camera =
        names_camera || (found && !options.camera && !engine.notes().camera && !source->cameras().empty());
    const bool time_passes = films || options.input.time != 0 || options.run.ticks > 0U;
    const bool animates = found && source->frame_count() > 1 && time_passes;
    SCREE_ASSIGN(const std::optional<std::string> mismatch,
                 found && (wants_camera || animates) ? found->match_world() : std::optional<std::string>());

    const std::vector<VoxCamera> cameras = found ? source->cameras() : std::vector<VoxCamera>();
    if (names_camera) {
        const Result<Camera> camera = camera_in_slot(cameras, slot);
        if (!camera) return session.blame(camera.error());
        if (mismatch) return session.blame({fmt::format("camera {} cannot be used: {}", slot, *mismatch)});
        engine.notes().camera = *camera;
    } else if (wants_camera && !mismatch) {
        use_first_camera(cameras, session);
    } else if (wants_camera) {
        print_warning(fmt::format("{}: its camera is not used: {}", session.name, *mismatch));
    }

    if (!found || !animates) return std::optional<VoxPlayback>();
    const Result<Box> box = mismatch ? Error{*mismatch} : room_to_animate(*source, session);
    Result<World> world =
        box ? World::create(session.device, {*box, engine.world().seed(), engine.world().materials()})
            : box.error();
    if (!world) {
        print_warning(
            fmt::format("{}: its animation is not played: {}", session.name, world.error().message));
        return std::optional<VoxPlayback>();
    }
    return std::optional(VoxPlayback(std::move(*source), std::move(*world), options, engine.world().tick()));
}

}  // namespace scree::cli
