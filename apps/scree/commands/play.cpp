#include "commands/commands.h"
#include "console.h"
#include "output.h"
#include "sandbox/recent_files.h"
#include "sandbox/sandbox.h"
#include "session.h"
#include "viewer/viewer.h"

#define SCREE_MAZE_WITHOUT_MAIN
#include "../../examples/maze.cpp"
#include "../../examples/siege/screen.h"

namespace scree::cli {
namespace {

Result<> play_game(App& app, const PlayOptions& options, Preset preset) {
    SceneDesc first = scene_desc(options.input, 1);
    first.progress = {};
    const std::optional<double> scale =
        options.render_percent ? std::optional(*options.render_percent / 100.0) : std::nullopt;
    if (options.input.input == "siege") return siege::play(app, {first, preset, scale, options.record});
    if (!options.record.empty())
        return Error{
            "the maze builds a new world for each level, so it cannot be recorded; -o FILE.scree opens it in "
            "the sandbox"};
    return maze::play(app, first, preset, scale);
}

/// Runs the sandbox and the scan viewer in turns, until the user quits.
Result<> take_turns(sandbox::Sandbox& world_window, sandbox::Viewer& viewer, sandbox::Document& document,
                    sandbox::Picture& picture) {
    while (!document.done()) {
        if (!document.wants_viewer()) {
            SCREE_TRY(world_window.run());
            continue;
        }
        // The two share one picture, and the viewer's wireframe would leave the sandbox drawing a mesh.
        const DrawMethod method = picture.method();
        const bool wireframe = picture.wireframe();
        const bool grid = picture.grid();
        document.enter_viewer();
        SCREE_ASSIGN(const sandbox::Viewer::Exit exit, viewer.run());
        document.leave_viewer(exit == sandbox::Viewer::Exit::kQuit);
        picture.set_method(method);
        picture.set_wireframe(wireframe);
        picture.set_grid(grid);
    }
    return {};
}

/// With no INPUT, options that are about a world apply to the island.
bool shows_start_screen(const PlayOptions& options) {
    const InputOptions& input = options.input;
    return input.input.empty() && input.overrides.empty() && !input.region && input.replay.empty() &&
           options.output.empty() && options.record.empty();
}

Result<> open_window(const PlayOptions& options, bool start_screen) {
    if (!options.output.empty()) SCREE_TRY(check_output(options.output, {".scree"}));
    if (!options.record.empty()) SCREE_TRY(check_output(options.record, {".replay"}));
    if (!options.record.empty() && !options.input.replay.empty())
        return Error{"give --record or --replay, and not both"};
    SCREE_ASSIGN(std::optional<Replay> replay, open_replay(options.input));
    SCREE_ASSIGN(const bool scan, draws_scan(options.input, options.draw));
    if (scan && (replay || !options.record.empty()))
        return Error{"a replay needs cells; --cells N makes those of a scan"};
    AppDesc window{.device = options.input.device};
    window.device.async_queue = true;
    if (options.resolution) {
        window.width = options.resolution->width;
        window.height = options.resolution->height;
    }
    SCREE_ASSIGN(App app, App::create(window));

    if (options.fps) app.device().set_frame_target(*options.fps > 0 ? 1000 / *options.fps : 0);

    const Preset preset = options.draw.preset.value_or(Preset::kAuto);
    const bool is_game = options.input.input == "maze" || options.input.input == "siege";
    if (is_game && options.output.empty() && !replay) return play_game(app, options, preset);

    sandbox::Notices notices;
    sandbox::Document document(app, notices, options.output);
    SceneDesc scene =
        scene_desc(options.input, sandbox::Sandbox::picture_aspect(window.width, window.height));
    scene.room_to_play = replay ? replay->room_to_play() : !scan;
    SCREE_ASSIGN(sandbox::Picture picture, sandbox::Picture::create(app.device(), notices));
    picture.set_percent(options.render_percent);
    picture.set_method(options.draw.method_or_default());
    picture.set_wireframe(options.draw.wireframe);
    picture.set_preset(preset);
    sandbox::Viewer viewer(app, notices, document, picture);
    document.set_scan_loader([&](const SceneDesc& source) { return viewer.load(source); });
    if (scan) {
        SCREE_TRY(viewer.load(scene));
        if (options.draw.cut) viewer.set_cut(*options.draw.cut);
        sandbox::add_recent_file(scene.input);
        document.return_to_scan();
    } else if (!start_screen) {
        SCREE_TRY(document.load(scene));
    }
    clear_progress_bar();
    if (!scan && !replay && options.record.empty()) document.offer_recovery();
    if (!options.record.empty()) SCREE_TRY(document.live().record(options.record));
    if (replay) document.live().play(std::move(*replay));
    sandbox::Sandbox world_window(app, notices, document, picture);
    return take_turns(world_window, viewer, document, picture);
}

}  // namespace

Result<> run_play(const PlayOptions& options) {
    PlayOptions completed = options;
    if (options.input.input.empty()) completed.input.input = InputOptions{}.input;
    return open_window(completed, shows_start_screen(options));
}

}  // namespace scree::cli
