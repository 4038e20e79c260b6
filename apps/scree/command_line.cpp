#include "command_line.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <scree/scene.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstdlib>

#include "commands/commands.h"
#include "option_values.h"
#include "output.h"
#include "system.h"
#include "version.h"

namespace scree::cli {
namespace {

constexpr const char* kWorldOutputHelp =
    "A .scree save, a .vox, a .png slice strip, or a .npy of material ids";

/// Adds an option whose value `parse` reads into `target`.
template <class Target, class Value>
CLI::Option* add_parsed(CLI::App& app, const std::string& name, const std::string& value_name, Target& target,
                        Result<Value> (*parse)(std::string_view), const std::string& help) {
    const auto read = [&target, parse, name](const std::string& text) {
        const Result<Value> value = parse(text);
        if (!value) throw CLI::ValidationError(name, value.error().message);
        target = *value;
    };
    return app.add_option_function<std::string>(name, read, help)->type_name(value_name);
}

/// Adds an option that may be repeated. Each value is appended to `target`.
template <class Value>
void add_repeated(CLI::App& app, const std::string& name, const std::string& value_name,
                  std::vector<Value>& target, Result<Value> (*parse)(std::string_view),
                  const std::string& help) {
    const auto read = [&target, parse, name](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            const Result<Value> value = parse(text);
            if (!value) throw CLI::ValidationError(name, value.error().message);
            target.push_back(*value);
        }
    };
    app.add_option_function<std::vector<std::string>>(name, read, help)
        ->type_name(value_name)
        ->allow_extra_args(false)
        ->take_all();
}

CLI::Option* add_path(CLI::App& app, const std::string& name, std::filesystem::path& target,
                      const std::string& help) {
    const auto read = [&target](const std::string& text) { target = text; };
    return app.add_option_function<std::string>(name, read, help)
        ->type_name("FILE")
        ->check([](const std::string& text) { return text.empty() ? "the file's name is empty" : ""; });
}

void add_device(CLI::App& app, DeviceDesc& device) {
    app.add_option("--device", device.name, "Part of a device's name, or its number in 'scree devices'")
        ->type_name("NAME");
    add_parsed(app, "--memory", "SIZE", device.budget_bytes, parse_bytes,
               "The most device memory to use, such as 2GiB");
}

void add_overrides(CLI::App& app, std::vector<std::string>& overrides, const std::string& help) {
    app.add_option("--set", overrides, help)
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false)
        ->take_all()
        ->check([](const std::string& text) {
            const size_t equals = text.find('=');
            return equals > 0 && equals != std::string::npos ? "" : "expected KEY=VALUE, not '" + text + "'";
        });
}

/// Returns the option of INPUT itself.
CLI::Option* add_input(CLI::App& app, InputOptions& input) {
    const std::string help =
        fmt::format("A scene, save, model, mesh, picture, scan or .glsl, or a built-in:\n{}, phantom",
                    fmt::join(built_in_scenes(), ", "));
    CLI::Option* option = app.add_option("INPUT", input.input, help)->type_name("");
    add_overrides(app, input.overrides, "Overrides a scene key; may be repeated");
    add_parsed(app, "--region", "X0,Y0,Z0,X1,Y1,Z1", input.region, parse_region,
               "Cuts INPUT down to this box, with its coordinates kept");
    add_parsed(app, "--series", "N", input.series, parse_series,
               "Picks a series of a DICOM folder, or one of several volumes in a file");
    add_parsed(app, "--time", "SECONDS", input.time, parse_seconds,
               "The time of distance functions and of the camera's path, at the start");
    add_device(app, input.device);
    return option;
}

/// The --label of `mesh`, which also takes "each".
void add_labels(CLI::App& app, MeshOptions& mesh) {
    const auto read = [&mesh](const std::string& text) {
        if (const Result<int64_t> label = parse_label(text)) {
            mesh.input.label = *label;
            return;
        }
        const Result<std::vector<int64_t>> labels = parse_each_label(text);
        if (!labels) throw CLI::ValidationError("--label", labels.error().message);
        mesh.each_label = *labels;
    };
    app.add_option_function<std::string>("--label", read,
                                         "Keeps one label of a label map; 'each' or 'each:1,5' writes OUT-N "
                                         "for each label, or a node in a .glb")
        ->type_name("N|each");
}

/// How a scan or a triangle mesh becomes cells. It keeps a --label that the command already has.
void add_sampling(CLI::App& app, InputOptions& input) {
    add_parsed(app, "--iso", "LOW[:HIGH]", input.iso, parse_level,
               "A scan's level: a number, bone (300) or skin (-300); values above HIGH are left out");
    if (app.get_option_no_throw("--label") == nullptr) {
        add_parsed(app, "--label", "N", input.label, parse_label,
                   "Keeps one label of a label map; 'scree info' lists them");
    }
    add_parsed(app, "--cells", "N", input.cells, parse_cells,
               "Makes the longest side of a mesh or scan N cells long");
    app.add_flag("--shell", input.shell, "Keeps only the cells on the surface of a mesh or scan");
}

void add_replay(CLI::App& app, InputOptions& input) {
    add_path(app, "--replay", input.replay,
             "Plays a .replay that was recorded in INPUT; to its end by default");
}

void add_run(CLI::App& app, RunOptions& run) {
    add_parsed(app, "--ticks", "N", run.ticks, parse_ticks, "Runs N more ticks; 60 make a second");
    app.add_flag("--until-rest", run.until_rest,
                 "Runs until the world is at rest; --ticks is then the limit");
}

void check_drawing(const DrawOptions& draw) {
    if (draw.wireframe && draw.method == DrawMethod::kRays) {
        throw CLI::ValidationError("--wireframe", "rays have no edges; use --method cubes, greedy or smooth");
    }
}

void add_drawing(CLI::App& app, DrawOptions& draw) {
    add_parsed(app, "--preset", "NAME", draw.preset, parse_preset,
               "The light: low (plain shading), default or high");
    add_parsed(app, "--method", "NAME", draw.method, parse_draw_method,
               "Draws by rays (the default), or a mesh: cubes, greedy or smooth");
    app.add_flag("--wireframe", draw.wireframe, "Shows the mesh's edges; the default method is then greedy");
    add_parsed(app, "--cut", "SIDE[=SHARE]", draw.cut, parse_cut,
               "Cuts away a scan's left, right, front, back, top or bottom; half by default")
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    app.parse_complete_callback([&draw] { check_drawing(draw); });
}

/// Call it after add_drawing, whose check it takes over.
void add_film(CLI::App& app, RenderOptions& render) {
    FilmOptions& film = render.film;
    add_parsed(app, "--seconds", "S", film.seconds, parse_duration,
               "A video's length; with it, OUT.png becomes OUT-0000.png and on");
    const std::array others{
        add_parsed(app, "--fps", "N", film.fps, parse_fps, "Frames a second; 30 by default"),
        add_parsed(app, "--ticks-per-frame", "N", film.ticks_per_frame, parse_ticks,
                   "By default the world runs in real time; 0 stops it"),
        app.add_flag("--turntable", film.turntable, "Takes the camera once around what it looks at"),
        add_parsed(app, "--frames", "A:B", film.frames, parse_frames,
                   "Draws only the frames from A to B - 1"),
    };
    app.parse_complete_callback([&render, others] {
        check_drawing(render.draw);
        if (render.film.seconds || extension_of(render.output) == ".mp4") return;
        for (const CLI::Option* option : others) {
            if (option->count() == 0) continue;
            throw CLI::ValidationError(option->get_name(),
                                       "it is for video; add --seconds, or write an .mp4");
        }
    });
}

/// Declares the commands, and notes which one the arguments choose.
class Parser {
public:
    Parser() {
        app_.set_version_flag("--version", fmt::format("scree {} ({})", version(), commit()),
                              "Print the version and exit");
        app_.option_defaults()->take_last();
        app_.require_subcommand(0, 1);
        app_.get_formatter()->label("SUBCOMMAND", "COMMAND");
        add_play();
        add_render();
        add_simulate();
        add_mesh();
        add_convert();
        add_map();
        add_info();
        add_bench();
        add_devices();
        app_.footer(
            "Examples:\n"
            "  scree                                  Opens the window on its start screen\n"
            "  scree play castle.vox\n"
            "  scree render town -o town.png\n"
            "  scree simulate island --ticks 600 -o island.scree\n"
            "  scree mesh phantom -o skull.stl --iso bone --largest\n"
            "\n'scree COMMAND --help' shows a command's options, with examples.");
    }

    Result<Command> parse(int argc, const char* const* argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::CallForVersion& request) {
            return printing(fmt::format("{}\n", request.what()));
        } catch (const CLI::Success&) {
            return printing(app_.help());
        } catch (const CLI::ParseError& error) {
            return usage_error(error);
        }
        if (chosen_) return chosen_;
        if (has_display()) return Command([] { return run_play({}); });
        return Command(run_without_display);
    }

private:
    static Command printing(const std::string& text) {
        return [text]() -> Result<> {
            fmt::print("{}", text);
            return {};
        };
    }

    [[nodiscard]] Error usage_error(const CLI::ParseError& error) const {
        const std::vector<CLI::App*> commands = app_.get_subcommands();
        if (!commands.empty()) {
            return {fmt::format("{}; see 'scree {} --help'", error.what(), commands[0]->get_name())};
        }
        const std::vector<std::string> unknown = app_.remaining();
        if (unknown.empty()) return {fmt::format("{}; see 'scree --help'", error.what())};
        std::vector<std::string> names;
        for (const CLI::App* command : app_.get_subcommands({})) names.push_back(command->get_name());
        return {
            fmt::format("'{}' is not a command; start with one of {}", unknown[0], fmt::join(names, ", "))};
    }

    template <class Options>
    CLI::App& add_command(const std::string& name, const std::string& summary,
                          Result<> (*run)(const Options&), const Options& options,
                          const std::vector<std::string>& examples) {
        CLI::App& command = *app_.add_subcommand(name, summary)->group("Commands");
        command.footer(fmt::format("Examples:\n  {}", fmt::join(examples, "\n  ")));
        command.callback([this, run, &options] { chosen_ = [run, options] { return run(options); }; });
        return command;
    }

    void add_play() {
        CLI::App& app = add_command("play", "Opens a world in the sandbox", run_play, play_,
                                    {"scree play", "scree play castle.vox -o castle.scree",
                                     "scree play island --set seed=5 --resolution 1280x720"});
        add_path(app, "-o,--output", play_.output, "The .scree file that the sandbox saves to");
        add_parsed(app, "--resolution", "WxH", play_.resolution, parse_resolution, "The window's size");
        add_parsed(app, "--render-percent", "N", play_.render_percent, parse_percent,
                   "Casts rays for this share of each side; by default, what holds the frame rate");
        add_parsed(app, "--fps", "N", play_.fps, parse_frame_rate,
                   "The frame rate to hold: the display's by default, up to 60; 0 holds none");
        add_path(app, "--record", play_.record, "Records all that you do into a .replay file");
        add_replay(app, play_.input);
        add_drawing(app, play_.draw);
        add_sampling(app, play_.input);
        add_input(app, play_.input);
    }

    void add_render() {
        CLI::App& app =
            add_command("render", "Draws a picture or a video, with no window", run_render, render_,
                        {"scree render town -o town.png",
                         "scree render island -o dusk.png --ticks 300 --set sky.hour=17.5",
                         "scree render volcano -o volcano.mp4 --seconds 10 --turntable",
                         "scree render town -o still.png --samples 512",
                         "scree render town -o quads.png --method greedy --wireframe",
                         "scree render blobs -o blobs.png --time 1.5 --set cell_size=0.5",
                         "scree render phantom -o skull.png --iso bone --cut left",
                         "scree render castle.vox -o depth.npy --view depth --resolution 640x480"});
        add_path(app, "-o,--output", render_.output, "A .png, an .mp4, or linear floats as .exr or .npy")
            ->required();
        add_parsed(app, "--resolution", "WxH", render_.resolution, parse_resolution,
                   "1920x1080 by default; less on a software device");
        add_run(app, render_.run);
        add_replay(app, render_.input);
        add_parsed(app, "--view", "NAME", render_.view, parse_view,
                   "lit (the default), albedo, normal or depth");
        add_parsed(app, "--antialias", "N", render_.antialias, parse_antialias,
                   "Rays a pixel: 16 by default; fewer on a software device");
        add_parsed(app, "--exposure", "STOPS", render_.exposure, parse_exposure,
                   "Each stop doubles the light in a .png");
        app.add_flag("--transparent", render_.transparent,
                     "Leaves out the sky and the floor, and writes alpha");
        add_parsed(app, "--render-percent", "N", render_.render_percent, parse_percent,
                   "Casts rays for this share of each side, and enlarges; --real-time upscales");
        add_parsed(app, "--camera", "N|auto", render_.camera, parse_camera,
                   "A camera stored in a .vox, by default its first; auto frames the model");
        add_parsed(app, "--animation-fps", "N", render_.animation_fps, parse_fps,
                   "The frames a second of a .vox file's animation; 10 by default");
        add_drawing(app, render_.draw);
        add_parsed(app, "--samples", "N", render_.samples, parse_samples, "Path traces, with N paths a pixel")
            ->excludes("--preset", "--antialias");
        add_film(app, render_);
        app.add_flag("--real-time", render_.film.real_time,
                     "Draws a video as the sandbox would: one ray a pixel, blended and upscaled over frames")
            ->excludes("--samples", "--antialias");
        add_sampling(app, render_.input);
        add_input(app, render_.input)->required();
    }

    void add_simulate() {
        CLI::App& app = add_command("simulate", "Runs a world, and reports on it", run_simulate, simulate_,
                                    {"scree simulate island --ticks 600 -o island.scree",
                                     "scree simulate pile.toml --until-rest --ticks 5000 --json"});
        add_run(app, simulate_.run);
        add_replay(app, simulate_.input);
        add_path(app, "-o,--output", simulate_.output, kWorldOutputHelp);
        app.add_flag("--json", simulate_.json, "Reports as JSON");
        add_sampling(app, simulate_.input);
        add_input(app, simulate_.input)->required();
        app.parse_complete_callback([&run = simulate_.run, &replay = simulate_.input.replay] {
            if (!run.ticks && !run.until_rest && replay.empty())
                throw CLI::RequiredError("--ticks N or --until-rest");
        });
    }

    void add_mesh() {
        CLI::App& app = add_command(
            "mesh", "Writes the surface of a world or scan as triangles", run_mesh, mesh_,
            {"scree mesh ct-folder -o skull.stl --iso bone --largest --relax 10",
             "scree mesh ct-folder -o bone.stl --iso 300:2000 --cut back=0.2 --piece 2 --close 3",
             "scree mesh labels.nii.gz -o organs.glb --label each", "scree mesh castle.vox -o castle.glb",
             "scree mesh island -o island.obj --method smooth --simplify 0.2"});
        add_path(app, "-o,--output", mesh_.output, "A .glb, .obj, .ply or .stl")->required();
        add_parsed(app, "--method", "NAME", mesh_.method, parse_mesh_method,
                   "cubes, greedy (the default for worlds) or smooth (for scans)");
        app.add_flag("--flatten", mesh_.flatten, "Merges the named parts of a .vox into one node of a .glb");
        app.add_flag("--gas", mesh_.gas, "Keeps smoke, fire and other gases, as cubes");
        app.add_flag("--no-blades", mesh_.no_blades, "Leaves out the blades of grass, as for a print");
        app.add_flag("--open", mesh_.open, "Leaves a scan's surface uncapped at its border");
        add_parsed(app, "--close", "MM", mesh_.close_mm, parse_gap,
                   "Closes a scan's gaps and cavities up to this wide");
        add_repeated(
            app, "--cut", "SIDE[=SHARE]", mesh_.cuts, parse_cut,
            "Cuts away the left, right, front, back, top or bottom; half by default; may be repeated");
        add_repeated(app, "--piece", "N", mesh_.pieces, parse_piece,
                     "Keeps only the Nth piece by volume, with its cavities filled; may be repeated");
        add_repeated(app, "--drop-piece", "N", mesh_.dropped_pieces, parse_piece,
                     "Removes the Nth piece by volume; may be repeated");
        app.add_flag("--largest", mesh_.largest, "Keeps only the largest piece, with its cavities filled");
        add_parsed(app, "--relax", "N", mesh_.relax, parse_rounds,
                   "Smooths for N rounds, keeping the volume");
        add_parsed(app, "--simplify", "RATIO", mesh_.simplify, parse_ratio,
                   "Keeps this share of the triangles, such as 0.25");
        add_parsed(app, "--scale", "S", mesh_.scale, parse_scale, "Multiplies all lengths by S");
        app.add_flag("--json", mesh_.json, "Reports the mesh's measures as JSON");
        add_run(app, mesh_.run);
        add_labels(app, mesh_);
        add_sampling(app, mesh_.input);
        add_input(app, mesh_.input)->required();
    }

    void add_convert() {
        CLI::App& app = add_command(
            "convert", "Writes a world in another format", run_convert, convert_,
            {"scree convert castle.vox castle.scree", "scree convert phantom skull.png --iso bone --cells 64",
             "scree convert heights.png land.scree --set height=96",
             "scree convert town corner.npy --region 0,0,0,64,64,64"});
        app.add_flag("--flatten", convert_.flatten,
                     "Keeps only the cells of a .vox, without its parts, cameras and animation");
        add_sampling(app, convert_.input);
        add_input(app, convert_.input)->required();
        add_path(app, "OUT", convert_.output, kWorldOutputHelp)->required();
    }

    void add_map() {
        CLI::App& app = add_command(
            "map", "Draws a layer of a valley's map", run_map, map_,
            {"scree map valley -o biomes.png --set seed=3",
             "scree map valley -o height.npy --layer height --region=0,0,0,4096,1,4096 --step 4"});
        add_path(app, "-o,--output", map_.output, "A .png with a legend, or the values as .npy")->required();
        add_parsed(app, "--layer", "NAME", map_.layer, parse_layer,
                   "biome (the default), height, water, moisture, drainage, soil, settlement, grass-height, "
                   "grass-health or grass-density");
        add_parsed(app, "--step", "N", map_.step, parse_step,
                   "Cells between points: 1, or 128 for the 16 km that are mapped with no --region");
        app.add_flag("--json", map_.json, "Prints the names of the layer's values");
        add_input(app, map_.input)->required();
    }

    void add_info() {
        CLI::App& app = add_command("info", "Describes a world or a scan", run_info, info_,
                                    {"scree info castle.vox", "scree info dicom-folder",
                                     "scree info storm --set size=[128,64,128] --json"});
        app.add_flag("--json", info_.json, "Reports as JSON");
        add_sampling(app, info_.input);
        add_input(app, info_.input)->required();
    }

    void add_bench() {
        CLI::App& app = add_command("bench", "Times the engine", run_bench, bench_,
                                    {"scree bench", "scree bench storm-tick rays --json",
                                     "scree bench storm-tick --set size=[256,128,256] --profile"});
        app.add_option("NAME", bench_.names, "The benchmarks to run; all by default")
            ->type_name("")
            ->take_all();
        app.add_flag("--json", bench_.json, "Reports as JSON");
        app.add_flag("--profile", bench_.profile, "Also times each kernel");
        add_parsed(app, "--scale", "N", bench_.scale, parse_bench_scale,
                   "N times the rocks of rubble, the water of flood-tick and the characters of crowd");
        add_parsed(app, "--runs", "N", bench_.runs, parse_bench_runs,
                   "The runs of which a time is the median; 21 by default, or 3 on a software device");
        add_overrides(app, bench_.overrides, "size=[N,N/2,N] sets the size of the worlds");
        add_device(app, bench_.device);
    }

    void add_devices() {
        app_.add_subcommand("devices", "Lists the Vulkan devices")
            ->group("Commands")
            ->footer("Examples:\n  scree devices\n  scree info town --device 1")
            ->callback([this] { chosen_ = run_devices; });
    }

    CLI::App app_{"Scree: a living voxel world on the GPU.", "scree"};
    Command chosen_;
    PlayOptions play_;
    RenderOptions render_;
    SimulateOptions simulate_;
    MeshOptions mesh_;
    ConvertOptions convert_;
    MapOptions map_;
    InfoOptions info_;
    BenchOptions bench_;
};

}  // namespace

Result<Command> parse_command_line(int argc, const char* const* argv) { return Parser().parse(argc, argv); }

}  // namespace scree::cli
