// The steps from a scan to the meshes in a file. `scree mesh` and the viewer both run them, so that the
// viewer's command gives the mesh that it shows.
#pragma once

#include <scree/mesh_tools.h>
#include <scree/mesher.h>
#include <scree/scan_input.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cut.h"

namespace scree::cli {

/// The steps that choose samples, before meshing.
struct SampleSteps {
    ScanRange range;
    /// The labels that get a mesh of their own, in place of `range`. An empty list means all.
    std::optional<std::vector<int64_t>> each_label;
    double close_mm = 0;
    bool open = false;

    friend bool operator==(const SampleSteps&, const SampleSteps&) = default;
};

/// A mesh of a whole input, or of one label.
struct LabelMesh {
    std::optional<int64_t> label;
    Mesh mesh;
};

/// Runs mesh_scan, on whichever thread owns the device.
using ScanMesher = std::function<Result<Mesh>(const Scan&, const ScanMeshDesc&)>;

/// The values of `wanted`, or all of the scan's labels if it is empty. Fails if the scan lacks one.
[[nodiscard]] Result<std::vector<int64_t>> labels_to_mesh(const Scan& scan,
                                                          const std::vector<int64_t>& wanted);
/// One mesh, or one for each label.
[[nodiscard]] Result<std::vector<LabelMesh>> mesh_samples(const Scan& scan, const SampleSteps& steps,
                                                          const ScanMesher& mesher);
[[nodiscard]] std::vector<Plane> cut_planes(const Scan& scan, std::span<const Cut> cuts);

/// Refines each mesh, and gives those of labels their colors. A label of which the steps leave nothing is
/// dropped, with a line in the result. Fails if nothing at all is left.
[[nodiscard]] Result<std::vector<std::string>> refine_meshes(std::vector<LabelMesh>& meshes,
                                                             const RefineDesc& desc);

/// A color that differs clearly from those of nearby labels.
[[nodiscard]] Rgb label_color(int64_t label);
/// One mesh with the triangles and looks of all, in their order.
[[nodiscard]] Mesh joined(std::span<const LabelMesh> meshes);

/// `output` itself, or OUT-N.EXT for a label, unless it is a .glb, which holds all labels.
[[nodiscard]] std::filesystem::path file_of(const LabelMesh& mesh, const std::filesystem::path& output);
/// Writes each mesh to its file_of. No file is touched unless all can be written. `inputs` is as for
/// write_mesh.
Result<> write_meshes(const std::filesystem::path& output, std::span<const LabelMesh> meshes,
                      const Progress& progress = {}, std::span<const std::filesystem::path> inputs = {});

}  // namespace scree::cli
