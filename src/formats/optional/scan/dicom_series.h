// From DICOM headers to series, and from a series to slices in space.
#pragma once

#include "formats/optional/scan/dicom_file.h"

namespace scree::io {

struct DicomSlice {
    const DicomHeader* file = nullptr;
    uint32_t index = 0;  ///< Of its frame in the file.
    size_t layer = 0;    ///< The slice of the scan that it fills. The parts of a segmentation share those.

    [[nodiscard]] const DicomFrame& frame() const { return file->frames[index]; }
};

struct DicomSeries {
    int number = 0;
    std::vector<DicomSlice> slices;
    std::vector<Vec3> origins;  ///< Of the layers, which are in order along their normal.
    Vec3 x_step;
    Vec3 y_step;
    Vec3 z_step;
    std::vector<std::string> warnings;
    std::vector<std::string> guesses;  ///< Warnings about spacing that the files do not give.
    std::string fault;                 ///< Why it cannot be read, if so.

    [[nodiscard]] const DicomHeader& first() const { return *slices.front().file; }
    [[nodiscard]] Int3 dims() const {
        return {first().width, first().height,
                static_cast<int32_t>(fault.empty() ? origins.size() : slices.size())};
    }
};

/// Fills in the samples of `file`, whose dims are those of the series.
Result<> read_series_samples(const DicomSeries& series, const std::filesystem::path& input,
                             const ScanFileDesc& desc, ScanFile& file);

/// The series among `files`, the best one to read first. Messages name files relative to `input`.
std::vector<DicomSeries> gather_series(std::span<const DicomHeader> files,
                                       const std::filesystem::path& input);

}  // namespace scree::io
