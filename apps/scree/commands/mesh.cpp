#include <fmt/format.h>
#include <scree/export.h>
#include <scree/mesh_tools.h>

#include <future>

#include "commands/commands.h"
#include "commands/mesh_parts.h"
#include "console.h"
#include "output.h"
#include "report.h"
#include "scan_session.h"
#include "session.h"

namespace scree::cli {
namespace {

struct Meshed {
    Mesh mesh;
    std::optional<double> iso;
    std::vector<Plane> cuts;
    std::optional<double> cell_mm;
    std::vector<std::filesystem::path> inputs;
    std::future<void> closing;  ///< The device, which closes while the mesh is written.
    bool written = false;       ///< The output was written part by part, so nothing is left to do.
};

template <class T>
Result<T> about_input(const MeshOptions& options, Result<T> result) {
    if (result) return result;
    return Error{fmt::format("{}: {}", options.input.input, result.error().message)};
}

Result<Meshed> mesh_as_scan(const MeshOptions& options) {
    // Starting a driver takes as long as reading a scan, so the two overlap. The driver gets this thread:
    // with NVIDIA's, handing the device over from another one costs 10 ms.
    std::future<Result<LevelledScan>> reading = std::async(load_with_level, scene_desc(options.input));
    Result<Device> started = Device::create(options.input.device);
    SCREE_ASSIGN(const LevelledScan loaded, reading.get());
    for (const std::string& warning : loaded.warnings) print_warning(warning);
    if (!loaded.note.empty()) print_note(loaded.note);
    const double iso = loaded.level;
    SCREE_ASSIGN(Device device, std::move(started));
    SCREE_ASSIGN(Mesh mesh,
                 about_input(options, mesh_scan(device, loaded.scan, {iso, options.open, progress_bar()})));
    if (mesh.indices.empty()) {
        return Error{fmt::format("{}: it has no surface at the level {:g}", options.input.input, iso)};
    }
    const auto close = [](Device /*done*/) {};  // NOLINT(performance-unnecessary-value-param)
    Meshed meshed{.mesh = std::move(mesh), .iso = iso, .closing = std::async(close, std::move(device))};
    for (const Cut& cut : options.cuts)
        meshed.cuts.push_back(scan_cut(loaded.scan, cut.outward(), cut.share));
    return meshed;
}

/// The planes of --cut, and those at which bodies stick out of --region.
std::vector<Plane> world_cuts(const MeshOptions& options, Session& session, const Mesh& mesh) {
    Vec3 low{INFINITY, INFINITY, INFINITY};
    Vec3 high = -low;
    for (const auto& [x, y, z] : mesh.positions) {
        low = min(low, mesh.origin + Vec3{x, y, z});
        high = max(high, mesh.origin + Vec3{x, y, z});
    }
    const Box& bounds = session.engine.world().bounds();
    std::vector<Plane> cuts;
    for (size_t side = 0; session.region && side < kScanSides.size(); ++side) {
        const Plane wall = Cut{side, 0}.plane(to_vec3(bounds.min), to_vec3(bounds.max));
        const bool sticks_out = Cut{side, 0}.plane(low, high).offset > wall.offset + 0.01;
        if (sticks_out && !session.engine.physics().bodies().empty())
            cuts.push_back({wall.normal, wall.offset + 0.005});
    }
    // A scan is cut at the same place whether or not it became cells.
    if (is_scan_input(scene_desc(options.input)))
        std::tie(low, high) = std::pair(to_vec3(bounds.min), to_vec3(bounds.max));
    for (const Cut& cut : options.cuts) cuts.push_back(cut.plane(low, high));
    return cuts;
}

Result<Meshed> mesh_as_world(const MeshOptions& options) {
    if (options.open) {
        return Error{
            fmt::format("{}: --open applies only to the smooth surface of a scan", options.input.input)};
    }
    SCREE_ASSIGN(Session session, Session::open(options.input));
    SCREE_TRY(session.check_export(options.output));
    SCREE_TRY(session.run(options.run));
    WorldMeshDesc desc = mesh_desc_for(options.output);
    desc.progress = progress_bar();
    desc.method = options.method.value_or(MeshMethod::kGreedy);
    // Relaxing moves vertices, and merged faces have too few.
    if (desc.method == MeshMethod::kGreedy && options.relax > 0) desc.method = MeshMethod::kCubes;
    SCREE_ASSIGN(const bool written, mesh_by_parts(options, session, desc));
    if (written) return Meshed{.written = true};
    SCREE_ASSIGN(Mesh mesh,
                 about_input(options, export_mesh(session.device, session.engine, desc, session.functions,
                                                  {.blades = !options.no_blades, .gas_cubes = options.gas})));
    std::ranges::for_each(session.engine.take_warnings(), print_warning);
    if (mesh.indices.empty()) return session.blame({"it has no cells, so there is nothing to mesh"});
    const Notes& notes = session.engine.notes();
    Meshed meshed{.mesh = std::move(mesh), .cell_mm = notes.cell_mm, .inputs = session.files};
    meshed.cuts = world_cuts(options, session, meshed.mesh);
    if (notes.cell_mm)
        print_note(fmt::format("a cell is {:g} mm wide; --set cell_mm=N sets another size", *notes.cell_mm));
    return meshed;
}

}  // namespace

Result<> run_mesh(const MeshOptions& options) {
    SCREE_TRY(check_output(options.output, {kMeshExtensions.begin(), kMeshExtensions.end()}));
    const bool smooth = options.method.value_or(MeshMethod::kSmooth) == MeshMethod::kSmooth;
    SCREE_ASSIGN(Meshed meshed, smooth && keeps_scan(options.input, options.run) ? mesh_as_scan(options)
                                                                                 : mesh_as_world(options));
    if (meshed.written) return {};
    const double allowed = static_cast<double>(meshed.mesh.indices.size()) * options.simplify;
    const RefineDesc refine{.seal = extension_of(options.output) == ".stl",
                            .largest = options.largest,
                            .relax = options.relax,
                            .simplify = options.simplify,
                            .scale = options.scale * meshed.cell_mm.value_or(1),
                            .progress = progress_bar(),
                            .cuts = meshed.cuts};
    SCREE_ASSIGN(Mesh mesh, about_input(options, refine_mesh(std::move(meshed.mesh), refine)));
    if (meshed.cell_mm) mesh.space = MeshSpace::kMillimeters;
    if (const auto [x, y, z] = mesh.origin; refine.seal && mesh.origin != Vec3{}) {
        print_warning(
            fmt::format("{}: STL's numbers are too coarse so far out, so its coordinates count from the "
                        "offset ({}, {}, {}), with y "
                        "up; .glb, .obj and .ply keep them",
                        options.output.string(), x, y, z));
    }
    if (options.simplify < 1 && static_cast<double>(mesh.indices.size()) > 1.1 * allowed) {
        print_warning("more triangles are kept than --simplify asks for, to keep the shape and its colors");
    }
    if (!options.json) {
        SCREE_TRY(write_mesh(options.output, mesh, progress_bar(), meshed.inputs));
        clear_progress_bar();
        fmt::print("Wrote {} triangles to {}\n", mesh.indices.size() / 3, options.output.string());
        return {};
    }
    SCREE_ASSIGN(const MeshMeasures measures, about_input(options, measure_mesh(mesh)));
    SCREE_TRY(write_mesh(options.output, mesh, progress_bar(), meshed.inputs));
    print_mesh_json(mesh, measures, meshed.iso);
    return {};
}

}  // namespace scree::cli
