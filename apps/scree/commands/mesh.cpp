#include <fmt/format.h>
#include <scree/mesh_tools.h>

#include <future>

#include "commands/commands.h"
#include "commands/mesh_parts.h"
#include "console.h"
#include "output.h"
#include "report.h"
#include "scan_session.h"
#include "scan_steps.h"
#include "session.h"

namespace scree::cli {
namespace {

struct Meshed {
    std::vector<LabelMesh> meshes;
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

Result<LevelledScan> read_to_mesh(const MeshOptions& options) {
    const SceneDesc desc = scene_desc(options.input);
    SCREE_ASSIGN(LoadedScan loaded, load_scan(desc));
    return level_for_steps(std::move(loaded), desc, options.each_label.has_value());
}

Result<Meshed> mesh_as_scan(const MeshOptions& options) {
    // Starting a driver takes as long as reading a scan, so the two overlap. The driver gets this thread:
    // with NVIDIA's, handing the device over from another one costs 10 ms.
    std::future<Result<LevelledScan>> reading = std::async(read_to_mesh, std::cref(options));
    Result<Device> started = Device::create(options.input.device);
    SCREE_ASSIGN(const LevelledScan loaded, reading.get());
    for (const std::string& warning : loaded.warnings) print_warning(warning);
    if (!loaded.note.empty()) print_note(loaded.note);
    SCREE_ASSIGN(Device device, std::move(started));
    const SampleSteps steps{{loaded.level, loaded.high}, options.each_label, options.close_mm, options.open};
    const auto mesher = [&](const Scan& scan, const ScanMeshDesc& desc) {
        return mesh_scan(device, scan, {desc.iso, desc.open, progress_bar()});
    };
    Meshed meshed{.cuts = cut_planes(loaded.scan, options.cuts)};
    SCREE_ASSIGN(meshed.meshes, about_input(options, mesh_samples(loaded.scan, steps, mesher)));
    if (!options.each_label) meshed.iso = loaded.level;
    const auto close = [](Device /*done*/) {};  // NOLINT(performance-unnecessary-value-param)
    meshed.closing = std::async(close, std::move(device));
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
    if (options.open || options.close_mm > 0) {
        return Error{fmt::format("{}: {} applies only to the smooth surface of a scan", options.input.input,
                                 options.open ? "--open" : "--close")};
    }
    SCREE_ASSIGN(Session session, Session::open(options.input));
    SCREE_TRY(session.check_export(options.output));
    SCREE_TRY(session.run(options.run));
    WorldMeshDesc desc = mesh_desc_for(options.output);
    desc.progress = progress_bar();
    desc.method = options.method.value_or(MeshMethod::kGreedy);
    // Relaxing moves vertices, and merged faces have too few.
    if (desc.method == MeshMethod::kGreedy && options.relax > 0) desc.method = MeshMethod::kCubes;
    if (std::optional<VoxSource> source = options.flatten ? std::nullopt : session.vox_source()) {
        SCREE_ASSIGN(const std::vector<MeshNode> parts,
                     write_mesh_parts(options, session.device, session.engine, *source, desc));
        if (!parts.empty()) {
            SCREE_TRY(report_parts(options, parts));
            return Meshed{.written = true};
        }
    }
    SCREE_ASSIGN(Mesh mesh,
                 about_input(options, export_mesh(session.device, session.engine, desc, session.functions,
                                                  {.blades = !options.no_blades, .gas_cubes = options.gas})));
    std::ranges::for_each(session.engine.take_warnings(), print_warning);
    if (mesh.indices.empty()) {
        SCREE_ASSIGN(const bool has_gas, holds_phase(session.engine.world(), Phase::kGas));
        return session.blame({has_gas ? "it has only gas, which --gas meshes as cubes"
                                      : "it has no cells, so there is nothing to mesh"});
    }
    const Notes& notes = session.engine.notes();
    Meshed meshed{
        .cuts = world_cuts(options, session, mesh), .cell_mm = notes.cell_mm, .inputs = session.files};
    meshed.meshes.push_back({.mesh = std::move(mesh)});
    if (notes.cell_mm)
        print_note(fmt::format("a cell is {:g} mm wide; --set cell_mm=N sets another size", *notes.cell_mm));
    return meshed;
}

/// --label each, where the labels become cells first. All have the same box and size of cell.
Result<Meshed> mesh_labels_as_worlds(const MeshOptions& options) {
    SCREE_ASSIGN(const LevelledScan loaded, read_to_mesh(options));
    SCREE_ASSIGN(const std::vector<int64_t> labels,
                 about_input(options, labels_to_mesh(loaded.scan,
                                                     options.each_label.value_or(std::vector<int64_t>()))));
    std::vector<LabelMesh> meshes;
    Meshed meshed;
    for (const int64_t label : labels) {
        MeshOptions one = options;
        one.input.label = label;
        SCREE_ASSIGN(meshed, mesh_as_world(one));
        meshes.push_back({label, std::move(meshed.meshes.front().mesh)});
    }
    meshed.meshes = std::move(meshes);
    return meshed;
}

Result<Meshed> mesh_input(const MeshOptions& options) {
    const bool smooth = options.method.value_or(MeshMethod::kSmooth) == MeshMethod::kSmooth;
    if (smooth && keeps_scan(options.input, options.run)) return mesh_as_scan(options);
    return options.each_label ? mesh_labels_as_worlds(options) : mesh_as_world(options);
}

size_t count_triangles(std::span<const LabelMesh> meshes) {
    size_t count = 0;
    for (const LabelMesh& part : meshes) count += part.mesh.indices.size() / 3;
    return count;
}

Result<> refine_as_asked(const MeshOptions& options, Meshed& meshed) {
    const double allowed = static_cast<double>(count_triangles(meshed.meshes)) * options.simplify;
    const RefineDesc refine{.seal = extension_of(options.output) == ".stl",
                            .largest = options.largest,
                            .relax = options.relax,
                            .simplify = options.simplify,
                            .scale = options.scale,
                            .progress = progress_bar(),
                            .cuts = meshed.cuts,
                            .pieces = options.pieces,
                            .dropped_pieces = options.dropped_pieces,
                            .cell_mm = meshed.cell_mm};
    SCREE_ASSIGN(const std::vector<std::string> left_out,
                 about_input(options, refine_meshes(meshed.meshes, refine)));
    std::ranges::for_each(left_out, print_warning);
    for (auto& [label, mesh] : meshed.meshes) {
        if (const auto [x, y, z] = mesh.origin; refine.seal && mesh.origin != Vec3{}) {
            print_warning(
                fmt::format("{}: STL's numbers are too coarse so far out, so its coordinates count from the "
                            "offset ({}, {}, {}), with y up; .glb, .obj and .ply keep them",
                            options.output.string(), x, y, z));
        }
    }
    if (options.simplify < 1 && static_cast<double>(count_triangles(meshed.meshes)) > 1.1 * allowed) {
        print_warning("more triangles are kept than --simplify asks for, to keep the shape and its colors");
    }
    return {};
}

Result<> write_with_json(const MeshOptions& options, const Meshed& meshed) {
    std::vector<LabelMeasures> labels;
    for (const LabelMesh& part : meshed.meshes) {
        if (!part.label) continue;
        SCREE_ASSIGN(const MeshMeasures measures, about_input(options, measure_mesh(part.mesh)));
        labels.push_back(
            {*part.label, file_of(part, options.output).string(), part.mesh.indices.size() / 3, measures});
    }
    const Mesh all = labels.empty() ? Mesh{} : joined(meshed.meshes);
    const Mesh& mesh = labels.empty() ? meshed.meshes.front().mesh : all;
    SCREE_ASSIGN(const MeshMeasures measures, about_input(options, measure_mesh(mesh)));
    SCREE_TRY(write_meshes(options.output, meshed.meshes, progress_bar(), meshed.inputs));
    print_mesh_json(mesh, measures, meshed.iso, labels);
    return {};
}

}  // namespace

Result<> run_mesh(const MeshOptions& options) {
    SCREE_TRY(check_output(options.output, {kMeshExtensions.begin(), kMeshExtensions.end()}));
    SCREE_ASSIGN(Meshed meshed, mesh_input(options));
    if (meshed.written) return {};
    SCREE_TRY(refine_as_asked(options, meshed));
    if (options.json) return write_with_json(options, meshed);
    SCREE_TRY(write_meshes(options.output, meshed.meshes, progress_bar(), meshed.inputs));
    clear_progress_bar();
    for (const LabelMesh& part : meshed.meshes) {
        fmt::print("Wrote {} triangles{} to {}\n", part.mesh.indices.size() / 3,
                   part.label ? fmt::format(" of label {}", *part.label) : "",
                   file_of(part, options.output).string());
    }
    return {};
}

}  // namespace scree::cli
