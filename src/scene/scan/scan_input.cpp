#include <scree/scan_input.h>

#include "core/try.h"
#include "formats/scan/samples.h"
#include "platform/about.h"
#include "scan/head_up.h"
#include "scene/camera.h"
#include "scene/plan/source.h"
#include "scene/scan/phantom.h"
#include "scene/scan/scans.h"

namespace scree {
namespace {

namespace fs = std::filesystem;
using scene::FileKeys;

/// Along the longest side of a scan whose entry does not say.
constexpr double kMaxDefaultCells = 512;

struct ScanPlan {
    fs::path path;
    scene::Plan plan;
    FileKeys keys;
};

Result<ScanPlan> plan_scan(const SceneDesc& desc) {
    SCREE_ASSIGN(const scene::Source source, scene::Source::find(desc.input, {}));
    if (source.kind != scene::Source::Kind::kFile) return fail("{}: this is not a scan", desc.input);
    SCREE_ASSIGN(const scene::Plan plan, source.plan(desc));
    const auto* file = plan.entries.empty() ? nullptr : std::get_if<scene::FileEntry>(&plan.entries[0].what);
    if (file == nullptr) return fail("{}: this is not a scan", desc.input);
    SCREE_ASSIGN(const scene::FileFormat* format, scene::format_of(source.path, file->keys));
    if (format->name != "scan") return fail("{}: this is {}, not a scan", desc.input, format->noun);
    return ScanPlan{source.path, plan, file->keys};
}

Result<ScanFile> open_scan(const fs::path& path, const FileKeys& keys, const std::optional<Box>& region,
                           const Progress& progress) {
    const ScanFileDesc desc{keys.series, region,   keys.spacing, keys.dims,
                            keys.type,   progress, keys.label,   keys.invert};
    if (path != scene::kPhantom) return read_scan(path, desc);
    return io::about(path, [&]() -> Result<ScanFile> {
        if (keys.series || keys.dims || !keys.type.empty()) {
            return fail("'series', 'dims' and 'type' do not apply to the built-in scan");
        }
        ScanFile file{scene::make_phantom()};
        SCREE_TRY(io::finish_scan(file.scan, desc));
        if (std::error_code error; fs::exists(path, error)) {
            file.warnings.emplace_back("phantom: this is the built-in scan; write ./phantom for your own");
        }
        return file;
    });
}

}  // namespace

bool is_scan_input(const SceneDesc& desc) { return static_cast<bool>(plan_scan(desc)); }

Result<LoadedScan> load_scan(const SceneDesc& desc) {
    SCREE_ASSIGN(const ScanPlan planned, plan_scan(desc));
    if (planned.plan.cell_mm)
        return fail("{}: a scan's surface has no cells; 'spacing' or --scale sets its size", desc.input);
    SCREE_ASSIGN(ScanFile file, open_scan(planned.path, planned.keys, desc.region, desc.progress));
    LoadedScan loaded{std::move(file), planned.keys.iso};
    scene::apply_sky(loaded.sky, planned.plan.sky);
    return loaded;
}

Result<Camera> scan_camera(const SceneDesc& desc, World& world) {
    // A long lens keeps the proportions of a face.
    constexpr double kFov = 26;
    SCREE_ASSIGN(const ScanPlan planned, plan_scan(desc));
    SCREE_ASSIGN(const Census census, world.count().wait());
    const Box subject = census.bounds.empty() ? world.bounds() : census.bounds;
    scene::CameraKeys keys = planned.plan.camera.value_or(scene::CameraKeys{planned.plan.place});
    keys.fov = keys.fov.value_or(kFov);
    return scene::camera_with(keys, {}, subject, desc.aspect);
}

Result<CameraPath> scan_camera_path(const SceneDesc& desc, const Camera& start) {
    SCREE_ASSIGN(const ScanPlan planned, plan_scan(desc));
    return scene::path_from(start, planned.plan.camera_path);
}

Result<scene::FileModel> scene::read_scan_model(const FileRequest& request) {
    const FileKeys& keys = request.keys;
    SCREE_ASSIGN(ScanFile file, open_scan(request.path, keys, request.samples, request.progress));
    FileModel result{.warnings = std::move(file.warnings), .files = std::move(file.pictures)};
    const Place place = Place::of(request.path.string());
    SCREE_ASSIGN(const ScanSurface surface, place.blame(prepare_surface(file.scan, keys.iso)));
    if (!surface.note.empty()) result.warnings.push_back(place.say(surface.note));
    const double native = native_cells(file.scan);
    const int32_t cells = keys.cells.value_or(static_cast<int32_t>(std::min(native, kMaxDefaultCells)));
    if (!keys.cells && native > cells) {
        result.warnings.push_back(place.say(
            fmt::format("its longest side is {} cells; --cells {} keeps all of its detail", cells, native)));
    }
    result.cell_mm = ScanExtent(file.scan).longest() / cells;
    return io::about(request.path, [&]() -> Result<FileModel> {
        SCREE_ASSIGN(result.model, cells_of(file.scan, {surface.level, cells, keys.shell}, request.progress));
        if (!result.model.cells.tight_box().empty()) return std::move(result);
        return fail("no cell's center is above the level {}; lower --iso or raise --cells", surface.level);
    });
}

}  // namespace scree
