#include <fmt/format.h>
#include <scree/export.h>
#include <scree/mesh_tools.h>

#include <future>

#include "commands.h"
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
    std::future<void> closing;  ///< The device, which closes while the mesh is written.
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
    return Meshed{std::move(mesh), iso, std::async(close, std::move(device))};
}

Result<Meshed> mesh_as_world(const MeshOptions& options) {
    if (options.open) {
        return Error{
            fmt::format("{}: --open applies only to the smooth surface of a scan", options.input.input)};
    }
    SCREE_ASSIGN(Session session, Session::open(options.input));
    SCREE_TRY(session.check_stored(options.output));
    SCREE_TRY(session.run(options.run));
    MeshMethod method = options.method.value_or(MeshMethod::kGreedy);
    // Relaxing moves vertices, and merged faces have too few.
    if (method == MeshMethod::kGreedy && options.relax > 0) method = MeshMethod::kCubes;
    const std::string extension = extension_of(options.output);
    const WorldMeshDesc desc{.method = method,
                             .inner_faces = extension == ".glb" || extension == ".obj",
                             .colors = extension != ".stl",
                             .progress = progress_bar()};
    SCREE_ASSIGN(Mesh mesh, about_input(options, mesh_world(session.engine.world(), desc)));
    SCREE_ASSIGN(mesh, about_input(options, session.engine.smooth().mesh(std::move(mesh), desc.colors)));
    if (mesh.indices.empty()) return session.blame({"it has no cells, so there is nothing to mesh"});
    return Meshed{std::move(mesh)};
}

}  // namespace

Result<> run_mesh(const MeshOptions& options) {
    SCREE_TRY(check_output(options.output, {".glb", ".obj", ".ply", ".stl"}));
    const bool smooth = options.method.value_or(MeshMethod::kSmooth) == MeshMethod::kSmooth;
    SCREE_ASSIGN(Meshed meshed, smooth && keeps_scan(options.input, options.run) ? mesh_as_scan(options)
                                                                                 : mesh_as_world(options));
    const double allowed = static_cast<double>(meshed.mesh.indices.size()) * options.simplify;
    const RefineDesc refine{.seal = extension_of(options.output) == ".stl",
                            .largest = options.largest,
                            .relax = options.relax,
                            .simplify = options.simplify,
                            .scale = options.scale,
                            .progress = progress_bar()};
    SCREE_ASSIGN(const Mesh mesh, about_input(options, refine_mesh(std::move(meshed.mesh), refine)));
    if (options.simplify < 1 && static_cast<double>(mesh.indices.size()) > 1.1 * allowed) {
        print_warning("more triangles are kept than --simplify asks for, to keep the shape and its colors");
    }
    if (!options.json) {
        SCREE_TRY(write_mesh(options.output, mesh, progress_bar()));
        clear_progress_bar();
        fmt::print("Wrote {} triangles to {}\n", mesh.indices.size() / 3, options.output.string());
        return {};
    }
    SCREE_ASSIGN(const MeshMeasures measures, about_input(options, measure_mesh(mesh)));
    SCREE_TRY(write_mesh(options.output, mesh, progress_bar()));
    print_mesh_json(mesh, measures, meshed.iso);
    return {};
}

}  // namespace scree::cli
