#include "commands/commands.h"
#include "console.h"
#include "output.h"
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

}  // namespace

Result<> run_play(const PlayOptions& options) {
    if (!options.output.empty()) SCREE_TRY(check_output(options.output, {".scree"}));
    if (!options.record.empty()) SCREE_TRY(check_output(options.record, {".replay"}));
    if (!options.record.empty() && !options.input.replay.empty())
        return Error{"give --record or --replay, and not both"};
    SCREE_ASSIGN(std::optional<Replay> replay, open_replay(options.input));
    SCREE_ASSIGN(const bool scan, draws_scan(options.input, options.draw));
    if (scan && (replay || !options.record.empty()))
        return Error{"a replay needs cells; --cells N makes those of a scan"};
    AppDesc window{.device = options.input.device};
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
    SceneDesc scene = scene_desc(options.input, static_cast<double>(window.width) / window.height);
    scene.room_to_play = replay ? replay->room_to_play() : !scan;
    SCREE_ASSIGN(sandbox::Picture picture, sandbox::Picture::create(app.device(), notices));
    picture.set_percent(options.render_percent);
    picture.set_method(options.draw.method_or_default());
    picture.set_wireframe(options.draw.wireframe);
    picture.set_preset(preset);
    if (scan) {
        sandbox::Viewer viewer(app, notices, document, picture);
        SCREE_TRY(viewer.load(scene));
        if (options.draw.cut) viewer.set_cut(*options.draw.cut);
        clear_progress_bar();
        SCREE_ASSIGN(const sandbox::Viewer::Exit exit, viewer.run());
        if (exit == sandbox::Viewer::Exit::kQuit) return {};
        picture.set_method(options.draw.method.value_or(DrawMethod::kRays));
    } else {
        SCREE_TRY(document.load(scene));
        clear_progress_bar();
    }
    if (!options.record.empty()) SCREE_TRY(document.live().record(options.record));
    if (replay) document.live().play(std::move(*replay));
    return sandbox::Sandbox(app, notices, document, picture).run();
}

}  // namespace scree::cli
