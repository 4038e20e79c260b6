#include <fmt/format.h>
#include <scree/app.h>

#include <functional>
#include <future>
#include <numbers>

#include "commands/auto_frame.h"
#include "commands/commands.h"
#include "commands/film.h"
#include "commands/picture_output.h"
#include "commands/vox_render.h"
#include "console.h"
#include "output.h"
#include "sandbox/paths.h"
#include "scan_session.h"
#include "session.h"

namespace scree::cli {
namespace {

struct Quality {
    Resolution resolution;
    int antialias = 0;
};

// All have one shape, so that a camera is framed alike before the device is known.
constexpr Quality kDefaultQuality{{1920, 1080}, 16};
constexpr Quality kSoftwareQuality{{960, 540}, 4};
constexpr Quality kSoftwareFilmQuality{{320, 180}, 1};

/// Through a wide lens, a model's nearest corner fills the frame and leaves the rest of it small.
constexpr double kFramingFov = 28;

double aspect_of(Resolution resolution) { return static_cast<double>(resolution.width) / resolution.height; }

Quality choose_quality(const RenderOptions& options, const Device& device, bool film) {
    const bool software = device.info().software;
    const Quality& usual = software ? (film ? kSoftwareFilmQuality : kSoftwareQuality) : kDefaultQuality;
    const Quality chosen{options.resolution.value_or(usual.resolution),
                         options.antialias.value_or(usual.antialias)};
    std::string shrunk;
    if (!options.resolution) {
        shrunk += fmt::format(" --resolution {}x{}", usual.resolution.width, usual.resolution.height);
    }
    // The other views use each pixel's center ray alone.
    if (!options.antialias && !options.samples && !options.film.real_time && options.view == View::kLit) {
        shrunk += fmt::format(" --antialias {}", usual.antialias);
    }
    if (software && !shrunk.empty()) print_warning("on a software device the default shrinks to" + shrunk);
    return chosen;
}

/// What pictures are taken of.
struct Subject {
    Device& device;
    World& world;
    Camera camera;
    CameraPath path;
    /// Runs some more ticks, and gives a shot from the camera.
    std::function<Result<Shot>(uint64_t ticks, const Camera& camera)> stage;
};

/// Renders pictures of one subject. Errors name INPUT unless they are about the output.
class ShotRenderer {
public:
    ShotRenderer(const RenderOptions& options, const Subject& subject, PictureOutput& output)
        : options_(options),
          subject_(subject),
          output_(output),
          quality_(choose_quality(options, subject.device, output.takes_frames())) {}

    Result<> run() {
        const Resolution size = quality_.resolution;
        SCREE_ASSIGN(
            Renderer renderer,
            blamed(Renderer::create(
                subject_.device, {size.width, size.height, options_.render_percent.value_or(100) / 100.0})));
        SCREE_TRY(output_.takes_frames() ? take_film(renderer) : take_still(renderer));
        return output_.finish();
    }

private:
    template <class T>
    Result<T> blamed(Result<T> result) const {
        if (result) return result;
        return Error{options_.input.input + ": " + result.error().message, result.error().code};
    }

    Result<> draw(Renderer& renderer, Shot shot, const Progress& progress) const {
        shot.view = options_.view;
        shot.exposure = options_.exposure;
        shot.wireframe = options_.draw.wireframe;
        shot.preset = options_.draw.preset.value_or(shot.preset);
        shot.transparent = options_.transparent;
        shot.seconds = 1 / options_.film.fps;
        if (options_.film.real_time) {
            SCREE_TRY(blamed(subject_.world.finish()));
            Result<> drawn = blamed(renderer.draw(subject_.world, shot));
            if (drawn || drawn.error().code != ErrorCode::kOutOfMemory) return drawn;
            return Error{drawn.error().message + ", as --render-percent does"};
        }
        if (options_.samples)
            return blamed(renderer.draw_traced(subject_.world, shot, *options_.samples, progress));
        return blamed(renderer.draw_still(subject_.world, shot, quality_.antialias, progress));
    }

    Result<> take_still(Renderer& renderer) {
        const double time = options_.input.time;
        const Camera camera =
            time == 0 || subject_.path.keys.empty() ? subject_.camera : subject_.path.at(time);
        SCREE_TRY(blamed(camera.check()));
        SCREE_ASSIGN(const Shot shot, subject_.stage(0, camera));
        SCREE_TRY(draw(renderer, shot, progress_bar()));
        return output_.add(renderer);
    }

    Result<> take_film(Renderer& renderer) {
        SCREE_ASSIGN(const Film film,
                     blamed(Film::plan(options_.film, subject_.camera, subject_.path, options_.input.time)));
        const auto [first, end] = film.frames();
        const Progress progress = progress_bar();
        // Skipped frames are still simulated, so that the world evolves the same way.
        for (uint64_t frame = 0; frame < end; ++frame) {
            if (progress) progress("Filming", static_cast<double>(frame) / static_cast<double>(end));
            SCREE_ASSIGN(const Shot shot, subject_.stage(film.ticks_before(frame), film.camera(frame)));
            // A real-time frame is made from those before it.
            if (frame >= first || options_.film.real_time) SCREE_TRY(draw(renderer, shot, {}));
            if (frame >= first) SCREE_TRY(output_.add(renderer, frame));
        }
        return {};
    }

    const RenderOptions& options_;
    const Subject& subject_;
    PictureOutput& output_;
    Quality quality_;
};

Result<> render_scan(const RenderOptions& options, double aspect, PictureOutput& output) {
    std::future<Result<Device>> starting = std::async([&] { return Device::create(options.input.device); });
    const SceneDesc desc = scene_desc(options.input, aspect);
    SCREE_ASSIGN(const LevelledScan loaded, load_with_level(desc));
    SCREE_ASSIGN(Device device, starting.get());
    SCREE_TRY(check_not_needed(options.output, {}, loaded.pictures));
    SCREE_TRY(check_not_needed(options.output, {}, std::array{std::filesystem::path(desc.input)}));
    SCREE_ASSIGN(ScanSession session, ScanSession::open(device, desc, loaded));
    for (const std::string& warning : session.warnings) print_warning(warning);
    if (!loaded.note.empty()) print_note(loaded.note);

    SCREE_ASSIGN(const CameraPath path, scan_camera_path(desc, session.camera));
    const auto stage = [&](uint64_t, const Camera& camera) { return session.shot(camera, options.draw.cut); };
    return ShotRenderer(options, {device, session.view.world(), session.camera, path, stage}, output).run();
}

/// A camera that has all of `box` in view from every side.
Camera turntable_camera(Box box, double aspect) {
    // Framing looks nearly along a diagonal, so a square with as long a diagonal needs the most room.
    const Int3 size = box.size();
    const auto side = static_cast<int32_t>(std::ceil(std::hypot(size.x, size.z) / std::numbers::sqrt2));
    const Int3 growth{(side - size.x + 1) / 2, 0, (side - size.z + 1) / 2};
    box = {box.min - growth, box.max + growth};
    return Camera{.fov = kFramingFov}.framing(box, aspect);
}

/// The camera of the first picture: the engine's, or else one that frames what there is to see.
Result<Camera> first_camera(const RenderOptions& options, Session& session,
                            std::optional<VoxPlayback>& animation, double aspect) {
    Engine& engine = session.engine;
    if (const std::optional<Camera>& given = engine.notes().camera) return *given;
    if (animation) {
        const Box& box = animation->world().bounds();
        return options.film.turntable ? turntable_camera(box, aspect)
                                      : Camera{.fov = kFramingFov}.framing(box, aspect);
    }
    if (options.film.turntable) {
        SCREE_ASSIGN(const Census census, engine.world().count().wait());
        const Box box = unite(census.bounds, engine.smooth().extent());
        return turntable_camera(box.empty() ? engine.world().bounds() : box, aspect);
    }
    if (extension_of(options.input.input) == ".vox")
        SCREE_TRY(auto_frame(session.device, engine, aspect, kFramingFov));
    return scene_camera(engine, aspect, kFramingFov);
}

/// A film of a replay starts at its beginning and lasts to its end, unless `options` say otherwise.
Result<> run_up_to_picture(Session& session, RenderOptions& options, bool films) {
    if (!session.replay || !films) return session.run(options.run);
    SCREE_TRY(session.run({options.run.ticks.value_or(0), options.run.until_rest}));
    FilmOptions& film = options.film;
    const double ticks_a_second = film.ticks_per_frame > 0U
                                      ? film.fps * static_cast<double>(film.ticks_per_frame.value_or(0))
                                      : kTicksPerSecond;
    if (!film.seconds)
        film.seconds = static_cast<double>(session.replay->ticks_left()) / ticks_a_second + 1 / film.fps;
    return {};
}

Result<> render_world(RenderOptions options, double aspect, PictureOutput& output) {
    SCREE_ASSIGN(Session session, Session::open(options.input, aspect));
    SCREE_TRY(check_not_needed(options.output, {}, session.files));
    Engine& engine = session.engine;
    SCREE_ASSIGN(std::optional<VoxPlayback> animation,
                 stage_vox_source(options, session, output.takes_frames()));
    if (animation && !options.film.seconds && engine.notes().camera_path.keys.empty())
        options.film.seconds = std::max(animation->seconds(), Film::kDefaultSeconds);
    // A camera that moves wins over the player's view. Nothing but its own commands may change a replay's
    // world.
    const bool moves = options.film.turntable || !engine.notes().camera_path.keys.empty();
    const bool replays = session.replay.has_value();
    if (std::optional<Player>& player = engine.physics().player(); player && moves && !replays)
        player->view = PlayerView::kScene;
    if (engine.notes().camera && !replays) engine.follow(engine.notes().camera->position);
    SCREE_TRY(run_up_to_picture(session, options, output.takes_frames()));
    SCREE_ASSIGN(const Camera start, first_camera(options, session, animation, aspect));
    const auto stage = [&](uint64_t ticks, const Camera& camera) -> Result<Shot> {
        if (ticks > 0) SCREE_TRY(session.run({.ticks = ticks}, {}));
        if (!replays) engine.follow(camera.position);
        SCREE_TRY(engine.arrive());
        Shot shot = engine.shot();
        const std::optional<Player>& player = engine.physics().player();
        const bool has_view = player && player->view != PlayerView::kScene;
        if (moves || (!has_view && (!replays || !engine.notes().camera))) shot.camera = camera;
        shot.method = options.draw.method_or_default();
        shot.functions = session.functions;
        if (animation) {
            SCREE_TRY(animation->seek(engine.world().tick()));
            shot.smooth = nullptr;  // It belongs to the engine's world, which is not the one that is drawn.
        }
        return shot;
    };
    const Subject subject{session.device, animation ? animation->world() : engine.world(), start,
                          engine.notes().camera_path, stage};
    return ShotRenderer(options, subject, output).run();
}

}  // namespace

Result<> run_render(const RenderOptions& options) {
    SCREE_ASSIGN(PictureOutput output, PictureOutput::open(options));
    if (options.film.real_time && !output.takes_frames())
        return Error{"--real-time draws a video; give --seconds, or an .mp4 as the output"};
    const double aspect = aspect_of(options.resolution.value_or(kDefaultQuality.resolution));
    SCREE_ASSIGN(const bool scan, draws_scan(options.input, options.draw, options.run));
    if (scan && options.camera.value_or(kAutomaticCamera) != kAutomaticCamera)
        return Error{options.input.input + ": --camera names a camera of a .vox file, and this is a scan"};
    return scan ? render_scan(options, aspect, output) : render_world(options, aspect, output);
}

Result<> run_without_display() {
    constexpr uint64_t kTicks = 240;
    const RenderOptions options{.output = sandbox::free_path("scree-island", ".png"),
                                .run = {.ticks = kTicks}};
    print_warning("there is no display for the sandbox, so Scree draws a picture instead");
    SCREE_TRY(run_render(options));
    clear_progress_bar();
    fmt::print("Simulated '{}' for {} ticks and wrote {}\n", options.input.input, kTicks,
               std::filesystem::absolute(options.output).string());
    return {};
}

}  // namespace scree::cli
