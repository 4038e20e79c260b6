// The reports that commands print on standard output.
#pragma once

#include <scree/engine.h>
#include <scree/mesh_tools.h>
#include <scree/scan_files.h>

#include <scree/terrain.h>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace scree::cli {

/// Prints what `info` and `simulate` say about a world. Waits for the GPU.
Result<> print_world_report(const Device& device, Engine& engine, bool endless, bool json);

/// Prints what `info` says about a scan. `iso` is the level of its surface, if it has one.
void print_scan_report(const ScanFile& file, std::optional<double> iso, bool json);

/// What `mesh --label each --json` says about one label.
struct LabelMeasures {
    int64_t label = 0;
    std::string file;
    size_t triangles = 0;
    MeshMeasures measures;
};

/// Prints the report of `mesh --json`. `iso` is the level of a scan's surface.
void print_mesh_json(const Mesh& mesh, const MeshMeasures& measures, std::optional<double> iso,
                     std::span<const LabelMeasures> labels);

struct MeshTotals {
    size_t vertices = 0;
    size_t triangles = 0;
};
/// The same, for the sum of several meshes.
void print_mesh_json(const MeshTotals& counts, const MeshMeasures& measures, Vec3 offset = {},
                     std::optional<double> iso = {}, std::span<const LabelMeasures> labels = {});

struct BenchResult {
    std::string name;
    double ms = 0;
    uint64_t gpu_bytes = 0;  ///< The peak of allocated device memory.
    uint64_t hash = 0;
    std::string note;  ///< Left out of the report if empty.
};

/// Prints the report of `bench --json`.
void print_map_json(const std::vector<std::string>& names, const MapDesc& area);
void print_bench_json(const DeviceInfo& device, std::span<const BenchResult> results);

}  // namespace scree::cli
