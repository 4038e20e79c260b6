#include "scan_session.h"

#include <fmt/format.h>

#include <algorithm>

#include "session.h"

namespace scree::cli {
namespace {

/// Whether a --set is about a world of cells.
bool sets_cells(const std::string& setting) {
    const std::string key = setting.substr(0, setting.find_first_of("=. "));
    return key == "cells" || key == "shell" || key == "size" || key == "margin" || key == "floor" ||
           key == "materials";
}

Result<LevelledScan> with_level(LoadedScan loaded, const SceneDesc& desc) {
    const Result<ScanSurface> surface = prepare_surface(loaded.scan, loaded.iso);
    if (!surface) return about_scan(desc, surface.error());
    return LevelledScan{std::move(loaded), surface->level, surface->note};
}

}  // namespace

Error about_scan(const SceneDesc& desc, const Error& error) { return {desc.input + ": " + error.message}; }

bool keeps_scan(const InputOptions& input, const RunOptions& run) {
    const bool needs_cells = input.cells || input.shell || run.ticks || run.until_rest ||
                             std::ranges::any_of(input.overrides, sets_cells);
    return !needs_cells && is_scan_input(scene_desc(input));
}

Result<bool> draws_scan(const InputOptions& input, const DrawOptions& draw, const RunOptions& run) {
    if (draw.method.value_or(DrawMethod::kSmooth) == DrawMethod::kSmooth && keeps_scan(input, run))
        return true;
    if (!draw.cut) return false;
    return Error{input.input + ": --cut applies only to the smooth surface of a scan; --region cuts a world"};
}

Result<LevelledScan> load_with_level(const SceneDesc& desc) {
    SCREE_ASSIGN(LoadedScan loaded, load_scan(desc));
    return with_level(std::move(loaded), desc);
}

Result<LevelledScan> level_for_steps(LoadedScan loaded, const SceneDesc& desc, bool each_label) {
    if (each_label && !loaded.iso.empty())
        return about_scan(desc, {"--label each meshes labels, which have no level; leave out --iso"});
    if (each_label && loaded.scan.labels.empty())
        return about_scan(desc,
                          {"it is not a label map, so --label each does not apply; --iso picks a level"});
    if (each_label) return LevelledScan{std::move(loaded), 0.5};
    if (loaded.iso.empty()) return with_level(std::move(loaded), desc);
    const Result<ScanRange> range = choose_range(loaded.scan, loaded.iso);
    if (!range) return about_scan(desc, range.error());
    return LevelledScan{std::move(loaded), range->low, {}, range->high};
}

Result<ScanSession> ScanSession::open(Device& device, const SceneDesc& desc, const LevelledScan& loaded,
                                      uint64_t max_samples) {
    Result<ScanView> view = ScanView::create(device, loaded.scan, {loaded.level, max_samples});
    if (!view) return about_scan(desc, view.error());
    SCREE_ASSIGN(const Camera camera, scan_camera(desc, view->world()));
    std::vector<std::string> warnings = loaded.warnings;
    if (const Int3 kept = view->dims(), all = loaded.scan.dims; kept != all) {
        warnings.push_back(fmt::format("on this device the scan is thinned from {}x{}x{} samples to {}x{}x{}",
                                       all.x, all.y, all.z, kept.x, kept.y, kept.z));
    }
    return ScanSession{std::move(*view), camera, loaded.sky, std::move(warnings)};
}

Shot ScanSession::shot(const Camera& from, const std::optional<Cut>& cut) {
    const Vec3 outward = cut ? cut->outward() : Vec3{};
    view.clip(outward * cut.value_or(Cut{}).plane({}, view.size()).offset, outward);

    Shot shot{.camera = from, .sky = sky, .mesh = view.mesh()};
    if (sky == Sky{}) {
        // Over the left shoulder, or the right one if a cut faces there; never so low that the day ends.
        const Camera::Axes axes = from.axes();
        const Vec3 up{0, 1, 0};
        const double aside = std::clamp(2 * dot(outward, axes.right) - 0.55, -0.55, 0.55);
        shot.sky.sun = cross(axes.right, up) * 0.8 + axes.right * aside + up * 0.75;
    }
    return shot;
}

}  // namespace scree::cli
