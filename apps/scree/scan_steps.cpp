#include "scan_steps.h"

#include <fmt/format.h>
#include <scree/export.h>
#include <scree/file_access.h>
#include <scree/mesh_nodes.h>
#include <scree/scan_tools.h>

#include <algorithm>
#include <numbers>

#include "output.h"

namespace scree::cli {
namespace {

Result<Mesh> close_and_mesh(const Scan& scan, double level, const SampleSteps& steps,
                            const ScanMesher& mesher) {
    if (steps.close_mm == 0) return mesher(scan, {level, steps.open});
    SCREE_ASSIGN(const Scan closed, close_gaps(scan, level, steps.close_mm));
    return mesher(closed, {level, steps.open});
}

Result<Mesh> mesh_range(const Scan& scan, const SampleSteps& steps, const ScanMesher& mesher) {
    const auto& [low, high] = steps.range;
    if (!high) return close_and_mesh(scan, low, steps, mesher);
    SCREE_ASSIGN(const Scan selected, select_range(scan, low, *high));
    return close_and_mesh(selected, low, steps, mesher);
}

}  // namespace

Result<std::vector<int64_t>> labels_to_mesh(const Scan& scan, const std::vector<int64_t>& wanted) {
    std::vector<int64_t> all(scan.labels.size());
    std::ranges::transform(scan.labels, all.begin(), &ScanLabel::value);
    for (const int64_t label : wanted) {
        if (!std::ranges::binary_search(all, label))
            return Error{fmt::format("it has no label {}; 'scree info' lists them", label)};
    }
    return wanted.empty() ? all : wanted;
}

Result<std::vector<LabelMesh>> mesh_samples(const Scan& scan, const SampleSteps& steps,
                                            const ScanMesher& mesher) {
    std::vector<LabelMesh> meshes;
    if (!steps.each_label) {
        SCREE_ASSIGN(meshes.emplace_back().mesh, mesh_range(scan, steps, mesher));
        if (!meshes[0].mesh.indices.empty()) return meshes;
        const auto& [low, high] = steps.range;
        return Error{high ? fmt::format("it has no surface between the levels {:g} and {:g}", low, *high)
                          : fmt::format("it has no surface at the level {:g}", low)};
    }
    SCREE_ASSIGN(const std::vector<int64_t> labels, labels_to_mesh(scan, *steps.each_label));
    for (const int64_t label : labels) {
        SCREE_ASSIGN(const Scan mask, select_label(scan, label));
        SCREE_ASSIGN(Mesh mesh, close_and_mesh(mask, 0.5, steps, mesher));
        meshes.push_back({label, std::move(mesh)});
    }
    return meshes;
}

std::vector<Plane> cut_planes(const Scan& scan, std::span<const Cut> cuts) {
    std::vector<Plane> planes;
    for (const Cut& cut : cuts) planes.push_back(scan_cut(scan, cut.outward(), cut.share));
    return planes;
}

Result<std::vector<std::string>> refine_meshes(std::vector<LabelMesh>& meshes, const RefineDesc& desc) {
    std::vector<std::string> dropped;
    std::vector<LabelMesh> kept;
    for (auto& [label, rough] : meshes) {
        Result<Mesh> mesh = refine_mesh(std::move(rough), desc);
        if (mesh && mesh->indices.empty()) mesh = Error{"it has no surface"};
        if (!mesh && (!label || mesh.error().code == ErrorCode::kOutOfMemory)) return mesh.error();
        if (!mesh) {
            dropped.push_back(fmt::format("label {} is left out: {}", *label, mesh.error().message));
            continue;
        }
        if (label) {
            mesh->palette = {{.look = {.color = label_color(*label), .roughness = 0.6F}}};
            mesh->looks.assign(mesh->indices.size() / 3, 0);
        }
        kept.push_back({label, std::move(*mesh)});
    }
    meshes = std::move(kept);
    if (meshes.empty() && !dropped.empty()) return Error{"no label is left; " + dropped.front()};
    return dropped;
}

Rgb label_color(int64_t label) {
    // Steps of the golden angle spread any run of labels evenly around the circle of hues.
    const double hue = 6 * std::fmod(static_cast<double>((label - 1) % 4096) * (2 - std::numbers::phi), 1.0);
    const auto channel = [&](double phase) {
        const double turn = std::fmod(phase + hue, 6.0);
        return static_cast<uint8_t>(232 - 140 * std::clamp(std::min(turn, 4 - turn), 0.0, 1.0));
    };
    return {channel(5), channel(3), channel(1)};
}

Mesh joined(std::span<const LabelMesh> meshes) {
    Mesh all;
    for (const auto& [label, mesh] : meshes) {
        all.space = mesh.space;
        for (const uint32_t index : mesh.indices)
            all.indices.push_back(index + static_cast<uint32_t>(all.positions.size()));
        for (const uint32_t look : mesh.looks)
            all.looks.push_back(look + static_cast<uint32_t>(all.palette.size()));
        all.positions.insert(all.positions.end(), mesh.positions.begin(), mesh.positions.end());
        all.normals.insert(all.normals.end(), mesh.normals.begin(), mesh.normals.end());
        all.palette.insert(all.palette.end(), mesh.palette.begin(), mesh.palette.end());
    }
    return all;
}

std::filesystem::path file_of(const LabelMesh& mesh, const std::filesystem::path& output) {
    if (!mesh.label || extension_of(output) == ".glb") return output;
    std::filesystem::path path = output.parent_path() / output.stem();
    path += fmt::format("-{}", *mesh.label);
    return path += output.extension();
}

Result<> write_meshes(const std::filesystem::path& output, std::span<const LabelMesh> meshes,
                      const Progress& progress, std::span<const std::filesystem::path> inputs) {
    if (extension_of(output) == ".glb" && !meshes.empty() && meshes.front().label) {
        std::vector<MeshNode> nodes;
        for (const auto& [label, mesh] : meshes)
            nodes.push_back({.name = fmt::format("label {}", label.value_or(0)),
                             .mesh = std::make_shared<const Mesh>(mesh)});
        return write_mesh_nodes(output, nodes, progress);
    }
    for (const LabelMesh& mesh : meshes) SCREE_TRY(check_writable(file_of(mesh, output)));
    for (const LabelMesh& mesh : meshes)
        SCREE_TRY(write_mesh(file_of(mesh, output), mesh.mesh, progress, inputs));
    return {};
}

}  // namespace scree::cli
