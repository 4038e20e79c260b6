// Module: formats
// Scans from files. Each call waits for the disk, and each error starts with the path of a file.
#pragma once

#include <scree/file_access.h>
#include <scree/progress.h>
#include <scree/result.h>
#include <scree/scan.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace scree {

inline constexpr int32_t kMaxScanSide = 16384;                  ///< Samples along one axis.
inline constexpr uint64_t kMaxScanSamples = uint64_t{1} << 33;  ///< In one scan.
inline constexpr int64_t kMaxScanLabel = int64_t{1} << 52;
inline constexpr uint64_t kMaxZipBytes = uint64_t{16} << 30;     ///< Of all files in a zip, unpacked.
inline constexpr uint64_t kMaxZipFileBytes = uint64_t{2} << 30;  ///< Of one of them.

struct ScanFileDesc {
    /// A ScanSeries::number; by default, the series with the most samples. In any other format, which of
    /// several volumes, from 1.
    std::optional<int> series;
    std::optional<Box> region;    ///< Keeps only the samples with these indices, in their places.
    std::optional<Vec3> spacing;  ///< In millimeters; replaces the file's own.
    std::optional<Int3> dims;     ///< Reads the file as bare samples, x fastest.
    std::string type;             ///< Of bare samples, such as "uint8", "int16", "uint16be" or "float32".
    Progress progress;
    std::optional<int64_t> label;  ///< Keeps this label of a label map, and makes all else 0.
    /// Whether low values become high, and high ones low. By default they do if the file says that they are
    /// shown that way.
    std::optional<bool> invert;
};

/// Pictures in a DICOM folder that make one scan.
struct ScanSeries {
    int number = 0;  ///< Its DICOM series number, or a free one where that is missing or taken.
    Int3 dims;
    std::string modality;  ///< Such as "CT".
    std::string description;
};

struct ScanFile {
    Scan scan;
    std::vector<ScanSeries> series;     ///< All that were found, by rising number. Empty unless it is DICOM.
    int series_number = 0;              ///< Of the one that was read.
    std::vector<std::string> warnings;  ///< For the user, a line each.
    std::vector<std::filesystem::path> pictures;  ///< The slices, if it was read from a folder of pictures.
};

/// Whether read_scan would take `path` for a scan, by its name or its first bytes. True for any folder.
[[nodiscard]] bool is_scan_file(const std::filesystem::path& path);

/// Reads DICOM, NIfTI, NRRD, MetaImage, TIFF, .npy or bare samples; a folder of DICOM, PNG, TIFF, BMP or JPEG
/// slices; or a zip of any of these. DICOM, NRRD, TIFF, BMP, JPEG and zip need a build with
/// SCREE_HEAVY_FORMATS.
[[nodiscard]] Result<ScanFile> read_scan(const std::filesystem::path& path, const ScanFileDesc& desc = {});

}  // namespace scree
