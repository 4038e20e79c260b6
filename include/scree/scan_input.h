// Module: scene
// Scans as INPUT, and the levels of their surfaces. load_scene turns the same inputs into cells.
#pragma once

#include <scree/scan_files.h>
#include <scree/scene.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scree {

/// Whether `desc` names a scan: a file or folder that holds one, or `phantom`, a generated CT of a head.
[[nodiscard]] bool is_scan_input(const SceneDesc& desc);

struct LoadedScan : ScanFile {
    std::string iso;  ///< For choose_level: what SceneDesc::iso or an override asked for. May be empty.
    Sky sky;          ///< With the overrides applied.
};

/// Reads the scan that `desc` names. Its region is in sample indices. Waits for the disk.
[[nodiscard]] Result<LoadedScan> load_scan(const SceneDesc& desc);

/// A camera that frames the cells of a ScanView's world, but for what the overrides of `desc` say about the
/// camera. Waits for the GPU.
[[nodiscard]] Result<Camera> scan_camera(const SceneDesc& desc, World& world);
/// The path from `start` that the overrides of `desc` give, if they give one.
[[nodiscard]] Result<CameraPath> scan_camera_path(const SceneDesc& desc, const Camera& start);

/// The values that are solid: those above `low`, and up to `high` if there is one.
struct ScanRange {
    double low = 0;
    std::optional<double> high;

    friend bool operator==(const ScanRange&, const ScanRange&) = default;
};

/// The range that `iso` names as LOW or LOW:HIGH, where each is a number, "bone" (300) or "skin" (-300). If
/// it is empty, a level that parts the scan's dense matter, or all labels of a label map, from the rest.
/// Fails unless an end lies between the scan's lowest and highest value. A HIGH that excludes nothing is
/// dropped.
[[nodiscard]] Result<ScanRange> choose_range(const Scan& scan, std::string_view iso = {});
/// The low end of choose_range.
[[nodiscard]] Result<double> choose_level(const Scan& scan, std::string_view iso = {});

struct ScanSurface {
    double level = 0;
    std::string note;  ///< Tells the user what was picked, if `iso` left the choice open.
};

/// Like choose_level. If `iso` is empty, it also gives all labels of a label map one value, so that each
/// surface lies halfway between samples. If it has two ends, it replaces the scan with its select_range.
[[nodiscard]] Result<ScanSurface> prepare_surface(Scan& scan, std::string_view iso = {});

/// How many finite values fall in each of `bins` equal steps from the scan's min to its max.
[[nodiscard]] std::vector<uint64_t> histogram(const Scan& scan, int bins = 256);

}  // namespace scree
