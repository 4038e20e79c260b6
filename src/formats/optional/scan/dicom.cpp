// Picks one series from DICOM files.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/parallel.h"
#include "core/try.h"
#include "formats/optional/scan/dicom_series.h"
#include "formats/scan/scan_readers.h"
#include "platform/folder.h"

namespace scree::io {
namespace {

namespace fs = std::filesystem;

Result<const DicomSeries*> pick_series(const std::vector<DicomSeries>& all, std::optional<int> wanted,
                                       ScanFile& file) {
    for (const DicomSeries& series : all) {
        file.series.push_back(
            {series.number, series.dims(), series.first().modality, series.first().description});
    }
    std::ranges::sort(file.series, {}, &ScanSeries::number);
    const auto picked = std::ranges::find(all, wanted.value_or(all.front().number), &DicomSeries::number);
    std::vector<int> numbers;
    std::ranges::transform(file.series, std::back_inserter(numbers), &ScanSeries::number);
    if (picked == all.end()) return fail("it has no series {}, only {}", *wanted, fmt::join(numbers, ", "));
    if (!picked->fault.empty()) {
        if (all.size() == 1) return Error{picked->fault};
        return fail("{}; that is series {}, and --series picks one of {}", picked->fault, picked->number,
                    fmt::join(numbers, ", "));
    }
    if (!wanted && all.size() > 1) {
        const std::string& description = picked->first().description;
        file.warnings.push_back(fmt::format(
            "using series {}{}, the largest of {}; 'scree info' lists them, and --series picks another",
            picked->number, description.empty() ? "" : " (" + description + ")", all.size()));
    }
    file.series_number = picked->number;
    std::ranges::copy(picked->warnings, std::back_inserter(file.warnings));
    return &*picked;
}

/// A file too damaged to name its series may be a slice of any series in its folder.
Result<> check_strays(std::span<const DicomHeader> headers, const DicomSeries& series, const fs::path& input,
                      std::vector<std::string>& warnings) {
    bool warned = false;
    for (const DicomHeader& header : headers) {
        if (header.width > 0) continue;
        const Error error = blame_within(input, header.source.path, {header.damage});
        const auto beside = [&](const DicomSlice& slice) {
            return slice.file->source.path.parent_path() == header.source.path.parent_path();
        };
        if (std::ranges::any_of(series.slices, beside)) return error;
        if (!std::exchange(warned, true)) warnings.push_back(error.message + "; it is left out");
    }
    return {};
}

}  // namespace

Result<ScanFile> read_dicom(const fs::path& input, std::span<const InputFile> files,
                            const ScanFileDesc& desc) {
    std::vector<std::optional<DicomHeader>> read(files.size());
    const auto read_header = [&](size_t index) {
        read[index] = read_dicom_header(files[index]);
        return Result<>();
    };
    SCREE_TRY(try_in_parallel(files.size(), read_header, "Reading headers", desc.progress));
    std::vector<DicomHeader> headers;
    for (std::optional<DicomHeader>& header : read) {
        if (header) headers.push_back(std::move(*header));
    }
    if (headers.empty()) return fail("it holds DICOM data, but no pictures");
    const std::vector<DicomSeries> all = gather_series(headers, input);
    if (all.empty()) return blame_within(input, headers[0].source.path, {headers[0].damage});

    ScanFile file;
    SCREE_ASSIGN(const DicomSeries* series, pick_series(all, desc.series, file));
    SCREE_TRY(check_strays(headers, *series, input, file.warnings));
    Scan& scan = file.scan;
    const Int3 dims = series->dims();
    SCREE_ASSIGN(scan.dims, scan_dims(dims.x, dims.y, dims.z));
    SCREE_TRY(read_series_samples(*series, input, desc, file));
    place(scan, {}, series->x_step, series->y_step, series->z_step);
    scan.slice_origins = series->origins;
    if (dims.z == 1 && input == files[0].path)
        file.warnings.emplace_back("this is one slice; give its folder to read them all");
    if (!desc.spacing) std::ranges::copy(series->guesses, std::back_inserter(file.warnings));
    return file;
}

}  // namespace scree::io
