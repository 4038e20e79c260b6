// From the frames of a DICOM series to the values of a scan.
#include <map>
#include <mutex>

#include "core/parallel.h"
#include "core/try.h"
#include "formats/optional/scan/dicom_series.h"
#include "platform/folder.h"

namespace scree::io {
namespace {

namespace fs = std::filesystem;
using TakeSlice = std::function<void(const DicomSlice&, std::string_view samples)>;

/// Calls `take` for each slice, on all cores.
Result<> for_each_slice(const DicomSeries& series, const fs::path& input, const Progress& progress,
                        const TakeSlice& take) {
    std::map<const DicomHeader*, std::map<uint32_t, const DicomSlice*>> slices_of;
    for (const DicomSlice& slice : series.slices) slices_of[slice.file][slice.index] = &slice;
    const std::vector jobs(slices_of.begin(), slices_of.end());
    const auto read_file = [&](size_t index) -> Result<> {
        const DicomHeader& file = *jobs[index].first;
        const auto& slice_of_frame = jobs[index].second;
        std::vector<uint32_t> frames;
        frames.reserve(slice_of_frame.size());
        for (const auto& [frame, slice] : slice_of_frame) frames.push_back(frame);
        const Result<> read = read_dicom_frames(file, frames, [&](uint32_t frame, std::string_view bytes) {
            take(*slice_of_frame.at(frame), bytes);
        });
        return read ? read : blame_within(input, file.source.path, read.error());
    };
    return try_in_parallel(jobs.size(), read_file, "Reading slices", progress);
}

/// Makes a label map of a segmentation. Where parts overlap, the one that was asked for wins, or else the
/// last.
Result<> read_segments(const DicomSeries& series, const fs::path& input, const ScanFileDesc& desc,
                       Scan& scan) {
    const size_t area = sample_count({scan.dims.x, scan.dims.y, 1});
    auto& labels = scan.samples.emplace<std::vector<uint16_t>>(sample_count(scan.dims));
    scan.labels.emplace_back();
    std::mutex mutex;
    return for_each_slice(series, input, desc.progress, [&](const DicomSlice& slice, std::string_view bytes) {
        const std::scoped_lock lock(mutex);
        const auto part = static_cast<uint16_t>(slice.frame().segment);
        for (size_t i = 0; i < area; ++i) {
            uint16_t& label = labels[slice.layer * area + i];
            if (static_cast<uint8_t>(bytes[i * slice.file->type.bytes]) > slice.file->segment_level &&
                label != desc.label)
                label = part == desc.label ? part : std::max(label, part);
        }
    });
}

/// The samples as they are stored, or as floats if the slices differ in type.
Result<> read_stored(const DicomSeries& series, const fs::path& input, const Progress& progress, Scan& scan) {
    const size_t area = sample_count({scan.dims.x, scan.dims.y, 1});
    const SampleType type = series.first().type;
    const bool alike =
        std::ranges::all_of(series.slices, [&](const DicomSlice& slice) { return slice.file->type == type; });
    scan.samples = alike ? make_samples(type, area * scan.dims.z) : std::vector<float>(area * scan.dims.z);
    return for_each_slice(series, input, progress, [&](const DicomSlice& slice, std::string_view bytes) {
        if (alike) {
            put_samples(scan.samples, slice.layer * area, type, bytes);
            return;
        }
        Samples stored = make_samples(slice.file->type, area);
        put_samples(stored, 0, slice.file->type, bytes);
        float* values = &std::get<std::vector<float>>(scan.samples)[slice.layer * area];
        std::visit([&](const auto& all) { std::ranges::copy(all, values); }, stored);
    });
}

double value_of(const DicomSlice& slice, double sample) {
    const DicomLut& lut = slice.file->lut;
    if (lut.entries.empty()) return slice.frame().slope * sample + slice.frame().intercept;
    return lut.entries[static_cast<size_t>(
        std::clamp(sample - lut.first, 0.0, static_cast<double>(lut.entries.size() - 1)))];
}

/// The sum of the lowest and the highest value that a slice could have.
double range_sum(const DicomSlice& slice) {
    const DicomHeader& file = *slice.file;
    if (!file.lut.entries.empty()) return std::ldexp(1, file.lut.bits) - 1;
    const bool is_unsigned = file.type.kind == SampleType::Kind::kUnsigned;
    return value_of(slice, 0) + value_of(slice, is_unsigned ? std::ldexp(1, file.stored_bits) - 1 : -1);
}

}  // namespace

Result<> read_series_samples(const DicomSeries& series, const fs::path& input, const ScanFileDesc& desc,
                             ScanFile& file) {
    Scan& scan = file.scan;
    const DicomSlice& first = series.slices.front();
    // One frame shows whether the headers' size is true, before there is memory for all of them.
    const Result<> probe =
        read_dicom_frames(*first.file, std::array{first.index}, [](uint32_t, std::string_view) {});
    if (!probe) return blame_within(input, first.file->source.path, probe.error());
    if (first.file->segment_level) return read_segments(series, input, desc, scan);

    SCREE_TRY(read_stored(series, input, desc.progress, scan));
    const auto padded = std::ranges::find_if(
        series.slices, [](const DicomSlice& slice) { return slice.file->padding.has_value(); });
    if (padded != series.slices.end())
        mark_no_data(scan, (*padded->file->padding)[0], (*padded->file->padding)[1]);
    const auto shares_scale = [&](const DicomSlice& slice) {
        return slice.file->lut.entries.empty() && slice.frame().slope == first.frame().slope &&
               slice.frame().intercept == first.frame().intercept;
    };
    if (std::ranges::all_of(series.slices, shares_scale)) {
        rescale(scan, first.frame().slope, first.frame().intercept);
    } else {
        convert_to_floats(
            scan, [&](double sample, size_t layer) { return value_of(series.slices[layer], sample); });
    }
    if (first.file->inverted) invert_as_shown(file, range_sum(first), desc);
    if (first.file->modality == "SEG") scan.labels.emplace_back();
    return {};
}

}  // namespace scree::io
