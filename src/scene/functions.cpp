#include "scene/functions.h"

#include <numeric>

#include "core/try.h"
#include "scene/built_in.h"
#include "scene/camera.h"
#include "scene/layout.h"
#include "scene/models.h"
#include "sdf/program.h"

namespace scree::scene {
namespace {

/// The solid cells of the entry's `region`, or else all of them, in their tight box.
Result<Model> tight_cells(const DistanceFunction& function, const FileEntry& entry,
                          const MaterialTable& materials, const Progress& progress) {
    SCREE_ASSIGN(const std::optional<Box> box, entry.keys.region ? entry.keys.region : function.extent());
    if (!box) {
        return fail("{} has no end, so it has no box to fit, move or turn; give 'region = {{ min, max }}'",
                    entry.name);
    }
    SCREE_ASSIGN(const Model model, box->empty() ? Model{} : function.bake(*box, materials, progress));
    const Box tight = model.cells.tight_box();
    if (tight.empty()) return fail("{} has no solid cell; a smaller 'cell_size' may find some", entry.name);
    return cropped(model, tight);
}

Result<Model> cells_for(const DistanceFunction& function, const FileEntry& entry, const Plan& plan,
                        const SceneDesc& desc, std::vector<std::string>& warnings) {
    const bool bounded = plan.size || desc.region;
    if (entry.at || entry.quarter_turns != 0 || entry.keys.region || !bounded) {
        return tight_cells(function, entry, plan.materials, desc.progress);
    }
    SCREE_ASSIGN(const Box box, plan.size ? cut_to({{}, *plan.size}, desc.region) : *desc.region);
    SCREE_ASSIGN(Model model, function.bake(box, plan.materials, desc.progress));
    if (model.cells.tight_box().empty()) {
        warnings.push_back(fmt::format("{}: the function has no solid cell in this world", entry.name));
    }
    return model;
}

/// Raises a camera that would be buried, and what it looks at, to the first wide gap or else the widest. With
/// no gap, the scene is likely a tunnel, and the camera goes to the origin.
Result<Camera> unburied(const DistanceFunction& function, Camera camera) {
    constexpr int32_t kSearched = 512;
    constexpr int32_t kWideGap = 32;
    const Vec3 eye = camera.position;
    const Int3 foot{static_cast<int32_t>(eye.x), static_cast<int32_t>(eye.y) - kWideGap / 2,
                    static_cast<int32_t>(eye.z)};
    SCREE_ASSIGN(const Model column, function.bake({foot, foot + Int3{1, kSearched, 1}}));
    int32_t widest = 0;
    int32_t rise = 0;
    for (int32_t up = 0, gap = 0; up < kSearched && widest < kWideGap; ++up) {
        gap = column.cells.at(foot + Int3{0, up, 0}) == Cell{} ? gap + 1 : 0;
        if (gap <= widest) continue;
        widest = gap;
        rise = up - (gap - 1) / 2 - kWideGap / 2;
    }
    if (widest == 0) return Camera{.position = {0.5, 0.5, 0.5}, .look_at = {0.5, 0.5, -length(eye)}};
    camera.position.y += rise;
    camera.look_at.y += rise;
    return camera;
}

}  // namespace

Result<DistanceFunction> open_function(Device& device, const std::filesystem::path& path,
                                       const FileEntry& entry, double time,
                                       std::vector<std::string>& warnings) {
    const BuiltIn* built_in = find_built_in(path.string());
    SCREE_ASSIGN(DistanceFunction function,
                 built_in != nullptr ? DistanceFunction::compile(device, built_in->text, path.string())
                                     : DistanceFunction::read(device, path));
    if (!entry.mappings.empty()) {
        return fail("'materials' does not apply to a distance function; define scene_material in it");
    }
    for (const std::string& warning : function.warnings()) {
        // A scene may add one file many times.
        if (std::ranges::find(warnings, warning) == warnings.end()) warnings.push_back(warning);
    }
    function.cell_size = entry.keys.cell_size.value_or(function.cell_size);
    function.step_scale = entry.keys.step_scale.value_or(function.step_scale);
    function.time = time;
    function.material = entry.material;
    function.color = entry.color;
    return function;
}

Result<DistanceFunction> live_function(DistanceFunction function, const FileEntry& entry,
                                       const Schedule& schedule) {
    const bool timed = !schedule.immediate() || schedule.stop != Schedule{}.stop;
    if (timed || entry.quarter_turns != 0 || entry.filter != MaterialSet::all() || entry.keys.region) {
        return fail(
            "a live function takes none of 'rotate', 'replace', 'region', 'start', 'stop' and 'every'");
    }
    if (entry.at) {
        SCREE_ASSIGN(const std::optional<Box> extent, function.extent());
        if (!extent)
            return fail("{} has no end, so it has no corner to put 'at'; move it in its code", entry.name);
        SCREE_ASSIGN(const Model model, tight_cells(function, entry, {}, {}));
        function.origin = *entry.at - model.cells.box().min;
    }
    return function;
}

Result<Stamp> baked_function(const DistanceFunction& function, const FileEntry& entry, const Plan& plan,
                             const SceneDesc& desc, std::vector<std::string>& warnings) {
    SCREE_ASSIGN(Model model, cells_for(function, entry, plan, desc, warnings));
    if (entry.color) {
        // Stored cells have a palette, which keeps all of the color's bits.
        MaterialMap same;
        std::iota(same.begin(), same.end(), 0);
        SCREE_ASSIGN(model, restyled(model, same, entry, plan.materials, warnings));
    }
    const Int3 at = entry.at.value_or(model.cells.box().min);
    return Stamp{std::make_shared<const Model>(std::move(model)), at, entry.quarter_turns, entry.filter};
}

Result<Camera> function_camera(const DistanceFunction& function, const CameraKeys& keys, double aspect) {
    if (keys.position && keys.look_at) return camera_with(keys, {}, {}, aspect);
    SCREE_ASSIGN(const std::optional<Box> extent, function.extent());
    if (extent && !extent->empty()) {
        constexpr double kFov = 35;
        const Camera framed = Camera{.fov = keys.fov.value_or(kFov)}.framing(*extent, aspect);
        return camera_with(keys, framed, {}, aspect);
    }
    // The view stays the same as cells get finer, up to a point: tiny cells mean that the shapes are small.
    constexpr double kCellsAway = 128;
    const double away =
        std::clamp(kCellsAway * function.program->cell_size() / function.cell_size, 16.0, 640.0);
    SCREE_ASSIGN(const Camera camera, unburied(function, {.position = Vec3{0.45, 0.42, 0.87} * away,
                                                          .look_at = Vec3{0, 0.24, 0} * away}));
    return camera_with(keys, camera, {}, aspect);
}

}  // namespace scree::scene
