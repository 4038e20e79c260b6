// One DICOM file, through DCMTK. Errors give the cause alone: callers add the path.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "formats/scan/samples.h"

namespace scree::io {

/// What a file says about one of its pictures.
struct DicomFrame {
    std::optional<Vec3> position;
    std::optional<std::array<Vec3, 2>> axes;       ///< Along a row and down a column, of length 1.
    std::optional<std::array<double, 2>> spacing;  ///< Between columns, and between rows.
    std::optional<double> offset;                  ///< Along the normal: a slice location or a grid offset.
    std::optional<double> step;                    ///< The stated distance between slices.
    std::optional<double> thickness;
    double slope = 1;
    double intercept = 0;
    int segment = 1;  ///< The part that a frame of a segmentation shows.
};

/// The Modality LUT, which turns stored samples into values in place of a slope and an intercept.
struct DicomLut {
    int first = 0;  ///< The sample of the first entry. Those outside the table get the nearest entry.
    int bits = 16;
    std::vector<uint16_t> entries;  ///< Empty if there is no table.
};

struct DicomHeader {
    InputFile source;
    std::string series_id;
    std::optional<int> series_number;
    int instance_number = 0;
    std::string modality;
    std::string description;
    bool localizer = false;
    int32_t width = 0;  ///< 0 if the file is damaged so early that its series is not known.
    int32_t height = 0;
    SampleType type;
    int stored_bits = 0;
    int low_bit = 0;
    bool packed_bits = false;  ///< Each pixel is stored in one bit, and is read as a byte.
    std::optional<std::array<double, 2>> padding;  ///< The stored samples that mean "no data", from and to.
    DicomLut lut;
    bool inverted = false;  ///< Low values are shown white, and they are not Hounsfield units.
    /// Set for a segmentation with frames for each part: pixels above this belong to the frame's part.
    std::optional<int> segment_level;
    std::vector<DicomFrame> frames;
    std::string damage;       ///< Why the file is not whole, if so.
    std::string unsupported;  ///< Why its pictures cannot be slices of a scan, if so.
};

/// None for a file that holds no pictures, such as a report or a directory. Any thread may call it.
std::optional<DicomHeader> read_dicom_header(const InputFile& source);

/// Gives `take` the samples of these frames, whose numbers must rise, as `header.type` describes them.
Result<> read_dicom_frames(const DicomHeader& header, std::span<const uint32_t> frames,
                           const std::function<void(uint32_t frame, std::string_view samples)>& take);

}  // namespace scree::io
