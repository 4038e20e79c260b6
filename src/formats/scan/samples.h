// What the readers of scans share. Errors give the cause alone: callers add the path.
#pragma once

#include <scree/scan_files.h>

#include <optional>
#include <span>
#include <string_view>

#include "formats/input_file.h"

namespace scree::io {

using Samples = decltype(Scan::samples);

/// How a file stores one number.
struct SampleType {
    enum class Kind : uint8_t { kUnsigned, kSigned, kFloat };

    Kind kind = Kind::kUnsigned;
    size_t bytes = 1;
    bool big_endian = false;

    /// Reads "uint16", "int16be" and "float32", or NumPy's "<u2", ">i2" and "|b1".
    [[nodiscard]] static std::optional<SampleType> parse(std::string_view name);
    /// Whether it is an integer of 1, 2, 4 or 8 bytes, or a float of 2, 4 or 8.
    [[nodiscard]] bool supported() const;
    friend bool operator==(const SampleType&, const SampleType&) = default;
};

/// The dims of a scan, if they are within the limits.
Result<Int3> scan_dims(int64_t x, int64_t y, int64_t z);
inline size_t sample_count(Int3 dims) { return Box{{}, dims}.volume(); }

/// Fails unless `held` bytes are enough for the samples that a header promises.
Result<> check_holds(uint64_t held, Int3 dims, SampleType type);

/// Zeros of the kind that holds `type`.
Samples make_samples(SampleType type, size_t count);
/// Decodes `bytes` into `samples`, from index `first` on.
void put_samples(Samples& samples, size_t first, SampleType type, std::string_view bytes);
/// Samples from the start of `bytes`, or from `offset` in a file. Both check the size before allocating.
Result<Samples> decode_samples(std::string_view bytes, Int3 dims, SampleType type);
Result<Samples> read_samples(const InputFile& file, uint64_t offset, Int3 dims, SampleType type);

/// One of the volumes in `bytes`, which holds them all, with `channels` of them interleaved. Changes `bytes`.
Result<Samples> decode_volume(std::span<char> bytes, Int3 dims, SampleType type, size_t channels,
                              size_t volume);

/// Which of the `count` volumes in a file to read, from 0. Warns if there are several and none was asked for.
Result<uint64_t> pick_volume(uint64_t count, const ScanFileDesc& desc, std::vector<std::string>& warnings);

/// The warning that goes with a guessed spacing.
std::string spacing_guess(std::string_view cause, double millimeters);

/// Puts the samples on an even grid.
void place(Scan& scan, Vec3 origin = {}, Vec3 x_step = {1, 0, 0}, Vec3 y_step = {0, 1, 0},
           Vec3 z_step = {0, 0, 1});
/// The same, along the axes from the origin.
void place_spaced(Scan& scan, Vec3 spacing);

/// Makes each value `slope * sample + intercept`. The slope may be negative.
void rescale(Scan& scan, double slope, double intercept);

/// For a file that says that low values are shown white: makes each value `black - value` and warns, unless
/// `desc` decides about inverting.
void invert_as_shown(ScanFile& file, double black, const ScanFileDesc& desc);

/// Marks the stored samples from `low` to `high` as "no data". Where those are ordinary values too, because
/// others lie on both sides of them, it marks only the runs of them at the ends of a row.
void mark_no_data(Scan& scan, double low, double high);

/// Whether a stored sample is NaN or the scan's mark for "no data".
template <class T>
bool is_no_data(const Scan& scan, T sample) {
    if constexpr (std::is_floating_point_v<T>) return std::isnan(sample);
    return sample == scan.no_data;
}

/// Makes floats of the samples, as `value_of(sample, slice)` gives them, and NaN of those with no data.
template <class ValueOf>
void convert_to_floats(Scan& scan, ValueOf value_of) {
    const size_t area = sample_count({scan.dims.x, scan.dims.y, 1});
    std::vector<float> values(sample_count(scan.dims));
    const auto convert = [&](const auto& samples) {
        for (size_t slice = 0, i = 0; i < values.size(); ++slice) {
            for (const size_t end = i + area; i < end; ++i)
                values[i] =
                    is_no_data(scan, samples[i]) ? NAN : static_cast<float>(value_of(samples[i], slice));
        }
    };
    std::visit(convert, scan.samples);
    scan.samples = std::move(values);
    scan.no_data.reset();
}

/// Applies `desc`, checks the placement, finds the range of the values and any labels, and then rounds
/// doubles to floats. A reader whose file says that it is a label map leaves one label of any value in the
/// scan.
Result<> finish_scan(Scan& scan, const ScanFileDesc& desc);

}  // namespace scree::io
