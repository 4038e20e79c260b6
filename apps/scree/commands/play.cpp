#include "commands/commands.h"
#include "console.h"
#include "output.h"
#include "sandbox/sandbox.h"
#include "session.h"
#include "viewer/viewer.h"

#define SCREE_MAZE_WITHOUT_MAIN
#include "../../examples/maze.cpp"

namespace scree::cli {

Result<> run_play(const PlayOptions& options) {
    if (!options.output.empty()) SCREE_TRY(check_output(options.output, {".scree"}));
    SCREE_ASSIGN(const bool scan, draws_scan(options.input, options.draw));
    AppDesc window{.device = options.input.device};
    if (options.resolution) {
        window.width = options.resolution->width;
        window.height = options.resolution->height;
    }
    SCREE_ASSIGN(App app, App::create(window));

    if (options.fps) app.device().set_frame_target(*options.fps > 0 ? 1000 / *options.fps : 0);

    const Preset preset = options.draw.preset.value_or(Preset::kAuto);
    if (options.input.input == "maze" && options.output.empty()) {
        SceneDesc first = scene_desc(options.input, 1);
        first.progress = {};
        return maze::play(
            app, first, preset,
            options.render_percent ? std::optional(*options.render_percent / 100.0) : std::nullopt);
    }

    sandbox::Notices notices;
    sandbox::Document document(app, notices, options.output);
    SceneDesc scene = scene_desc(options.input, static_cast<double>(window.width) / window.height);
    scene.room_to_play = !scan;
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
    return sandbox::Sandbox(app, notices, document, picture).run();
}

}  // namespace scree::cli
