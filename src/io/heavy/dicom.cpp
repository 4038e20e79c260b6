// Picks one series from DICOM files, and reads its samples.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "core/parallel.h"
#include "core/try.h"
#include "io/folder.h"
#include "io/heavy/dicom_series.h"
#include "io/scan_readers.h"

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
        const Error error = blame_within(input, header.path, {header.damage});
        const auto beside = [&](const DicomSlice& slice) {
            return slice.file->path.parent_path() == header.path.parent_path();
        };
        if (std::ranges::any_of(series.slices, beside)) return error;
        if (!std::exchange(warned, true)) warnings.push_back(error.message + "; it is left out");
    }
    return {};
}

Result<> read_series_samples(const DicomSeries& series, const fs::path& input, const Progress& progress,
                             Scan& scan) {
    struct Job {
        const DicomHeader* file;
        std::map<uint32_t, size_t> slice_of_frame;
    };
    std::vector<Job> jobs;
    std::map<const DicomHeader*, size_t> job_of;
    const DicomSlice& first = series.slices.front();
    bool alike = true;
    for (size_t k = 0; k < series.slices.size(); ++k) {
        const DicomSlice& slice = series.slices[k];
        const auto [job, is_new] = job_of.try_emplace(slice.file, jobs.size());
        if (is_new) jobs.push_back({slice.file});
        jobs[job->second].slice_of_frame[slice.index] = k;
        alike = alike && slice.file->type == first.file->type && slice.frame().slope == first.frame().slope &&
                slice.frame().intercept == first.frame().intercept;
    }
    // One frame shows whether the headers' size is true, before there is memory for all of them.
    const Result<> probe =
        read_dicom_frames(*first.file, std::array{first.index}, [](uint32_t, std::string_view) {});
    if (!probe) return blame_within(input, first.file->path, probe.error());

    const size_t area = sample_count({scan.dims.x, scan.dims.y, 1});
    scan.samples =
        alike ? make_samples(first.file->type, area * scan.dims.z) : std::vector<float>(area * scan.dims.z);
    const auto read_file = [&](size_t index) -> Result<> {
        const Job& job = jobs[index];
        const auto take = [&](uint32_t frame, std::string_view bytes) {
            const size_t start = job.slice_of_frame.at(frame) * area;
            if (alike) {
                put_samples(scan.samples, start, job.file->type, bytes);
                return;
            }
            const DicomFrame& own = job.file->frames[frame];
            float* values = &std::get<std::vector<float>>(scan.samples)[start];
            const auto value = [&](auto sample) {
                return static_cast<float>(own.slope * sample + own.intercept);
            };
            Samples stored = make_samples(job.file->type, area);
            put_samples(stored, 0, job.file->type, bytes);
            std::visit([&](const auto& all) { std::ranges::transform(all, values, value); }, stored);
        };
        std::vector<uint32_t> frames;
        frames.reserve(job.slice_of_frame.size());
        for (const auto& [frame, slice] : job.slice_of_frame) frames.push_back(frame);
        const Result<> read = read_dicom_frames(*job.file, frames, take);
        return read ? read : blame_within(input, job.file->path, read.error());
    };
    SCREE_TRY(try_in_parallel(jobs.size(), read_file, "Reading slices", progress));
    if (alike) rescale(scan, first.frame().slope, first.frame().intercept);
    return {};
}

}  // namespace

Result<ScanFile> read_dicom(const fs::path& input, std::span<const fs::path> paths,
                            const ScanFileDesc& desc) {
    std::vector<std::optional<DicomHeader>> read(paths.size());
    const auto read_header = [&](size_t index) {
        read[index] = read_dicom_header(paths[index]);
        return Result<>();
    };
    SCREE_TRY(try_in_parallel(paths.size(), read_header, "Reading headers", desc.progress));
    std::vector<DicomHeader> headers;
    for (std::optional<DicomHeader>& header : read) {
        if (header) headers.push_back(std::move(*header));
    }
    if (headers.empty()) return fail("it holds DICOM data, but no pictures");
    const std::vector<DicomSeries> all = gather_series(headers, input);
    if (all.empty()) return blame_within(input, headers[0].path, {headers[0].damage});

    ScanFile file;
    SCREE_ASSIGN(const DicomSeries* series, pick_series(all, desc.series, file));
    SCREE_TRY(check_strays(headers, *series, input, file.warnings));
    Scan& scan = file.scan;
    const Int3 dims = series->dims();
    SCREE_ASSIGN(scan.dims, scan_dims(dims.x, dims.y, dims.z));
    SCREE_TRY(read_series_samples(*series, input, desc.progress, scan));
    place(scan, {}, series->x_step, series->y_step, series->z_step);
    scan.slice_origins = series->origins;
    if (dims.z == 1 && input == paths[0])
        file.warnings.emplace_back("this is one slice; give its folder to read them all");
    if (!desc.spacing) std::ranges::copy(series->guesses, std::back_inserter(file.warnings));
    return file;
}

}  // namespace scree::io
