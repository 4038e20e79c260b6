// The program's commands, one file each. A command prints its results; its error becomes one line on
// standard error and exit status 1.
#pragma once

#include <scree/geometry.h>
#include <scree/mesher.h>
#include <scree/renderer.h>
#include <scree/result.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cut.h"

namespace scree::cli {

/// The options shared by all commands that take INPUT.
struct InputOptions {
    std::string input = "island";
    std::vector<std::string> overrides;  ///< --set
    std::optional<Box> region;           ///< --region
    /// --device and --memory. Only a window has use for the async queue.
    DeviceDesc device{.cache_folder = user_cache_folder(), .async_queue = false};
    std::optional<int> series;     ///< --series
    std::string iso;               ///< --iso
    std::optional<int> cells;      ///< --cells
    bool shell = false;            ///< --shell
    double time = 0;               ///< --time
    std::optional<int64_t> label;  ///< --label
    std::filesystem::path replay;  ///< --replay
};

struct Resolution {
    int width = 0;
    int height = 0;
};

/// How long a world runs.
struct RunOptions {
    std::optional<uint64_t> ticks;  ///< With `until_rest`, the limit.
    bool until_rest = false;
};

/// How a world's cells are drawn.
struct DrawOptions {
    std::optional<DrawMethod> method;
    bool wireframe = false;
    std::optional<Cut> cut;  ///< Only for a scan's surface.
    std::optional<Preset> preset;

    [[nodiscard]] DrawMethod method_or_default() const {
        return method.value_or(wireframe ? DrawMethod::kGreedy : DrawMethod::kRays);
    }
};

struct PlayOptions {
    InputOptions input{.input = {}};  ///< With no INPUT, the window opens on its start screen.
    DrawOptions draw;
    std::optional<Resolution> resolution;
    std::filesystem::path output;  ///< Where the sandbox saves. Empty if not given.
    std::filesystem::path record;
    std::optional<int> render_percent;
    std::optional<double> fps;  ///< The frame rate to hold. 0 holds none.
};
Result<> run_play(const PlayOptions& options);

struct FrameRange {
    uint64_t first = 0;
    uint64_t end = UINT64_MAX;
};

/// The options for rendering a video.
struct FilmOptions {
    std::optional<double> seconds;
    double fps = 30;
    std::optional<uint64_t> ticks_per_frame;  ///< By default the world runs in real time.
    bool turntable = false;
    bool real_time = false;  ///< Frames are drawn as the sandbox draws them, and not as stills.
    std::optional<FrameRange> frames;
};

struct RenderOptions {
    InputOptions input;
    std::filesystem::path output;
    std::optional<Resolution> resolution;
    RunOptions run;
    DrawOptions draw;
    View view = View::kLit;
    std::optional<int> antialias;  ///< Rays a pixel.
    double exposure = 0;           ///< In stops.
    FilmOptions film;
    std::optional<int> samples;  ///< Of the path tracer.
    bool transparent = false;
    std::optional<int> render_percent;
    std::optional<int> camera;  ///< --camera: a slot of a .vox file, or kAutomaticCamera.
    double animation_fps = 10;  ///< Of a .vox file, which does not store its own rate.
};
inline constexpr int kAutomaticCamera = -1;
Result<> run_render(const RenderOptions& options);

struct SimulateOptions {
    InputOptions input;
    RunOptions run;
    std::filesystem::path output;  ///< Empty if not given.
    bool json = false;
};
Result<> run_simulate(const SimulateOptions& options);

struct MeshOptions {
    InputOptions input;
    RunOptions run;
    std::filesystem::path output;
    std::optional<MeshMethod> method;
    bool open = false;
    bool no_blades = false;  ///< --no-blades
    bool gas = false;        ///< --gas
    bool flatten = false;    ///< --flatten
    std::vector<Cut> cuts;
    bool largest = false;
    int relax = 0;
    double simplify = 1;
    double scale = 1;
    bool json = false;
    std::vector<uint32_t> pieces;          ///< --piece
    std::vector<uint32_t> dropped_pieces;  ///< --drop-piece
    double close_mm = 0;                   ///< --close
    /// --label each: the labels that get a mesh of their own. An empty list means all.
    std::optional<std::vector<int64_t>> each_label;
};
Result<> run_mesh(const MeshOptions& options);

struct ConvertOptions {
    InputOptions input;
    std::filesystem::path output;
    bool flatten = false;  ///< --flatten
};
Result<> run_convert(const ConvertOptions& options);

struct InfoOptions {
    InputOptions input;
    bool json = false;
};
Result<> run_info(const InfoOptions& options);

struct MapOptions {
    InputOptions input;
    std::filesystem::path output;
    std::string layer = "biome";
    std::optional<int> step;
    bool json = false;
};
Result<> run_map(const MapOptions& options);

struct BenchOptions {
    std::vector<std::string> names;      ///< Empty means all.
    std::vector<std::string> overrides;  ///< --set, for SceneDesc::overrides of `storm` and `hills`.
    DeviceDesc device{.cache_folder = user_cache_folder()};
    int scale = 1;            ///< As Workload::scale.
    std::optional<int> runs;  ///< The timed runs, of which the median counts.
    bool json = false;
    bool profile = false;  ///< Also times each kernel.
};
Result<> run_bench(const BenchOptions& options);

Result<> run_devices();

/// What `scree` alone does where there is no display: simulates the default scene and writes a picture.
Result<> run_without_display();

}  // namespace scree::cli
